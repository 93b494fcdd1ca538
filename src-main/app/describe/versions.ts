// The append-only `texts` table has every version of every text. The view `standing_texts` has the latest of each.
import { isComposedDraft, type TextVersion } from '#shared/api/describe.ts'
import { type Part, PARTS } from '#shared/description.ts'
import { type Database, sql } from '#platform/project/database.ts'
import type { UndoableCommand } from '#platform/project/undo.ts'

export type StoredVersion = TextVersion & { part: Part; basis: string }
export type NewVersion = Pick<StoredVersion, 'state' | 'sentences' | 'basis' | 'by'>

export interface TextsChange {
  work: string
  texts: Partial<Record<Part, NewVersion>>
}

/** A draft's `by` names its writer, where other versions name a person. */
export const EMPTY_DRAFT: NewVersion = { state: 'draft', sentences: [], basis: '', by: 'sourced' }

/** Whether the sourced writer replaces the text whenever its facts change. */
export const isRedrafted = (version: Pick<NewVersion, 'state' | 'by'> = EMPTY_DRAFT) =>
  version.state === 'draft' && !isComposedDraft(version)

const withoutSpaceSql = (expression: string) => `replace(replace(${expression}, ' ', ''), char(10), '')`
const matchesBasisSql = (field: string) =>
  `${withoutSpaceSql(`basis ->> '$.record.${field}'`)} = ${withoutSpaceSql(`works.${field}`)} COLLATE NOCASE`
/** An approximation: many changes lapse an approval, but SQL can compare only the title, the maker and the date. */
const APPROVAL_HOLDS_SQL = `iif(state = 'approved' AND basis LIKE '{%',
  (works.title = '' OR ${matchesBasisSql('title')}) AND ${matchesBasisSql('maker')} AND ${matchesBasisSql('date')}, 0)`

/** A subquery that gives the current `works` row's state, as a key of `WORK_STATES`. */
export const WORK_STATE_SQL = `(SELECT CASE WHEN count(*) = 0 THEN 'none'
  WHEN sum(${APPROVAL_HOLDS_SQL}) THEN iif(sum(${APPROVAL_HOLDS_SQL} OR sentences = '[]') = ${PARTS.length}, 'approved', 'partly')
  WHEN sum(state != 'draft') THEN 'edited' ELSE 'draft' END FROM standing_texts WHERE work = works.id)`

function readVersions(db: Database, table: 'texts' | 'standing_texts', work: string): StoredVersion[] {
  const query = `SELECT id, part, state, sentences, basis, by, at FROM ${table} WHERE work = ? ORDER BY id DESC`
  const rows = sql<Omit<StoredVersion, 'sentences'> & { sentences: string }>(db, query).all(work)
  return rows.map((row) => ({ ...row, sentences: JSON.parse(row.sentences) as StoredVersion['sentences'] }))
}

/** The latest first. */
export const readAllVersions = (db: Database, work: string) => readVersions(db, 'texts', work)

export const countVersions = (db: Database, work: string) =>
  sql<number>(db, 'SELECT count(*) FROM texts WHERE work = ?').pluck().get(work) ?? 0

export const hasApproval = (db: Database, work: string) =>
  sql(db, "SELECT 1 FROM standing_texts WHERE work = ? AND state = 'approved'").get(work) !== undefined

export function latestVersions(db: Database, work: string): Partial<Record<Part, StoredVersion>> {
  return Object.fromEntries(readVersions(db, 'standing_texts', work).map((version) => [version.part, version]))
}

export function appendVersions(db: Database, { work, texts }: TextsChange): void {
  const insert = 'INSERT INTO texts (work, part, state, sentences, basis, by, at) VALUES (?, ?, ?, ?, ?, ?, ?)'
  const at = new Date().toISOString()
  for (const [part, { state, sentences, basis, by }] of Object.entries(texts))
    sql(db, insert).run(work, part, state, JSON.stringify(sentences), basis, by, at)
}

export const reviseTextsCommand: UndoableCommand<TextsChange> = {
  kind: 'text',
  apply(db, change) {
    const latest = latestVersions(db, change.work)
    appendVersions(db, change)
    const parts = Object.keys(change.texts) as Part[]
    return { work: change.work, texts: Object.fromEntries(parts.map((part) => [part, latest[part] ?? EMPTY_DRAFT])) }
  },
}
