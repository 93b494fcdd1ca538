import type { Revision } from '#shared/api/describe.ts'
import type { Description } from '#shared/description.ts'
import { type Database, sql } from '../../project/database.ts'
import type { Command } from '../../project/undo.ts'

export type NewRevision = Omit<Revision, 'at'> & { work: string }

export function latestRevision(db: Database, work: string): Revision | undefined {
  const query = 'SELECT state, description, by, at FROM revisions WHERE work = ? ORDER BY id DESC'
  const row = sql<Omit<Revision, 'description'> & { description: string }>(db, query).get(work)
  return row && { ...row, description: JSON.parse(row.description) as Description }
}

/** Every description that a work has had, the latest first. */
export function descriptionsOf(db: Database, work: string): Description[] {
  const rows = sql<string>(db, 'SELECT description FROM revisions WHERE work = ? ORDER BY id DESC').pluck().all(work)
  return rows.map((row) => JSON.parse(row) as Description)
}

export function appendRevision(db: Database, { work, state, description, by }: NewRevision): void {
  const insert = 'INSERT INTO revisions (work, state, description, by, at) VALUES (?, ?, ?, ?, ?)'
  sql(db, insert).run(work, state, JSON.stringify(description), by, new Date().toISOString())
}

/** A work is given a draft before anyone revises it, so there is always a revision to go back to. */
export const revising: Command<NewRevision> = {
  kind: 'text',
  apply(db, revision) {
    const { state, description, by } = latestRevision(db, revision.work)!
    appendRevision(db, revision)
    return { work: revision.work, state, description, by }
  },
}
