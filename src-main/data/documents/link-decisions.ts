// People's decisions on what a passage is about. They outrank the linker's.
import type { About, LinkDecisionRequest } from '#shared/api/documents.ts'
import { Problem } from '#shared/problem.ts'
import { displayTitle } from '#shared/work.ts'
import { type Database, sql } from '#platform/project/database.ts'
import type { Project } from '#platform/project/project.ts'
import { performUndoable, type UndoableCommand } from '#platform/project/undo.ts'
import { readWork } from '#data/catalogue/works.ts'
import { readPassage, readProposedAbout } from './passages.ts'

type Decision = { digest: string; about: About | 'nothing' | null; by: string }

export const readLinkDecision = (db: Database, work: string, digest: string) =>
  sql<Decision>(db, 'SELECT digest, about, by FROM standing_decisions WHERE work = ? AND digest = ?').get(work, digest)

export const decideLinksCommand: UndoableCommand<{ work: string; decisions: Decision[] }> = {
  kind: 'link',
  apply(db, { work, decisions }) {
    const before = decisions.map(({ digest, by }) => readLinkDecision(db, work, digest) ?? { digest, about: null, by })
    const insert = sql(db, 'INSERT INTO link_decisions (work, digest, about, by, at) VALUES (?, ?, ?, ?, ?)')
    for (const { digest, about, by } of decisions) insert.run(work, digest, about, by, new Date().toISOString())
    return { work, decisions: before }
  },
}

export function decideLinks(project: Project, { work, passages, about, by }: LinkDecisionRequest): void {
  const { db } = project
  const title = displayTitle(readWork(db, work))
  const decisions = passages.map((id): Decision => {
    const digest = readPassage(db, id)?.digest
    if (!digest)
      throw new Problem(`There is no passage ${id}, so nothing was changed. "docent documents search" shows them.`)
    return { digest, about: about === 'sure' ? (readProposedAbout(db, id, work) ?? 'work') : about, by }
  })
  const summary = `${about === 'nothing' ? 'Unlinking' : 'Linking'} of passages on “${title}”`
  performUndoable(project, decideLinksCommand, { work, decisions }, { summary, place: { work } })
}
