// Sets: named, ordered selections of works. Each change is one undo step.
import { Problem } from '#shared/problem.ts'
import { formatList } from '#shared/text.ts'
import { type Database, sql } from '#platform/project/database.ts'
import { type Project, writeTransaction } from '#platform/project/project.ts'
import { NO_NAVIGATION, performUndoable, type UndoableCommand } from '#platform/project/undo.ts'
import { requireRecord } from './stored-records.ts'

export interface WorkSet {
  id: number
  name: string
  works: string[]
}

const SELECT_SETS = `SELECT id, name,
  (SELECT json_group_array(work ORDER BY position, rowid) FROM set_works WHERE set_id = sets.id) AS works FROM sets`

/** By name, with "Room 2" before "Room 10". */
export function listSets(db: Database): WorkSet[] {
  const rows = sql<Omit<WorkSet, 'works'> & { works: string }>(db, SELECT_SETS).all()
  const sets = rows.map((row) => ({ ...row, works: JSON.parse(row.works) as string[] }))
  return sets.sort((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true }))
}

export const findSet = (db: Database, name: string) =>
  listSets(db).find((set) => set.name.toLowerCase() === name.normalize('NFC').toLowerCase())

export function readSet(db: Database, name: string): WorkSet {
  const set = findSet(db, name)
  if (set) return set
  const names = listSets(db).map((other) => `“${other.name}”`)
  const nextStep = names.length ? `Choose ${formatList(names, 'disjunction')}.` : 'Make it with "docent sets create".'
  throw new Problem(`The project has no set “${name}”. ${nextStep}`)
}

/** Replaces a set whole. Without `content`, it deletes the set. A work that has left the project since is passed over. */
export const changeSetCommand: UndoableCommand<{ id: number; content?: Omit<WorkSet, 'id'> | undefined }> = {
  kind: 'set',
  apply(db, { id, content }) {
    const previous = listSets(db).find((set) => set.id === id)
    sql(db, 'DELETE FROM sets WHERE id = ?').run(id)
    if (content) {
      sql(db, 'INSERT INTO sets VALUES (?, ?)').run(id, content.name)
      const insert =
        'INSERT INTO set_works SELECT ?, value, key FROM json_each(?) WHERE value IN (SELECT id FROM works)'
      sql(db, insert).run(id, JSON.stringify(content.works))
    }
    return { id, content: previous }
  },
}

function save(project: Project, action: string, { id, name, works }: WorkSet): void {
  const namesake = findSet(project.db, name)
  if (namesake && namesake.id !== id)
    throw new Problem(`There is a set “${namesake.name}” already. Choose another name, or add works to that one.`)
  for (const work of works) requireRecord(project.db, work)
  const step = { summary: `${action} the set “${name}”`, place: NO_NAVIGATION }
  performUndoable(project, changeSetCommand, { id, content: { name, works: [...new Set(works)] } }, step)
}

export function createSet(project: Project, name: string, works: string[]): void {
  writeTransaction(project, () => {
    // A deleted set keeps its id, since undo may bring it back.
    const lastId = sql<number>(project.db, "SELECT seq FROM sqlite_sequence WHERE name = 'sets'").pluck().get() ?? 0
    save(project, 'Making', { id: lastId + 1, name, works })
  })
}

/** `position` counts from 1. Without it, the works that are new to the set go to its end. */
export function addToSet(project: Project, name: string, added: string[], position?: number): void {
  const set = readSet(project.db, name)
  const moved = new Set(position ? added : [])
  const others = set.works.filter((work) => !moved.has(work))
  const index = position ? position - 1 : others.length
  save(project, 'Change to', { ...set, works: [...others.slice(0, index), ...added, ...others.slice(index)] })
}

export function removeFromSet(project: Project, name: string, works: string[]): void {
  const set = readSet(project.db, name)
  const members = new Set(set.works)
  for (const work of new Set(works))
    if (!members.delete(work))
      throw new Problem(`The set “${set.name}” has no work "${work}". "docent sets show" lists them.`)
  save(project, 'Removal from', { ...set, works: [...members] })
}

export const renameSet = (project: Project, name: string, to: string) =>
  save(project, 'Renaming', { ...readSet(project.db, name), name: to })

export function deleteSet(project: Project, name: string): void {
  const set = readSet(project.db, name)
  const step = { summary: `Deletion of the set “${set.name}”`, place: NO_NAVIGATION }
  performUndoable(project, changeSetCommand, { id: set.id }, step)
}
