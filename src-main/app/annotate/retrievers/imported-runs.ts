// Stores runs: the results of a retriever from outside Docent, imported so that they can be pooled and scored.
import { parse } from 'node:path'
import { RANKER, RECOGNISER_RETRIEVERS, RETRIEVAL_METHODS } from '#shared/api/retrieve.ts'
import { toFileName } from '#shared/files.ts'
import { Problem } from '#shared/problem.ts'
import { type Database, sql } from '#platform/project/database.ts'
import type { TitleHit } from '#data/library/library.ts'

/** A retriever's results by work id, best first. */
export type RetrievalRun = Map<string, TitleHit[]>

const RESERVED_NAMES = [...RETRIEVAL_METHODS, RANKER, ...RECOGNISER_RETRIEVERS]

export function listRunNames(db: Database): string[] {
  return sql<string>(db, 'SELECT DISTINCT name FROM runs ORDER BY name').pluck().all()
}

export function readRunHits(db: Database, name: string, work: string): TitleHit[] {
  const hits = sql<string>(db, 'SELECT hits FROM runs WHERE name = ? AND work = ?').pluck().get(name, work)
  return JSON.parse(hits ?? '[]') as TitleHit[]
}

/** A built-in method that searches by picture has `-picture` after its name. */
const isReserved = (name: string) => RESERVED_NAMES.includes(name.toLowerCase().replace(/-picture$/, ''))

/** Names a run after its file, with a suffix if a built-in retriever has that name. */
export function defaultRunName(path: string): string {
  const name = toFileName(parse(path).name.normalize('NFC'))
  return isReserved(name) ? `${name}-imported` : name
}

/** The name is used as a file name and as a column of a TREC run, so it has no spaces and at most 60 characters. */
export function requireRunName(name: string): void {
  if (/^[\p{L}\p{N}][\p{L}\p{N}_.-]{0,59}$/u.test(name) && !isReserved(name)) return
  const remedy = `Give it a name of letters, digits, "-", "_" and ".", other than ${RESERVED_NAMES.join(', ')}`
  throw new Problem(`A run cannot be called "${name}". ${remedy}.`)
}

/** Ignores case, because names that differ only in case would be the same file on Windows and macOS. */
export function findRunName(db: Database, name: string): string | undefined {
  return listRunNames(db).find((other) => other.toLowerCase() === name.toLowerCase())
}

/** A run in the form that an undo step stores. Empty `results` mean that the run does not exist. */
export interface StoredRun {
  name: string
  results: [work: string, hits: TitleHit[]][]
}

export function readStoredRun(db: Database, typedName: string): StoredRun {
  const name = findRunName(db, typedName) ?? typedName
  const works = sql<string>(db, 'SELECT work FROM runs WHERE name = ?').pluck().all(name)
  return { name, results: works.map((work) => [work, readRunHits(db, name, work)]) }
}

/** Replaces any run of that name. Skips works that are no longer in the project. */
export function storeRun(db: Database, { name, results }: StoredRun): void {
  sql(db, 'DELETE FROM runs WHERE name = ?').run(findRunName(db, name) ?? name)
  const insert = sql(db, 'INSERT INTO runs SELECT ?, id, ? FROM works WHERE id = ?')
  for (const [work, hits] of results) insert.run(name, JSON.stringify(hits), work)
}
