import { readdirSync, statSync } from 'node:fs'
import { basename, relative, sep } from 'node:path'
import type { ImportRequest, TablePreview } from '#shared/api/catalogue.ts'
import { extensionOf, isPictureFile } from '#shared/files.ts'
import { Problem } from '#shared/problem.ts'
import { listOf } from '#shared/text.ts'
import { fileProblem } from '../../project/file-problem.ts'
import type { IncomingRecord } from '../catalogue/record.ts'
import { chooseColumns, isKnownHeader } from './columns.ts'
import { readCsv } from './csv.ts'
import { picturesIn } from './picture-files.ts'
import { tableRecords } from './table-records.ts'
import { readTopics, type TopicRecord } from './topic-file.ts'

export interface Incoming {
  records: IncomingRecord[]
  topics: TopicRecord[]
  tables: TablePreview[]
  problems: string[]
}

const PREVIEW_ROWS = 5
const TOPIC_FORMATS = ['json', 'jsonl']
const OTHER_FORMATS = ['xlsx', 'xls', 'ods', 'numbers', 'xml', 'pdf', 'docx', 'zip', 'gz']

function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory()
  } catch (error) {
    throw fileProblem(path, error)
  }
}

/** A bare picture goes by its file's name. Where names clash, it goes by its path inside the folder. */
function bareRecords(files: string[], folders: string[]): IncomingRecord[] {
  const named = [
    ...files.map((path) => ({ path, longName: path })),
    ...folders.flatMap((folder) => picturesIn(folder).map((path) => ({ path, longName: relative(folder, path) }))),
  ]
  const byName = Map.groupBy(named, ({ path }) => basename(path))
  return named.map(({ path, longName }) => {
    const id = byName.get(basename(path))?.length === 1 ? basename(path) : longName.replaceAll(sep, '/')
    return { id: id.normalize('NFC'), fields: {}, cells: {}, pictures: [path], unnamed: true }
  })
}

/** Reads all that the user gave. It changes nothing. */
export function readImport(request: ImportRequest): Incoming {
  const folders = request.paths.filter(isFolder)
  const files = request.paths.filter((path) => !folders.includes(path))
  const pictureFolders = request.pictures ? [request.pictures, ...folders] : folders
  const incoming: Incoming = { records: [], topics: [], tables: [], problems: [] }

  for (const path of files.filter((file) => !isPictureFile(file))) {
    if (TOPIC_FORMATS.includes(extensionOf(path))) {
      const { records, problems } = readTopics(path)
      incoming.topics = incoming.topics.concat(records)
      incoming.problems = incoming.problems.concat(problems)
      continue
    }
    if (OTHER_FORMATS.includes(extensionOf(path))) {
      throw new Problem(`${path} is not a table that Docent reads. Save it as CSV, then import that.`)
    }
    const table = readCsv(path, isKnownHeader)
    const columns = chooseColumns(table, request.columns)
    const rows = table.rows.slice(0, PREVIEW_ROWS).map((row) => row.cells)
    incoming.tables.push({ path, headers: table.headers, columns, rows })
    if (!columns.id && !columns.title && !columns.picture && !columns.maker) {
      const cause = `has no column that Docent knows among: ${table.headers.slice(0, 12).join(', ')}`
      incoming.problems.push(`${path} ${cause}. Say which column holds the identifier, title or picture.`)
      continue
    }
    const { records, problems } = tableRecords(table, columns, pictureFolders)
    if (!table.rows.length) problems.push(`${path} has a header and no rows. Export the table again.`)
    incoming.records = incoming.records.concat(records)
    incoming.problems = incoming.problems.concat(problems)
  }

  const claimed = new Set(incoming.records.flatMap((record) => record.pictures))
  const bare = bareRecords(files.filter(isPictureFile), folders)
  if (folders.length && !bare.length)
    incoming.problems.push(`${folders.join(', ')} holds no pictures. Check the folder.`)
  for (const folder of incoming.tables.length ? [] : folders) {
    const tables = readdirSync(folder).filter((name) => /^[^.].*\.[ct]sv$/i.test(name))
    if (tables.length) incoming.problems.push(`${folder} also holds ${listOf(tables)}. Import a catalogue by its name.`)
  }
  incoming.records = incoming.records.concat(bare.filter(({ pictures }) => !claimed.has(pictures[0] ?? '')))
  return incoming
}
