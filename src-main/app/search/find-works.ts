// The collection's text search, filters and facet counts.
import { type Facet, FACETS, type Facets, type FacetValue, type Filters } from '#shared/api/search.ts'
import { foldedWords, toMatchKey } from '#shared/text.ts'
import { type Database, ftsTerm, sql } from '#platform/project/database.ts'
import { workIds } from '#data/catalogue/works.ts'
import { searchWorksByPassages } from '#data/documents/passages.ts'
import { type DictionaryColumn, type FacetIndex, isFacetIndexLoaded, loadFacetIndex } from './facet-index.ts'

const MAX_FACET_VALUES = 1000
/** The widths, in years, that a bar of the date histogram may have. */
const PERIOD_LENGTHS = [1, 2, 5, 10, 25, 50, 100, 250, 500]
const MAX_PERIODS = 20
/** With more matches than this, they stay in the catalogue's order: ranking them would be slow and tell little. */
const MAX_RANKED_MATCHES = 5000

type Filter = Facet | 'years'

/** The last word matches as a prefix, since the user may still be typing. */
function toFtsTerms(search: string): string[] {
  // A term with digits is one phrase: 1975.2 must not match any record that has both 1975 and 2.
  const phrases = search.split(/\s+/).flatMap((term) => (/\d/.test(term) ? toMatchKey(term) || [] : foldedWords(term)))
  return [...phrases.slice(0, -1).map(ftsTerm), `${ftsTerm(phrases.at(-1) ?? '')}*`]
}

/** Every word must match. */
export const toFtsQuery = (search: string) => toFtsTerms(search).join(' ')

const ROWS_BY_KEYWORD = `SELECT n FROM keyword_index(?) AS found JOIN standing_texts AS text ON text.id = found.rowid
  JOIN works ON works.id = text.work`

/** The rows that have one of the words among their keywords, in any language, and each of the others there or in their record. */
function searchKeywords(db: Database, search: string): number[] {
  const terms = toFtsTerms(search)
  const rowsOf = (query: string, match: string) => new Set(sql<number>(db, query).pluck().all(match))
  let rows = rowsOf(ROWS_BY_KEYWORD, terms.join(' OR '))
  for (const term of rows.size && terms.length > 1 ? terms : [])
    rows = rows.intersection(rowsOf(ROWS_BY_KEYWORD, term).union(rowsOf('SELECT rowid FROM work_index(?)', term)))
  return [...rows].sort((a, b) => a - b)
}

/** The rows that contain every word, the best first. After the records come the keywords, and then the documents' passages. */
function searchFullText(db: Database, search: string): number[] {
  const rowWithId = sql<number>(db, 'SELECT n FROM works WHERE id IN (?, ?)').pluck().get(search, search.toUpperCase())
  // An identifier such as `1975.1` can only mean that work, but `1642` may also be a year.
  if (rowWithId && /\d/.test(search) && /\D/.test(search)) return [rowWithId]
  const ftsQuery = toFtsQuery(search)
  const rowsOrderedBy = (order: string) => {
    const query = `SELECT json_group_array(rowid) FROM (SELECT rowid FROM work_index(?) ORDER BY ${order})`
    return JSON.parse(sql<string>(db, query).pluck().get(ftsQuery) ?? '[]') as number[]
  }
  const unranked = rowsOrderedBy('rowid')
  // The weights are those of the columns: title, maker, and the rest.
  const ranked = unranked.length > MAX_RANKED_MATCHES ? unranked : rowsOrderedBy('bm25(work_index, 8, 8, 1), rowid')
  const inRecords =
    rowWithId && ranked.includes(rowWithId) ? [rowWithId, ...ranked.filter((row) => row !== rowWithId)] : ranked
  const elsewhere = [...searchKeywords(db, search), ...searchWorksByPassages(db, ftsQuery)]
  return elsewhere.length ? [...new Set([...inRecords, ...elsewhere])] : inRecords
}

/** The window runs each search twice, for its works and for its facets. Keyed by `FacetIndex.rows`, so a change of records invalidates it. */
const lastSearches = new WeakMap<number[], { search: string; changes: unknown; found: number[] }>()

