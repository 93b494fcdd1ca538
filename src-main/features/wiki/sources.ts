import { statSync } from 'node:fs'
import { basename } from 'node:path'
import type { Source, SourceReport } from '#shared/api/library.ts'
import { type Article, baseTitle } from '#shared/article.ts'
import { Problem } from '#shared/problem.ts'
import { fold, keyOf } from '#shared/text.ts'
import { sql } from '../../project/database.ts'
import { codeOf, fileProblem } from '../../project/file-problem.ts'
import { parseArticle, readLines } from './json-lines.ts'
import type { Library } from './library.ts'

const BATCH = 500
/** Characters of an article that count as its lead. */
const LEAD = 600
/** This many bad lines before any good one, and the file is of another kind. */
const PATIENCE = 50
const MOST_PROBLEMS = 100

interface SourceRow {
  id: number
  name: string
  path: string
  stamp: string
  articles: number
  lines_read: number
  complete: number
}

export function listSources(library: Library): Source[] {
  const rows = sql<SourceRow & { added: string }>(library, 'SELECT * FROM sources ORDER BY id').all()
  return rows.map(({ name, path, articles, added, complete }) => ({
    name,
    path,
    articles,
    added,
    complete: !!complete,
  }))
}

export function removeSource(library: Library, name: string): void {
  const { changes } = sql(library, 'DELETE FROM sources WHERE name = ?').run(name)
  if (!changes) throw new Problem(`The library has no source named "${name}". "docent wiki list" shows its sources.`)
}

/** Starts a source, named after its file. Another file of that name gets a number. */
export function createSource(library: Library, path: string, stamp: string): SourceRow {
  const stem = basename(path).replace(/(\.(jsonl|ndjson|json))?(\.gz)?$/i, '')
  const taken = new Set(listSources(library).map((source) => source.name))
  let name = stem
  for (let n = 2; taken.has(name); n++) name = `${stem}-${n}`
  const insert = 'INSERT INTO sources (name, path, stamp, added) VALUES (?, ?, ?, ?) RETURNING *'
  return sql<SourceRow>(library, insert).get(name, path, stamp, new Date().toISOString())!
}

/** Stores and indexes articles in one transaction. Of two with one title, the first stays. */
export function storeArticles(library: Library, source: number, articles: Article[], linesRead: number): void {
  const insert = sql(library, 'INSERT OR IGNORE INTO articles (source, title, key, url, text) VALUES (?, ?, ?, ?, ?)')
  const indexText = sql(library, 'INSERT INTO article_index (rowid, title, lead, body) VALUES (?, ?, ?, ?)')
  const indexTitle = sql(library, 'INSERT INTO title_index (rowid, title) VALUES (?, ?)')
  library.transaction(() => {
    let stored = 0
    for (const { title, url, text } of articles) {
      const { changes, lastInsertRowid: id } = insert.run(source, title, keyOf(baseTitle(title)), url, text)
      if (!changes) continue
      const folded = fold(text)
      const cut = folded.length > LEAD ? folded.lastIndexOf(' ', LEAD) + 1 : LEAD
      indexText.run(id, fold(title), folded.slice(0, cut), folded.slice(cut))
      indexTitle.run(id, fold(title))
      stored++
    }
    const update = 'UPDATE sources SET articles = articles + ?, lines_read = ? WHERE id = ?'
    sql(library, update).run(stored, linesRead, source)
  })()
}

/** Marks a source whole. Only then does it replace an earlier edition from the same file, and take its name. */
export function completeSource(library: Library, id: number): SourceRow {
  return library.transaction(() => {
    const remove =
      'DELETE FROM sources WHERE id != @id AND path = (SELECT path FROM sources WHERE id = @id) RETURNING *'
    const [replaced] = sql<SourceRow>(library, remove).all({ id })
    const update = 'UPDATE sources SET complete = 1, name = coalesce(?, name) WHERE id = ? RETURNING *'
    return sql<SourceRow>(library, update).get(replaced?.name ?? null, id)!
  })()
}

type OnProgress = (bytesRead: number) => Promise<void>

async function readInto(library: Library, path: string, onProgress: OnProgress): Promise<SourceReport> {
  const { size, mtimeMs } = statSync(path)
  const stamp = `${size} ${mtimeMs}`
  let source = sql<SourceRow>(library, 'SELECT * FROM sources WHERE path = ? AND stamp = ?').get(path, stamp)
  const problems: string[] = []
  let skipped = 0
  let batch: Article[] = []
  let last = 0

  for await (const line of source?.complete ? [] : readLines(path)) {
    if (line.number <= (source?.lines_read ?? 0)) continue
    const article = parseArticle(line.text)
    if (typeof article === 'string') {
      if (++skipped <= MOST_PROBLEMS) problems.push(`${path}, line ${line.number}, ${article}.`)
      if (!source && skipped >= PATIENCE) break
      continue
    }
    source ??= createSource(library, path, stamp)
    last = line.number
    if (batch.push(article) < BATCH) continue
    storeArticles(library, source.id, batch, last)
    batch = []
    await onProgress(line.position)
  }

  if (!source) {
    const cause = problems[0] ?? `${path} is empty.`
    throw new Problem(`${cause} Docent reads JSON Lines: one object a line, with "title", "text" and "url".`)
  }
  if (batch.length) storeArticles(library, source.id, batch, last)
  const { name, articles } = completeSource(library, source.id)
  return { name, articles, skipped, problems }
}

/** Reads a JSON Lines file into the library. It continues an interrupted read, and passes over an unchanged file. */
export function addSource(library: Library, path: string, onProgress: OnProgress): Promise<SourceReport> {
  return readInto(library, path, onProgress).catch((error: unknown) => {
    throw fileProblem(codeOf(error).startsWith('SQLITE') ? library.name : path, error)
  })
}
