// Where a source gives a work another date or maker than its record does. The record outranks it.
import { isOwnHand, makerLine } from '#shared/records/makers/maker.ts'
import { parseMaker } from '#shared/records/makers/parse.ts'
import { foldedWords } from '#shared/text.ts'
import type { Work } from '#shared/work.ts'
import { nameWordsOf } from '#methods/document-links/work-index.ts'
import { type TaggedWord, tagWords } from '#methods/language/parts-of-speech.ts'
import { listMakersClaimed } from '../checks/record.ts'
import { keepsQualifier } from '../checks/sources.ts'

const DATE_TOLERANCE_YEARS = 5
const MAKING_VERBS = ['paint', 'complete', 'execute', 'date', 'finish', 'draw', 'create']

/** The date of a letter or a report, and not of the work. */
const DAY_AND_MONTH = /\b(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*\.? \d|\d[/.]\d+[/.]\d/

function findMisfit(years: number[], { date }: Work): string | undefined {
  const fits = (year: number) =>
    year >= (date.earliest ?? -Infinity) - DATE_TOLERANCE_YEARS &&
    year <= (date.latest ?? Infinity) + DATE_TOLERANCE_YEARS
  return years.length && !years.some(fits) ? `It conflicts with the record, whose date is “${date.text}”.` : undefined
}

export function findDateConflict(text: string, work: Work): string | undefined {
  const words = tagWords(text)
  const isMaking = ({ lemma, tag }: TaggedWord) => tag === 'VERB' && MAKING_VERBS.includes(lemma)
  // "Painted in Rome in 1620" and "In 1620 he painted" date the work. "Cleaning in 1998 proved that he painted it" does not.
  const datesMaking = (index: number) =>
    words.slice(Math.max(0, index - 8), index).some(isMaking) ||
    (index < 3 && words[0]?.tag === 'ADP' && words.some(isMaking))
  const years = words.flatMap(({ text: word }, index) => {
    const year = parseInt(word)
    // In "the 1952 relining" the year is not that of the verb.
    const isDate = year > 1000 && year < 2100 && (words[index - 1]?.tag !== 'DET' || word.endsWith('s'))
    return isDate && datesMaking(index) ? year : []
  })
  return findMisfit(years, work)
}

const makerConflict = ({ maker }: Work) => `It conflicts with the record, whose maker is “${makerLine(maker)}”.`

function isRecordedMaker(name: string, { maker }: Work): boolean {
  const recorded = nameWordsOf(maker.text)
  return nameWordsOf(name).some((word) => recorded.includes(word))
}

/** `formerNames` are the words of a name that the entry's own byline gives, against the record. */
export function findMakerConflict(text: string, work: Work, formerNames: string[]): string | undefined {
  const { maker } = work
  const claimed = maker.kind === 'none' ? [] : listMakersClaimed(text).filter((name) => nameWordsOf(name).length)
  const isAnother =
    claimed.some((name) => !isRecordedMaker(name, work)) || foldedWords(text).some((word) => formerNames.includes(word))
  // Of a copy or a workshop's picture, "Titian shows…" says too much.
  const namesRecorded = claimed.length > 0 || (!isOwnHand(maker) && isRecordedMaker(text, work))
  const isOverstated =
    maker.qualifier !== null && maker.qualifier !== 'and workshop' && namesRecorded && !keepsQualifier(text, maker)
  return isAnother || isOverstated ? makerConflict(work) : undefined
}

/** For the lines of data under an entry's heading. Returns those that conflict, each with the name that it gives. */
export function findHeadConflicts<Line extends { text: string }>(lines: Line[], work: Work) {
  const namesRecorded = lines.some(({ text }) => isRecordedMaker(text, work))
  return lines.slice(1).flatMap((line, index) => {
    const [opening = ''] = line.text.split(/[(,]/)
    const byline = parseMaker(opening.trim())
    const isByline = index === 0 && byline.kind === 'named' && work.maker.kind !== 'none'
    const isOverstated = isRecordedMaker(opening, work) && isOwnHand(byline) && !isOwnHand(work.maker)
    if (isByline && (!namesRecorded || isOverstated))
      return { line, reason: makerConflict(work), names: nameWordsOf(opening) }
    // Years in brackets are a life, and a number with a point is an accession number.
    const years = line.text.replace(/\(.*?\)/g, '').match(/(?<![\d.-])\b1\d{3}\b(?![.-]?\d| ?[cm]m)/g) ?? []
    const reason =
      index < 2 && years.length === 1 && !DAY_AND_MONTH.test(line.text)
        ? findMisfit(years.map(Number), work)
        : undefined
    return reason ? { line, reason, names: [] } : []
  })
}
