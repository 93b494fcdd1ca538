// Opens the library of articles, and reads and searches it.
import { join } from 'node:path'
import { type Article, withoutLanguage } from '#shared/article.ts'
import { toMatchKey } from '#shared/text.ts'
import { type Database, openDatabase, sql } from '#platform/project/database.ts'
import { fileProblem } from '#platform/project/file-problem.ts'
import type { Page } from './text/page.ts'
import { findZimPagesByPrefix, readZimPage } from './zim/read-in-place.ts'

/** The articles on the user's disk: one SQLite file with full-text indexes. */
export type Library = Database

export interface TitleHit {
  title: string
  /** BM25: higher is better. */
  score: number
}

/** A project may have a library of its own, which is then used instead of the user's. */
export function projectLibraryFile(projectFolder: string): string {
  return join(projectFolder, 'library.db')
}

export function openLibrary(file: string): Library {
  try {
    return openDatabase(file, { migrations: join(import.meta.dirname, 'migrations') })
  } catch (error) {
    throw fileProblem(file, error)
  }
}

interface ArticleRow extends Article {
  id: number
  /** The file that the article was imported from. */
  path: string
  /** The article's Wikidata id. */
  qid: string | null
  revision: number | null
  /** `Page['layout']` as JSON. */
  layout: string | null
  /** Null if `text` is the whole article, and not only an opening copied from a ZIM file. */
  zimEntryIndex: number | null
}

const SELECT_ARTICLES = `SELECT articles.id, title, url, text, qid, revision, layout, entry AS zimEntryIndex, path
              FROM articles JOIN sources ON sources.id = source`

/** An article from a ZIM file is read from there. If that fails, only its opening is returned, with `missingFile` set. */
function rowToPage(row: ArticleRow): Page & { missingFile?: string } {
  const { title, url, text, qid, revision, layout, zimEntryIndex, path } = row
  const page = { title, url, text, qid: qid ?? undefined, revision: revision ?? undefined }
  if (zimEntryIndex === null) return { ...page, layout: layout ? JSON.parse(layout) : undefined }
  return readZimPage(path, zimEntryIndex, title) ?? { ...page, missingFile: path }
}

/** Finds pages by a prefix of their title, in the ZIM files that are still being indexed. */
export function findUnindexedPages(library: Library, prefix: string, limit: number): Page[] {
  const query = "SELECT path FROM sources WHERE format = 'ZIM' AND NOT complete AND NOT art_only"
  const paths = sql<string>(library, query).pluck().all()
  return paths.flatMap((path) => findZimPagesByPrefix(path, prefix, limit))
}

/** The article with exactly this title. Where two sources have the title, the later source wins. */
export function readPage(library: Library, title: string): ReturnType<typeof rowToPage> | undefined {
  const row = sql<ArticleRow>(library, `${SELECT_ARTICLES} WHERE title = ? ORDER BY articles.id DESC`).get(title)
  if (row) return rowToPage(row)
  return findUnindexedPages(library, withoutLanguage(title), 3).find((page) => page.title === title)
}

export function readArticle(library: Library, title: string): Article | undefined {
  const page = readPage(library, title)
  return page && { title, url: page.url, text: page.text }
}

/** The stored text, which is at least the first paragraph. It never opens a ZIM file, so it is fast. */
export function readOpening(library: Library, title: string): Article | undefined {
  return sql<Article>(library, 'SELECT title, url, text FROM articles WHERE title = ? ORDER BY id DESC').get(title)
}

/** The size of an article's stored text, or 0 if the library has no such article. */
export function articleByteLength(library: Library, title: string): number {
  const query = 'SELECT max(octet_length(text)) FROM articles WHERE title = ?'
  return sql<number | null>(library, query).pluck().get(title) ?? 0
}

/** Titles equal to `name` but for case, accents, punctuation and a suffix such as "(painting)". */
export function findTitlesByName(library: Library, name: string): string[] {
  const foldedTitle = toMatchKey(name)
  return sql<string>(library, 'SELECT DISTINCT title FROM articles WHERE key = ?').pluck().all(foldedTitle)
}

