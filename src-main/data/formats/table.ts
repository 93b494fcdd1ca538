// The `Table` that every catalogue format is read into, and the size limits that all formats share.
import { Problem } from '#shared/problem.ts'
import { normaliseSpace } from '#shared/text.ts'

export interface TableRow {
  /** The number of the line, row or record where it starts: see `Table.rowNoun`. */
  line: number
  cells: string[]
  /** The columns that a spreadsheet stores as dates. Excel may have converted what was typed there. */
  dateColumns?: number[]
}

/** Every row has a cell for each header. As `rows` is read, each unreadable row adds a message to `problems`. */
export interface Table<Rows = Iterable<TableRow> | AsyncIterable<TableRow>> {
  path: string
  rowNoun: 'line' | 'row' | 'record'
  headers: string[]
  rows: Rows
  problems: string[]
}

/** A table to write. */
export type Spreadsheet = [headers: string[], rows: string[][]]

/** Whether a header is one that the caller expects. */
export type HeaderPredicate = (header: string) => boolean

/** Each limit, with the unit that its message names. Limits in MB are given here in bytes. */
const LIMITS = {
  fileBytes: [400e6, 'MB'],
  lines: [5e6, 'lines'],
  columns: [2000, 'columns'],
  cellLength: [1e6, 'characters in one cell'],
  recordBytes: [8e6, 'bytes in one row or record'],
  nestingDepth: [64, 'levels of nesting'],
  unpackedBytes: [2e9, 'MB when unpacked'],
  sharedStringBytes: [250e6, 'MB of text when unpacked'],
} as const
export const getLimit = (name: keyof typeof LIMITS): number => LIMITS[name][0]

export function requireWithinLimit(path: string, name: keyof typeof LIMITS, amount: number): void {
  const [limit, unit] = LIMITS[name]
  if (amount <= limit) return
  const formattedLimit = (unit.startsWith('MB') ? limit / 1e6 : limit).toLocaleString('en')
  throw new Problem(`${path} is past the limit of ${formattedLimit} ${unit}. Split it in parts, or export less.`)
}

/** How many of a file's first rows are examined to find its header or its kind. */
export const TOP_ROWS = 30

const MAX_HEADER_LENGTH = 80
/** A row is nearly full if it has this share of the filled cells that the fullest row has. */
const MIN_FILLED_SHARE = 0.6

const countFilledCells = (row: TableRow) => row.cells.filter((cell) => cell.trim()).length

/** The header is the row with the most known column names, or else the first that is nearly full. */
export function findHeader(topRows: TableRow[], isKnown: HeaderPredicate) {
  const knownCounts = topRows.map(
    (row) => new Set(row.cells.filter((cell) => cell.length < MAX_HEADER_LENGTH && isKnown(cell))).size,
  )
  const maxFilledCount = Math.max(...topRows.map(countFilledCells))
  const maxKnownCount = Math.max(0, ...knownCounts)
  const isNearlyFull = (row: TableRow) => countFilledCells(row) >= maxFilledCount * MIN_FILLED_SHARE
  // A single known name may be chance, so such a row must also be nearly full.
  const rowWithMostKnown = topRows.find(
    (row, index) => knownCounts[index] === maxKnownCount && (maxKnownCount > 1 || isNearlyFull(row)),
  )
  const header = rowWithMostKnown ?? topRows.find(isNearlyFull)
  const width = header?.cells.length ?? 0
  const sameWidthCount = width > 1 ? topRows.filter((row) => row.cells.length === width).length : 0
  // The score ranks candidate separators or sheets: by known names, then by regular rows, then by width.
  return { header, score: maxKnownCount * 1000 + sameWidthCount + width / 1000 }
}

/** Names blank headers, and tells repeated ones apart, by their column number. */
export function uniqueHeaders(cells: string[]): string[] {
  const headers: string[] = []
  for (const [index, cell] of cells.entries()) {
    const name = normaliseSpace(cell) || `Column ${index + 1}`
    headers.push(headers.includes(name) ? `${name} (column ${index + 1})` : name)
  }
  return headers
}

/** False for rows down to the header, and for the header's repeats at the top of printed pages. */
export const isDataRow = (header: TableRow, { line, cells }: TableRow) =>
  line > header.line && cells.some((cell, column) => cell !== (header.cells[column] ?? ''))

export function cleanCell(path: string, cell = ''): string {
  requireWithinLimit(path, 'cellLength', cell.length)
  return cell && cell.normalize('NFC').trim()
}

/** A record's cells by header, or what is wrong with it. */
export type ParsedRecord = { line: number; cells: Map<string, string> } | { problem: string }

/** For formats whose records name their own fields. Reads the records twice, the first time to collect the headers. */
export function tableFromRecords(
  path: string,
  rowNoun: Table['rowNoun'],
  readRecords: () => Iterable<ParsedRecord>,
): Table {
  const headerSet = new Set<string>()
  const problems: string[] = []
  for (const record of readRecords()) {
    if ('problem' in record) problems.push(record.problem)
    else for (const name of record.cells.keys()) headerSet.add(name)
    requireWithinLimit(path, 'columns', headerSet.size)
  }
  const rawHeaders = [...headerSet]
  function* rows(): Generator<TableRow> {
    for (const record of readRecords())
      if ('cells' in record)
        yield { line: record.line, cells: rawHeaders.map((header) => cleanCell(path, record.cells.get(header))) }
  }
  return { path, rowNoun, headers: uniqueHeaders(rawHeaders), rows: rows(), problems }
}

/** Drops cells that are empty or hold only `|` separators, so that an import leaves those fields unchanged. */
export const nonEmptyCells = (cells: Record<string, string | undefined>) =>
  new Map(Object.entries(cells).flatMap(([header, cell = '']) => (/[^|]/.test(cell) ? [[header, cell] as const] : [])))
