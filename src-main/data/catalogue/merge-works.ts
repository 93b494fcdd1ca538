// Removes works and merges duplicates. Each call is one undo step, which holds everything that was deleted.
import { randomUUID } from 'node:crypto'
import type { MergeReport } from '#shared/api/records.ts'
import { Problem } from '#shared/problem.ts'
import { EDITABLE_FIELDS } from '#shared/records/fields.ts'
import { type TextRef, toTextKey } from '#shared/text-keys.ts'
import { type Database, sql } from '#platform/project/database.ts'
import { type Project, writeTransaction } from '#platform/project/project.ts'
import { NO_NAVIGATION } from '#platform/project/undo.ts'
import { type AttachedRow, type AttachedRows, attachRows, readAttachedRows } from './attached-rows.ts'
import { copyPictures } from './pictures/pictures.ts'
import type { StoredRecord } from './record-types.ts'
import { removeWork, requireRecord, storeRecord } from './stored-records.ts'
import { beginUndoStepOnWorks, detachIntoStep, logAttachedRows, type SaveForUndo } from './undo-steps.ts'

/** Removes a work, saving it in the undo step. Returns the rows that were attached to it. */
function removeUndoably(db: Database, saveForUndo: SaveForUndo, work: string): AttachedRows {
  const rows = detachIntoStep(db, saveForUndo({ id: work, withPictures: true }), work)
  removeWork(db, work)
  return rows
}

/** The pictures' files stay where they are. */
export function removeWorks(project: Project, works: string[]): number {
  const { db } = project
  const distinct = [...new Set(works)]
  writeTransaction(project, () => {
    const saveForUndo = beginUndoStepOnWorks(db, 'Removal', distinct, NO_NAVIGATION)
    for (const work of distinct) removeUndoably(db, saveForUndo, requireRecord(db, work).id)
  })
  return distinct.length
}

const isHumanVersion = (version: AttachedRow | undefined) => version !== undefined && version.state !== 'draft'

/**
 * The versions to append to the target work. If people wrote a part on both works, the target's text is appended again so that
 * it stays current, and that text's key is listed as `superseded`.
 */
function mergeTextVersions(sourceTexts: AttachedRow[], targetTexts: AttachedRow[]) {
  const rows: AttachedRow[] = []
  const superseded: string[] = []
  const keyOf = ({ part, language }: AttachedRow) => toTextKey({ part, language } as TextRef)
  for (const [key, versions] of Map.groupBy(sourceTexts, keyOf)) {
    if (!versions.some(isHumanVersion)) continue
    rows.push(...versions)
    const current = targetTexts.findLast((version) => keyOf(version) === key)
    if (!current || !isHumanVersion(current)) continue
    rows.push(current)
    if (isHumanVersion(versions.at(-1))) superseded.push(key)
  }
  return { rows, superseded }
}

/** The decisions to append to the target work. Where both works have one on a fact or on the subject, the target's stands. */
function mergeDecisions(sourceDecisions: AttachedRow[], targetDecisions: AttachedRow[]): AttachedRow[] {
  return sourceDecisions.filter(({ fact }) => !targetDecisions.findLast((decision) => decision.fact === fact)?.standing)
}

/** The notes to append to the target work. Only the latest is ever shown, so two notes become one. */
function mergeNotes(sourceNotes: AttachedRow[], targetNotes: AttachedRow[]): AttachedRow[] {
  const source = sourceNotes.at(-1)
  const target = targetNotes.at(-1)
  if (!target?.text) return sourceNotes
  return source?.text && source.text !== target.text ? [{ ...source, text: `${target.text}\n\n${source.text}` }] : []
}

/**
 * Moves a work's pictures, texts and judgements to `into`, which must already be saved in the undo step. Returns the keys of
 * the texts that survive only in the target's version history.
 */
export function absorbWork(db: Database, saveForUndo: SaveForUndo, work: string, into: string): string[] {
  copyPictures(db, work, into)
  const { texts = [], answers = [], ...rest } = removeUndoably(db, saveForUndo, work)
  const target = readAttachedRows(db, into)
  const merged = mergeTextVersions(texts, target.texts ?? [])
  // `answers` is the table of judgements. The copies need new uids, because undo restores the originals.
  const judgements = answers.map((judgement) => ({ ...judgement, uid: randomUUID() }))
  const copies = {
    ...rest,
    texts: merged.rows,
    answers: judgements,
    fact_decisions: mergeDecisions(rest.fact_decisions ?? [], target.fact_decisions ?? []),
    work_notes: mergeNotes(rest.work_notes ?? [], target.work_notes ?? []),
  }
  logAttachedRows(db, saveForUndo({ id: into, withPictures: true }), into, attachRows(db, into, copies))
  return merged.superseded
}

/** A value taken from the other record is marked as an edit, or the next import would blank it again. */
function fillEmptyFields(record: StoredRecord, other: StoredRecord): StoredRecord {
  const fields = { ...record.fields }
  const edits = { ...record.edits }
  for (const field of EDITABLE_FIELDS.filter((key) => !fields[key] && other.fields[key])) {
    fields[field] = other.fields[field]
    edits[field] ??= ''
  }
  const cells = { ...record.cells }
  for (const [header, cell] of Object.entries(other.cells)) cells[header] ||= cell
  return { ...record, fields, edits, cells }
}

export function mergeWorks(project: Project, works: string[], into: string): MergeReport {
  const { db } = project
  const others = [...new Set(works)].filter((work) => work !== into)
  if (!others.length) throw new Problem(`${into} cannot be merged into itself. Name another work.`, 'usage')
  return writeTransaction(project, () => {
    const saveForUndo = beginUndoStepOnWorks(db, 'Merge', [into, ...others], NO_NAVIGATION)
    const records = [into, ...others].map((work) => requireRecord(db, work))
    saveForUndo({ id: into, withPictures: true })
    storeRecord(db, records.reduce(fillEmptyFields))
    const supersededParts = others.flatMap((work) => absorbWork(db, saveForUndo, work, into))
    return { merged: others, into, inHistory: [...new Set(supersededParts)] }
  })
}

/** By former identifier, each merged work's last record and the work that now contains it. Only the undo steps record this. */
export function listMergedWorks(db: Database): Map<string, { record: StoredRecord; into: string }> {
  // `absorbWork` logs the rows that it took from one work, and in the very next row those that it gave to the other.
  const query = `SELECT replaced.state, given.work FROM moved_rows AS taken
    JOIN moved_rows AS given ON given.rowid = taken.rowid + 1 AND given.step = taken.step AND NOT given.is_whole
    JOIN replaced ON replaced.step = taken.step AND replaced.work = taken.work
    WHERE taken.is_whole AND NOT taken.is_attached AND replaced.state IS NOT NULL ORDER BY taken.rowid DESC`
  const merged = new Map<string, { record: StoredRecord; into: string }>()
  for (const { state, work } of sql<{ state: string; work: string }>(db, query).all()) {
    const record = JSON.parse(state) as StoredRecord
    if (!merged.has(record.id)) merged.set(record.id, { record, into: merged.get(work)?.into ?? work })
  }
  return merged
}
