import { z } from 'zod'
import type { ArticleCandidate } from '../article.ts'
import { takes } from './contract.ts'
import type { Job } from './jobs.ts'

/** `linked`, the linker, matches the record's maker and title to article titles. The other two are full-text searches. */
export const RETRIEVAL_METHODS = ['linked', 'bm25', 'drqa'] as const
export type RetrievalMethod = (typeof RETRIEVAL_METHODS)[number]

/** The retriever that is trained on the project's own labels. */
export const RANKER = 'ranker'

/** The retriever that reads only the picture, whatever kind of query is asked for. */
export const RECOGNISER = 'recogniser'
/** The recogniser, with its results limited to makers. */
export const MAKERS_RETRIEVER = 'makers'
/** The recogniser's subjects, and the things that the picture shows. */
export const DEPICTED_RETRIEVER = 'depicted'
export const RECOGNISER_RETRIEVERS = [RECOGNISER, MAKERS_RETRIEVER, DEPICTED_RETRIEVER]
export const isRecogniser = (name: string) => RECOGNISER_RETRIEVERS.includes(name)

/** What a query is built from. `picture+masked` adds the topic decoder's masked sentences to the picture's query. */
export const QUERY_KINDS = ['record', 'picture', 'picture+masked'] as const
export type QueryKind = (typeof QUERY_KINDS)[number]

/** Names a retriever for a kind of query: `drqa` reads the record, and `drqa-picture` reads the picture. */
export function retrieverName(name: string, query: QueryKind): string {
  return query === 'record' || isRecogniser(name) || name.endsWith(`-${query}`) ? name : `${name}-${query}`
}

export interface RetrieverInfo {
  name: string
  /** Shown to the user, such as `DrQA, from the picture`. */
  title: string
  isImported: boolean
}

const retrieverSchema = z.object({ retriever: z.string() })

export const retrieveCalls = {
  'retrievers.list': takes(z.void()).returns<RetrieverInfo[]>(),
  /** Builds the index that the first `articles.retrieve` would otherwise wait for. */
  'retrievers.buildIndex': takes(retrieverSchema).returns<Job>(),
  'runs.remove': takes(retrieverSchema).returns(),
  'articles.retrieve': takes(retrieverSchema.extend({ work: z.string(), top: z.int().min(1).max(1000) })).returns<
    ArticleCandidate[]
  >(),
}
