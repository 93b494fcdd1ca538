// The fields that the collection filters by, held in memory by column. SQLite would scan every record again for each facet.
import { setImmediate as yieldToEventLoop } from 'node:timers/promises'
import { type Facet, FACETS } from '#shared/api/search.ts'
import { zip } from '#shared/lists.ts'
import { type Database, sql } from '#platform/project/database.ts'
import { findSet } from '#data/catalogue/sets.ts'
import { findRowNumber } from '#data/catalogue/stored-records.ts'
import { pictureKey } from '#methods/embeddings/quantised-vectors.ts'
import { WORK_STATE_SQL } from '#app/describe/versions.ts'

/** Dictionary encoding: each distinct value is stored once in `values`, and `codes[row]` is the index of that row's value. */
export class DictionaryColumn<Value> {
  readonly values: Value[] = []
  readonly codes: number[] = []
  readonly #codeOf = new Map<Value, number>()

  set(row: number, value: Value): void {
    const code = this.#codeOf.get(value) ?? this.values.push(value) - 1
    this.#codeOf.set(value, code)
    this.codes[row] = code
  }
}

export const NO_PICTURE = 0

const FACET_SQL: Record<Facet, string> = {
  state: WORK_STATE_SQL,
  maker: 'maker_name',
  type: 'type',
  school: 'school',
  style: 'style',
  picture: `(SELECT CASE WHEN count(*) = 0 THEN 'none' WHEN count(problem) > 0 THEN 'unreadable' ELSE '' END
             FROM pictures WHERE work = works.id)`,
  // 'quoted' marks a maker or date that no parser understood, which drafts quote as typed.
  record: `iif(ifnull(unread_maker, unread_date) IS NULL, '', 'quoted')`,
}
const PICTURE_HASHES_SQL = '(SELECT group_concat(hash) FROM pictures WHERE work = works.id)'
/** Works are selected as JSON and concatenated, because one string crosses from SQLite faster than many rows. */
const SELECT_WORKS = `SELECT json_array(n, id, year, ${PICTURE_HASHES_SQL}, ${FACETS.map((facet) => FACET_SQL[facet]).join(', ')}) AS work FROM works`
type IndexedWork = [row: number, id: string, year: number | null, hashes: string | null, ...facets: string[]]

const rowOfWork = (alias: string) => `(SELECT n FROM works WHERE id = ${alias}.work)`
/** The tables that the index is built from, each with the SQL that finds the work's row from a trigger's `old` or `new`. */
const WATCHED_TABLES = { works: (alias: string) => `${alias}.n`, pictures: rowOfWork, texts: rowOfWork }
const TRIGGER_ALIASES = { INSERT: ['new'], UPDATE: ['old', 'new'], DELETE: ['old'] }
/** How many works are read between yields to the event loop. */
const PAGE_SIZE = 1000

/** Every array is indexed by a work's row number: `works.n`, which is also its rowid in the full-text `work_index`. */
export class FacetIndex {
  /** Ascending. The array is replaced after any change, so its identity can key a cache. */
  rows: number[] = []
  readonly ids: string[] = []
  readonly years = new DictionaryColumn<number | null>()
  readonly facets = Object.fromEntries(FACETS.map((facet) => [facet, new DictionaryColumn()])) as Record<
    Facet,
    DictionaryColumn<string>
  >
  /** The `pictureKey` of each work's first picture, or `NO_PICTURE`. Few works have more, so the others are in a map. */
  readonly firstPictureKeys: number[] = []
  readonly otherPictureKeys = new Map<number, number[]>()

  readonly #db: Database
  readonly #changedRows = new Set<number>()
  #loading = Promise.resolve()
  /** SQLite's `data_version` at the last full load. It changes when another connection commits. Undefined forces a full load. */
  #dataVersion: unknown

  constructor(db: Database) {
    this.#db = db
    if (!db.readonly && !db.memory) this.#watch()
  }

