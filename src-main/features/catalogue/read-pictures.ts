import { createHash } from 'node:crypto'
import { readFile, stat } from 'node:fs/promises'
import { Problem } from '#shared/problem.ts'
import type { Report } from '../../jobs/progress.ts'
import { fileProblem } from '../../project/file-problem.ts'
import { type Project, write } from '../../project/project.ts'
import { measure } from './imaging.ts'
import { pictureFile } from './picture-cache.ts'
import { picturesOf, type StoredPicture, updatePicture } from './pictures.ts'

const LARGEST_FILE = 2e9
/** Pictures read side by side, and stored in one transaction. */
const BATCH = 4

/** The paths that lead nowhere, each with a message that says so. */
export async function missingPictures(paths: string[]): Promise<Map<string, string>> {
  const missing = new Map<string, string>()
  for (const path of paths) await stat(path).catch((error) => missing.set(path, fileProblem(path, error).message))
  return missing
}

/** Reads an original once, for its hash, size, thumbnail and working copy. An unchanged file is not opened. */
async function read(project: Project, picture: StoredPicture): Promise<StoredPicture> {
  const { path } = picture
  try {
    const { size, mtimeMs } = await stat(path)
    const stamp = `${size} ${mtimeMs}`
    if (stamp === picture.stamp) return { ...picture, problem: null }
    if (size > LARGEST_FILE) throw new Problem(`${path} is over 2 GB. Save a smaller copy.`)
    const original = { path, bytes: await readFile(path) }
    const hash = createHash('sha256').update(original.bytes).digest('hex')
    const { width, height } = await measure(original)
    const known = { ...picture, width, height, stamp, hash, problem: null }
    await pictureFile(project, known, 'thumbnail', original)
    return known
  } catch (error) {
    // What was known of the picture stays: its drive may only be unplugged.
    return { ...picture, problem: fileProblem(path, error).message }
  }
}

/** Reads the new and changed pictures of some works, and returns what was wrong with those that it could not. */
export async function readPictures(project: Project, works: string[], report: Report): Promise<string[]> {
  const pictures = [...new Set(works)].flatMap((work) => picturesOf(project.db, work))
  const problems: string[] = []
  for (let done = 0; done < pictures.length; done += BATCH) {
    report({ stage: 'Reading pictures', done, total: pictures.length, unit: 'items' })
    const before = pictures.slice(done, done + BATCH)
    const after = await Promise.all(before.map((picture) => read(project, picture)))
    const changed = after.filter(
      ({ stamp, problem }, at) => stamp !== before[at]?.stamp || problem !== before[at].problem,
    )
    if (changed.length) write(project, () => changed.forEach((picture) => updatePicture(project.db, picture)))
    problems.push(...after.flatMap((picture) => picture.problem ?? []))
  }
  return problems
}
