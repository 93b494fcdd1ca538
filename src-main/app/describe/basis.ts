// A text's basis is a snapshot of the facts that it was saved or approved against. Comparing the basis with the current
// facts tells whether the text is outdated.
import { originalsOf, plainText, restsOn, type Sentence } from '#shared/description.ts'
import { dateClause } from '#shared/records/dates/date.ts'
import { parseDate } from '#shared/records/dates/parse.ts'
import { makerClause } from '#shared/records/makers/maker.ts'
import { parseMaker } from '#shared/records/makers/parse.ts'
import { capitalise, fold, normaliseSpace } from '#shared/text.ts'
import { displayTitle, type Work } from '#shared/work.ts'
import { digestOf } from '#platform/project/digest.ts'
import type { CurrentSources, QuoteRestriction } from './current-sources.ts'

const ALWAYS_TRACKED_FIELDS = ['title', 'maker', 'date'] as const
const FIELDS_TRACKED_IF_USED = ['technique', 'dimensions', 'school', 'style', 'type'] as const
type TrackedField = (typeof ALWAYS_TRACKED_FIELDS)[number] | (typeof FIELDS_TRACKED_IF_USED)[number]

/** Stored as JSON, so its keys must not change. It holds raw cells, so that a new parser outdates no text. */
export interface Basis {
  record?: Partial<Record<TrackedField, string>>
  /** The maker and date as a person explained them, where that differs from what the parser makes of their cells. */
  answered?: string
  /** A digest of the main picture's hash. */
  picture?: string
  /** A digest of each museum text that is quoted, by its title. */
  writing?: Record<string, string>
  /** The sources that were already restricted when the text was saved, by title. */
  barred?: Record<string, QuoteRestriction>
  /** How many versions the work's texts had at the time. Only corrections in later versions are carried over. */
  seen?: number
  /** The id of the library that held the cited articles. */
  library?: string
  /** For a composed draft: a digest of the notes that the language model was given. */
  composedFrom?: string
  /** For keywords: the subject that a person had set, or null. */
  subject?: string | null
  /** For a translation: the English text that it was made from, or approved against. The other keys are that text's. */
  original?: Sentence[]
}

/** Before project format 5 the column held a bare digest, which is read as an empty basis. */
export const parseBasis = (stored: string) => (stored.startsWith('{') ? (JSON.parse(stored) as Basis) : {})

export function recordCell(work: Work, field: TrackedField): string {
  if (field === 'title') return displayTitle(work)
  return field === 'maker' || field === 'date' ? work[field].text : work[field]
}

/** Matches the `Maker: ` that starts each line of a record sentence's passage, and captures the field's name. */
const FIELD_PREFIX = new RegExp(
  `(?:^|\\n)(${[...ALWAYS_TRACKED_FIELDS, ...FIELDS_TRACKED_IF_USED].map(capitalise).join('|')}): `,
)

/** The record's cells that a sentence was written from, with the values that they had then. */
export function cellsCitedBy(sentence: Sentence): [TrackedField, string][] {
  const namesAndValues = originalsOf(sentence).flatMap(({ source: { kind, title, passage } }) =>
    kind === 'record' && title === null ? passage.split(FIELD_PREFIX).slice(1) : [],
  )
  return namesAndValues.flatMap((name, index) =>
    index % 2 ? [] : [[name.toLowerCase() as TrackedField, namesAndValues[index + 1] ?? '']],
  )
}

/** The sentences that have a source. A reworded sentence is replaced by its original. */
const sourcedOriginals = (sentences: Sentence[]) =>
  sentences.flatMap(originalsOf).filter(({ source }) => source.kind !== 'person')

/** The value of `Basis.answered` for a work as it is now. */
function confirmedWordings({ maker, date }: Work): string {
  const current = [makerClause(maker), dateClause(date)]
  const parsed = [makerClause(parseMaker(maker.text)), dateClause(parseDate(date.text))]
  return current.filter((clause, index) => clause !== parsed[index]).join(' and ')
}

