// The columns of the CSV and XLSX exports, which have a row for each work.
// To add a column: `RECORD_FIELDS` for a field of the record, or `ABOUT_A_TEXT` for a fact about a text.
import type { PublicationScope } from '#shared/api/publish.ts'
import { isMainPart } from '#shared/description.ts'
import { ORIGINAL_LANGUAGE } from '#shared/languages.ts'
import { EDITABLE_FIELDS, fieldsWith, type ImportField } from '#shared/records/fields.ts'
import { type TextRef, toTextKey } from '#shared/text-keys.ts'
import type { Database } from '#platform/project/database.ts'
import { type OutputFile, writeOutput } from '#platform/project/outputs.ts'
import { readProjectProperty } from '#platform/project/properties.ts'
import { listCorrections } from '#data/catalogue/corrections.ts'
import type { StoredRecord } from '#data/catalogue/record-types.ts'
import { readRecord } from '#data/catalogue/stored-records.ts'
import { toCsv } from '#data/formats/csv.ts'
import type { Spreadsheet } from '#data/formats/table.ts'
import { recordDigest, toStamp, workCode } from '#data/formats/text-codes.ts'
import { toXlsx } from '#data/formats/xlsx.ts'
import { CODES_HEADER, isAddedHeader, OWN_COLUMNS_PREFIX, TEXT_COLUMN_SUFFIXES } from '#app/edits/columns.ts'
import { chooseColumns, type Columns } from '#app/import/columns/choose-columns.ts'
import { isHeaderOf } from '#app/import/columns/headers.ts'
import { selectMakers } from '#app/import/rows/row-makers.ts'
import { creditLine, type ExportedText, notationsLine, statusLine } from './exported-text.ts'
import { type ExportedWork, findText, listTexts } from './exported-work.ts'
import type { ExportJob } from './format-writer.ts'
import type { GatheredTexts } from './gather-texts.ts'

type SpreadsheetJob = GatheredTexts & Pick<ExportJob, 'project'> & { request: PublicationScope }

const RECORD_FIELDS = ['id', 'title', 'maker', 'date', ...fieldsWith('published')] as const

type TextColumn = { header: string; ref: TextRef; toCell(text: ExportedText): string }

const ABOUT_A_TEXT: Record<(typeof TEXT_COLUMN_SUFFIXES)[number], TextColumn['toCell']> = {
  status: statusLine,
  licence: ({ licence }) => licence,
  credits: creditLine,
  notations: notationsLine,
}

/** The main English texts side by side and then their terms. Then the same for the other English texts, and for each language. */
function listTextColumns(refs: TextRef[]): TextColumn[] {
  const groups = Map.groupBy(refs, ({ part, language }) =>
    language === ORIGINAL_LANGUAGE ? isMainPart(part) : language,
  )
  const aboutText = (ref: TextRef) =>
    TEXT_COLUMN_SUFFIXES.filter((suffix) => suffix !== 'notations' || ref.part === 'keywords').map((suffix) => ({
      header: `${toTextKey(ref)} ${suffix}`,
      ref,
      toCell: ABOUT_A_TEXT[suffix],
    }))
  return [...groups.values()].flatMap((group) => [
    ...group.map((ref) => ({ header: toTextKey(ref), ref, toCell: ({ text }: ExportedText) => text })),
    ...group.flatMap(aboutText),
  ])
}

/** A whole row: the record's cells, the texts, and the codes by which the row can come back. */
function toRow(id: string, recordCells: string[], work: ExportedWork | undefined, columns: TextColumn[]): string[] {
  const textCells = columns.map(({ ref, toCell }) => {
    const text = work && findText(work, ref)
    return text ? toCell(text) : ''
  })
  const stamps = (work ? listTexts(work) : []).map((text) => toStamp(text, text.text))
  return [...recordCells, ...textCells, [workCode(id), `record=${recordDigest(recordCells)}`, ...stamps].join(' ')]
}

/** The record's main fields, the columns that the house style makes public, and the texts. */
function buildPublicSpreadsheet({ works, refs, style: { columns } }: SpreadsheetJob): Spreadsheet {
  const publicHeaders = Object.keys(columns).filter((header) => columns[header] === 'public')
  const textColumns = listTextColumns(refs)
  const rows = works.map((work) => {
    const recordCells = [
      ...RECORD_FIELDS.map((field) => work[field]),
      ...publicHeaders.map((header) => work.columns[header] ?? ''),
    ]
    return toRow(work.id, recordCells, work, textColumns)
  })
  return [[...RECORD_FIELDS, ...publicHeaders, ...textColumns.map(({ header }) => header), CODES_HEADER], rows]
}

