// Undo for imports, edits, removals and merges. A step may touch every work, so its snapshots are rows of the table `replaced`,
// and the rows that it moved between works are in `moved_rows`.
import assert from 'node:assert'
import type { UndoStep } from '#shared/api/project.ts'
import { BLANK_FIELDS } from '#shared/records/fields.ts'
import { formatCount } from '#shared/text.ts'
import { displayTitle } from '#shared/work.ts'
import { type Database, sql } from '#platform/project/database.ts'
import { addUndoStep, deleteUndoSteps, NO_NAVIGATION, type UndoableCommand } from '#platform/project/undo.ts'
import { type AttachedRows, attachRows, detachRows, readAttachedRows } from './attached-rows.ts'
import { applyCorrections } from './corrections.ts'
import { listPictures, setPictures, type StoredPicture, updatePicture } from './pictures/pictures.ts'
import type { StoredRecord } from './record-types.ts'
import { findRowNumber, readRecord, reinstateRecord, removeWork, storeRecord } from './stored-records.ts'
import { hasWork, readWork } from './works.ts'

/** `n` is the work's row number. `pictures` is present only if the step changed them, so that undo does not revert a later relink. */
type WorkSnapshot = StoredRecord & { n?: number; pictures?: StoredPicture[] }

function snapshotAsJson(db: Database, id: string, withPictures: boolean): string | null {
  const record = readRecord(db, id)
  if (!record) return null
  const pictures = withPictures ? listPictures(db, id) : undefined
  return JSON.stringify({ ...record, n: findRowNumber(db, id), pictures })
}

/** Call it inside the transaction, before changing a work. `id` is the work's identifier after the change. Returns the step's id. */
export type SaveForUndo = (work: { id: string; formerId?: string | undefined; withPictures: boolean }) => number

/** The step is created when its first work is saved, so an operation that changes nothing leaves no step. */
export function beginUndoStep(db: Database, step: Omit<UndoStep, 'kind'>): SaveForUndo {
  let stepId: number | undefined
  return ({ id, formerId = id, withPictures }) => {
    if (stepId === undefined) {
      stepId = addUndoStep(db, { ...step, kind: 'record' }, null)
      // A step's `reversal` is the argument that undo passes to `restoreRecordsCommand`.
      sql(db, `UPDATE steps SET reversal = json_object('step', id) WHERE id = ?`).run(stepId)
    }
    const snapshot = snapshotAsJson(db, formerId, withPictures)
    sql(db, 'INSERT OR IGNORE INTO replaced VALUES (?, ?, ?)').run(stepId, id, snapshot)
    return stepId
  }
}

/**
 * Begins a step named like `Crop of “The Harvest”` or `Crop of 12 works`. `place` is where the window goes on undo: by default
 * the work, if there is only one.
 */
export function beginUndoStepOnWorks(
  db: Database,
  action: string,
  works: string[],
  place?: UndoStep['place'],
): SaveForUndo {
  const singleWork = works.length === 1 ? works[0] : undefined
  const subject =
    singleWork === undefined ? formatCount(works.length, 'work') : `“${displayTitle(readWork(db, singleWork))}”`
  return beginUndoStep(db, {
    summary: `${action} of ${subject}`,
    place: place ?? (singleWork === undefined ? NO_NAVIGATION : { work: singleWork }),
  })
}

const INSERT_MOVED_ROWS = `INSERT INTO moved_rows (step, work, rows, is_whole, is_attached)
  VALUES (@step, @work, @rows, @isWhole, @isAttached)`

function detachAllRows(db: Database, work: string): AttachedRows {
  const rows = readAttachedRows(db, work)
  detachRows(db, work, rows)
  // Earlier steps on its texts, judgements (`answers`), corrections, facts and notes would refer to rows that are gone.
  if (rows.texts || rows.answers || rows.corrections || rows.fact_decisions || rows.work_notes || rows.link_decisions)
    deleteUndoSteps(db, work)
  return rows
}

/** Detaches all rows from a work that is about to be removed, and saves them in the step. */
export function detachIntoStep(db: Database, step: number, work: string): AttachedRows {
  const rows = detachAllRows(db, work)
  sql(db, INSERT_MOVED_ROWS).run({ step, work, rows: JSON.stringify(rows), isWhole: 1, isAttached: 0 })
  return rows
}

