// Brings a source's stored articles and pictures up to date with Wikipedia.
import { withoutLanguage } from '#shared/article.ts'
import { shuffled } from '#shared/random.ts'
import { formatCount } from '#shared/text.ts'
import { sql } from '#platform/project/database.ts'
import { type ArtKind, classifyArtArticle } from '../art-filter.ts'
import {
  addPendingPicture,
  deleteArticlePicture,
  listPendingPictures,
  storeArticlePicture,
  tryConvertToJpeg,
} from '../article-pictures.ts'
import type { Library } from '../library.ts'
import { markTitles, updateSource } from '../sources.ts'
import { deleteArticle, deleteTextlessTitles, storeArticles, storeTextlessTitles, storeRedirects } from '../store.ts'
import { isPage, type PageOrNamesakes } from '../text/page.ts'
import { normaliseTitle, type Site } from '../text/site.ts'
import { parseWikitext } from '../text/wikitext.ts'
import { ServerProblem } from './client.ts'
import { type ApiPage, MAX_TITLES_PER_REQUEST, type WikipediaApi } from './wikipedia.ts'

export interface SyncContext {
  library: Library
  sourceId: number
  site: Site
  wikipedia: WikipediaApi
  totals: { fetched: number; unchanged: number; problems: string[] }
}

export function readStoredArticle({ library, sourceId }: SyncContext, title: string) {
  const query = 'SELECT title, text, revision, qid FROM articles WHERE source = ? AND title = ?'
  return sql<{ title: string; text: string; revision: number; qid: string | null }>(library, query).get(sourceId, title)
}

/** Deletes all that is stored of a page that has been deleted or has become a redirect. */
function deletePage({ library, sourceId }: SyncContext, title: string): void {
  const { changes } = sql(library, 'DELETE FROM revisions WHERE source = ? AND title = ?').run(sourceId, title)
  if (!changes) return
  deleteArticle(library, sourceId, title)
  deleteTextlessTitles(library, sourceId, title)
  deleteArticlePicture(library, sourceId, title)
}

function storeText({ library, sourceId, site, totals }: SyncContext, page: ApiPage): void {
  const title = normaliseTitle(site, page.title)
  const revision = page.revisions?.[0]
  const markup = revision?.slots.main.content
  if (!revision || markup === undefined) return
  let parsed: PageOrNamesakes
  try {
    parsed = parseWikitext(site, title, markup)
  } catch {
    totals.problems.push(`“${title}” could not be read.`)
    return
  }
  deleteArticle(library, sourceId, title)
  if (isPage(parsed)) {
    storeArticles(library, sourceId, [{ ...parsed, revision: revision.revid }])
    totals.fetched++
  } else storeTextlessTitles(library, sourceId, parsed)
}

/** Stores what may change without a new revision of the text: the Wikidata id, the redirects and the picture. */
function storePageInfo(context: SyncContext, page: ApiPage, fallbackKind: ArtKind | undefined): void {
  const { library, sourceId, site } = context
  const article = readStoredArticle(context, normaliseTitle(site, page.title))
  if (!article) return
  const { title } = article
  const qid = page.pageprops?.wikibase_item ?? null
  if (qid !== article.qid)
    sql(library, 'UPDATE articles SET qid = ? WHERE source = ? AND title = ?').run(qid, sourceId, title)
  const wholePageRedirects = (page.redirects ?? []).filter(({ fragment }) => !fragment)
  const redirectTitles = wholePageRedirects.map((redirect) => normaliseTitle(site, redirect.title))
  // The article's own title is included to clear any redirect that it used to be.
  storeRedirects(library, sourceId, title, [title, ...redirectTitles])
  const kind = classifyArtArticle(article) ?? fallbackKind
  const file = page.pageimage?.replaceAll('_', ' ')
  if (file && kind && kind !== 'otherArt') addPendingPicture(library, sourceId, { title, kind, file })
  else deleteArticlePicture(library, sourceId, title)
}

