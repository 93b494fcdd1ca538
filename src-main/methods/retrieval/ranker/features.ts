// Runs in the retrieval thread. Collects the candidates that the ranker chooses among, and computes their features.
import { type ArticleCandidate, baseTitle } from '#shared/article.ts'
import { foldedWords } from '#shared/text.ts'
import { bm25 } from '../bm25.ts'
import { compareWithRecord } from '../linker/comparison.ts'
import { linkRecord } from '../linker/linker.ts'
import type { ProfileCache } from '../linker/profile-cache.ts'
import { titleWords } from '../linker/titles.ts'
import { FALLBACK_SEARCH_SCORE, type RetrievalQuery } from '../query.ts'

export interface CandidateFeatures {
  /** If the linker (the rule-based retriever) found the article, this has the linker's label and score. */
  candidate: ArticleCandidate
  /** Each from 0 to 1, in the order of `FEATURE_NAMES`. */
  features: number[]
  /** The confidence that the picture shows it as a subject, and as a thing. */
  pictureFeatures: number[]
}

export const PICTURE_FEATURE_COUNT = 2

/** A further candidate, from outside the searches. */
export type Suggestion = Pick<ArticleCandidate, 'title' | 'reason'>

/** A trained ranker's weights follow this order, so changing it changes the model file's format. */
export const FEATURE_NAMES = [
  // What the linker and the full-text search made of the article.
  'linkedAsCorrect',
  'linkedAsTheme',
  'linkedAsAuthor',
  'linkedAsAmbiguation',
  'foundByRule',
  'linkerScore',
  'themeScore',
  'linkerReciprocalRank',
  'searchReciprocalRank',
  'searchScore',
  // The article alone. A legend is a figure or story of religion or myth. A bracket is a suffix such as "(Titian)".
  'isWork',
  'isArtist',
  'isLegend',
  'isPerson',
  'isPlace',
  'isSeries',
  'hasBracket',
  'articleTitleBrevity',
  // The article compared with the record.
  'articleTitleInWorkTitle',
  'workTitleInArticleTitle',
  'isPhraseOfWorkTitle',
  'sameFirstWord',
  'workTitleInOpening',
  'makerInTitle',
  'makerInOpening',
  'titleSimilarity',
  'sameMaker',
  'relatedMaker',
  'bothDated',
  'dateCloseness',
  // The record alone.
  'hasOwnArticle',
  'hasMakerArticle',
  'workTitleBrevity',
] as const

const MIN_LINKER_CANDIDATES = 20
const MIN_SEARCH_CANDIDATES = 10

/** The share of the first list's words that are in the second. */
const overlap = (first: string[], second: string[]) =>
  first.filter((word) => second.includes(word)).length / (first.length || 1)
/** 1 at 0, and falling towards 0. The -1 of a failed `findIndex` gives 0. */
const reciprocal = (value: number) => (value < 0 ? 0 : 1 / (1 + value))

/** Suggestions that the library lacks are left out. */
export function computeCandidateFeatures(
  cache: ProfileCache,
  query: RetrievalQuery,
  suggestions: Suggestion[],
): Omit<CandidateFeatures, 'pictureFeatures'>[] {
  const { work } = query
  const hits = bm25(cache.library, { ...query, top: Math.max(MIN_SEARCH_CANDIDATES, query.top) })
  const links = linkRecord(cache, { ...query, top: Math.max(MIN_LINKER_CANDIDATES, query.top) }, () => hits)
  const profiles = cache.byTitle(...new Set([...links, ...hits, ...suggestions].map(({ title }) => title)))
  const findLinkWithLabel = (label: string) => links.find(({ relation }) => relation === label)
  const makerArticle = profiles.find(({ title }) => title === findLinkWithLabel('author')?.title)
  const workTitleWords = titleWords(work.title)
  const makerWords = foldedWords(work.maker.name ?? '')

  return compareWithRecord(profiles, work, makerArticle).map(({ profile, titleSimilarity, maker, yearGap }) => {
    const { title, url, kind } = profile
    const linkerRank = links.findIndex((candidate) => candidate.title === title)
    const searchRank = hits.findIndex((candidate) => candidate.title === title)
    const link = links[linkerRank]
    const hit = hits[searchRank]
    const articleTitleWords = titleWords(baseTitle(title))
    const features: Record<(typeof FEATURE_NAMES)[number], number | boolean> = {
      linkedAsCorrect: link?.relation === 'correct',
      linkedAsTheme: link?.relation === 'theme',
      linkedAsAuthor: link?.relation === 'author',
      linkedAsAmbiguation: link?.relation === 'ambiguation',
      foundByRule: link !== undefined && link.score !== FALLBACK_SEARCH_SCORE,
      linkerScore: link?.score ?? 0,
      themeScore: link?.relation === 'theme' ? link.score : 0,
      linkerReciprocalRank: reciprocal(linkerRank),
      searchReciprocalRank: reciprocal(searchRank),
      searchScore: (hit?.score ?? 0) / (hits[0]?.score || 1),
      isWork: kind === 'work',
      isArtist: kind === 'artist',
      isLegend: kind === 'legend',
      isPerson: kind === 'person',
      isPlace: kind === 'place',
      isSeries: profile.isSeries,
      hasBracket: profile.titleSuffix !== '',
      articleTitleBrevity: reciprocal(articleTitleWords.length - 1),
      articleTitleInWorkTitle: overlap(articleTitleWords, workTitleWords),
      workTitleInArticleTitle: overlap(workTitleWords, articleTitleWords),
      isPhraseOfWorkTitle: ` ${workTitleWords.join(' ')} `.includes(` ${articleTitleWords.join(' ')} `),
      sameFirstWord: workTitleWords[0] === articleTitleWords[0],
      workTitleInOpening: overlap(workTitleWords, titleWords(profile.firstSentences)),
      makerInTitle: overlap(makerWords, foldedWords(title)),
      makerInOpening: overlap(makerWords, foldedWords(profile.firstSentences)),
      titleSimilarity,
      sameMaker: maker === 'same',
      relatedMaker: maker === 'related',
      bothDated: yearGap !== undefined,
      dateCloseness: yearGap === undefined ? 0 : reciprocal(yearGap / 3),
      hasOwnArticle: findLinkWithLabel('correct') !== undefined,
      hasMakerArticle: makerArticle !== undefined,
      workTitleBrevity: reciprocal(workTitleWords.length - 1),
    }
    const reason = (hit ?? suggestions.find((suggestion) => suggestion.title === title))?.reason ?? ''
    return {
      candidate: link ?? { title, url, score: 0, relation: null, reason },
      features: FEATURE_NAMES.map((name) => Number(features[name])),
    }
  })
}
