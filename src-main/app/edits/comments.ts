// Editors' comments on a work's texts, and their versions of texts that were in conflict. Each stays until it is resolved.
import type { Comment, ReturnedComment } from '#shared/api/edits.ts'
import { Problem } from '#shared/problem.ts'
import { type Database, sql } from '#platform/project/database.ts'

import type { UndoableCommand } from '#platform/project/undo.ts'

type CommentRow = Omit<Comment, 'isConflict'> & { isConflict: number }
const SELECT =
  'SELECT id, work, part, language, quote, text, by, at, is_conflict AS isConflict FROM comments WHERE NOT is_resolved'
const toComment = (row: CommentRow): Comment => ({ ...row, isConflict: Boolean(row.isConflict) })

export function listComments(db: Database, works: string[]): Comment[] {
  const query = `${SELECT} AND work IN (SELECT value FROM json_each(?)) ORDER BY id`
  return sql<CommentRow>(db, query).all(JSON.stringify(works)).map(toComment)
}

export function requireComment(db: Database, id: number): Comment {
  const row = sql<CommentRow>(db, `${SELECT} AND id = ?`).get(id)
  if (!row) throw new Problem(`There is no open comment ${id}. "docent comments" lists them.`)
  return toComment(row)
}

/** A resolved comment counts too, so that taking a file in twice does not bring it back. A conflict that was closed does come back. */
export function hasComment(db: Database, { work, part, language, quote, text }: ReturnedComment): boolean {
  const query =
    'SELECT 1 FROM comments WHERE work = ? AND (part, language, quote, text) IS (?, ?, ?, ?) AND NOT (is_conflict AND is_resolved)'
  return sql(db, query).get(work, part, language, quote, text) !== undefined
}

export function addComment(db: Database, comment: ReturnedComment, { isConflict }: { isConflict: boolean }): void {
  const { work, part, language, quote, text, by } = comment
  const insert =
    'INSERT INTO comments (work, part, language, quote, text, is_conflict, by, at) VALUES (?, ?, ?, ?, ?, ?, ?, ?)'
  if (!hasComment(db, comment))
    sql(db, insert).run(work, part, language, quote, text, Number(isConflict), by, new Date().toISOString())
}

export const resolveCommentCommand: UndoableCommand<{ work: string; id: number; isResolved: boolean }> = {
  kind: 'comment',
  apply(db, { work, id, isResolved }) {
    sql(db, 'UPDATE comments SET is_resolved = ? WHERE id = ?').run(Number(isResolved), id)
    return { work, id, isResolved: !isResolved }
  },
}
