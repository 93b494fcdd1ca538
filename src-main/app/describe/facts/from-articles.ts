// Facts from the articles on the work, on its maker and on its themes. Every sentence that stands alone is rated.
import { stemmer } from 'stemmer'
import { type Article, baseTitle } from '#shared/article.ts'
import { zip } from '#shared/lists.ts'
import { countWords, foldedWords } from '#shared/text.ts'
import { findEntryByArticle } from '#data/handbook/handbook.ts'
import { rateMakerSentences } from '#methods/language/aspects.ts'
import { cutToClause } from '#methods/language/clauses.ts'
import { mentionsDispute, tellsOutcome } from '#methods/language/disputes.ts'
import { tagWords } from '#methods/language/parts-of-speech.ts'
import { extractQuotations, type Quotation } from '#methods/language/quotations.ts'
import { refersToTheWork, standsAlone } from '#methods/language/self-contained.ts'
import { isSlur } from '#methods/language/wordnet.ts'
import { findDateConflict } from './conflicts.ts'
import { type DraftEvidence, type FactProvider, type RatedFact, toFact } from './fact.ts'
import { rateOnTheWork } from './rating.ts'

type LinkedArticle = DraftEvidence['articles'][number]

/** A longer sentence is cut at a clause, or passed over. */
export const MAX_QUOTED_WORDS = 40
/** Embedding a sentence takes a few milliseconds, so a very long article is not read to its end. */
const MAX_SENTENCES = { own: 120, maker: 40 }
/** Most predicted themes are ordinary words, and defining "river" would be padding. */
const MIN_THEME_SCORE = 0.6

/** An article's sentences that make sense alone. One that tells of a dispute is joined to its outcome, if that follows. */
function listQuotable(article: LinkedArticle, maxCount: number): Quotation[] {
  const quotations = extractQuotations(article).slice(0, maxCount)
  const { relation } = article
  return quotations.flatMap((quotation, index) => {
    const cut = cutToClause(quotation.text, MAX_QUOTED_WORDS)
    if (!cut || !standsAlone(cut)) return []
    const next = quotations[index + 1]?.original ?? ''
    const takesOutcome =
      mentionsDispute(cut) && !tellsOutcome(cut) && tellsOutcome(next) && quotation.source.passage.includes(next)
    // The role is kept so that the sentence is ruled out if people confirm another article in that role.
    const source = { ...quotation.source, ...((relation === 'correct' || relation === 'author') && { relation }) }
    return { ...quotation, source, text: takesOutcome ? `${cut} ${next}` : cut }
  })
}

/** An article says the most important things first, and a sentence that a label can hold is of more use. */
export function discount(
  { text, position }: Pick<Quotation, 'text' | 'position'>,
  { style }: DraftEvidence,
  halvingPosition: number,
): number {
  return (cutToClause(text, style.sentenceWords) ? 1 : 0.7) / (1 + position / halvingPosition)
}

export function unlessUnfitToQuote(text: string): Partial<RatedFact> {
  if (mentionsDispute(text) && !tellsOutcome(text))
    return { standing: 'suggested', reason: 'It tells of a doubt, but not of its outcome.' }
  const slur = foldedWords(text).find(isSlur)
  return slur ? { standing: 'suggested', reason: `It has the word “${slur}”, which may offend.` } : {}
}

function unlessMisdated(text: string, { work }: DraftEvidence): Partial<RatedFact> {
  const reason = findDateConflict(text, work)
  return reason ? { standing: 'rejected', reason, isConflict: true } : {}
}

/** "The painting shows…" takes in the whole scene, where another sentence may be on one corner. */
function tellsWholeScene(text: string): boolean {
  const opening = tagWords(text).slice(0, 6)
  return (
    refersToTheWork(opening) && opening.some(({ lemma }) => ['show', 'depict', 'portray', 'represent'].includes(lemma))
  )
}

