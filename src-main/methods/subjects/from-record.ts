// The subjects that a record points to, by its Iconclass notations, its subject terms and its title.
import type { Prediction, Subject } from '#shared/api/analyse.ts'
import { foldedWords } from '#shared/text.ts'
import { hasRealTitle, type Work } from '#shared/work.ts'
import { findEntryByNotation, type HandbookEntry } from '#data/handbook/handbook.ts'
import { chooseMain, readTitle, type SubjectClues } from './from-title.ts'

export type SubjectRecord = Pick<Work, 'title'> & Partial<Pick<Work, 'type' | 'subject' | 'iconclass'>>

export interface SubjectCandidate {
  entry: HandbookEntry
  field: 'iconclass' | 'subject' | 'title'
}

/** The beginnings of words for types of picture, in the handbook's languages. */
const NARRATIVE_TYPES = [
  'relig',
  'sacr',
  'bibl',
  'christ',
  'myth',
  'mito',
  'histor',
  'stori',
  'allego',
  'alego',
  'icon',
]
const OTHER_TYPES = [
  'portr',
  'ritratt',
  'retrato',
  'bildnis',
  'landsc',
  'paysage',
  'paesaggio',
  'paisaje',
  'still',
  'natur',
  'interior',
  'city',
  'town',
  'marin',
  'seascape',
  'abstract',
  'animal',
  'flower',
]
const MIN_SCENE_CONFIDENCE = 0.5
const MIN_HINT_CONFIDENCE = 0.4

const namesType = (text: string, types: string[]) =>
  foldedWords(text).some((word) => types.some((type) => word.startsWith(type)))

/** Whether the encoder is sure enough of a story in the picture for it to be a hint or a suggestion. */
export const isSeenStory = ({ group, confidence }: Subject) => group === 'story' && confidence >= MIN_HINT_CONFIDENCE

export const storiesFirst = (entries: HandbookEntry[]) =>
  entries.toSorted((a, b) => Number(a.kind === 'figure') - Number(b.kind === 'figure'))

/** The record's type outranks the picture's. */
export function gatherClues({ type = '' }: SubjectRecord, prediction?: Prediction | null): SubjectClues {
  const isOtherType = namesType(type, OTHER_TYPES) && !namesType(type, NARRATIVE_TYPES)
  const scene = prediction && prediction.scene.confidence >= MIN_SCENE_CONFIDENCE ? prediction.scene.value : ''
  return {
    isOtherType,
    isNarrative: !isOtherType && namesType(`${type} ${scene}`, NARRATIVE_TYPES),
    hints: (prediction?.subjects ?? []).filter(isSeenStory).map(({ title }) => title),
  }
}

/** A cell may list several notations, each perhaps followed by its text: `11H(JOHN THE BAPTIST)11; 25F23(LION) lion`. */
export const parseNotations = (cell: string) => cell.match(/(?<![\w(])\d[\dA-Z]+(?:\([^()]*\)\d*)*(?![a-z\d])/g) ?? []

/** `sure` has the main subject first. A cataloguer's columns outrank the title, unless the title's story is more exact. */
export function readRecordSubjects(record: SubjectRecord, clues = gatherClues(record)) {
  const { title, subject = '', iconclass = '' } = record
  const termClues = { ...clues, isNarrative: true }
  const fromTitle = readTitle(hasRealTitle(record) ? title : '', clues)
  const from = (field: SubjectCandidate['field'], entries: HandbookEntry[]) =>
    entries.map((entry) => ({ entry, field }))
  const candidates = [
    ...from(
      'iconclass',
      storiesFirst(parseNotations(iconclass).flatMap((notation) => findEntryByNotation(notation) ?? [])),
    ),
    ...from('subject', storiesFirst(subject.split(/[;|\n]/).flatMap((term) => readTitle(term, termClues).sure))),
    ...from('title', fromTitle.sure),
  ]
  // A column lists all that is shown, in no order. So where it has the title's subject too, that is the main one.
  const [titleSubject] = fromTitle.sure
  const isAgreed = candidates.filter(({ entry }) => entry === titleSubject).length > 1
  const main =
    isAgreed && titleSubject?.kind !== 'figure' ? titleSubject : chooseMain(candidates.map(({ entry }) => entry))
  return {
    sure: candidates.toSorted((a, b) => Number(b.entry === main) - Number(a.entry === main)),
    doubtful: fromTitle.doubtful,
  }
}
