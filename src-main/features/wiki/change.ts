import { statSync } from 'node:fs'
import { basename } from 'node:path'
import type { SourceReport } from '#shared/api/library.ts'
import type { Report } from '../../jobs/progress.ts'
import { inThread, startThread } from '../../jobs/threads.ts'
import { fileProblem } from '../../project/file-problem.ts'
import type { LibraryHost, LibraryTasks } from './thread.ts'

/** The library is only ever written by a thread, so that the engine stays free. */
const writer = (host?: LibraryHost) => startThread<LibraryTasks>(new URL('./thread.ts', import.meta.url), host)

function sizeOf(path: string): number {
  try {
    return statSync(path).size
  } catch (error) {
    throw fileProblem(path, error)
  }
}

export async function addToLibrary(libraryFile: string, paths: string[], report: Report): Promise<SourceReport[]> {
  const reports: SourceReport[] = []
  for (const { path, total } of paths.map((path) => ({ path, total: sizeOf(path) }))) {
    const progress = (done: number) => report({ stage: `Reading ${basename(path)}`, done, total, unit: 'bytes' })
    progress(0)
    reports.push(await inThread(writer({ progress }), (tasks) => tasks.add(libraryFile, path)))
  }
  return reports
}

export function removeFromLibrary(libraryFile: string, name: string): Promise<void> {
  return inThread(writer(), (tasks) => tasks.remove(libraryFile, name))
}
