// Finds the documents among some files and folders.
import { open } from 'node:fs/promises'
import { basename } from 'node:path'
import { ARTICLE_EXTENSIONS, DOCUMENT_EXTENSIONS, extensionOf, isPictureFile } from '#shared/files.ts'
import { listFiles } from '#data/catalogue/pictures/picture-folders.ts'
import { isFolder } from '#data/library/formats/files.ts'
import { isKnownHeader } from '#app/import/columns/headers.ts'
import { isCatalogue } from '#app/import/read-import.ts'

/** Word leaves a `~$` file beside one that is open. */
export const isDocumentFile = (path: string) =>
  DOCUMENT_EXTENSIONS.includes(extensionOf(path)) && !basename(path).startsWith('~$')

const SAMPLE_BYTES = 20_000

/** A `.txt` file is a catalogue if it has tabs, or a row of column names, near its top. So is one that cannot be read. */
async function isTable(path: string): Promise<boolean> {
  if (extensionOf(path) !== 'txt') return false
  const file = await open(path).catch(() => undefined)
  const sample = await file?.read({ buffer: Buffer.alloc(SAMPLE_BYTES) }).finally(() => file.close())
  const lines = sample?.buffer
    .toString('latin1')
    .replaceAll('\0', '')
    .split(/[\r\n]+/, 30)
  const isHeader = (line: string, index: number) => {
    const cells = line.split(/[\t,;|]/)
    return (
      cells.filter((cell) => cell.length < 60 && isKnownHeader(cell)).length >= (index ? 2 : Math.min(2, cells.length))
    )
  }
  return (
    !lines ||
    lines.some(isHeader) ||
    /^\s*[[{<]/.test(lines.join('')) ||
    lines.filter((line) => /\S\t/.test(line)).length > lines.length / 2
  )
}

async function listDocumentFiles(paths: string[]): Promise<string[]> {
  const documents: string[] = []
  for (const path of paths.filter(isDocumentFile)) if (!(await isTable(path))) documents.push(path)
  return documents
}

/** What `import` and a drop were given: the documents, and all else. A folder is in `others` unless it has only documents. */
export async function sortPaths(paths: string[]): Promise<{ documents: string[]; others: string[] }> {
  const documents: string[] = []
  const others: string[] = []
  for (const path of paths) {
    const files = isFolder(path) ? listFiles(path) : [path]
    const found = await listDocumentFiles(files)
    if (found.length) documents.push(path)
    if (
      !found.length ||
      files.some((file) => isPictureFile(file) || isCatalogue(file) || ARTICLE_EXTENSIONS.includes(extensionOf(file)))
    )
      others.push(path)
  }
  return { documents, others }
}

/** A folder's documents, and its pictures, of which some may be scans. */
export async function listFolder(folder: string): Promise<{ documents: string[]; pictures: string[] }> {
  const files = listFiles(folder)
  return { documents: await listDocumentFiles(files), pictures: files.filter(isPictureFile) }
}
