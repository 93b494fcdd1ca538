// Checks that the maker and the date that a text claims for this work agree with its record.
import { oneOf } from '#shared/patterns.ts'
import { makerLine } from '#shared/records/makers/maker.ts'
import { foldedWords } from '#shared/text.ts'
import { type CheckInput, findMatches, isByPersonOrDecoder, type RuleFinding } from './check-input.ts'

export const MAKING_VERB = oneOf('painted, made, created, executed, drew, drawn, completed, produced, dates?, dated')
export const THIS_WORK = '(?:it|this|the (?:work|painting|picture|panel|canvas))\\b'

/** Capitalised words, with particles such as `van der` between them. */
const NAME = "\\p{Lu}[\\p{L}'’.-]*\\p{L}(?: (?:\\p{Ll}{2,3} ){0,2}\\p{Lu}[\\p{L}'’-]*\\p{L})*"
/** The start of a sentence whose subject is the work, or that opens with "Painted" or "Made". */
const OPENS_ON_THE_WORK =
  '^(?:(?:It|This|The (?:work|painting|picture|panel|canvas|portrait))\\b[^.;]*?|(?=Painted|Made))'
/** The name in "It was painted by Titian". */
const MAKER_AFTER_BY = new RegExp(
  `(?<=${OPENS_ON_THE_WORK}\\b(?:is|was|${MAKING_VERB}|Painted|Made)(?: in \\d{4})? by )${NAME}`,
  'u',
)
/** The name in "Titian painted it". */
const MAKER_AS_SUBJECT = new RegExp(`${NAME}(?= ${MAKING_VERB} ${THIS_WORK})`, 'u')
const YEAR_PREPOSITION = '(?:in|from|to|around|about|between) (?:c\\. ?|about |around )?'
/** The year in "It was painted in 1650" or "painted it around 1650", but not a decade such as "1650s". */
const YEAR_MADE = new RegExp(
  `(?<=(?:${OPENS_ON_THE_WORK}\\b(?:${MAKING_VERB}|Painted|Made)(?: by ${NAME})?|\\b${MAKING_VERB} ${THIS_WORK}(?: \\p{Ll}+)?) ${YEAR_PREPOSITION})\\d{4}\\b(?!s)`,
  'u',
)
/** Words that take a capital only because they open a sentence. */
const CAPITALISED_NON_NAME = /^(?:He|She|They|We|Who|Someone|Nobody|The|An?|His|Her)\b/
const CIRCA_TOLERANCE_YEARS = 5

const findClaims = ({ sentences }: CheckInput, pattern: RegExp) =>
  sentences.filter(isByPersonOrDecoder).flatMap((sentence) => findMatches(sentence, pattern))

/** The name in "attributed to Titian" and "it is a work of Titian". */
const MAKER_BY_OPINION = new RegExp(
  `(?<=\\b(?:(?:attribut|ascrib|assign)\\w+ (?:by \\S+ )?to|(?:is|was|be|as) (?:\\S+ ){0,2}(?:work|masterpiece|painting|picture) (?:of|by)|from the (?:hand|brush) of) )${NAME}`,
  'u',
)

/** The names that a sentence gives as the maker of the work. */
export const listMakersClaimed = (text: string) =>
  [MAKER_AFTER_BY, MAKER_AS_SUBJECT, MAKER_BY_OPINION]
    .flatMap((pattern) => findMatches({ text, start: 0 }, pattern))
    .flatMap(({ match }) => (CAPITALISED_NON_NAME.test(match) ? [] : match))

export function checkMakerMatchesRecord(input: CheckInput): RuleFinding[] {
  const { maker } = input.work
  const recordedWords = new Set(foldedWords(`${maker.text} ${makerLine(maker)}`))
  const sharesWordWithMaker = (name: string) =>
    foldedWords(name).some((word) => word.length > 2 && recordedWords.has(word) && !/^(?:van|von|der|the)$/.test(word))
  return [...findClaims(input, MAKER_AFTER_BY), ...findClaims(input, MAKER_AS_SUBJECT)]
    .filter(({ match: name }) => !CAPITALISED_NON_NAME.test(name) && !sharesWordWithMaker(name))
    .map(({ span }) => ({ check: 'record', message: `The record’s maker is “${makerLine(maker)}”.`, ...span }))
}

export function checkDateMatchesRecord(input: CheckInput): RuleFinding[] {
  const { text: dateCell, earliest, latest, qualifier } = input.work.date
  const tolerance = qualifier === 'circa' ? CIRCA_TOLERANCE_YEARS : 0
  const fitsRecord = (year: number) =>
    year >= (earliest ?? -Infinity) - tolerance && year <= (latest ?? Infinity) + tolerance
  return findClaims(input, YEAR_MADE)
    .filter(({ match: year }) => !fitsRecord(Number(year)))
    .map(({ span }) => ({ check: 'record', message: `The record’s date is “${dateCell}”.`, ...span }))
}
