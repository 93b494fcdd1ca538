// Tells the files that have come back from an editor from the others that are added to a project.
import { extensionOf, TABLE_EXTENSIONS } from '#shared/files.ts'
import { startThread, withThread } from '#platform/jobs/threads.ts'
import type { Database } from '#platform/project/database.ts'
import type { ReturnedFileTasks } from './thread.ts'
import { workIds } from '#data/catalogue/works.ts'

export const startReturnedFileThread = () => startThread<ReturnedFileTasks>(new URL('./thread.ts', import.meta.url))

const RETURNED_EXTENSIONS = ['docx', 'xlsx', ...TABLE_EXTENSIONS]

/** An export of all columns whose records were changed too is in both lists. A file that cannot be read is left to the importer, which says why. */
export async function sortReturned(
  db: Database | undefined,
  paths: string[],
): Promise<{ edited: string[]; rest: string[] }> {
  const candidates = paths.filter((path) => RETURNED_EXTENSIONS.includes(extensionOf(path)))
  if (!db || !candidates.length) return { edited: [], rest: paths }
  const kinds = await withThread(startReturnedFileThread(), (tasks) => tasks.classify(candidates, workIds(db)))
  return {
    edited: paths.filter((path) => kinds.get(path) === 'edits' || kinds.get(path) === 'both'),
    rest: paths.filter((path) => kinds.get(path) !== 'edits'),
  }
}
