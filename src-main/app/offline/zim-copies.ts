// Docent's copies of the ZIM files that came in offline bundles. Each is stored once, in a folder named by its content's hash.
import { existsSync } from 'node:fs'
import { mkdir, readdir, rename, rm } from 'node:fs/promises'
import { extname, join, sep } from 'node:path'
import { digestOf, hashFile } from '#platform/project/digest.ts'
import type { Home } from '#platform/project/home.ts'
import { closeZimFiles } from '#data/library/zim/read-in-place.ts'
import { listSourcePathsInUse } from './replaced-libraries.ts'

/** Moves an unpacked ZIM file's parts, given in order, into `zim/`. Returns the first part's new path, if any. */
export async function storeZimCopy(home: Home, parts: { path: string; hash: string }[]): Promise<string | undefined> {
  const folder = join(home.folder, 'zim', digestOf(parts.map(({ hash }) => hash)))
  const storedPaths: string[] = []
  for (const { path, hash } of parts) {
    const storedPath = join(folder, `articles${extname(path)}`)
    await mkdir(folder, { recursive: true })
    // Leave an identical copy untouched: with a new modification time, libraries would report it as changed.
    if (!existsSync(storedPath) || (await hashFile(storedPath)) !== hash) await rename(path, storedPath)
    storedPaths.push(storedPath)
  }
  return storedPaths[0]
}

/** Deletes the copies that no library reads any more. */
export async function pruneZims(home: Home): Promise<void> {
  const root = join(home.folder, 'zim')
  const usedPaths = existsSync(root) && (await listSourcePathsInUse(home))
  if (!usedPaths) return
  closeZimFiles()
  for (const folder of (await readdir(root)).filter((name) => /^[\da-f]{8,16}$/.test(name))) {
    for (const name of await readdir(join(root, folder))) {
      // The parts of a split file share all but their last two letters.
      const stem = join(root, folder, name.replace(/(?<=\.zim)[a-z]{2}$/, ''))
      if (!usedPaths.some((path) => path.startsWith(stem))) await rm(join(root, folder, name))
    }
    if (!usedPaths.some((path) => path.startsWith(join(root, folder, sep))))
      await rm(join(root, folder), { recursive: true })
  }
}
