// Reads the files and folders of an import into records. It runs in a thread, and does not touch the project.
import { existsSync, readdirSync, statSync } from 'node:fs'
import { basename, relative, sep } from 'node:path'
import type { ImportRequest, TablePreview } from '#shared/api/import.ts'
import { isPictureFile } from '#shared/files.ts'
import { itemAt, zip } from '#shared/lists.ts'
import { Problem } from '#shared/problem.ts'
import { formatList } from '#shared/text.ts'
import { fileProblem } from '#platform/project/file-problem.ts'
import { KEY_FIELDS } from '#data/catalogue/incoming/compare-records.ts'
import { listFiles, listPictureFiles } from '#data/catalogue/pictures/picture-folders.ts'
import type { IncomingRecord } from '#data/catalogue/record-types.ts'
import { ambiguousEncodingProblem } from '#data/formats/encoding.ts'
import type { TableRow } from '#data/formats/table.ts'
import type { TopicRecord } from '#data/formats/topic-file.ts'
import { chooseColumns, type Columns, explainUnusableTable, findUnmappedColumns } from './columns/choose-columns.ts'
import { headerSignature } from './columns/headers.ts'
import { QualifierColumnDetector } from './columns/qualifier-columns.ts'
import { applySavedMapping, type SavedMappings } from './columns/saved-mappings.ts'
import { openCatalogue } from './open-catalogue.ts'
import { createPictureFinder } from './pictures/picture-finder.ts'
import { createFieldsReader, type FieldsReader } from './rows/row-fields.ts'
import { createRecordReader } from './rows/row-records.ts'
import { StagedRows } from './rows/staging.ts'

/** What earlier imports left in the databases, which the thread cannot open. */
export interface ImportHistory {
  mappings: SavedMappings
  /** The header that each field was last imported from in this project. */
  projectColumns: Columns
  /** The paths of pictures that were imported on their own, and have no record yet. */
  recordlessPictures: string[]
}

interface ImportContents {
  topics: TopicRecord[]
  tables: TablePreview[]
  problems: string[]
}

interface TableReader {
  readFields: FieldsReader
  /** The columns that the project last imported fields from, and that the user has now unmapped. */
  unmapped: Columns
}

const PREVIEW_ROWS = 5
/** Skips hidden files, and the `~$` lock files that Excel leaves. */
export const isCatalogue = (name: string) => /^(?!\.|~\$).*\.(?:[ct]sv|xlsx|jsonl?|xml|xmp)$/i.test(basename(name))

function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory()
  } catch (error) {
    throw fileProblem(path, error)
  }
}

/** A picture without a record is identified by its file name or, where names clash, by its path inside the folder. */
function toPictureOnlyRecords(pictures: { path: string; idIfNamesClash: string }[]): IncomingRecord[] {
  const byName = Map.groupBy(pictures, ({ path }) => basename(path))
  return pictures.map(({ path, idIfNamesClash }) => {
    const id = byName.get(basename(path))?.length === 1 ? basename(path) : idIfNamesClash.replaceAll(sep, '/')
    return { id: id.normalize('NFC'), fields: {}, cells: {}, pictures: [path], hasGeneratedId: true }
  })
}

/** A folder stands for its pictures or, if it has none, for its catalogues: some museums publish a file for each work. */
function classifyPaths(paths: string[], problems: string[]) {
  const folders = paths.filter(isFolder)
  const files = paths.filter((path) => !folders.includes(path))
  let pictures = files.filter(isPictureFile).map((path) => ({ path, idIfNamesClash: path }))
  let catalogues = files.filter((path) => !isPictureFile(path))
  const hasCatalogue = catalogues.length > 0
  for (const folder of folders) {
    const all = listFiles(folder)
    const folderPictures = all.filter(isPictureFile)
    const folderCatalogues = all.filter(isCatalogue)
    const ignoredCatalogues = hasCatalogue
      ? []
      : readdirSync(folder).filter((name) => isCatalogue(name) && !/xmp$/i.test(name))
    pictures = pictures.concat(folderPictures.map((path) => ({ path, idIfNamesClash: relative(folder, path) })))
    if (!folderPictures.length && folderCatalogues.length && !hasCatalogue)
      catalogues = catalogues.concat(folderCatalogues)
    else if (!folderPictures.length) problems.push(`${folder} holds no pictures. Check the folder.`)
    else if (ignoredCatalogues.length)
      problems.push(
        `${folder} also holds ${formatList(ignoredCatalogues.slice(0, 5))}. Import a catalogue by its name.`,
      )
  }
  return { folders, pictures, catalogues }
}

const hasTitleMakerOrDate = ({ title, maker, date }: Columns) => Boolean(title ?? maker ?? date)

/** A table needs no title, maker or date if it only adds to earlier records, or has no unmapped column that might hold them. */
const lacksTitleMakerAndDate = ({ headers, columns }: TablePreview, projectColumns: Columns) =>
  !hasTitleMakerOrDate(columns) && !hasTitleMakerOrDate(projectColumns) && headers.length > Object.keys(columns).length

