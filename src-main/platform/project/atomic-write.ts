// Writes files and folders under a temporary name and then renames them, so that a crash never leaves half a result.
import { randomUUID } from 'node:crypto'
import { mkdir, readdir, rename, rm, rmdir, writeFile } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import retry from 'p-retry'
import { Problem } from '#shared/problem.ts'
import { errorCodeOf, fileProblem } from './file-problem.ts'

/** A file's content, whole or in chunks. */
export type FileContent = string | Buffer | Iterable<string> | AsyncIterable<string | Uint8Array>

const FILE_LOCKED_CODES = new Set(['EBUSY', ...(process.platform === 'win32' ? ['EPERM', 'EACCES'] : [])])

/** On Windows a virus scanner or an indexer briefly locks a new file. This retries for about six seconds. */
export function renameWithRetry(from: string, to: string): Promise<void> {
  return retry(() => rename(from, to), {
    retries: 7,
    minTimeout: 50,
    shouldRetry: ({ error }) => FILE_LOCKED_CODES.has(errorCodeOf(error)),
  })
}

async function createThenRename(path: string, create: (temporaryPath: string) => Promise<void>): Promise<void> {
  const temporaryPath = `${path}.${randomUUID().slice(0, 8)}.part`
  try {
    await mkdir(dirname(path), { recursive: true })
    await create(temporaryPath)
    await renameWithRetry(temporaryPath, path)
  } catch (error) {
    await rm(temporaryPath, { recursive: true, force: true }).catch(() => {})
    throw fileProblem(path, error)
  }
}

/** `isDurable` waits until the data has reached the disk. Pass false for a file that can be regenerated. */
export function writeFileAtomically(path: string, content: FileContent, isDurable = true): Promise<void> {
  return createThenRename(path, (temporaryPath) => writeFile(temporaryPath, content, { flush: isDurable }))
}

export async function requireEmptyFolder(folder: string): Promise<void> {
  const isEmptyOrAbsent = await readdir(folder).then(
    (entries) => !entries.length,
    (error: unknown) => errorCodeOf(error) === 'ENOENT',
  )
  if (!isEmptyOrAbsent) throw new Problem(`${folder} already exists and is not an empty folder. Choose a new name.`)
}

/** Has `fill` create the folder under a temporary name. Throws if `folder` exists and is not empty. */
export async function createFolderAtomically(
  folder: string,
  fill: (temporaryPath: string) => Promise<void>,
): Promise<void> {
  await requireEmptyFolder(folder)
  await createThenRename(folder, async (temporaryPath) => {
    await fill(temporaryPath)
    // Windows does not rename onto a folder, even an empty one.
    await rmdir(folder).catch(() => {})
  })
}

/** Files by their paths inside a folder, produced one at a time. */
export type FolderFiles = AsyncIterable<[name: string, content: FileContent]>

export function writeFolder(folder: string, files: Record<string, FileContent> | FolderFiles): Promise<void> {
  return createFolderAtomically(folder, async (temporaryPath) => {
    for await (const [name, content] of Symbol.asyncIterator in files ? files : Object.entries(files)) {
      await mkdir(dirname(join(temporaryPath, name)), { recursive: true })
      await writeFile(join(temporaryPath, name), content)
    }
  })
}
