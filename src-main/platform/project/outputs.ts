// Every export writes its file through here, so that no export overwrites a user's file by accident.
import type { Stats } from 'node:fs'
import { stat } from 'node:fs/promises'
import { resolve, sep } from 'node:path'
import { Problem } from '#shared/problem.ts'
import { type FileContent, writeFileAtomically } from './atomic-write.ts'
import { type Database, sql } from './database.ts'
import { fileStamp, hashFile } from './digest.ts'
import { fileProblem } from './file-problem.ts'
import type { Home } from './home.ts'
import type { Project } from './project.ts'
import { realPath } from './real-path.ts'
import { readProjectProperty, writeProjectProperty } from './properties.ts'

export interface OutputFile {
  home: Home
  project: Project | null
  path: string
  /** Identifies the export, so that it can recognise a file that it wrote earlier. */
  kind: string
  replace?: boolean | undefined
}

const PROTECTED_FILE_DESCRIPTIONS = { catalogues: 'a catalogue that was imported', returnFiles: 'a return file' }
type ProtectedFileList = keyof typeof PROTECTED_FILE_DESCRIPTIONS

export function protectFromOverwrite(db: Database, list: ProtectedFileList, paths: string[]): void {
  const earlier = readProjectProperty(db, list) ?? []
  writeProjectProperty(db, list, [...new Set([...earlier, ...paths.map((path) => resolve(path))])])
}

const statIfExists = (path: string) => stat(path).catch(() => undefined)

/**
 * Says what a file is, if it is one that no export may overwrite. Files are compared by device and inode, because a
 * link or a change of case gives the same file another name.
 */
async function describeProtectedFile({ db }: Project, path: string, stats: Stats): Promise<string | undefined> {
  const pictures = sql<string>(db, 'SELECT path FROM pictures WHERE path = ? OR stamp = ?')
    .pluck()
    .all(path, fileStamp(stats))
  const protectedLists = (Object.keys(PROTECTED_FILE_DESCRIPTIONS) as ProtectedFileList[]).map(
    (list) => [PROTECTED_FILE_DESCRIPTIONS[list], readProjectProperty(db, list) ?? []] as const,
  )
  const documents = sql<string>(db, 'SELECT path FROM documents').pluck().all()
  const originals = [
    ['an original picture', pictures],
    ['one of the project’s documents', documents],
  ] as const
  for (const [description, paths] of [...originals, ...protectedLists])
    for (const other of await Promise.all(paths.map(statIfExists)))
      if (other?.dev === stats.dev && other.ino === stats.ino) return description
  return undefined
}

const isInFolder = (path: string, folder: string) => realPath(path).startsWith(realPath(folder) + sep)

/** Stored as `outputs.writer`: which kind of export, from which project, wrote a file. */
const exportIdentity = ({ project, kind }: OutputFile) => `${kind} ${project?.folder ?? ''}`

/**
 * Throws unless the path may be written. Without `replace`, an existing file may be overwritten only if the same export
 * wrote it and it is unchanged since.
 */
export async function requireReplaceable(output: OutputFile): Promise<void> {
  const { home, project, path, replace } = output
  const stats = await statIfExists(path)
  if (!stats) return
  if (stats.isDirectory()) throw new Problem(`${path} is a folder. Choose a name for a file.`)
  if (/\.db(?:-wal|-shm)?$/i.test(path))
    throw new Problem(`${path} is a name that Docent keeps for its own data. Choose another.`)
  const protectedAs = project && (await describeProtectedFile(project, path, stats))
  if (protectedAs) throw new Problem(`${path} is ${protectedAs}, which no export replaces. Choose another name.`)
  const query = 'SELECT writer, hash FROM outputs WHERE path = ?'
  const lastExport = sql<{ writer: string; hash: string }>(home.db, query).get(path)
  if (!lastExport && project && isInFolder(path, project.folder))
    throw new Problem(`${path} is one of the project’s own files. Choose a name outside ${project.folder}.`)
  if (replace) return
  const exportedHash = lastExport?.writer === exportIdentity(output) ? lastExport.hash : undefined
  const currentHash =
    exportedHash && (await hashFile(path).catch((error: unknown) => Promise.reject(fileProblem(path, error))))
  if (exportedHash && currentHash === exportedHash) return
  const cause = exportedHash
    ? 'has been changed since it was exported'
    : 'already exists, and this export did not write it'
  throw new Problem(`${path} ${cause}. Choose another name, or use --replace.`, 'exists')
}

export async function writeOutput(output: OutputFile, content: FileContent): Promise<void> {
  const { home, path } = output
  await requireReplaceable(output)
  await writeFileAtomically(path, content)
  sql(home.db, 'REPLACE INTO outputs VALUES (?, ?, ?)').run(path, exportIdentity(output), await hashFile(path))
}