/** Writes people's edits into an imported row, and resets the cells that depend on an edited date or maker. */
function applyEdits(db: Database, record: StoredRecord, cells: Map<string, string>, columns: Columns) {
  // `edits` holds each edited field's value before the edit.
  const { id, fields, edits } = record
  const accepted = listCorrections(db, id).filter(({ verdict }) => verdict === 'accepted')
  const previousValues = { ...Object.fromEntries(accepted.map(({ field, was }) => [field, was])), ...edits }
  const readCell = (field: ImportField) => cells.get(columns[field] ?? '') ?? ''
  const setCell = (field: ImportField, value: string) => columns[field] && cells.set(columns[field], value)
  const { others: otherContributors } = selectMakers({
    names: readCell('maker'),
    roles: readCell('role'),
    qualifiers: '',
    suffixes: '',
    ids: '',
  })
  for (const field of EDITABLE_FIELDS.filter((editable) => previousValues[editable] !== undefined)) {
    // An earlier import may have held the same field under another header.
    for (const [header, value] of cells)
      if (value && value === previousValues[field] && isHeaderOf([field], header)) cells.set(header, fields[field])
    cells.set(columns[field] ?? field, fields[field])
  }
  if (previousValues.date !== undefined)
    for (const field of ['dateEnd', 'precision', 'precisionEnd'] as const) setCell(field, '')
  if (previousValues.maker === undefined) return
  setCell('qualifier', '')
  setCell('suffix', '')
  setCell('maker', [fields.maker, ...otherContributors.map(({ name }) => name)].join('|'))
  setCell('role', [...fields.maker.split('|').map(() => ''), ...otherContributors.map(({ role }) => role)].join('|'))
}

/** Every work with every imported column, private ones included. Edited fields have their current values. */
function buildFullSpreadsheet({ project: { db }, request, works, refs }: SpreadsheetJob): Spreadsheet {
  const records = request.works.flatMap((id) => readRecord(db, id) ?? [])
  const worksById = new Map(works.map((work) => [work.id, work]))
  const importedHeaders = new Set<string>()
  for (const { cells } of records) for (const header in cells) importedHeaders.add(header)
  const savedColumns = Object.entries(readProjectProperty(db, 'columns') ?? {}).filter(([, header]) =>
    importedHeaders.has(header),
  )
  const columns = chooseColumns({ path: '', headers: [...importedHeaders] }, Object.fromEntries(savedColumns))
  const fields = [
    'id' as const,
    ...EDITABLE_FIELDS.filter((field) => columns[field] || records.some((record) => record.fields[field])),
  ]
  const fieldByHeader = new Map(fields.map((field) => [columns[field] ?? field, field]))
  const textColumns = listTextColumns(refs)
  const addedHeaders = [...textColumns.map(({ header }) => OWN_COLUMNS_PREFIX + header), CODES_HEADER]
  const headers = [...new Set([...(columns.id ? [] : ['id']), ...importedHeaders, ...fieldByHeader.keys()])].filter(
    (header) => !isAddedHeader(header),
  )

  const rows = records.map((record) => {
    const cells = new Map(Object.entries(record.cells))
    for (const [header, field] of fieldByHeader)
      if (!cells.has(header)) cells.set(header, field === 'id' ? record.id : record.fields[field])
    applyEdits(db, record, cells, columns)
    return toRow(
      record.id,
      headers.map((header) => cells.get(header) ?? ''),
      worksById.get(record.id),
      textColumns,
    )
  })
  return [[...headers, ...addedHeaders], rows]
}

export function buildSpreadsheet(job: SpreadsheetJob): Spreadsheet {
  const { ownColumns: keepsImportedColumns } = job.request
  return keepsImportedColumns ? buildFullSpreadsheet(job) : buildPublicSpreadsheet(job)
}

/** Any extension but `xlsx` gives CSV. */
export async function writeSpreadsheet(output: OutputFile, spreadsheet: Spreadsheet, extension: string): Promise<void> {
  await writeOutput(output, extension === 'xlsx' ? await toXlsx(output.path, ...spreadsheet) : toCsv(...spreadsheet))
}