async function fromOwnArticle(article: LinkedArticle, evidence: DraftEvidence): Promise<RatedFact[]> {
  // A first sentence that only defines the work repeats the record.
  const quotations = listQuotable(article, MAX_SENTENCES.own).filter(
    ({ position, text }) => position > 0 || text.startsWith('The work '),
  )
  const ratings = await rateOnTheWork(
    quotations.map(({ text }) => text),
    evidence,
  )
  return zip(quotations, ratings).map(([quotation, { topic, aspect, interest }]) =>
    toFact(quotation, aspect, {
      topic,
      interest: Math.min(1, interest + Number(tellsWholeScene(quotation.text)) / 2) * discount(quotation, evidence, 40),
      ...unlessUnfitToQuote(quotation.text),
      ...unlessMisdated(quotation.text, evidence),
    }),
  )
}

/** Sentences that name an article's subject early, and say nothing that could be taken for this work. */
function listOnItsSubject(article: LinkedArticle, maxCount: number): Quotation[] {
  const names = namesOf(article)
  return listQuotable(article, maxCount).filter(
    ({ text }) =>
      foldedWords(text)
        .slice(0, 10)
        .some((word) => names.includes(word)) && !refersToTheWork(tagWords(text)),
  )
}

const namesOf = ({ title }: Article) =>
  foldedWords(baseTitle(title)).filter(
    (word) => word.length > 2 && !['the', 'elder', 'younger', 'saint'].includes(word),
  )

/** "Corot was a French painter" has too few words to say anything distinctive. */
const MIN_MAKER_WORDS = 10
/** For a sentence that shares a word with the work's title or type, as one on a maker's portraits does with a portrait. */
const BEARING_BONUS = 1.4

const longStems = (text: string) =>
  foldedWords(text)
    .filter((word) => word.length > 4 && !word.startsWith('paint'))
    .map(stemmer)

async function fromMakerArticle(article: LinkedArticle, evidence: DraftEvidence): Promise<RatedFact[]> {
  const quotations = listOnItsSubject(article, MAX_SENTENCES.maker)
  const ratings = await rateMakerSentences(
    quotations.map(({ text }) => text),
    evidence.sentenceEncoder,
  )
  // Without the encoder no rating is high, so only its ratings are sharpened.
  const sharpness = evidence.sentenceEncoder ? 2 : 1
  const workStems = longStems(`${evidence.work.title} ${evidence.work.type}`)
  const makerStems = longStems(article.title)
  return zip(quotations, ratings).map(([quotation, { distinctive }]) => {
    const bearsOnWork = longStems(quotation.text).some((stem) => workStems.includes(stem) && !makerStems.includes(stem))
    const fullness = Math.min(1, countWords(quotation.text) / MIN_MAKER_WORDS) ** 2
    return toFact(quotation, 'maker', {
      interest:
        distinctive ** sharpness * fullness * discount(quotation, evidence, 12) * (bearsOnWork ? BEARING_BONUS : 1),
      ...unlessUnfitToQuote(quotation.text),
    })
  })
}

/** The sentence that says who or what a theme is. The handbook says it better, for the subjects that it has. */
function fromThemeArticle(article: LinkedArticle, { subject }: DraftEvidence): RatedFact[] {
  const isInHandbook = subject.entries.some(
    (entry) => entry.article === article.title || entry.figures?.includes(article.title),
  )
  // The linker's guess must not bring back a story that a person, or the reading of the title, has turned down.
  const isTurnedDown = !isInHandbook && (subject.setBy !== null || findEntryByArticle(article.title) !== undefined)
  const isSure = article.judged || (article.score >= MIN_THEME_SCORE && !isTurnedDown)
  return listOnItsSubject(article, isSure ? 4 : 0).map((quotation) =>
    toFact(quotation, 'story', {
      interest: quotation.position === 0 && !isInHandbook ? 0.6 : 0.1,
      ...unlessUnfitToQuote(quotation.text),
    }),
  )
}

export const fromArticles: FactProvider = async (evidence) => {
  const labelled = (label: LinkedArticle['relation']) => evidence.articles.filter(({ relation }) => relation === label)
  const [own] = labelled('correct')
  const [maker] = labelled('author')
  return [
    ...(own ? await fromOwnArticle(own, evidence) : []),
    ...(maker ? await fromMakerArticle(maker, evidence) : []),
    ...labelled('theme')
      .sort((a, b) => b.score - a.score)
      .flatMap((theme) => fromThemeArticle(theme, evidence)),
  ]
}
