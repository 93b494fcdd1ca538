// The worker thread that reads a returned file, which may be as large as a catalogue.
import type { Encoding } from '#shared/encodings.ts'
import { extensionOf } from '#shared/files.ts'
import { Problem } from '#shared/problem.ts'
import { serveThread } from '#platform/jobs/threads.ts'
import { workCode } from '#data/formats/text-codes.ts'
import { readReturnedSpreadsheet, requireReturnedSpreadsheet } from './read-spreadsheet.ts'
import { isReviewFile, readReturnedWord } from './read-word.ts'

const byCode = (workIds: string[]) => new Map(workIds.map((id) => [workCode(id), id]))
const isWord = (path: string) => extensionOf(path) === 'docx'

async function classifyFile(path: string, works: Map<string, string>): Promise<'edits' | 'both' | 'other'> {
  if (isWord(path)) return (await isReviewFile(path)) ? 'edits' : 'other'
  const file = await readReturnedSpreadsheet(path, works)
  if (!file) return 'other'
  return file.isCatalogue ? 'both' : 'edits'
}

const tasks = {
  async classify(paths: string[], workIds: string[]) {
    const works = byCode(workIds)
    const kinds = new Map<string, Awaited<ReturnType<typeof classifyFile>>>()
    for (const path of paths)
      kinds.set(
        path,
        await classifyFile(path, works).catch((error: unknown) =>
          error instanceof Problem ? 'other' : Promise.reject(error),
        ),
      )
    return kinds
  },
  read: (path: string, workIds: string[], encoding: Encoding | undefined) =>
    isWord(path)
      ? readReturnedWord(path, byCode(workIds))
      : requireReturnedSpreadsheet(path, byCode(workIds), encoding),
}
export type ReturnedFileTasks = typeof tasks

serveThread(tasks)
