// Undo and redo. Each step is stored in the project with the change that reverses it, so it survives a restart.
import type { StepFilter, UndoStep } from '#shared/api/project.ts'
import { type Database, sql } from './database.ts'
import { type Project, writeTransaction } from './project.ts'

/** A kind of change that a person can take back. `apply` makes a change and returns the change that reverses it. */
export interface UndoableCommand<Change> {
  kind: UndoStep['kind']
  apply(db: Database, change: Change): Change
  /** Text to append to the step's summary, if the change that `apply` has just made needs a caveat. */
  summarySuffix?(reversal: Change): string
}

interface StepRow {
  id: number
  kind: UndoStep['kind']
  summary: string
  /** JSON: what the step concerned: its work, article, campaign, judging `round`, and the person (`by`). */
  place: string
  /** JSON: the change that undoes the step, or redoes it once it is undone. */
  reversal: string
}

/** The `place` of a step that concerns no single item, so that undoing it leaves the window where it is. */
export const NO_NAVIGATION: UndoStep['place'] = {}

/** Records a step and returns its id. Undone steps of the same kind can no longer be redone. */
export function addUndoStep(db: Database, { kind, summary, place }: UndoStep, reversal: unknown): number {
  sql(db, 'DELETE FROM steps WHERE kind = ? AND undone').run(kind)
  const insert = 'INSERT INTO steps (kind, summary, place, reversal) VALUES (?, ?, ?, ?)'
  return Number(sql(db, insert).run(kind, summary, JSON.stringify(place), JSON.stringify(reversal)).lastInsertRowid)
}

/** Makes a change and stores its reversal, in one transaction. */
export function performUndoable<Change>(
  project: Project,
  command: UndoableCommand<Change>,
  change: Change,
  step: Omit<UndoStep, 'kind'>,
) {
  writeTransaction(project, () =>
    addUndoStep(project.db, { ...step, kind: command.kind }, command.apply(project.db, change)),
  )
}

const SELECT_STEPS = `SELECT * FROM steps WHERE kind = @kind
  AND (@isAnyPlace OR (place ->> 'by', place ->> 'campaign', place ->> 'round') IS (@by, @campaign, @round))`
const NEXT_STEP_QUERY = {
  undo: `${SELECT_STEPS} AND NOT undone ORDER BY id DESC`,
  redo: `${SELECT_STEPS} AND undone ORDER BY id`,
}

/** Steps of one kind are undone and redone strictly in order, since each assumes the state left by the step before. */
function findNextStep(
  db: Database,
  direction: 'undo' | 'redo',
  kinds: UndoStep['kind'][],
  { within, onOneWork }: StepFilter,
) {
  const placeFilter = { isAnyPlace: Number(!within), by: null, campaign: null, round: null, ...within }
  const rows = kinds
    .flatMap((kind) => sql<StepRow>(db, NEXT_STEP_QUERY[direction]).get({ kind, ...placeFilter }) ?? [])
    .filter((row) => !onOneWork || 'work' in (JSON.parse(row.place) as UndoStep['place']))
    .sort((a, b) => a.id - b.id)
  return rows.at(direction === 'undo' ? -1 : 0)
}

/** Undoes the latest step of one of these commands, or redoes the last undone one. Returns null if there is none. */
export function undoOrRedo(
  project: Project,
  direction: 'undo' | 'redo',
  commands: UndoableCommand<unknown>[],
  filter: StepFilter,
): UndoStep | null {
  return writeTransaction(project, () => {
    const kinds = [filter.kind ?? commands.map(({ kind }) => kind)].flat()
    const row = findNextStep(project.db, direction, kinds, filter)
    const command = commands.find(({ kind }) => kind === row?.kind)
    if (!row || !command) return null
    const reversal = command.apply(project.db, JSON.parse(row.reversal))
    const update = 'UPDATE steps SET undone = NOT undone, reversal = ? WHERE id = ?'
    sql(project.db, update).run(JSON.stringify(reversal), row.id)
    const summary = row.summary + (command.summarySuffix?.(reversal) ?? '')
    return { kind: row.kind, summary, place: JSON.parse(row.place) as UndoStep['place'] }
  })
}

/** Deletes the steps that refer to a work that was removed or given another id. Their effects stay. A step on the texts of several works keeps the others. */
export function deleteUndoSteps(db: Database, work: string): void {
  const changesOfOthers = "FROM json_each(steps.reversal) WHERE value ->> 'work' != @work"
  const trim = `UPDATE steps SET reversal = (SELECT json_group_array(json(value)) ${changesOfOthers}),
    place = (SELECT json_object('work', value ->> 'work') ${changesOfOthers})
    WHERE kind = 'text' AND instr(reversal, @mention) AND EXISTS (SELECT 1 ${changesOfOthers})`
  const mention = `"work":${JSON.stringify(work)}`
  sql(db, trim).run({ work, mention })
  sql(db, 'DELETE FROM steps WHERE instr(reversal, ?)').run(mention)
}
