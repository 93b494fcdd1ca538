// Fills the places that the linker's rules leave empty.
import type { ArticleCandidate } from '#shared/article.ts'
import type { Library } from '#data/library/library.ts'
import { bm25 } from '../bm25.ts'
import { FALLBACK_SEARCH_SCORE, type QueryRecord, type RetrievalQuery } from '../query.ts'
import { guessFromArticles, guessFromRareWords } from './guesses.ts'
import { THEME_SCORES } from './link.ts'
import type { ProfileCache } from './profile-cache.ts'

const MAX_ARTICLES_PER_RARER_WORD = 1500
const MAX_ARTICLES_PER_WORD = 12_000
/** The best hits keep these first places, since they may be the work's or the maker's article that the rules missed. */
const PLACES_FOR_BEST_HITS = 3
const MAX_ARTICLES_READ = 4
const MAX_ARTICLE_GUESSES = 7
const MAX_RARE_WORD_GUESSES = 2

/** Ranking by a word that is in thousands of articles takes most of the time and adds little, so it is a last resort. */
export function searchByRarerWords(library: Library, query: RetrievalQuery): ArticleCandidate[] {
  const hits = bm25(library, query, MAX_ARTICLES_PER_RARER_WORD)
  return hits.length < query.top ? bm25(library, query, MAX_ARTICLES_PER_WORD) : hits
}

/** The first of each list, then the second of each, and so on. */
function interleave<Item>(...lists: Item[][]): Item[] {
  const rounds = Math.max(...lists.map(({ length }) => length))
  return Array.from({ length: rounds }, (_, round) => lists.flatMap((list) => list[round] ?? [])).flat()
}

/** The `hits` of a full-text search are mostly other works, which are seldom wanted. So subjects go ahead of them. */
export function fillPlaces(
  cache: ProfileCache,
  work: QueryRecord,
  listed: ArticleCandidate[],
  hits: ArticleCandidate[],
): ArticleCandidate[] {
  const isNew = ({ title }: ArticleCandidate) => !listed.some((other) => other.title === title)
  const kindOf = ({ title }: ArticleCandidate) => cache.byTitle(title)[0]?.kind
  const newHits = hits.filter(isNew).map((hit) => ({ ...hit, score: FALLBACK_SEARCH_SCORE }))
  const sureThemes = listed.filter(({ relation, score }) => relation === 'theme' && score >= THEME_SCORES.surelyNamed)
  const works = [...listed, ...newHits].filter((candidate) => kindOf(candidate) === 'work')
  const sources = cache.byTitle(...[...sureThemes, ...works].slice(0, MAX_ARTICLES_READ).map(({ title }) => title))
  return [
    ...newHits.slice(0, Math.max(0, PLACES_FOR_BEST_HITS - listed.length)),
    ...interleave(
      guessFromArticles(cache, work, sources).filter(isNew).slice(0, MAX_ARTICLE_GUESSES),
      guessFromRareWords(cache, work).filter(isNew).slice(0, MAX_RARE_WORD_GUESSES),
      newHits.filter((hit) => kindOf(hit) !== 'work' && kindOf(hit) !== 'artist'),
    ),
    ...newHits,
  ]
}
