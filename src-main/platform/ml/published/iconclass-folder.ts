// Opens a folder that is laid out as github.com/iconclass/data is.
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { Problem } from '#shared/problem.ts'
import manifest from '#models/manifest.json' with { type: 'json' }
import { fileProblem } from '#platform/project/file-problem.ts'

const FILE_NAMES = manifest
  .filter(({ role }) => role === 'iconclass')
  .flatMap(({ files }) => files.map(({ name }) => name))
const NOTATION_AND_TEXT = /^\d[^|\n]*\|/
const REMEDY = 'Choose a copy of github.com/iconclass/data, or run "docent models download iconclass".'

export const looksLikeIconclass = (folder: string) =>
  ['txt', 'notations.txt'].some((name) => existsSync(join(folder, name)))

function readText(path: string): string {
  try {
    return readFileSync(path, 'utf8')
  } catch (error) {
    throw fileProblem(path, error)
  }
}

/** The content of each English file that Docent uses. A line is a notation, a bar and its text. */
export function readIconclassFiles(folder: string): string[] {
  return FILE_NAMES.map((name) => {
    const path = join(folder, name)
    if (!existsSync(path)) throw new Problem(`${folder} lacks Iconclass’s ${name}. ${REMEDY}`)
    const content = readText(path)
    if (!NOTATION_AND_TEXT.test(content)) throw new Problem(`${path} is not a list of Iconclass notations. ${REMEDY}`)
    return content
  })
}
