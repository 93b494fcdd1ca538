// Finds the texts in a CSV or XLSX export that has come back.
import type { Encoding } from '#shared/encodings.ts'
import { Problem } from '#shared/problem.ts'
import { isSameText, parseTextKey, type TextRef } from '#shared/text-keys.ts'
import { ambiguousEncodingProblem } from '#data/formats/encoding.ts'
import { openCatalogue } from '#app/import/open-catalogue.ts'
import { CODES_HEADER, findCodes, recordStamp, wordingDigest } from './codes.ts'
import type { ReturnedFile } from './returned-file.ts'

/** It keeps the texts' headers apart from a museum's own `form` or `label`, in an export of all columns. */
export const OWN_COLUMNS_PREFIX = 'Docent '

export const TEXT_COLUMN_SUFFIXES = ['status', 'licence', 'credits', 'notations'] as const

/** The text that a column holds, `about` for a text's status and such, or `record`. */
function classifyHeader(header: string, prefix: string): TextRef | 'about' | 'record' {
  const [key = '', ...suffix] = header.slice(prefix.length).split(' ')
  const ref = header.startsWith(prefix) ? parseTextKey(key) : undefined
  if (header === CODES_HEADER || (ref && TEXT_COLUMN_SUFFIXES.some((known) => known === suffix.join(' '))))
    return 'about'
  return ref && !suffix.length ? ref : 'record'
}

/** Whether an export of all columns would have added this header. */
export const isAddedHeader = (header: string) => classifyHeader(header, OWN_COLUMNS_PREFIX) !== 'record'

/** A museum's public column may be called `label`. It comes first, so the text's is then the repeat, which the reader has numbered. */
function classifyHeaders(headers: string[]) {
  const prefix = headers.some((header) => header !== CODES_HEADER && isAddedHeader(header)) ? OWN_COLUMNS_PREFIX : ''
  const names = headers.map((header) => header.replace(/ \(column \d+\)$/, ''))
  return names.map((name, column) => (names.lastIndexOf(name) === column ? classifyHeader(name, prefix) : 'record'))
}

/**
 * Undefined if the file is no export of Docent's. `hasRecordChanges` says whether it is also a catalogue to import: whether
 * it has a work that the project lacks, or a change outside the texts.
 */
export async function readReturnedSpreadsheet(path: string, works: Map<string, string>, encoding?: Encoding) {
  const table = await openCatalogue(path, encoding)
  if ('records' in table) return undefined
  const codesColumn = table.headers.indexOf(CODES_HEADER)
  const columns = classifyHeaders(table.headers)
  const file: ReturnedFile = {
    texts: [],
    comments: [],
    problems: table.problems,
    mayLackLetters: !(table.encoding ?? 'utf').startsWith('utf'),
  }
  let hasRecordChanges = false
  let hasKnownWorks = false
  for await (const { cells, line } of table.rows) {
    if (codesColumn < 0) return undefined
    const codes = findCodes(cells[codesColumn] ?? '')
    const work = works.get(codes?.work ?? '')
    hasKnownWorks ||= work !== undefined
    hasRecordChanges ||=
      !work || `record=${codes?.record}` !== recordStamp(cells.filter((_, column) => columns[column] === 'record'))
    const texts = columns.flatMap((ref, column) =>
      typeof ref === 'string' ? [] : { ...ref, text: cells[column] ?? '' },
    )
    if (!work && texts.some(({ text }) => text))
      file.problems.push(
        `${path}, ${table.rowNoun} ${line}, has no code of a work in this project, so its texts were not taken in. Export that work again.`,
      )
    for (const text of work ? texts : []) {
      const exported = codes?.texts.find((stamped) => isSameText(stamped, text))?.digest ?? wordingDigest('')
      if (work && (text.text || exported !== wordingDigest('')))
        file.texts.push({ ...text, work, exported, authors: [] })
    }
  }
  return hasKnownWorks ? { ...file, hasRecordChanges, encodingChoices: table.choices } : undefined
}

export async function requireReturnedSpreadsheet(
  path: string,
  works: Map<string, string>,
  encoding?: Encoding,
): Promise<ReturnedFile> {
  const file = await readReturnedSpreadsheet(path, works, encoding)
  if (!file)
    throw new Problem(
      `${path} has no column “${CODES_HEADER}” with this project’s works. Export it again, and keep that column.`,
    )
  if (file.encodingChoices)
    throw ambiguousEncodingProblem(path, file.encodingChoices, 'Say which with --encoding, or save it as UTF-8.')
  return file
}
