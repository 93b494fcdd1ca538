import { globSync, mkdirSync, mkdtempSync, realpathSync, rmSync, utimesSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'

export const ROOT = join(import.meta.dirname, '../..')

/** Gives a file a time in whole seconds, which a copy keeps exactly, so that the copy does not look changed. */
export const backdate = (path) => utimesSync(path, 1e9, 1e9)

/** A new temporary folder, with ways to name and write files in it. */
export function makeFolder() {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'docent-')))
  const path = (...parts) => join(root, ...parts)
  return {
    root,
    path,
    write(name, content) {
      mkdirSync(dirname(path(name)), { recursive: true })
      writeFileSync(path(name), content)
      return path(name)
    },
    remove() {
      // Windows cannot remove the weights of a model that this process has loaded.
      const filesAreMapped = process.platform === 'win32' && globSync('**/*.safetensors', { cwd: root }).length
      if (!filesAreMapped) rmSync(root, { recursive: true, force: true, maxRetries: 5 })
    },
  }
}
