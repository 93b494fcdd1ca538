// Stores each library's terms and their vectors, in a database in the user's folder that is safe to delete.
import { mkdirSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { toBytes, toFloats } from '#shared/vectors.ts'
import { largestMagnitude } from '#platform/ml/graph/quantise.ts'
import { type Database, openDatabase, sql } from '#platform/project/database.ts'
import { fileProblem } from '#platform/project/file-problem.ts'
import type { Home } from '#platform/project/home.ts'
import { type Library, stableLibraryVersion } from '#data/library/library.ts'
import type { Term, Vocabulary } from './terms.ts'

/** Increase this when a rule in `terms.ts` changes, so that the terms are chosen again. */
const RULES_VERSION = 1
const MAX_BYTE = 127
const OF_LIBRARY = 'library = (SELECT id FROM libraries WHERE file = ?)'
const SELECT_TERMS = `SELECT key, noun, uses FROM terms WHERE ${OF_LIBRARY}`

/** The mean vectors of people's names and of things' names. */
export type Centres = Record<'people' | 'things', Float32Array>

/** Terms with their vectors. A term's vector is its part of `bytes`, times its scale. */
export interface TermBatch {
  keys: string[]
  scales: Float32Array
  bytes: Int8Array
}

function quantise(vector: Float32Array) {
  const scale = largestMagnitude(vector, 0, vector.length) / MAX_BYTE
  return { scale, bytes: toBytes(new Int8Array(vector.map((value) => Math.round(value / scale)))) }
}

/** One library's terms, and one model's vectors. The vectors are shared with other libraries. */
export class TermIndex {
  readonly #db: Database
  readonly #library: Library
  readonly #modelId: string
  readonly #storedKeys = new Set<string>()
  #lastBatch = 0

  constructor(home: Home, library: Library, modelId: string) {
    const file = join(home.cacheFolder, 'terms.db')
    try {
      mkdirSync(dirname(file), { recursive: true })
      this.#db = openDatabase(file, { migrations: join(import.meta.dirname, 'migrations') })
    } catch (error) {
      throw fileProblem(file, error)
    }
    this.#library = library
    this.#modelId = modelId
  }

  close(): void {
    this.#db.close()
  }

  get libraryVersion(): string {
    return `${RULES_VERSION} ${stableLibraryVersion(this.#library)}`
  }

  /** Whether the terms were chosen from the library as it is now. Older ones are still used until then. */
  get hasCurrentTerms(): boolean {
    const query = 'SELECT 1 FROM libraries WHERE file = ? AND version = ?'
    return sql(this.#db, query).get(this.#library.name, this.libraryVersion) !== undefined
  }

  get isPrepared(): boolean {
    const query = 'SELECT 1 FROM prepared JOIN libraries ON id = library WHERE file = ? AND model = ?'
    return this.hasCurrentTerms && sql(this.#db, query).get(this.#library.name, this.#modelId) !== undefined
  }

  markPrepared(): void {
    sql(this.#db, 'REPLACE INTO prepared SELECT id, ? FROM libraries WHERE file = ?').run(
      this.#modelId,
      this.#library.name,
    )
  }

  replaceTerms({ terms, givenNames }: Vocabulary, version: string): void {
    const db = this.#db
    db.transaction(() => {
      sql(db, 'DELETE FROM libraries WHERE file = ?').run(this.#library.name)
      const row = sql(db, 'INSERT INTO libraries (file, version) VALUES (?, ?)').run(this.#library.name, version)
      const insert = sql(db, 'INSERT INTO terms (library, key, noun, uses) VALUES (?, ?, ?, ?)')
      for (const { key, noun, uses } of terms) insert.run(row.lastInsertRowid, key, noun, uses)
      for (const word of givenNames) sql(db, 'INSERT INTO given_names VALUES (?, ?)').run(row.lastInsertRowid, word)
    })()
  }

  findTerm(key: string): Term | undefined {
    return sql<Term>(this.#db, `${SELECT_TERMS} AND key = ?`).get(this.#library.name, key)
  }

  isGivenName(word: string): boolean {
    return (
      sql(this.#db, `SELECT 1 FROM given_names WHERE ${OF_LIBRARY} AND word = ?`).get(this.#library.name, word) !==
      undefined
    )
  }

  dictionaryTerms(): Map<string, Term> {
    const terms = sql<Term>(this.#db, `${SELECT_TERMS} AND noun IS NOT NULL`).all(this.#library.name)
    return new Map(terms.map((term) => [term.key, term]))
  }

  /** The likeliest first. */
  allKeys(): string[] {
    return sql<string>(this.#db, `SELECT key FROM terms WHERE ${OF_LIBRARY} ORDER BY id`)
      .pluck()
      .all(this.#library.name)
  }

  /** Another process may be storing vectors too, so each call reads what has come since the last. */
  withoutVectors(keys: string[]): string[] {
    const query = 'SELECT id, keys FROM batches WHERE id > ? AND model = ? ORDER BY id'
    for (const [id, batchKeys] of sql<[number, string]>(this.#db, query).raw().all(this.#lastBatch, this.#modelId)) {
      for (const key of batchKeys.split('\n')) this.#storedKeys.add(key)
      this.#lastBatch = id
    }
    return keys.filter((key) => !this.#storedKeys.has(key))
  }

  storeVectors(vectors: Map<string, Float32Array>): void {
    const insert = sql(this.#db, 'INSERT INTO batches (model, keys, scales, vectors) VALUES (?, ?, ?, ?)')
    const store = this.#db.transaction(() => {
      const keys = this.withoutVectors([...vectors.keys()])
      const quantised = keys.flatMap((key) => vectors.get(key) ?? []).map(quantise)
      const scales = toBytes(Float32Array.from(quantised, ({ scale }) => scale))
      if (keys.length)
        insert.run(this.#modelId, keys.join('\n'), scales, Buffer.concat(quantised.map(({ bytes }) => bytes)))
    })
    store.immediate()
  }

  readCentres(): Centres | undefined {
    const row = sql<Record<keyof Centres, Buffer>>(this.#db, 'SELECT people, things FROM centres WHERE model = ?').get(
      this.#modelId,
    )
    return row && { people: toFloats(row.people), things: toFloats(row.things) }
  }

  storeCentres({ people, things }: Centres): void {
    sql(this.#db, 'REPLACE INTO centres VALUES (?, ?, ?)').run(this.#modelId, toBytes(people), toBytes(things))
  }

  *batches(): Generator<TermBatch> {
    const query = 'SELECT keys, scales, vectors FROM batches WHERE model = ?'
    for (const [keys, scales, bytes] of sql<[string, Buffer, Buffer]>(this.#db, query).raw().iterate(this.#modelId))
      yield {
        keys: keys.split('\n'),
        scales: toFloats(scales),
        bytes: new Int8Array(bytes.buffer, bytes.byteOffset, bytes.length),
      }
  }
}

/** Opens the index for as long as `use` takes. */
export async function withTermIndex<Result>(
  { home, library }: { home: Home; library: Library },
  modelId: string,
  use: (index: TermIndex) => Promise<Result>,
): Promise<Result> {
  const index = new TermIndex(home, library, modelId)
  return use(index).finally(() => index.close())
}
