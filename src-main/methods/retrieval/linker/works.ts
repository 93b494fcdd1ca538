// Finds the articles on works that match a record. The work's own article, which is on the work itself, gets the label
// Correct. Other versions and works of the same name get Ambiguation.
import type { Label } from '#shared/labels.ts'
import { hasRealTitle } from '#shared/work.ts'
import { ftsTerm } from '#platform/project/database.ts'
import type { ArticleProfile } from '#methods/article-profile/profile.ts'
import { contentWords, type QueryRecord } from '../query.ts'
import {
  compareWithRecord,
  collectMakerNames,
  matchScore,
  SAME_TITLE_SIMILARITY,
  type WorkComparison,
} from './comparison.ts'
import type { ArticleLink } from './link.ts'
import { findOwnArticle } from './own-article.ts'
import { type ProfileCache, uniqueByTitle } from './profile-cache.ts'
import { titleForms } from './titles.ts'
import { translateTitle } from './translation.ts'

function explainOwnArticle({ profile, titleSimilarity, yearGap }: WorkComparison): string {
  if (profile.isSeries) return 'The title, the maker and the date agree. The article covers several paintings.'
  if (titleSimilarity < SAME_TITLE_SIMILARITY) return 'The maker, the date and part of the title agree.'
  return yearGap === undefined ? 'The title and the maker agree.' : 'The title, the maker and the date agree.'
}

/** Undefined for an article that has too little in common with the record. */
function toLink(comparison: WorkComparison, isOwn: boolean): ArticleLink | undefined {
  const { profile, titleSimilarity, isTranslated, maker, yearGap } = comparison
  const link = (relation: Label | null, score: number, reason: string) => ({ profile, relation, score, reason })
  const score = matchScore(comparison)
  const isDatedApart = (years: number) => yearGap !== undefined && yearGap > years
  if (isOwn) return link('correct', score, explainOwnArticle(comparison))
  if (titleSimilarity < SAME_TITLE_SIMILARITY) {
    if (maker !== 'same') return undefined
    if (isTranslated && titleSimilarity >= 0.3 && !isDatedApart(2))
      return link(null, 0.25 + score / 8, 'A work by the same maker, whose title this one may translate.')
    const hasSimilarTitle = titleSimilarity >= 0.5
    if ((!hasSimilarTitle && yearGap !== 0) || isDatedApart(10)) return undefined
    const likeness = hasSimilarTitle ? 'with a like title' : 'of the same date'
    return link(null, score / 2, `A work by the same maker, ${likeness}.`)
  }
  if (maker === 'other') return link('ambiguation', 0.3, 'A work of the same name by another painter.')
  if (maker === 'related') return link('ambiguation', 0.45, 'A work of the same name, but not from the same hand.')
  if (profile.isSeries)
    return link(null, Math.max(0.3, score / 2), 'The maker’s series of this name, rather than one work.')
  if (isDatedApart(10))
    return link('ambiguation', score / 2, 'The same title and maker, but another date: probably another version.')
  return link(null, score / 2, 'The same title and maker, but the record does not settle which version this is.')
}

/** Articles that have the work's title and name its maker, although their opening does not say that they are on a work. */
function linkPossibleWorks(
  profiles: ArticleProfile[],
  work: QueryRecord,
  makerArticle: ArticleProfile | undefined,
): ArticleLink[] {
  const unclassified = profiles.filter(({ kind, years }) => (kind === 'other' || kind === 'legend') && !years.length)
  const reason = 'It has the work’s title and names its maker, but may be about something else.'
  return compareWithRecord(unclassified, work, makerArticle)
    .filter(({ titleSimilarity, maker }) => titleSimilarity > 0.97 && maker === 'same')
    .map(({ profile }) => ({ profile, relation: null, score: 0.44, reason }))
}

/** Searches by the whole title, by its words, and by the maker's surname in articles' openings. */
function findCandidates(cache: ProfileCache, work: QueryRecord, makerArticle?: ArticleProfile): ArticleProfile[] {
  const translatedTitle = translateTitle(work.title)
  const terms = contentWords(work.title).slice(0, 20)
  const anyTermOrYear = [...terms, String(work.date.earliest ?? '')].filter(Boolean).map(ftsTerm).join(' OR ')
  const anySurname = collectMakerNames(work, makerArticle).surnames.map(ftsTerm).join(' OR ')
  const titleVariants = [...titleForms(work.title), ...(translatedTitle ? [translatedTitle] : [])]
    .map((form) => form.replace(/^(?:the|an?) /i, ''))
    .flatMap((form) => [form, `the ${form}`, `a ${form}`])
  return uniqueByTitle([
    ...titleVariants.flatMap((title) => cache.byName(title, { withNamesakes: true })),
    ...(terms.length ? cache.searchTitles(terms.map(ftsTerm).join(' '), 20) : []),
    ...(anySurname && anyTermOrYear ? cache.searchOpenings(`(${anySurname}) AND (${anyTermOrYear})`, 15) : []),
    // A foreign title may share no word with the article's, so all of the maker's works are compared.
    ...(anySurname && translatedTitle ? cache.searchOpenings(anySurname, 200) : []),
  ])
}

/** Best first. */
export function linkWorks(cache: ProfileCache, work: QueryRecord, makerArticle?: ArticleProfile): ArticleLink[] {
  if (!hasRealTitle(work)) return []
  const candidates = findCandidates(cache, work, makerArticle)
  const workArticles = candidates.filter(({ kind }) => kind === 'work')
  const comparisons = compareWithRecord(workArticles, work, makerArticle).sort((a, b) => matchScore(b) - matchScore(a))
  const own = findOwnArticle(comparisons, work)
  const links = comparisons.flatMap((comparison) => toLink(comparison, comparison === own) ?? [])
  return [...links, ...linkPossibleWorks(candidates, work, makerArticle)].sort((a, b) => b.score - a.score)
}
