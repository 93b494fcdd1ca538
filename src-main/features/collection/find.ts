import { type Facet, FACETS, type Facets, type FacetValue, type Filters } from '#shared/api/collection.ts'
import { words } from '#shared/text.ts'
import { type Database, ftsTerm, sql } from '../../project/database.ts'
import { WORK_STATE } from '../describe/versions.ts'

const EXPRESSIONS: Record<Facet, string> = {
  state: WORK_STATE,
  maker: 'maker_name',
  type: 'type',
  school: 'school',
  style: 'style',
  picture: `(SELECT CASE WHEN count(*) = 0 THEN 'none' WHEN count(problem) > 0 THEN 'unreadable' ELSE '' END
             FROM pictures WHERE work = works.id)`,
}
const MOST_FACET_VALUES = 1000
const PERIOD_LENGTHS = [1, 2, 5, 10, 25, 50, 100, 250, 500]
const MOST_PERIODS = 20

/** Every word must be in the record. The last may be unfinished, since results follow the typing. */
function matchOf(search: string): string {
  return `${words(search).map(ftsTerm).join(' ') || '""'}*`
}

/** The FROM and WHERE clauses of a query, with their parameters, leaving out one facet's own filter. */
function selection(search: string, { values, years }: Filters, except?: Facet | 'years') {
  const conditions = ['true']
  const parameters: (string | number)[] = []
  const where = (condition: string, ...given: (string | number)[]) => {
    conditions.push(condition)
    parameters.push(...given)
  }
  if (search.trim()) where('work_index MATCH ?', matchOf(search))
  if (years && except !== 'years') where('year BETWEEN ? AND ?', ...years)
  for (const facet of FACETS) {
    if (values[facet] !== undefined && facet !== except) where(`${EXPRESSIONS[facet]} = ?`, values[facet])
  }
  const tables = search.trim() ? 'work_index JOIN works ON n = work_index.rowid' : 'works'
  return { clauses: `FROM ${tables} WHERE ${conditions.join(' AND ')}`, parameters }
}

/** The works that pass the filters: in the catalogue's order, or with a search the best match first. */
export function findWorks(db: Database, search: string, filters: Filters): string[] {
  const { clauses, parameters } = selection(search, filters)
  const order = search.trim() ? 'works.id = ? DESC, bm25(work_index, 8, 8, 1), n' : 'n'
  const exactId = search.trim() ? [search.trim()] : []
  return sql<string>(db, `SELECT works.id ${clauses} ORDER BY ${order}`)
    .pluck()
    .all(...parameters, ...exactId)
}

function periodsOf(db: Database, search: string, filters: Filters): Facets['periods'] {
  const { clauses, parameters } = selection(search, filters, 'years')
  const query = `SELECT year, count(*) AS works ${clauses} AND year IS NOT NULL GROUP BY year ORDER BY year`
  const years = sql<{ year: number; works: number }>(db, query).all(...parameters)
  const [earliest, latest] = [years[0]?.year, years.at(-1)?.year]
  if (earliest === undefined || latest === undefined) return []
  const length = PERIOD_LENGTHS.find((years) => (latest - earliest) / years < MOST_PERIODS) ?? 1000
  const periods: Facets['periods'] = []
  for (let first = Math.floor(earliest / length) * length; first <= latest; first += length) {
    const within = years.filter(({ year }) => year >= first && year < first + length)
    periods.push({ first, last: first + length - 1, works: within.reduce((sum, { works }) => sum + works, 0) })
  }
  return periods
}

export function countFacets(db: Database, search: string, filters: Filters): Facets {
  const valuesOf = (facet: Facet) => {
    const { clauses, parameters } = selection(search, filters, facet)
    const query = `SELECT ${EXPRESSIONS[facet]} AS value, count(*) AS works ${clauses}
      GROUP BY value HAVING value != '' ORDER BY works DESC, value LIMIT ${MOST_FACET_VALUES}`
    return sql<FacetValue>(db, query).all(...parameters)
  }
  const values = Object.fromEntries(FACETS.map((facet) => [facet, valuesOf(facet)])) as Facets['values']
  return { values, periods: periodsOf(db, search, filters) }
}
