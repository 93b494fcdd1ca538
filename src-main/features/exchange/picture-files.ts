import { existsSync, readdirSync } from 'node:fs'
import { basename, extname, join, parse, resolve } from 'node:path'
import { isPictureFile } from '#shared/files.ts'
import { fileProblem } from '../../project/file-problem.ts'

/** The pictures in a folder and below, in name order. Hidden files and Docent's own thumbnails are not pictures. */
export function picturesIn(folder: string): string[] {
  try {
    return readdirSync(folder, { withFileTypes: true })
      .filter(({ name }) => !name.startsWith('.') && extname(name) !== '.docent')
      .sort((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true }))
      .flatMap((entry) => {
        const path = join(folder, entry.name)
        return entry.isDirectory() ? picturesIn(path) : isPictureFile(path) ? [path] : []
      })
  } catch (error) {
    throw fileProblem(folder, error)
  }
}

const nameKey = (name: string) => name.normalize('NFC').toLowerCase()

/** Finds the files that a table means, beside the table or in the folders that the user gave. */
export function pictureFinder(tableFolder: string, folders: string[]) {
  const files = [...new Set(folders.flatMap(picturesIn))]
  const byName = Map.groupBy(files, (path) => nameKey(basename(path)))
  const byStem = Map.groupBy(files, (path) => nameKey(parse(path).name))

  function find(written: string): string | undefined {
    const path = written.replaceAll('\\', '/')
    const direct = [...folders, tableFolder].map((folder) => resolve(folder, path)).find(existsSync)
    const named = byName.get(nameKey(basename(path))) ?? byStem.get(nameKey(basename(path)))
    return direct ?? (named?.length === 1 ? named[0] : undefined)
  }

  return {
    /** A cell may list several files. One that is not found keeps the path where it was expected. */
    inCell(cell: string): string[] {
      const whole = find(cell)
      if (whole) return [whole]
      const names = cell.split(/\s*[|;\n]\s*|(?<=\.\w{3,4})\s*,\s*/).filter(Boolean)
      return names.map((name) => find(name) ?? resolve(folders[0] ?? tableFolder, name.replaceAll('\\', '/')))
    },
    namedAfter: (id: string): string[] => byStem.get(nameKey(id)) ?? [],
  }
}
