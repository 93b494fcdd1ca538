// The names that a work's record gives a role. A decoder has a mask for each role, so it says which name it means.
import { type Attribute, ATTRIBUTE_NAMES, type Prediction } from '#shared/api/analyse.ts'
import type { SentenceSource, SlotRole } from '#shared/description.ts'
import { parseDate } from '#shared/records/dates/parse.ts'
import { isOrdinaryEnglish } from '#shared/records/makers/english.ts'
import { parseMaker } from '#shared/records/makers/parse.ts'
import { schoolAdjective } from '#shared/records/origins.ts'
import { foldedWords, formatPercent } from '#shared/text.ts'
import { hasRealTitle, type Work } from '#shared/work.ts'
import { findEntryByArticle, HANDBOOK, type HandbookEntry } from '#data/handbook/handbook.ts'
import type { NameFinder } from '#methods/language/named-entities.ts'
import { isSeenStory } from '#methods/subjects/from-record.ts'
import { findSitter } from '#methods/subjects/sitter.ts'

export type WorkRecord = Pick<Work, 'title' | 'maker' | 'date' | 'type' | 'school' | 'technique'>

interface RoleName {
  role: SlotRole
  /** As it stands in a sentence: `the Virgin Mary`. */
  text: string
  /** The folded words of all that it is called. A name that has no other words means this one. */
  words: string[]
  source: SentenceSource
}

/** A work as a decoder knows it. `subject` has the handbook's entries for it, the main one first. */
export interface WorkOutline {
  record: WorkRecord
  subject: HandbookEntry[]
  roleNames: RoleName[]
  /** Where the maker's name is from. */
  makerSource: SentenceSource
}

const recordSource = (field: string, cell: string): SentenceSource => ({
  kind: 'record',
  title: null,
  passage: `${field}: ${cell}`,
})

/** Less what a catalogue adds in brackets, such as "(detail)". */
const plainTitle = ({ title }: WorkRecord) => title.replace(/ ?[([].*/, '')

let handbookProse: string | undefined

/** "the Virgin Mary", but "Venus", as the handbook mostly has it. Undefined for what it mostly has as a common noun: "angel". */
function toProperName(name: string): string | undefined {
  const prose = (handbookProse ??= HANDBOOK.flatMap(({ sentences, alt = '' }) => [...sentences, alt])
    .join(' ')
    .replace(/[.,;:’]/g, ' '))
  const count = (words: string) => prose.split(` ${words} `).length - 1
  if (count(name.toLowerCase()) > count(name)) return undefined
  // The last word decides for a name that the handbook never has whole, such as "Christ Child".
  const [lastWord = ''] = name.split(' ').slice(-1)
  const isDescription = !count(name) && !/^Saint| the | of /.test(name) && count(lastWord.toLowerCase()) > 0
  return isDescription || 2 * (count(`the ${name}`) + count(`The ${name}`)) > count(name) ? `the ${name}` : name
}

function listFigures(subject: HandbookEntry[]): RoleName[] {
  const entries = subject.flatMap((entry) =>
    entry.kind === 'figure' ? entry : (entry.figures ?? []).flatMap((article) => findEntryByArticle(article) ?? []),
  )
  return [...new Set(entries)]
    .filter(({ kind }) => kind === 'figure')
    .flatMap(({ name, names, sentences }) => {
      const source: SentenceSource = { kind: 'handbook', title: name, passage: sentences.join(' ') }
      const text = toProperName(name)
      return text ? { role: 'figure', text, words: foldedWords(`${name} ${names.en}`), source } : []
    })
}

/** A portrait's title may be nothing but its sitter's name. */
function readSitter(record: WorkRecord): string | undefined {
  const title = plainTitle(record)
  const mayBeName = /portrait/i.test(record.type) && !/portrait/i.test(title) && !isOrdinaryEnglish(title)
  return findSitter(mayBeName ? `Portrait of ${title}` : record.title)
}

/** In a title's capitals the tagger sees many places, so only those count that are not ordinary words. */
async function readPlaces(title: string, findNames: NameFinder): Promise<string[]> {
  const places = (await findNames(title)).filter(({ tag }) => tag === 'LOC')
  return places.flatMap(({ start, end }) => {
    const name = title.slice(start, end)
    return isOrdinaryEnglish(name) ? [] : /\bthe $/i.test(title.slice(0, start)) ? `the ${name}` : name
  })
}

const named = (role: SlotRole, text: string | null | undefined, source: SentenceSource): RoleName[] =>
  text ? [{ role, text, words: foldedWords(text), source }] : []

export async function outlineWork(
  record: WorkRecord,
  subject: HandbookEntry[],
  findNames: NameFinder,
): Promise<WorkOutline> {
  const { date, school } = record
  const title = hasRealTitle(record) ? plainTitle(record) : ''
  const fromTitle = recordSource('Title', record.title)
  const sitter = readSitter(record)
  const places = title && !sitter && !subject.length ? await readPlaces(title, findNames) : []
  const isDateOfMaking = !date.doubt && date.qualifier !== 'exhibited' && date.qualifier !== 'published'
  const roleNames = [
    ...named('sitter', sitter, fromTitle),
    ...listFigures(subject),
    ...places.flatMap((place) => named('place', place, fromTitle)),
    ...named('title', title, fromTitle),
    ...named('school', schoolAdjective(school), recordSource('School', school)),
    ...named('year', isDateOfMaking ? date.phrase : null, recordSource('Date', date.text)),
  ]
  return { record, subject, roleNames, makerSource: recordSource('Maker', record.maker.text) }
}

const ORDINAL_SUFFIXES: Record<number, string> = { 1: 'st', 2: 'nd', 3: 'rd', 21: 'st' }

/** A timeframe such as `1601-1650` is a category, not the work's date, so only its century is used: `17th century`. */
function centuryOf(timeframe: string): string {
  const [century, endCentury] = timeframe.match(/\d{3,4}/g)?.map((year) => Math.ceil(Number(year) / 100)) ?? []
  return century && century === endCentury ? `${century}${ORDINAL_SUFFIXES[century] ?? 'th'} century` : ''
}

/** The outline of a work whose record is not read: the attributes and the story that its picture suggests. */
export function outlinePrediction({ attributes, subjects }: Prediction): WorkOutline {
  const guess = (attribute: Attribute) => attributes[attribute][0]?.value ?? ''
  const sourceOf = (attribute: Attribute): SentenceSource => {
    const confidence = formatPercent(attributes[attribute][0]?.confidence ?? 0)
    const passage = `Predicted ${ATTRIBUTE_NAMES[attribute].toLowerCase()}: ${guess(attribute)} (${confidence}).`
    return { kind: 'picture', title: null, passage }
  }
  const date = parseDate(centuryOf(guess('timeframe')))
  const record = {
    title: '',
    maker: parseMaker(guess('author')),
    date,
    type: guess('type'),
    school: guess('school'),
    technique: '',
  }
  const subject = subjects
    .filter(isSeenStory)
    .slice(0, 1)
    .flatMap(({ title }) => findEntryByArticle(title) ?? [])
  const roleNames = [
    ...listFigures(subject),
    ...named('school', schoolAdjective(record.school), sourceOf('school')),
    ...named('year', date.phrase, sourceOf('timeframe')),
  ]
  return { record, subject, roleNames, makerSource: sourceOf('author') }
}
