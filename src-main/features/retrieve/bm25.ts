import type { Candidate } from '#shared/article.ts'
import { words } from '#shared/text.ts'
import { ftsTerm } from '../../project/database.ts'
import { type Library, searchArticles } from '../wiki/library.ts'
import { asCandidates } from './hits.ts'
import { type Query, STOP_WORDS } from './query.ts'

const MOST_WORDS = 40

/** Full-text search for the query's words. */
export function bm25(library: Library, { text, top }: Query): Candidate[] {
  const terms = [...new Set(words(text))].filter((word) => !STOP_WORDS.has(word)).slice(0, MOST_WORDS)
  if (!terms.length) return []
  return asCandidates(library, searchArticles(library, terms.map(ftsTerm).join(' OR '), top))
}
