// Finds the texts in a CSV or XLSX export that has come back.
import type { Encoding } from '#shared/encodings.ts'
import { ORIGINAL_LANGUAGE } from '#shared/languages.ts'
import { Problem } from '#shared/problem.ts'
import { isSameText, type TextRef } from '#shared/text-keys.ts'
import { ambiguousEncodingProblem } from '#data/formats/encoding.ts'
import { type Codes, findCodes, recordDigest, wordingDigest } from '#data/formats/text-codes.ts'
import { openCatalogue } from '#app/import/open-catalogue.ts'
import { CODES_HEADER, isAddedHeader, OWN_COLUMNS_PREFIX, parseTextHeader } from './columns.ts'
import type { ReturnedFile } from './returned-file.ts'

/** Returns a function that parts a row into its texts and its record's cells. */
function createRowSplitter(headers: string[], prefix: string) {
  // A museum's public column may be called `label`. It comes first, so the text's is then the repeat, which the reader has numbered.
  const names = headers.map((header) => header.replace(/ \(column \d+\)$/, ''))
  const columns = names.map((name, column) =>
    names.lastIndexOf(name) === column ? parseTextHeader(name, prefix) : undefined,
  )
  const described = columns.flatMap((column) => (column?.suffix ? column.ref : []))

  return (cells: string[], codes: Codes) => {
    const isExported = (ref: TextRef) =>
      prefix ||
      ref.language !== ORIGINAL_LANGUAGE ||
      [...described, ...codes.texts].some((other) => isSameText(other, ref))
    const texts: (TextRef & { text: string })[] = []
    const recordCells: string[] = []
    for (const [index, column] of columns.entries()) {
      const text = cells[index] ?? ''
      if (column?.suffix || names[index] === CODES_HEADER) continue
      if (column && isExported(column.ref)) texts.push({ ...column.ref, text })
      else recordCells.push(text)
    }
    return { texts, recordCells }
  }
}

/**
 * Undefined if the file is no export of this project's. `isCatalogue` says whether it is to be imported too: an export of
 * all columns is, if a record has changed. Any other has the records only as they are displayed, so a change is a comment.
 */
export async function readReturnedSpreadsheet(path: string, works: Map<string, string>, encoding?: Encoding) {
  const table = await openCatalogue(path, encoding)
  if ('records' in table) return undefined
  const headers = table.headers.map((header) =>
    header.toLowerCase().replace(OWN_COLUMNS_PREFIX.toLowerCase(), OWN_COLUMNS_PREFIX),
  )
  const codesColumn = headers.indexOf(CODES_HEADER)
  const hasAllColumns = headers.some((header) => header !== CODES_HEADER && isAddedHeader(header))
  const splitRow = createRowSplitter(headers, hasAllColumns ? OWN_COLUMNS_PREFIX : '')
  const mayLackLetters = !(table.encoding ?? 'utf').startsWith('utf')
  const file: ReturnedFile = { texts: [], comments: [], problems: table.problems, mayLackLetters }
  const rows = []
  for await (const { cells, line } of table.rows) {
    if (codesColumn < 0) return undefined
    const codes = findCodes(cells[codesColumn] ?? '') ?? { work: '', texts: [], record: undefined }
    const { texts, recordCells } = splitRow(cells, codes)
    const digest = recordDigest(recordCells)
    const work = works.get(codes.work)
    rows.push({ line, codes, work, texts, recordCells, digest, isRecordChanged: !work || codes.record !== digest })
  }
  if (!rows.some(({ work }) => work)) return undefined

  const exportedRecords = new Set(rows.map(({ codes }) => codes.record))
  for (const { line, codes, work, texts, recordCells, digest, isRecordChanged } of rows) {
    const refuse = (cause: string, nextStep: string) =>
      file.problems.push(`${path}, ${table.rowNoun} ${line}, ${cause}, so its texts were not taken in. ${nextStep}.`)
    if (!work) {
      if (!hasAllColumns || texts.some(({ text }) => text))
        refuse('has no code of a work in this project', 'Export that work again')
      continue
    }
    if (isRecordChanged && exportedRecords.has(digest)) {
      refuse('has another row’s codes', `Sort the column “${CODES_HEADER}” with the rest`)
      continue
    }
    if (isRecordChanged && !hasAllColumns) {
      const text = `Changed outside the texts, to: ${recordCells.filter(Boolean).join(' · ')}`
      file.comments.push({ work, part: null, language: ORIGINAL_LANGUAGE, quote: '', text, by: '' })
    }
    for (const { text, ...ref } of texts) {
      const exported = codes.texts.find((stamped) => isSameText(stamped, ref))?.digest
      const listed = ref.part === 'keywords' ? text.trim().replace(/;?\s*\n\s*/g, '; ') : text
      if (text || exported)
        file.texts.push({ ...ref, text: listed, work, exported: exported ?? wordingDigest(''), authors: [] })
    }
  }
  const isCatalogue = hasAllColumns && rows.some(({ isRecordChanged }) => isRecordChanged)
  return { ...file, isCatalogue, encodingChoices: table.choices }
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
