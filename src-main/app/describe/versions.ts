// The append-only `texts` table has every version of every text. The view `standing_texts` has the latest of each.
import { isComposedDraft, type TextVersion } from '#shared/api/describe.ts'
import { MAIN_PARTS, type Part, type TextPart } from '#shared/description.ts'
import { ORIGINAL_LANGUAGE } from '#shared/languages.ts'
import { Problem } from '#shared/problem.ts'
import { type Database, sql } from '#platform/project/database.ts'
import type { UndoableCommand } from '#platform/project/undo.ts'

export type StoredVersion<Name extends TextPart = Part> = TextVersion & { part: Name; basis: string }
export type NewVersion = Pick<StoredVersion, 'state' | 'sentences' | 'basis' | 'by'>

export interface TextsChange {
  work: string
  /** English if it is left out. */
  language?: string | undefined
  texts: Partial<Record<TextPart, NewVersion>>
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

const IS_MAIN_SQL = `part IN (${MAIN_PARTS.map((part) => `'${part}'`).join(', ')})`
const IS_SETTLED_SQL = `(${APPROVAL_HOLDS_SQL} OR sentences = '[]' OR (state = 'draft' AND NOT ${IS_MAIN_SQL}))`

/** A subquery that gives the state of the current `works` row's English texts, as a key of `WORK_STATES`. */
export const WORK_STATE_SQL = `(SELECT CASE WHEN count(*) = 0 THEN 'none'
  WHEN sum(${APPROVAL_HOLDS_SQL}) THEN iif(min(${IS_SETTLED_SQL}) AND sum(${IS_MAIN_SQL}) = ${MAIN_PARTS.length}, 'approved', 'partly')
  WHEN sum(state != 'draft') THEN 'edited' ELSE 'draft' END FROM standing_texts WHERE work = works.id AND language = '${ORIGINAL_LANGUAGE}')`

function readVersions<Name extends TextPart>(
  db: Database,
  table: 'texts' | 'standing_texts',
  work: string,
  language: string,
): StoredVersion<Name>[] {
  const query = `SELECT id, part, state, sentences, basis, by, at FROM ${table} WHERE work = ? AND language = ? ORDER BY id DESC`
  const rows = sql<Omit<StoredVersion<Name>, 'sentences'> & { sentences: string }>(db, query).all(work, language)
  return rows.map((row) => ({ ...row, sentences: JSON.parse(row.sentences) as StoredVersion['sentences'] }))
}

/** The latest first. */
export const readAllVersions = <Name extends TextPart = Part>(
  db: Database,
  work: string,
  language = ORIGINAL_LANGUAGE,
) => readVersions<Name>(db, 'texts', work, language)

export const countVersions = (db: Database, work: string) =>
  sql<number>(db, 'SELECT count(*) FROM texts WHERE work = ? AND language = ?').pluck().get(work, ORIGINAL_LANGUAGE) ??
  0

export function requireVersion(db: Database, work: string, id: number): StoredVersion<TextPart> & { language: string } {
  const language = sql<string>(db, 'SELECT language FROM texts WHERE work = ? AND id = ?').pluck().get(work, id)
  const version = language && readAllVersions<TextPart>(db, work, language).find((stored) => stored.id === id)
  if (!version) throw new Problem(`The work ${work} has no version ${id}. "docent history" lists them.`)
  return { ...version, language }
}

/** In any language. */
export const hasApproval = (db: Database, work: string) =>
  sql(db, "SELECT 1 FROM standing_texts WHERE work = ? AND state = 'approved'").get(work) !== undefined

export function latestVersions<Name extends TextPart = Part>(db: Database, work: string, language = ORIGINAL_LANGUAGE) {
  const versions = readVersions<Name>(db, 'standing_texts', work, language)
  return Object.fromEntries(versions.map((version) => [version.part, version])) as Partial<
    Record<TextPart, StoredVersion<Name>>
  >
}

export function appendVersions(db: Database, { work, language = ORIGINAL_LANGUAGE, texts }: TextsChange): void {
  const insert =
    'INSERT INTO texts (work, language, part, state, sentences, basis, by, at) VALUES (?, ?, ?, ?, ?, ?, ?, ?)'
  const at = new Date().toISOString()
  for (const [part, { state, sentences, basis, by }] of Object.entries(texts))
    sql(db, insert).run(work, language, part, state, JSON.stringify(sentences), basis, by, at)
}

/** Appends versions, and returns the change that brings back those which they replaced. */
export function applyRevision(db: Database, change: TextsChange): TextsChange {
  const latest = latestVersions(db, change.work, change.language)
  appendVersions(db, change)
  const parts = Object.keys(change.texts) as TextPart[]
  return { ...change, texts: Object.fromEntries(parts.map((part) => [part, latest[part] ?? EMPTY_DRAFT])) }
}

/** A step has at most one change for each work and language, so their order does not matter. */
export const reviseTextsCommand: UndoableCommand<TextsChange[]> = {
  kind: 'text',
  apply: (db, changes) => changes.map((change) => applyRevision(db, change)),
}