/** `weights` are BM25's, by column. Sources may share a title, so `limit` hits are taken per source, then merged. */
function searchIndex(library: Library, table: string, weights: string, ftsQuery: string, limit: number): TitleHit[] {
  const query = `WITH hits AS MATERIALIZED (
                   SELECT rowid AS id, -bm25(${table}, ${weights}) AS score FROM ${table}
                   WHERE ${table} MATCH @ftsQuery ORDER BY score DESC LIMIT @limit * (SELECT count(*) FROM sources)
                 )
                 SELECT title, max(score) AS score FROM hits JOIN articles USING (id) GROUP BY title
                 ORDER BY score DESC, title LIMIT @limit`
  return sql<TitleHit>(library, query).all({ ftsQuery, limit })
}

/** Runs an FTS5 expression of folded words over the stemmed columns `title`, `lead` (the opening) and `body`. */
export function searchFullText(library: Library, ftsQuery: string, limit: number): TitleHit[] {
  const columnWeights = '4, 1, 1'
  return searchIndex(library, 'article_index', columnWeights, ftsQuery, limit)
}

/** How many articles an FTS5 expression matches. Counting stops at `limit`, so common words are fast. */
export function countMatches(library: Library, ftsQuery: string, limit: number): number {
  const query = 'SELECT count(*) FROM (SELECT 1 FROM article_index WHERE article_index MATCH ? LIMIT ?)'
  return sql<number>(library, query).pluck().get(ftsQuery, limit) ?? 0
}

export const matchesMoreThan = (library: Library, ftsQuery: string, articleCount: number) =>
  countMatches(library, ftsQuery, articleCount + 1) > articleCount

/** Runs an FTS5 expression of folded words over titles alone, unstemmed. */
export function searchTitles(library: Library, ftsQuery: string, limit: number): TitleHit[] {
  const columnWeights = '1'
  return searchIndex(library, 'title_index', columnWeights, ftsQuery, limit)
}

/** Changes with any source's `stamp` (its size and date) or counts of titles, so that caches can be invalidated. */
export function libraryVersion(library: Library): string {
  return JSON.stringify(sql(library, 'SELECT id, stamp, articles, names, complete FROM sources').all())
}

/** Like `libraryVersion`, but ignores a file until it is fully imported. A fetch, whose plan is in `recipe`, always counts. */
export function stableLibraryVersion(library: Library): string {
  const query = 'SELECT id, stamp, articles FROM sources WHERE complete OR recipe IS NOT NULL'
  return JSON.stringify(sql(library, query).all())
}

export function readArticleUrl(library: Library, title: string): string {
  return sql<string>(library, 'SELECT url FROM articles WHERE title = ? ORDER BY id DESC').pluck().get(title) ?? ''
}

export function readArticleTitle(library: Library, id: number): string | undefined {
  return sql<string>(library, 'SELECT title FROM articles WHERE id = ?').pluck().get(id)
}

/** Excludes an article if a later source has one with the same title. */
const NOT_REPLACED =
  'NOT EXISTS (SELECT 1 FROM articles AS later WHERE later.title = articles.title AND later.id > articles.id)'

/** Counts distinct titles, optionally only among the articles up to an id. */
export function countArticles(library: Library, maxId = Number.MAX_SAFE_INTEGER): number {
  const query = `SELECT count(*) FROM articles INDEXED BY articles_by_title WHERE id <= ? AND ${NOT_REPLACED}`
  return sql<number>(library, query).pluck().get(maxId) ?? 0
}

const SELECT_NEXT_ARTICLES = `${SELECT_ARTICLES} WHERE articles.id > ? AND ${NOT_REPLACED} ORDER BY articles.id LIMIT 300`

/** Pages through the whole library: returns the next few hundred articles after an id, each title once. */
export function articlesAfter(library: Library, id: number): (Article & { id: number })[] {
  return sql<ArticleRow>(library, SELECT_NEXT_ARTICLES)
    .all(id)
    .map((row) => ({ id: row.id, title: row.title, url: row.url, text: rowToPage(row).text }))
}

/** Like `articlesAfter`, but with only the stored text, as from `readOpening`. */
export const openingsAfter = (library: Library, id: number): (Article & { id: number })[] =>
  sql<ArticleRow>(library, SELECT_NEXT_ARTICLES).all(id)

export function allTitles(library: Library): string[] {
  return sql<string>(library, 'SELECT DISTINCT title FROM articles').pluck().all()
}