  /** Tracks this connection's changes with temporary triggers, which are never stored in the file. */
  #watch(): void {
    this.#db.function('markChanged', (row: number | null) => {
      // After this many changes, a full load replaces reloading them one by one.
      if (this.#changedRows.size >= PAGE_SIZE) this.#dataVersion = undefined
      else if (row !== null) this.#changedRows.add(row)
    })
    for (const [table, rowOf] of Object.entries(WATCHED_TABLES)) {
      for (const [event, aliases] of Object.entries(TRIGGER_ALIASES)) {
        const markCalls = aliases.map((alias) => `markChanged(${rowOf(alias)})`).join(', ')
        this.#db.exec(`CREATE TEMP TRIGGER ${event}_${table} AFTER ${event} ON ${table} BEGIN SELECT ${markCalls}; END`)
      }
    }
  }

  /** Loads the works that the SQL clauses select, and returns their row numbers. */
  #loadRows(clauses: string, parameter: string | number): number[] {
    const joinedJson = sql<string | null>(this.#db, `SELECT group_concat(work) FROM (${SELECT_WORKS} ${clauses})`)
      .pluck()
      .get(parameter)
    return (JSON.parse(`[${joinedJson ?? ''}]`) as IndexedWork[]).map(([row, id, year, hashes, ...values]) => {
      const [firstKey = NO_PICTURE, ...otherKeys] = hashes?.split(',').map(pictureKey) ?? []
      this.ids[row] = id
      this.years.set(row, year)
      for (const [facet, value] of zip(FACETS, values)) this.facets[facet].set(row, value)
      this.firstPictureKeys[row] = firstKey
      if (otherKeys.length) this.otherPictureKeys.set(row, otherKeys)
      else this.otherPictureKeys.delete(row)
      return row
    })
  }

  async #loadAll(): Promise<void> {
    const rows: number[] = []
    while (this.#db.open) {
      const page = this.#loadRows(`WHERE n > ? ORDER BY n LIMIT ${PAGE_SIZE}`, rows.at(-1) ?? 0)
      rows.push(...page)
      if (page.length < PAGE_SIZE) break
      await yieldToEventLoop()
    }
    this.rows = rows
  }

  #reload(changedRows: Set<number>): void {
    const stillPresent = this.#loadRows('WHERE n IN (SELECT value FROM json_each(?))', JSON.stringify([...changedRows]))
    this.rows = [...this.rows.filter((row) => !changedRows.has(row)), ...stillPresent].sort((a, b) => a - b)
  }

  idsOf(rows: number[]): string[] {
    return rows.map((row) => this.ids[row]).filter((id) => id !== undefined)
  }

  /** In the set's order. A set that has just been deleted has none. */
  rowsOfSet(name: string): number[] {
    return (findSet(this.#db, name)?.works ?? []).flatMap((work) => findRowNumber(this.#db, work) ?? [])
  }

  async refresh(): Promise<void> {
    const version = this.#db.pragma('data_version', { simple: true })
    const changedRows = new Set(this.#changedRows)
    const loadAll = () => this.#loadAll()
    if (version !== this.#dataVersion) this.#loading = this.#loading.then(loadAll, loadAll)
    else if (changedRows.size) this.#loading = this.#loading.then(() => this.#reload(changedRows))
    this.#dataVersion = version
    this.#changedRows.clear()
    await this.#loading.catch((error: unknown) => {
      this.#dataVersion = undefined
      throw error
    })
  }
}

const facetIndexes = new WeakMap<Database, FacetIndex>()

export const isFacetIndexLoaded = (db: Database) => Boolean(facetIndexes.get(db)?.rows.length)

export async function loadFacetIndex(db: Database): Promise<FacetIndex> {
  const facetIndex = facetIndexes.get(db) ?? new FacetIndex(db)
  facetIndexes.set(db, facetIndex)
  await facetIndex.refresh()
  return facetIndex
}
