// Guesses at subjects that the record does not name, from what other articles say. A guess never gets a label.
import type { ArticleCandidate } from '#shared/article.ts'
import { groupBy } from '#shared/lists.ts'
import { isOrdinaryEnglish } from '#shared/records/makers/english.ts'
import { formatList } from '#shared/text.ts'
import { hasRealTitle } from '#shared/work.ts'
import { ftsTerm } from '#platform/project/database.ts'
import { HANDBOOK, isSubject } from '#data/handbook/handbook.ts'
import { readOpening } from '#data/library/library.ts'
import type { ArticleProfile } from '#methods/article-profile/profile.ts'
import { contentWords, FALLBACK_SEARCH_SCORE, type QueryRecord } from '../query.ts'
import { findNamedSubjects, isLegend } from './article-subjects.ts'
import { birthYear } from './mentions.ts'
import type { ProfileCache } from './profile-cache.ts'

const CHARACTERS_READ = 1500
const MAX_TITLE_WORDS = 20
const MAX_ARTICLES_PER_RARE_WORD = 50
const MAX_RARE_WORD_HITS = 15

/** Of the library's many articles on religion and myth, only these are painted often enough to be guessed. */
const OFTEN_PAINTED = new Set(
  HANDBOOK.filter(isSubject).flatMap(({ article, figures = [], related = [] }) => [article, ...figures, ...related]),
)

function toGuess({ title, url }: ArticleProfile, evidence: string): ArticleCandidate {
  return { title, url, score: FALLBACK_SEARCH_SCORE, relation: null, reason: `Only a guess: ${evidence}.` }
}

function subjectsOfOpening(cache: ProfileCache, { title }: ArticleProfile): ArticleProfile[] {
  const readText = () => readOpening(cache.library, title)?.text.slice(0, CHARACTERS_READ) ?? ''
  return cache.memoise(`subjects ${title}`, () => findNamedSubjects(cache, readText()))
}

/**
 * Works by one maker, or with like titles, tend to show the same saints and places. These are the subjects that such
 * articles name, the most named first. Earlier articles, and earlier names in them, count for more.
 */
export function guessFromArticles(
  cache: ProfileCache,
  work: QueryRecord,
  sources: ArticleProfile[],
): ArticleCandidate[] {
  const mentions = sources.flatMap((source, rank) =>
    subjectsOfOpening(cache, source).map((subject, position) => {
      return { source, subject, weight: 1 / (1 + rank / 10) / (1 + position / 20) }
    }),
  )
  // The places that go with a saint or a myth are where its pictures were made.
  const isStory = sources.some(isLegend)
  function isLikely(subject: ArticleProfile, timesNamed: number): boolean {
    if (birthYear(subject) >= (work.date.latest ?? Infinity)) return false
    if (isStory || isLegend(subject)) return OFTEN_PAINTED.has(subject.title)
    // Anyone whom only one article names is most likely that work's sitter or owner.
    return subject.kind === 'place' || (subject.kind !== 'artist' && timesNamed > 1)
  }
  return [...groupBy(mentions, ({ subject }) => subject.title).values()]
    .filter((same) => isLikely(same[0].subject, same.length))
    .map((same) => ({ ...same[0], weight: same.reduce((sum, { weight }) => sum + weight, 0) }))
    .sort((a, b) => b.weight - a.weight)
    .map(({ subject, source }) => toGuess(subject, `the article “${source.title}” names it`))
}

/** The legends and places whose articles have a rare word of the title, as the Seine's has "Argenteuil". */
export function guessFromRareWords(cache: ProfileCache, work: QueryRecord): ArticleCandidate[] {
  const words = hasRealTitle(work) ? contentWords(work.title).slice(0, MAX_TITLE_WORDS) : []
  const rareWords = words.filter(
    (word) => !isOrdinaryEnglish(word) && cache.isRare(ftsTerm(word), MAX_ARTICLES_PER_RARE_WORD),
  )
  if (!rareWords.length) return []
  const anyWord = formatList(
    rareWords.map((word) => `“${word}”`),
    'disjunction',
  )
  return cache
    .searchTexts(rareWords.map(ftsTerm).join(' OR '), MAX_RARE_WORD_HITS)
    .filter(({ title, kind }) => OFTEN_PAINTED.has(title) || kind === 'place')
    .map((profile) => toGuess(profile, `its article has the title’s word ${anyWord}`))
}
