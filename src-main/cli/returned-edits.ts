// The part of `import` that takes in the files which have come back from an editor.
import type { EditsReport, EditsRequest, ReturnedComment, ReturnedEdit } from '#shared/api/edits.ts'
import { textName } from '#shared/text-keys.ts'
import { formatCount } from '#shared/text.ts'
import type { CommandSession } from './session.ts'
import { markChanges } from './word-diff.ts'

export function formatComment({ work, part, language, quote, text, by }: ReturnedComment): string {
  return `${work}${part ? `, ${textName({ part, language })}` : ''}${quote && `, on “${quote}”`}. ${by}: ${text}`
}

const formatEdit = (edit: ReturnedEdit) =>
  `${edit.work}, ${textName(edit)}${edit.by ? `, by ${edit.by}` : ''}${edit.isConflict ? ', in conflict' : ''}: ${markChanges(edit.before, edit.after)}`

const describeConflict = (edit: ReturnedEdit) =>
  `${edit.work}, ${textName(edit)}, is a conflict: it has changed here since the export, and stays as it is. "docent comments" has the editor’s version.`

function formatReport({ path, edits, comments, unchanged }: EditsReport): string[] {
  const conflictCount = edits.filter(({ isConflict }) => isConflict).length
  const counts = [
    `${formatCount(edits.length - conflictCount, 'text')} edited`,
    `${unchanged} unchanged`,
    formatCount(conflictCount, 'conflict'),
    formatCount(comments.length, 'comment'),
  ]
  return [...edits.map(formatEdit), ...comments.map(formatComment), `${path}: ${counts.join(', ')}.`]
}

export async function takeInEdits(
  { ask, waitForJob }: CommandSession,
  paths: string[],
  { dryRun, ...request }: Omit<EditsRequest, 'path'> & { dryRun?: boolean | undefined },
) {
  const reports: EditsReport[] = []
  for (const path of paths)
    reports.push(await waitForJob(ask(dryRun ? 'edits.preview' : 'edits.take', { ...request, path })))
  const edits = reports.flatMap((report) => report.edits)
  const conflicts = edits.filter(({ isConflict }) => isConflict).map(describeConflict)
  const problems = [...reports.flatMap((report) => report.problems), ...conflicts]
  return {
    fields: paths.length ? { edits, comments: reports.flatMap((report) => report.comments) } : {},
    problems,
    lines: [...reports.flatMap(formatReport), ...problems],
  }
}