/** Adds a file's rows to `staging`, and its table or topic sentences to `contents` and `readers`. Returns its problems. */
async function stageFile(
  path: string,
  staging: StagedRows,
  contents: ImportContents,
  readers: TableReader[],
  request: ImportRequest,
  { mappings, projectColumns }: ImportHistory,
) {
  const table = await openCatalogue(path, request.encoding)
  if ('records' in table) {
    if (table.choices) throw ambiguousEncodingProblem(path, table.choices, 'Save it as UTF-8, then try again.')
    contents.topics = contents.topics.concat(table.records)
    return table.problems
  }
  const { headers, problems } = table
  if (!headers.length) throw new Problem(problems[0] ?? `${path} holds no records. Export it again.`)
  const mapping = mappings[headerSignature(headers)] ?? {}
  const saved = applySavedMapping(table, mapping, request.columns, projectColumns)
  const chosen = { ...saved.columns, ...request.columns }
  const columns = chooseColumns(table, chosen)
  const qualifierDetector = new QualifierColumnDetector(headers, columns, chosen)
  problems.unshift(...saved.warnings)
  const decoding = { encoding: table.encoding, encodingChoices: table.choices }
  const preview: TablePreview = { path, headers, columns, rows: [], otherRoles: [], ...decoding }
  const tableIndex = contents.tables.length
  const whyUnusable = explainUnusableTable(table, columns)
  const addPreviewRow = ({ cells }: { cells: string[] }) =>
    preview.rows.length < PREVIEW_ROWS && preview.rows.push(cells.map((cell) => cell.slice(0, 300)))
  if (whyUnusable) {
    for await (const row of table.rows) if (!addPreviewRow(row)) break
    problems.unshift(`${path} ${whyUnusable}.`)
  } else {
    const onRow = (row: TableRow) => {
      addPreviewRow(row)
      qualifierDetector.add(row.cells)
    }
    await staging.add(tableIndex, table, columns, onRow).catch((error: unknown) => {
      staging.drop(tableIndex)
      throw error
    })
    if (!preview.rows.length) problems.push(`${path} has a header and no rows. Export the table again.`)
    else if (lacksTitleMakerAndDate(preview, projectColumns))
      problems.unshift(
        `${path} has no column that Docent knows for a title, maker or date. Say which columns hold them.`,
      )
  }
  const qualifiers = qualifierDetector.detected()
  // The preview can show only one column as the qualifier.
  const shownQualifier = columns.qualifier
    ? undefined
    : qualifiers.find(({ holdsOnlyQualifiers }) => holdsOnlyQualifiers)
  if (shownQualifier) columns.qualifier = shownQualifier.header
  contents.tables.push(preview)
  const moreQualifiers = qualifiers.filter((column) => column !== shownQualifier)
  readers.push({
    readFields: createFieldsReader(preview, moreQualifiers),
    unmapped: findUnmappedColumns(projectColumns, preview, chosen),
  })
  return problems
}

/** The tables' `otherRoles`, and `loosePictures` (those that no row claims), are final only once `records` is exhausted. */
export async function readImport(request: ImportRequest, history: ImportHistory) {
  const contents: ImportContents = { topics: [], tables: [], problems: [] }
  const readers: TableReader[] = []
  const staging = new StagedRows((tableIndex, cells) => {
    const fields = readers[tableIndex]?.readFields(cells) ?? {}
    return Object.fromEntries(KEY_FIELDS.flatMap((field) => (field in fields ? [[field, fields[field]]] : [])))
  })
  const { folders, pictures, catalogues } = classifyPaths(request.paths, contents.problems)
  for (const path of catalogues) {
    // One bad file among many must not stop the others.
    const problems = await stageFile(path, staging, contents, readers, request, history).catch((error: unknown) =>
      error instanceof Problem && catalogues.length > 1 ? [error.message] : Promise.reject(error),
    )
    for (const problem of problems) contents.problems.push(problem)
  }
  const loosePictures = new Map(toPictureOnlyRecords(pictures).map((record) => [record.pictures[0], record]))
  const pictureFolders = request.pictures ? [request.pictures] : []
  const pictureFiles = [...new Set([...pictureFolders.flatMap(listPictureFiles), ...pictures.map(({ path }) => path)])]
  const finder = createPictureFinder(
    [...pictureFolders, ...folders],
    // Pictures that were imported earlier on their own may belong to these rows.
    [...new Set([...pictureFiles, ...history.recordlessPictures.filter(existsSync)])],
    staging.rows().map(({ tableIndex, cells }) => {
      const { headers, columns } = itemAt(contents.tables, tableIndex)
      const cellUnder = (header = '') => cells[headers.indexOf(header)] ?? ''
      return { id: cellUnder(columns.id), picture: cellUnder(columns.picture) }
    }),
  )
  // An upper estimate of the number of records, since rows may yet claim loose pictures.
  const total = staging.size + loosePictures.size
  const unmapped: Columns = Object.assign({}, ...readers.map((reader) => reader.unmapped))

  function* records(): Generator<IncomingRecord> {
    const timesIdUsed = new Map<string, number>()
    const recordReaders = zip(contents.tables, readers).map(([table, reader]) =>
      createRecordReader(table, reader, finder, timesIdUsed),
    )
    for (const { tableIndex, cells } of staging.rows()) {
      const record = itemAt(recordReaders, tableIndex)(cells)
      for (const path of [...record.pictures, ...(record.unlistedPictures ?? [])]) loosePictures.delete(path)
      yield record
    }
  }
  return { contents, total, pictureFiles, unmapped, staging, records: records(), loosePictures }
}
