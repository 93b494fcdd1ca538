// Finds the articles on what a work shows, which get the label Theme.
import { hasRealTitle } from '#shared/work.ts'
import { findEntryByArticle } from '#data/handbook/handbook.ts'
import { readArticle } from '#data/library/library.ts'
import type { RetrievalQuery } from '../query.ts'
import { findNamedSubjects, isLegend } from './article-subjects.ts'
import { listKnownArticles } from './known-articles.ts'
import { type ArticleLink, type KnownArticle, THEME_SCORES } from './link.ts'
import { isCommonNoun } from './mentions.ts'
import type { ProfileCache } from './profile-cache.ts'
import { linkSubjectTerms, linkTitleSubjects } from './title-subjects.ts'

const MAX_CHARACTERS_READ = 5000

/** A common noun, such as an angel or a virtue, stays below the score from which drafts would define it. */
function linkKnownArticle(cache: ProfileCache, { title, score, reason }: KnownArticle): ArticleLink[] {
  return cache.byTitleOrRedirect(title).map((profile) => {
    const isOrdinary = isCommonNoun(profile) && findEntryByArticle(title)?.kind !== 'story'
    return { profile, score: isOrdinary ? Math.min(score, THEME_SCORES.properName) : score, relation: 'theme', reason }
  })
}

/** People and places score less than legends: they are as likely to belong to the work's history as to its scene. */
function linkOwnArticleSubjects(cache: ProfileCache, ownLink: ArticleLink): ArticleLink[] {
  const source = ownLink.relation === 'correct' ? 'The work’s own article' : 'An article that may be on this work'
  const text = readArticle(cache.library, ownLink.profile.title)?.text.slice(0, MAX_CHARACTERS_READ) ?? ''
  return findNamedSubjects(cache, text).map((profile) => {
    const score = isLegend(profile) ? THEME_SCORES.legendInOwnArticle : THEME_SCORES.otherInOwnArticle
    return { profile, score, relation: 'theme', reason: `${source} names it.` }
  })
}

/** Articles on what the record names, on what the work's own article says it shows, and on what was seen in the picture. */
export function linkThemes(
  cache: ProfileCache,
  query: RetrievalQuery,
  ownLink: ArticleLink | undefined,
): ArticleLink[] {
  const { work } = query
  return [
    ...listKnownArticles(query).flatMap((article) => linkKnownArticle(cache, article)),
    ...(hasRealTitle(work) ? linkTitleSubjects(cache, work.title, work.date.latest ?? Infinity) : []),
    ...linkSubjectTerms(cache, work),
    ...(ownLink ? linkOwnArticleSubjects(cache, ownLink) : []),
  ]
}