/** The basis names `colleaguesLibraryId`, and not this library's, if this computer lacks a cited article. */
export function buildBasis(
  sources: CurrentSources,
  sentences: Sentence[],
  colleaguesLibraryId: string | undefined,
): Basis {
  const { work, museumTexts, pictureDigest } = sources
  const sourced = sourcedOriginals(sentences)
  const foldedText = fold(plainText(sentences))
  const citedFields = new Set(sentences.flatMap(cellsCitedBy).map(([field]) => field))
  const usedFields = FIELDS_TRACKED_IF_USED.filter(
    (field) => citedFields.has(field) || (work[field] && foldedText.includes(fold(work[field]))),
  )
  const quotedMuseumTexts = museumTexts.filter(({ title }) =>
    sourced.some(({ source }) => source.kind === 'record' && source.title === title),
  )
  const lacksAnArticle = sourced.some((sentence) => sources.restrictionOn(sentence, sources.libraryId) === 'removed')
  const library = lacksAnArticle ? colleaguesLibraryId : sources.libraryId
  return {
    record: Object.fromEntries(
      [...ALWAYS_TRACKED_FIELDS, ...usedFields].map((field) => [field, recordCell(work, field)]),
    ),
    answered: confirmedWordings(work),
    picture: pictureDigest,
    writing: Object.fromEntries(quotedMuseumTexts.map(({ title, text }) => [title, digestOf(text)])),
    barred: Object.fromEntries(
      sourced
        .map((sentence) => [sentence.source.title, sources.restrictionOn(sentence, library)])
        .filter(([, restriction]) => restriction),
    ),
    library,
    ...(sentences[0]?.keyword && { subject: sources.chosenSubject }),
  }
}

const RESTRICTION_MESSAGES: Record<Exclude<QuoteRestriction, ''>, (title: string) => string> = {
  private: (title) => `The column “${title}” is private.`,
  'facts only': (title) => `The house style is facts only, and it had wording from “${title}”.`,
  'ruled out': (title) => `“${title}” has been ruled out for this work.`,
  removed: (title) => `“${title}” has been removed from the library.`,
  rewritten: (title) => `“${title}” has changed.`,
  unquotable: (title) => `The document “${title}” may not be quoted.`,
  withdrawn: (title) => `The document “${title}” has been removed, or its passage has changed.`,
  unlinked: (title) => `The passage of “${title}” is not about this work.`,
  'another subject': (title) => `It draws on “${title}”, which is no longer among this work’s subjects.`,
}

const MAX_QUOTED_CELL_LENGTH = 120

function quoteCell(cell: string): string {
  if (!cell) return 'empty'
  return cell.length > MAX_QUOTED_CELL_LENGTH ? `“${cell.slice(0, MAX_QUOTED_CELL_LENGTH)}…”` : `“${cell}”`
}

/** One message for each change. A field that the basis lacks is compared with the value in the text's passages. */
export function listChangesSince(basis: Basis, sentences: Sentence[], sources: CurrentSources): string[] {
  const { work, museumTexts } = sources
  const citedCells = sentences
    .flatMap(cellsCitedBy)
    .filter(([field]) => FIELDS_TRACKED_IF_USED.some((tracked) => tracked === field))
  const record = Object.entries({ ...Object.fromEntries(citedCells), ...basis.record }) as [TrackedField, string][]
  const recordChanges = record
    .filter(([field, stored]) => normaliseSpace(stored) !== normaliseSpace(recordCell(work, field)))
    .map(([field, stored]) => {
      const name = field === 'dimensions' ? 'size' : field
      return `The ${name} was ${quoteCell(stored)}, and is now ${quoteCell(recordCell(work, field))}.`
    })
  const isReinterpreted = !recordChanges.length && basis.record && (basis.answered ?? '') !== confirmedWordings(work)

  const sourceChanges = sourcedOriginals(sentences).flatMap((sentence) => {
    const title = sentence.source.title ?? ''
    const restriction = sources.restrictionOn(sentence, basis.library)
    if (restriction && restriction !== basis.barred?.[title]) return RESTRICTION_MESSAGES[restriction](title)
    const stored = basis.writing?.[title]
    const current = museumTexts.find((museumText) => museumText.title === title)
    const isRewritten = typeof stored === 'string' && current && stored !== digestOf(current.text)
    return isRewritten ? RESTRICTION_MESSAGES.rewritten(title) : []
  })
  const overruled = sentences
    .flatMap(restsOn)
    .flatMap((sentence) => sources.findOverruling(sentence) ?? [])
    .map(({ standing, by }) => `${by} has ${standing === 'rejected' ? 'rejected' : 'corrected'} a fact that it stated.`)
  return [
    ...recordChanges,
    ...(isReinterpreted ? ['The maker or the date is now read in another way.'] : []),
    ...(basis.picture && basis.picture !== sources.pictureDigest ? ['The picture has changed.'] : []),
    ...(basis.subject !== undefined && basis.subject !== sources.chosenSubject ? ['The subject has changed.'] : []),
    ...new Set(sourceChanges),
    ...new Set(overruled),
  ]
}
