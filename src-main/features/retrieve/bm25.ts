import type { Candidate } from '#shared/article.ts'
import { words } from '#shared/text.ts'
import { hasRealTitle } from '#shared/work.ts'
import { ftsTerm } from '../../project/database.ts'
import { addressOf, type Library, searchArticles } from '../wiki/library.ts'
import { type Query, STOP_WORDS } from './query.ts'

const MOST_WORDS = 40

/** Full-text search for the words of the title and the maker's name. */
export function bm25(library: Library, { work, top }: Query): Candidate[] {
  const asked = words(`${hasRealTitle(work) ? work.title : ''} ${work.maker.name ?? ''}`)
  const terms = [...new Set(asked)].filter((word) => !STOP_WORDS.has(word)).slice(0, MOST_WORDS)
  if (!terms.length) return []
  return searchArticles(library, terms.map(ftsTerm).join(' OR '), top).map(({ title, score }) => {
    return { title, url: addressOf(library, title), score, relation: null, reason: 'It shares words with the record.' }
  })
}
