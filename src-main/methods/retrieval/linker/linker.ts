// The linker: a rule-based retriever that finds the articles on a record's work, maker and subjects.
import type { ArticleCandidate } from '#shared/article.ts'
import type { Maker } from '#shared/records/makers/maker.ts'
import type { RetrievalQuery } from '../query.ts'
import { linkAuthor } from './author.ts'
import { suggestBareMakerTitles, suggestBareWorkTitles } from './bare-titles.ts'
import { fillPlaces, searchByRarerWords } from './fallback.ts'
import type { ProfileCache } from './profile-cache.ts'
import { linkThemes } from './themes.ts'
import { linkWorks } from './works.ts'

/** From this score up, the best candidate for the work's own article is listed first. */
const MIN_OWN_ARTICLE_SCORE = 0.25

/** A maker that the parser could not read, such as `Theophanes the Greek`, counts as a name if an article has that title. */
function resolveUnparsedMaker(cache: ProfileCache, maker: Maker): Maker {
  return maker.kind === 'quoted' && cache.byName(maker.text).length ? { ...maker, name: maker.text } : maker
}

/**
 * The order of the results is: this work's own article, its maker's, then themes, namesakes and near misses by score.
 * Bare titles, and then guesses at subjects and the hits of `fallbackSearch`, fill any remaining places.
 */
export function linkRecord(
  cache: ProfileCache,
  query: RetrievalQuery,
  fallbackSearch = () => searchByRarerWords(cache.library, query),
): ArticleCandidate[] {
  const work = { ...query.work, maker: resolveUnparsedMaker(cache, query.work.maker) }
  const [authorLink, ...otherPeople] = linkAuthor(cache, work)
  const makerArticle = authorLink?.relation === 'author' ? authorLink.profile : undefined
  const workLinks = linkWorks(cache, work, makerArticle)
  const ownLink = workLinks[0] && workLinks[0].score >= MIN_OWN_ARTICLE_SCORE ? workLinks[0] : undefined
  const themeLinks = linkThemes(cache, { ...query, work }, ownLink?.relation === 'ambiguation' ? undefined : ownLink)
  const otherLinks = [...workLinks, ...themeLinks, ...otherPeople].sort((a, b) => b.score - a.score)

  const candidates = new Map<string, ArticleCandidate>()
  function addIfNew(candidate: ArticleCandidate): void {
    if (!candidates.has(candidate.title)) candidates.set(candidate.title, candidate)
  }
  const links = [ownLink, authorLink, ...otherLinks].filter((link) => link !== undefined)
  for (const { profile, ...link } of links) addIfNew({ title: profile.title, url: profile.url, ...link })
  if (!ownLink) suggestBareWorkTitles(cache, work).forEach(addIfNew)
  if (!makerArticle) suggestBareMakerTitles(cache, work).forEach(addIfNew)
  if (candidates.size < query.top) fillPlaces(cache, work, [...candidates.values()], fallbackSearch()).forEach(addIfNew)
  return [...candidates.values()].slice(0, query.top)
}
