import type { Subject } from '#shared/api/recognise.ts'
import type { Work } from '#shared/work.ts'

/** What every retriever is given. */
export interface Query {
  work: Pick<Work, 'title' | 'maker' | 'date' | 'timeframe'>
  /** Seen in the picture, if it has been analysed. */
  subjects: Subject[]
  top: number
}

/** Folded words that say nothing of a subject. */
export const STOP_WORDS = new Set(
  `a an and are as at be but by for from her his if in into is it its of on or s such that the their then there these
   they this to was will with`.split(/\s+/),
)

/** The score that `linked` gives to an article that no rule found, only a search for the record's words. */
export const SEARCH_SCORE = 0.1
