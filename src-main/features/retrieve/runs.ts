import { MAKERS, METHODS, RANKER, RECOGNISER } from '#shared/api/retrieve.ts'
import { Problem } from '#shared/problem.ts'
import { type Database, sql } from '../../project/database.ts'
import { type Project, write } from '../../project/project.ts'
import type { Hit } from '../wiki/library.ts'

/** What a retriever gave for each work, best first. */
export type Run = Map<string, Hit[]>

const RESERVED = [...METHODS, RANKER, RECOGNISER, MAKERS]

export function runNames(db: Database): string[] {
  return sql<string>(db, 'SELECT DISTINCT name FROM runs ORDER BY name').pluck().all()
}

export function hitsOf(db: Database, name: string, work: string): Hit[] {
  const hits = sql<string>(db, 'SELECT hits FROM runs WHERE name = ? AND work = ?').pluck().get(name, work)
  return JSON.parse(hits ?? '[]') as Hit[]
}

/** Keeps a run as a retriever, in place of any of that name. The name becomes a file's, and a word in a TREC run. */
export function storeRun(project: Project, name: string, run: Run): void {
  if (!/^[a-z\d][\w.-]{0,59}$/i.test(name) || RESERVED.includes(name.toLowerCase().replace(/-picture$/, ''))) {
    const rule = `Give it a name of letters, digits, "-", "_" and ".", other than ${RESERVED.join(', ')}`
    throw new Problem(`A run cannot be called "${name}". ${rule}.`)
  }
  write(project, () => {
    sql(project.db, 'DELETE FROM runs WHERE name = ? COLLATE NOCASE').run(name)
    for (const [work, hits] of run)
      sql(project.db, 'INSERT INTO runs VALUES (?, ?, ?)').run(name, work, JSON.stringify(hits))
  })
}

export function removeRun(project: Project, name: string): void {
  const { changes } = write(project, () => sql(project.db, 'DELETE FROM runs WHERE name = ?').run(name))
  if (!changes) throw new Problem(`No run named "${name}" has been imported. "docent runs list" shows the names.`)
}