/** Logs the rows that a step attached to a work, so that undo detaches them again. */
export function logAttachedRows(db: Database, step: number, work: string, rows: AttachedRows): void {
  sql(db, INSERT_MOVED_ROWS).run({ step, work, rows: JSON.stringify(rows), isWhole: 0, isAttached: 1 })
}

interface MovedRows {
  rowid: number
  work: string
  /** `AttachedRows`, as JSON. */
  rows: string
  /** 1 if these are all of the work's rows, because the work itself is removed. */
  is_whole: number
  /** 1 if the work has these rows now, and 0 if only the step holds them. */
  is_attached: number
}

/** Detaches the step's attached rows. Returns a function that attaches the others, to call once their works exist again. */
function swapMovedRows(db: Database, step: number): () => void {
  const moved = sql<MovedRows>(db, 'SELECT rowid, * FROM moved_rows WHERE step = ? ORDER BY rowid').all(step)
  const update = 'UPDATE moved_rows SET rows = ?, is_attached = ? WHERE rowid = ?'
  const save = (rowid: number, rows: AttachedRows, { isAttached }: { isAttached: boolean }) =>
    sql(db, update).run(JSON.stringify(rows), Number(isAttached), rowid)
  for (const { rowid, work, rows, is_whole } of moved.filter(({ is_attached }) => is_attached)) {
    const detached = is_whole ? detachAllRows(db, work) : (JSON.parse(rows) as AttachedRows)
    if (!is_whole) detachRows(db, work, detached)
    save(rowid, detached, { isAttached: false })
  }
  return () => {
    for (const { rowid, work, rows } of moved.filter(({ is_attached }) => !is_attached))
      save(rowid, attachRows(db, work, JSON.parse(rows) as AttachedRows), { isAttached: true })
  }
}

function restore(db: Database, work: string, { n, pictures, ...saved }: WorkSnapshot): void {
  // A step that an earlier release saved lacks the fields that were added since.
  const record = { ...saved, fields: { ...BLANK_FIELDS, ...saved.fields } }
  if (n !== undefined && !hasWork(db, work)) reinstateRecord(db, record, n)
  else storeRecord(db, { ...record, fields: applyCorrections(db, work, record.fields) }, work)
  if (!pictures) return
  const paths = pictures.toSorted((a, b) => a.position - b.position).map(({ path }) => path)
  setPictures(db, record.id, paths)
  for (const { id, path } of listPictures(db, record.id)) {
    const savedPicture = pictures.find((picture) => picture.path === path)
    assert(savedPicture)
    updatePicture(db, { ...savedPicture, id })
  }
}

/** Reads a page at a time, so that the caller can write to the table meanwhile. `state` is null for a work that did not exist. */
function* readSnapshots(db: Database, step: number) {
  const query = 'SELECT rowid, work, state FROM replaced WHERE step = ? AND rowid > ? ORDER BY rowid LIMIT 1000'
  type SnapshotRow = { rowid: number; work: string; state: string | null }
  let lastRowid: number | undefined = 0
  while (lastRowid !== undefined) {
    const page: SnapshotRow[] = sql<SnapshotRow>(db, query).all(step, lastRowid)
    yield* page
    lastRowid = page.at(-1)?.rowid
  }
}

/**
 * Swaps each work with the step's snapshot of it, so the same command undoes and redoes.
 * `stayed` counts the works that could not be removed, because people have worked on them.
 */
export const restoreRecordsCommand: UndoableCommand<{ step: number; stayed?: number }> = {
  kind: 'record',
  apply(db, { step }) {
    const reattachRows = swapMovedRows(db, step)
    let stayed = 0
    for (const { rowid, work, state } of readSnapshots(db, step)) {
      const snapshot = JSON.parse(state ?? 'null') as WorkSnapshot | null
      const current = snapshotAsJson(db, work, !snapshot || 'pictures' in snapshot)
      if (snapshot) restore(db, work, snapshot)
      else if (current && !removeWork(db, work)) stayed++
      sql(db, 'UPDATE replaced SET work = ?, state = ? WHERE rowid = ?').run(snapshot?.id ?? work, current, rowid)
    }
    reattachRows()
    return { step, stayed }
  },
  summarySuffix: ({ stayed }) =>
    stayed ? `, except for ${formatCount(stayed, 'work')} that people have worked on` : '',
}
