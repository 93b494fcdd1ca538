// Checks that a text says only what its sources say, and keeps their hedges ("probably", "circa", "workshop of").
import { UNSOURCED_WARNING } from '#shared/api/explain.ts'
import { originOf, originsOf } from '#shared/description.ts'
import { ETHNICITY } from '#shared/ethnicity.ts'
import { escapeRegExp, oneOf } from '#shared/patterns.ts'
import { isOwnHand, type Maker, makerLine, surnameOf } from '#shared/records/makers/maker.ts'
import { foldedWords } from '#shared/text.ts'
import type { NameFinder } from '#methods/language/named-entities.ts'
import {
  type CheckInput,
  findMatches,
  isByPersonOrDecoder,
  type PositionedSentence,
  type RuleFinding,
  sentenceSpan,
} from './check-input.ts'
import { MAKING_VERB, THIS_WORK } from './record.ts'

const isSourced = ({ sourcedWords }: CheckInput, text: string) =>
  foldedWords(text).every((word) => sourcedWords.has(word))

const unsourcedMessage = (text: string) => `“${text}” is not in the record or a cited passage.`

export async function checkNamesAreSourced(input: CheckInput, findNames: NameFinder): Promise<RuleFinding[]> {
  const findings: RuleFinding[] = []
  for (const sentence of input.sentences.filter(isByPersonOrDecoder)) {
    // Skip the name tagger, which is slow, when every capitalised word already has a source.
    if (findMatches(sentence, /\p{Lu}\p{L}+/u).every(({ match }) => isSourced(input, match))) continue
    for (const { start, end } of await findNames(sentence.text)) {
      const name = sentence.text.slice(start, end)
      const span = { start: sentence.start + start, end: sentence.start + end }
      if (!isSourced(input, name)) findings.push({ check: 'source', message: unsourcedMessage(name), ...span })
    }
  }
  return findings
}

export function checkNumbersAreSourced(input: CheckInput): RuleFinding[] {
  return input.sentences
    .flatMap((sentence) => findMatches(sentence, /\b\d+(?:[.,]\d+)*(?:s|st|nd|rd|th)?\b/))
    .filter(({ match }) => !isSourced(input, match))
    .map(({ match, span }) => ({ check: 'source', message: unsourcedMessage(match), ...span }))
}

/** A decoder's sentence has no source, so it is flagged until a person rewords it. */
export function checkForDecoderProse({ sentences }: CheckInput): RuleFinding[] {
  return sentences
    .filter(({ source }) => source.kind === 'model')
    .map((sentence) => ({ check: 'unsourced', message: UNSOURCED_WARNING, ...sentenceSpan(sentence) }))
}

/** "c. 1650", "about 1650", or a question mark. */
const APPROXIMATE_DATE = `(?:\\b${oneOf('ca?\\., circa, about, around, approximately, between')} ?(?=\\d)|\\?)`
const HEDGE = new RegExp(
  `\\b${oneOf(`attribut\\w+, ascribed, probably, possibly, perhaps, presumably, likely, might, thought, believed,
  appears?, seems?, said to, traditionally`)}\\b|${APPROXIMATE_DATE}`,
  'i',
)
/** "may" is matched in lower case only, so that the month is not taken for a hedge. */
const findHedge = (text: string) => (HEDGE.exec(text) ?? /\bmay\b/.exec(text))?.[0].trim()
const ATTRIBUTION_QUALIFIER = oneOf(
  'after, cop(?:y|ies), workshop, studio, circle, school, follower, manner, style, imitator, formerly, pupil, forgery',
)

/** Whether a qualifier is attached to the maker's name, as in `a follower of Titian` or `Titian's workshop`. */
function hasQualifiedName(text: string, surname: string): boolean {
  const qualifierBefore = `\\b${ATTRIBUTION_QUALIFIER} (?:(?:of|after|to|attributed|\\p{Lu}\\S*|van|von|de|der|da|di|del) )*${surname}`
  const qualifierAfter = `${surname}(?:['’]s| and(?: (?:his|her))?|,) ${ATTRIBUTION_QUALIFIER}\\b(?! (?:an?|the) )`
  const uncapitalised = text.replace(/^\p{Lu}/u, (first) => first.toLowerCase())
  const eitherQualifier = new RegExp(`${qualifierBefore}|${qualifierAfter}`, 'u')
  return eitherQualifier.test(uncapitalised) || new RegExp(qualifierAfter, 'u').test(text)
}

/** Whether a sentence has the doubt, or the "workshop of", that the record has. */
export const keepsQualifier = (text: string, maker: Maker) =>
  maker.qualifier === 'attributed to'
    ? findHedge(text) !== undefined
    : hasQualifiedName(text, escapeRegExp(surnameOf(maker)))

/** Finds "painted by Titian" where the record says "attributed to Titian" or "workshop of Titian". */
function findUnhedgedAttributions({ work: { maker } }: CheckInput, sentence: PositionedSentence): RuleFinding[] {
  if (!maker.name || !maker.qualifier) return []
  const surname = escapeRegExp(surnameOf(maker))
  const { text } = sentence
  if (keepsQualifier(text, maker)) return []
  const claim = new RegExp(
    `\\b(?:is|${MAKING_VERB}|work|painting) by (?:\\S+ ){0,3}${surname}|${surname} (?:${MAKING_VERB} ${THIS_WORK}|shows|depicts)`,
    'u',
  )
  const message = `The record says “${makerLine(maker)}”.`
  return findMatches(sentence, claim).map(({ span }) => ({ check: 'doubt', message, ...span }))
}

