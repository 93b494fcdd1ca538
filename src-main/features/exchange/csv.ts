import { CsvError, parse } from 'csv-parse/sync'
import { stringify } from 'csv-stringify/sync'
import { Problem } from '#shared/problem.ts'
import { tidy } from '#shared/text.ts'
import { readText } from './decode.ts'

interface Row {
  /** The line of the file on which it starts. */
  line: number
  cells: string[]
}

/** Every row has a cell for each header. Rows that could not be read are named in `problems`. */
export interface Table {
  path: string
  headers: string[]
  rows: Row[]
  problems: string[]
}

const SEPARATORS = [',', ';', '\t', '|']
/** Rows at the top among which the header is sought. */
const TOP = 30
const NEWLINE = 10
/** A spreadsheet would run such a cell. An apostrophe before it keeps it text, and comes off again on reading. */
const FORMULA = /^'*[=+\-@\t\r]/

function linesIn(bytes: Buffer): number {
  let lines = 0
  for (let at = bytes.indexOf(NEWLINE); at >= 0; at = bytes.indexOf(NEWLINE, at + 1)) lines++
  return lines
}

/** A line whose quotes break the rules, read by itself. `5" wide` is fine; a quote that never closes is not. */
function parseLoosely(line: Buffer, delimiter: string): string[] | undefined {
  try {
    const [cells] = parse(line, { delimiter, relax_quotes: true })
    const isUnclosed = (cell: string) => cell.startsWith('"') && cell.split('"').length % 2 === 0
    return cells?.some(isUnclosed) ? undefined : cells
  } catch {
    return undefined
  }
}

/** A stray quote would swallow the rows after it, so parsing starts again on the line after each fault. */
function parseRows(bytes: Buffer, delimiter: string): { rows: Row[]; broken: number[] } {
  const rows: Row[] = []
  const broken: number[] = []
  let offset = 0
  let line = 1
  let isAdrift = false
  const take = (cells: string[] | undefined, end: number) => {
    // A broken row may run on for some lines. They are no rows of their own.
    isAdrift = !cells || (isAdrift && cells.length !== (rows.at(-1) ?? { cells }).cells.length)
    if (!cells) broken.push(line)
    else if (!isAdrift && cells.some((cell) => cell.trim())) rows.push({ line, cells })
    line += linesIn(bytes.subarray(offset, end))
    offset = end
  }
  while (offset < bytes.length) {
    const start = offset
    try {
      const on_record = (cells: string[], context: { bytes: number }) => void take(cells, start + context.bytes)
      parse(bytes.subarray(start), {
        delimiter,
        record_delimiter: '\n',
        relax_column_count: true,
        trim: true,
        on_record,
      })
      break
    } catch (error) {
      if (!(error instanceof CsvError)) throw error
      const end = bytes.indexOf(NEWLINE, offset) + 1 || bytes.length
      take(parseLoosely(bytes.subarray(offset, end), delimiter), end)
    }
  }
  return { rows, broken }
}

const unguard = (cell: string) => (cell.startsWith("'") && FORMULA.test(cell) ? cell.slice(1) : cell)
const filled = (row: Row) => row.cells.filter((cell) => cell.trim()).length

/** The header is the row near the top with the most names that we know, or else the first that is nearly full. */
function findHeader(rows: Row[], isKnown: (header: string) => boolean) {
  const top = rows.slice(0, TOP)
  const known = top.map((row) => new Set(row.cells.filter((cell) => cell.length < 80 && isKnown(cell))).size)
  const widest = Math.max(...top.map(filled))
  const most = Math.max(0, ...known)
  const named = top.findIndex((row, at) => known[at] === most && (most > 1 || filled(row) >= widest * 0.6))
  const at = most && named >= 0 ? named : top.findIndex((row) => filled(row) >= widest * 0.6)
  const width = top[at]?.cells.length ?? 0
  const regular = width > 1 ? top.filter((row) => row.cells.length === width).length : 0
  return { at, score: most * 1000 + regular + width / 1000 }
}

function uniqueHeaders(cells: string[]): string[] {
  const headers: string[] = []
  for (const [at, cell] of cells.entries()) {
    const name = tidy(cell) || `Column ${at + 1}`
    headers.push(headers.includes(name) ? `${name} (column ${at + 1})` : name)
  }
  return headers
}

/** Reads a CSV or TSV file as people save them. `isKnown` says which headers the caller expects. */
export function readCsv(path: string, isKnown: (header: string) => boolean): Table {
  // Excel's `sep=;` line is not a row, nor is the fence around a table copied from Markdown.
  const bytes = Buffer.from(readText(path).replace(/^"?sep=.+|^```\w*(?=\n)|```\s*$/gi, ''))
  const scoreOf = (separator: string) =>
    findHeader(parseRows(bytes.subarray(0, 100_000), separator).rows, isKnown).score
  const scores = SEPARATORS.map(scoreOf)
  const { rows, broken } = parseRows(bytes, SEPARATORS[scores.indexOf(Math.max(...scores))] ?? ',')
  const { at } = findHeader(rows, isKnown)
  const header = rows[at]
  if (!header) throw new Problem(`${path} is empty. Export the table again.`)

  const headers = uniqueHeaders(header.cells)
  const problems = broken.map((line) => `${path}, line ${line}, has a quotation mark that never closes. Mend the row.`)
  const kept: Row[] = []
  for (const { line, cells } of rows.slice(at + 1)) {
    if (cells.slice(headers.length).some((cell) => cell.trim())) {
      const cause = `has ${cells.length} cells under ${headers.length} headers`
      problems.push(`${path}, line ${line}, ${cause}. Put quotes around any cell that holds a separator.`)
    } else if (cells.some((cell, column) => cell !== header.cells[column])) {
      kept.push({
        line,
        cells: headers.map((_, column) =>
          unguard(cells[column] ?? '')
            .normalize('NFC')
            .trim(),
        ),
      })
    }
  }
  return { path, headers, rows: kept, problems }
}

/** With a byte-order mark, by which Excel knows UTF-8. */
export function toCsv(headers: string[], rows: (string | number)[][]): string {
  return stringify([headers, ...rows], { bom: true, cast: { string: (cell) => cell.replace(FORMULA, "'$&") } })
}