function searchRows(db: Database, { rows, ids }: FacetIndex, search: string): number[] {
  if (!search) return rows
  const cached = lastSearches.get(rows)
  const changes = sql(db, 'SELECT total_changes()').pluck().get()
  if (cached?.search === search && cached.changes === changes) return cached.found
  const found = searchFullText(db, search).filter((row) => ids[row] !== undefined)
  lastSearches.set(rows, { search, changes, found })
  return found
}

function filterByColumn<Value>(rows: number[], column: DictionaryColumn<Value>, passes: (value: Value) => boolean) {
  const passesByCode = column.values.map(passes)
  return rows.filter((row) => passesByCode[column.codes[row]!])
}

function keepInSet(facetIndex: FacetIndex, rows: number[], set: string): number[] {
  const candidates = new Set(rows)
  return facetIndex.rowsOfSet(set).filter((row) => candidates.has(row))
}

/** The rows that pass the filters. One filter may be `ignored`, so that its facet can count the values that are not selected. */
export function filterRows(facetIndex: FacetIndex, rows: number[], { values, years, set }: Filters, ignored?: Filter) {
  const inScope = set === undefined ? rows : keepInSet(facetIndex, rows, set)
  const activeFacets = FACETS.filter((facet) => values[facet] !== undefined && facet !== ignored)
  const remaining = activeFacets.reduce(
    (narrowed, facet) => filterByColumn(narrowed, facetIndex.facets[facet], (value) => value === values[facet]),
    inScope,
  )
  if (!years || ignored === 'years') return remaining
  return filterByColumn(remaining, facetIndex.years, (year) => year !== null && year >= years[0] && year <= years[1])
}

/** The works that pass the filters: in their set's order, or else the best match first, or else in the catalogue's order. */
export async function findWorks(db: Database, search: string, filters: Filters): Promise<string[]> {
  // A project that has just been opened can list its works before the index is loaded.
  const isFiltered = search || filters.years || filters.set || Object.keys(filters.values).length
  if (!isFacetIndexLoaded(db) && !isFiltered) return workIds(db)
  const facetIndex = await loadFacetIndex(db)
  return facetIndex.idsOf(filterRows(facetIndex, searchRows(db, facetIndex, search.trim()), filters))
}

function countValues<Value>(rows: number[], { values, codes }: DictionaryColumn<Value>) {
  const counts = new Uint32Array(values.length)
  for (const row of rows) counts[codes[row]!]!++
  return values.map((value, code) => ({ value, works: counts[code]! })).filter(({ works }) => works)
}

function countPeriods(rows: number[], facetIndex: FacetIndex): Facets['periods'] {
  const yearCounts = countValues(rows, facetIndex.years).flatMap(({ value, works }) =>
    value === null ? [] : { year: value, works },
  )
  if (!yearCounts.length) return []
  const distinctYears = yearCounts.map(({ year }) => year)
  const earliest = Math.min(...distinctYears)
  const latest = Math.max(...distinctYears)
  const periodLength = PERIOD_LENGTHS.find((candidate) => (latest - earliest) / candidate < MAX_PERIODS) ?? 1000
  const periods: Facets['periods'] = []
  for (let first = Math.floor(earliest / periodLength) * periodLength; first <= latest; first += periodLength) {
    const within = yearCounts.filter(({ year }) => year >= first && year < first + periodLength)
    periods.push({ first, last: first + periodLength - 1, works: within.reduce((sum, { works }) => sum + works, 0) })
  }
  return periods
}

export async function countFacets(db: Database, search: string, filters: Filters): Promise<Facets> {
  const facetIndex = await loadFacetIndex(db)
  const rows = searchRows(db, facetIndex, search.trim())
  const passingAll = filterRows(facetIndex, rows, filters)
  const isSet = (filter: Filter) => (filter === 'years' ? filters.years !== null : filters.values[filter] !== undefined)
  const rowsToCount = (filter: Filter) => (isSet(filter) ? filterRows(facetIndex, rows, filters, filter) : passingAll)
  const valuesOf = (facet: Facet): FacetValue[] =>
    countValues(rowsToCount(facet), facetIndex.facets[facet])
      .filter(({ value }) => value)
      .sort((a, b) => b.works - a.works || (a.value < b.value ? -1 : 1))
      .slice(0, MAX_FACET_VALUES)
  const values = Object.fromEntries(FACETS.map((facet) => [facet, valuesOf(facet)])) as Facets['values']
  return { values, periods: countPeriods(rowsToCount('years'), facetIndex) }
}
