import type { Prediction, Subject } from '#shared/api/analyse.ts'
import { parseDate } from '#shared/records/dates/parse.ts'
import { parseMaker } from '#shared/records/makers/parse.ts'
import { foldedWords } from '#shared/text.ts'
import { hasRealTitle, type Work } from '#shared/work.ts'

/** The fields of a record that retrievers read. */
export type QueryRecord = Pick<Work, 'title' | 'maker' | 'date' | 'timeframe'> &
  Partial<Pick<Work, 'type' | 'subject' | 'iconclass' | 'style' | 'technique'>>

/** What every retriever is given. */
export interface RetrievalQuery {
  work: QueryRecord
  /** The subjects that were predicted from the picture, if it has been analysed. */
  subjects: Subject[]
  /** The query as plain words, for BM25 and DrQA. */
  text: string
  /** How many articles to return. */
  top: number
}

/** The maker's name. For a `quoted` maker, which the parser could not read, it is the text as typed. */
export const searchableMakerName = ({ maker }: QueryRecord) => maker.name ?? (maker.kind === 'quoted' ? maker.text : '')

const MAX_SUBJECT_TERMS = 20

/** The terms in a record's `subject` field. */
export function listSubjectTerms({ subject = '' }: QueryRecord): string[] {
  const terms = subject.split(/[;|\n]/).map((term) => term.trim())
  return terms.filter(Boolean).slice(0, MAX_SUBJECT_TERMS)
}

export function recordWithOnlyMaker(maker: string): QueryRecord {
  return { title: '', maker: parseMaker(maker), date: parseDate(''), timeframe: '' }
}

export function recordQuery(work: QueryRecord, subjects: Subject[] = []): Omit<RetrievalQuery, 'top'> {
  return { work, subjects, text: `${hasRealTitle(work) ? work.title : ''} ${searchableMakerName(work)}`.trim() }
}

/**
 * The query of "Explain Me the Painting" (Bai et al., 2021), which uses nothing from the record: the predicted author
 * twice, the other predicted attributes, and the objects in the picture.
 */
export function pictureQuery(
  { attributes, subjects }: Prediction,
  objects = subjects.map(({ phrase }) => phrase),
): Omit<RetrievalQuery, 'top'> {
  const guess = (attribute: keyof typeof attributes) => attributes[attribute][0]?.value ?? ''
  const work = recordWithOnlyMaker(guess('author'))
  const phrases = [work.maker.name, work.maker.name, guess('school'), guess('type'), guess('timeframe'), ...objects]
  // The commas keep the DrQA retriever from making a bigram across two phrases.
  return { work, subjects, text: phrases.filter(Boolean).join(', ') }
}

export const STOP_WORDS = new Set(
  `a an and are as at be but by for from her his if in into is it its of on or s such that the their then there these
   they this to was will with`.split(/\s+/),
)

/** A text's words, folded (see `fold`), without stop words. */
export const contentWords = (text: string) => foldedWords(text).filter((word) => !STOP_WORDS.has(word))

/** The score that the linker gives to an article that no rule found, only a search for the record's words. */
export const FALLBACK_SEARCH_SCORE = 0.1
