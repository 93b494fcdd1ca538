import { join } from 'node:path'
import type { Article } from '#shared/article.ts'
import { keyOf } from '#shared/text.ts'
import { type Database, openDatabase, sql } from '../../project/database.ts'
import { fileProblem } from '../../project/file-problem.ts'

/** The articles on the user's disk: one SQLite file with full-text indexes. */
export type Library = Database

export interface Hit {
  title: string
  /** BM25: higher is better. */
  score: number
}

/** Where a project keeps a library of its own, which then stands in for the user's. */
export function ownLibraryFile(projectFolder: string): string {
  return join(projectFolder, 'library.db')
}

export function openLibrary(file: string): Library {
  try {
    return openDatabase(file, { migrations: join(import.meta.dirname, 'migrations') })
  } catch (error) {
    throw fileProblem(file, error)
  }
}

/** The article with exactly this title. Where two sources have one, the later source wins. */
export function readArticle(library: Library, title: string): Article | undefined {
  return sql<Article>(library, 'SELECT title, url, text FROM articles WHERE title = ? ORDER BY id DESC').get(title)
}

/** Titles equal to `name` but for case, accents, punctuation and a closing bracket. */
export function titlesNamed(library: Library, name: string): string[] {
  const rows = sql<{ title: string }>(library, 'SELECT DISTINCT title FROM articles WHERE key = ?').all(keyOf(name))
  return rows.map((row) => row.title)
}

/** Each source may hold the same title, so that many times the hits are taken before they are merged. */
function ranked(library: Library, index: string, weights: string, match: string, limit: number): Hit[] {
  return sql<Hit>(
    library,
    `WITH hits AS MATERIALIZED (
       SELECT rowid AS id, -bm25(${index}, ${weights}) AS score FROM ${index}
       WHERE ${index} MATCH @match ORDER BY score DESC LIMIT @limit * (SELECT count(*) FROM sources)
     )
     SELECT title, max(score) AS score FROM hits JOIN articles USING (id) GROUP BY title
     ORDER BY score DESC, title LIMIT @limit`,
  ).all({ match, limit })
}

/** Runs an FTS5 expression of folded words over the stemmed columns `title`, `lead` and `body`. */
export function searchArticles(library: Library, match: string, limit: number): Hit[] {
  return ranked(library, 'article_index', '4, 1, 1', match, limit)
}

/** Runs an FTS5 expression of folded words over titles alone, unstemmed. */
export function searchTitles(library: Library, match: string, limit: number): Hit[] {
  return ranked(library, 'title_index', '1', match, limit)
}

/** How many titles hold a folded word. */
export function titleFrequency(library: Library, word: string): number {
  return sql<{ doc: number }>(library, 'SELECT doc FROM title_words WHERE term = ?').get(word)?.doc ?? 0
}

/** Changes whenever articles are added or removed, so that what was derived from them can be dropped. */
export function libraryVersion(library: Library): string {
  return JSON.stringify(sql(library, 'SELECT id, stamp, articles FROM sources').all())
}

export function addressOf(library: Library, title: string): string {
  return (
    sql<{ url: string }>(library, 'SELECT url FROM articles WHERE title = ? ORDER BY id DESC').get(title)?.url ?? ''
  )
}

export function titleOf(library: Library, id: number): string | undefined {
  return sql<string>(library, 'SELECT title FROM articles WHERE id = ?').pluck().get(id)
}

const NOT_REPLACED =
  'NOT EXISTS (SELECT 1 FROM articles AS later WHERE later.title = articles.title AND later.id > articles.id)'

/** How many titles the library has, among its articles up to an id. */
export function countArticles(library: Library, upTo = Number.MAX_SAFE_INTEGER): number {
  const query = `SELECT count(*) FROM articles INDEXED BY articles_by_title WHERE id <= ? AND ${NOT_REPLACED}`
  return sql<number>(library, query).pluck().get(upTo)!
}

/** The next few hundred articles after an id, each title once: the way through a whole library. */
export function articlesAfter(library: Library, id: number): (Article & { id: number })[] {
  const query = `SELECT id, title, url, text FROM articles WHERE id > ? AND ${NOT_REPLACED} ORDER BY id LIMIT 300`
  return sql<Article & { id: number }>(library, query).all(id)
}

export function allTitles(library: Library): string[] {
  return sql<string>(library, 'SELECT DISTINCT title FROM articles').pluck().all()
}