/** Finds "painted in 1650" where the record says "c. 1650". */
function findUnhedgedDates({ work: { date } }: CheckInput, sentence: PositionedSentence): RuleFinding[] {
  const { text } = sentence
  const isHedged = findHedge(text) || /\b(?:before|after|by|exhibited|published)\s\d/i.test(text)
  const isAboutMaking = new RegExp(`\\b${MAKING_VERB}\\b`, 'i').test(text)
  const quotesRecord = [date.text, date.phrase ?? date.text].some((wording) => text.includes(wording))
  if (!date.qualifier || isHedged || !isAboutMaking || quotesRecord) return []
  const years = new RegExp(`\\b(?:${date.earliest}|${date.latest})\\b`)
  const message = `The record says “${date.text}”.`
  return findMatches(sentence, years).map(({ span }) => ({ check: 'doubt', message, ...span }))
}

/** Finds a hedge lost in rewording. A hedge about the picture may be dropped, since the editor can see the picture. */
function findDroppedHedge(sentence: PositionedSentence): RuleFinding[] {
  const { from: original } = sentence.source
  if (!original || original.source.kind === 'picture' || findHedge(sentence.text)) return []
  const dropped = findHedge(original.text)
  const message = `The source says “${dropped}”, and this no longer does.`
  return dropped ? [{ check: 'doubt', message, ...sentenceSpan(sentence) }] : []
}

export function checkHedgesAreKept(input: CheckInput): RuleFinding[] {
  return input.sentences.flatMap((sentence) => {
    const recordHedgeFindings = [...findUnhedgedAttributions(input, sentence), ...findUnhedgedDates(input, sentence)]
    return recordHedgeFindings.length ? recordHedgeFindings : findDroppedHedge(sentence)
  })
}

/** A work dated before its maker reached this age is taken for a mistake. */
const MIN_WORKING_AGE = 8

/** Applies only to a work by the maker's own hand, since a follower or a copyist may have worked much later. */
export function checkDatesFitLifespan({ sentences, makerLifespan, work: { maker } }: CheckInput): RuleFinding[] {
  if (!makerLifespan || !isOwnHand(maker)) return []
  const [born, died] = makerLifespan
  const yearMade = new RegExp(
    `(?<=\\b${MAKING_VERB} (?:it |this \\w+ )?(?:in|from|to|around|about|between) (?:c\\. ?)?)\\d{4}\\b`,
    'i',
  )
  return sentences
    .flatMap((sentence) => findMatches(sentence, yearMade))
    .filter(({ match }) => Number(match) < born + MIN_WORKING_AGE || Number(match) > died)
    .map(({ match, span }) => ({
      check: 'life',
      message: `${match} does not fit the life of ${maker.name}, ${makerLifespan.join('–')}.`,
      ...span,
    }))
}

export function checkEthnicityIsSourced({ sentences, work }: CheckInput): RuleFinding[] {
  const sourceText = [work.title, ...sentences.flatMap(originsOf).map(({ passage }) => passage)].join(' ').toLowerCase()
  return sentences
    .flatMap((sentence) => findMatches(sentence, ETHNICITY))
    .filter(({ match }) => !sourceText.includes(match.toLowerCase()))
    .map(({ match, span }) => ({
      check: 'ethnicity',
      message: `No source says “${match}”. Looks alone do not tell ethnicity.`,
      ...span,
    }))
}

export function checkArticlesAreAllowed({ sentences, ruledOutTitles, style }: CheckInput): RuleFinding[] {
  return sentences.flatMap((sentence): RuleFinding[] => {
    const { fillings: slotFillings = [] } = originOf(sentence)
    const isRuledOut = (article: string | null) => article !== null && ruledOutTitles.includes(article)
    const ruledOutFilling = slotFillings.find(({ source }) => isRuledOut(source.title))
    if (ruledOutFilling) {
      const message = `“${ruledOutFilling.text}” is from “${ruledOutFilling.source.title}”, which is labelled as not about this work.`
      return [{ check: 'article', message, ...sentenceSpan(sentence) }]
    }
    const { title } =
      originsOf(sentence).find(
        (origin) => origin.kind === 'article' && (style.factsOnly || isRuledOut(origin.title)),
      ) ?? {}
    if (!title) return []
    const cause = style.factsOnly ? 'and the house style is facts only' : 'which is labelled as not about this work'
    return [{ check: 'article', message: `This wording is from “${title}”, ${cause}.`, ...sentenceSpan(sentence) }]
  })
}

export function checkDocumentsAreAllowed({ sentences, findUnquotableSource }: CheckInput): RuleFinding[] {
  return sentences.flatMap((sentence): RuleFinding[] => {
    const name = findUnquotableSource(sentence)
    const message = `This wording is from “${name}”, which may not be quoted. The text will not be exported.`
    return name ? [{ check: 'document', message, ...sentenceSpan(sentence) }] : []
  })
}