/**
 * Updates a batch of titles in one transaction, and marks them as done. `fallbackKind` is used for an article whose
 * text does not say whether it is on a work or a painter.
 */
export async function syncArticles(context: SyncContext, titles: string[], fallbackKind?: ArtKind): Promise<void> {
  const { library, sourceId, site, wikipedia, totals } = context
  const normalise = (title: string) => normaliseTitle(site, title)
  const { pages, redirects } = await wikipedia.pageInfo(titles.map(withoutLanguage))
  // Namespace 0 holds the articles.
  const articlePages = pages.filter(({ ns, lastrevid }) => ns === 0 && lastrevid)
  const storedRevision = sql<number>(library, 'SELECT revision FROM revisions WHERE source = ? AND title = ?').pluck()
  const changed = articlePages.filter((page) => storedRevision.get(sourceId, normalise(page.title)) !== page.lastrevid)
  const pagesWithText = await wikipedia.wikitexts(changed.map(({ title }) => title))

  const store = library.transaction(() => {
    for (const { title, missing } of pages) if (missing) deletePage(context, normalise(title))
    for (const { from } of redirects) deletePage(context, normalise(from))
    for (const { from, to, tofragment: toSection } of redirects)
      if (!toSection) storeRedirects(library, sourceId, normalise(to), [normalise(from)])
    for (const page of pagesWithText) {
      storeText(context, page)
      const revision = page.revisions?.[0]?.revid
      if (revision)
        sql(library, 'REPLACE INTO revisions VALUES (?, ?, ?)').run(sourceId, normalise(page.title), revision)
    }
    for (const page of articlePages) {
      storePageInfo(context, page, fallbackKind)
      if (!changed.includes(page) && readStoredArticle(context, normalise(page.title))) totals.unchanged++
    }
    markTitles(library, sourceId, [...titles, ...articlePages.map(({ title }) => normalise(title))])
    // A new `stamp` tells caches that the source's articles have changed.
    if (pagesWithText.length) updateSource(library, sourceId, { stamp: new Date().toISOString() })
  })
  store.immediate()
}

/** Any picture may be broken on the server, but this many in a row mean that the server is down. */
const MAX_CONSECUTIVE_FAILURES = 10

/** A picture that fails stays pending. Each run takes them in another order, so broken ones cannot hold up the rest. */
export async function downloadPendingPictures(
  { library, sourceId, wikipedia, totals }: SyncContext,
  width: number,
  onProgress: (done: number, total: number) => void,
) {
  const pending = shuffled(listPendingPictures(library, sourceId), String(Date.now()), ({ title }) => title)
  let consecutiveFailures = 0
  for (let start = 0; start < pending.length; start += MAX_TITLES_PER_REQUEST) {
    const batch = pending.slice(start, start + MAX_TITLES_PER_REQUEST)
    onProgress(start, pending.length)
    const files = batch.map(({ file }) => file)
    const picturesByFile = await wikipedia.pictureInfo(files, width)
    for (const [index, { title, file }] of batch.entries()) {
      onProgress(start + index, pending.length)
      if (consecutiveFailures === MAX_CONSECUTIVE_FAILURES) {
        const left = formatCount(pending.length - start - index, 'picture was', 'pictures were')
        totals.problems.unshift(`The picture server keeps failing, so ${left} not asked for. Update this source later.`)
        return
      }
      const picture = picturesByFile.get(file)
      const bytes = await picture?.download().catch((error: unknown) => {
        if (!(error instanceof ServerProblem)) throw error
        consecutiveFailures++
        return undefined
      })
      if (bytes) consecutiveFailures = 0
      const jpeg = bytes && (await tryConvertToJpeg(file, bytes))
      if (picture && jpeg) storeArticlePicture(library, sourceId, title, { ...picture, jpeg })
      else totals.problems.push(`The picture of “${title}” could not be fetched.`)
    }
  }
}
