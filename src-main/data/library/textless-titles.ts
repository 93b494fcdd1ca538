// Reads redirects, namesakes and bare titles. Their table is called `names`, and its `key` column is the folded title.
import { toMatchKey } from '#shared/text.ts'
import { sql } from '#platform/project/database.ts'
import { articleByteLength, type Library } from './library.ts'
import { foldBaseTitle } from './store.ts'
import type { TextlessTitle } from './text/page.ts'

const COLUMNS = 'names.title, target, is_namesake AS isNamesake'

/** The titles that equal `name` but for case, accents, punctuation and a suffix such as "(painting)". */
export function findTextlessTitles(library: Library, name: string): TextlessTitle[] {
  const query = `SELECT DISTINCT ${COLUMNS} FROM names WHERE key = ? LIMIT 300`
  return sql<TextlessTitle>(library, query).all(toMatchKey(name))
}

/** Runs an FTS5 expression of folded words over redirects and bare titles. The shortest come first. */
export function searchTextlessTitles(library: Library, ftsQuery: string, limit: number): TextlessTitle[] {
  // A rowid in `name_index` holds the title's length in its high bits, and its row's id in its low 40 bits.
  const query = `SELECT ${COLUMNS} FROM (SELECT rowid AS length_and_id FROM name_index WHERE name_index MATCH ? LIMIT ?)
                 JOIN names ON names.id = length_and_id % (1 << 40)`
  return sql<TextlessTitle>(library, query).all(ftsQuery, limit)
}

/** The title itself if it has an article, or else the title of the article that it redirects to. */
export function followRedirect(library: Library, title: string): string | undefined {
  if (articleByteLength(library, title)) return title
  const query = "SELECT target FROM names WHERE key = ? AND title = ? AND target != '' AND NOT is_namesake"
  const targets = sql<string>(library, query).pluck().all(foldBaseTitle(title), title)
  return targets.find((target) => articleByteLength(library, target))
}

/** Every title, with an article or without, in the order of its key. Namesakes are left out, since each is a title elsewhere. */
export function everyTitleByKey(library: Library): Iterable<{ key: string; title: string }> {
  const query = `SELECT key, title FROM articles UNION ALL SELECT key, title FROM names WHERE NOT is_namesake ORDER BY key`
  return sql<{ key: string; title: string }>(library, query).iterate()
}
