import { createHash } from 'node:crypto'
import { basename, dirname } from 'node:path'
import type { Field, TablePreview } from '#shared/api/catalogue.ts'
import { parseMaker } from '#shared/makers.ts'
import { count, keyOf, tidy } from '#shared/text.ts'
import { type IncomingRecord, TEXT_FIELDS } from '../catalogue/record.ts'
import type { Table } from './csv.ts'
import { pictureFinder } from './picture-files.ts'

type Columns = TablePreview['columns']

const isAddress = (cell: string) => /^https?:\/\//i.test(cell)

/** With no identifier column a work goes by its picture's name, or by a digest that stays the same on each import. */
function inventId({ fields, pictures }: Omit<IncomingRecord, 'id'>, seen: Map<string, number>): string {
  const digest = createHash('sha256').update(keyOf([fields.title, fields.maker, fields.date].join(' ')))
  const id = pictures[0] ? basename(pictures[0]) : `w-${digest.digest('hex').slice(0, 10)}`
  const nth = (seen.get(id) ?? 0) + 1
  seen.set(id, nth)
  return nth === 1 ? id : `${id}-${nth}`
}

/** Puts each `Attributed to` before its name. `Designed by` is a role, and no part of a maker. */
function withQualifiers(makers: string, qualifiers: string): string {
  const prefixes = qualifiers.split('|').map((prefix) => tidy(prefix).replace(/^or /, ''))
  const qualified = makers.split('|').map((name, at) => {
    const joined = `${prefixes[at] ?? ''} ${name.trim()}`
    return parseMaker(joined).qualifier && !parseMaker(name).qualifier ? joined : name
  })
  return qualified.join('|')
}

/** A repeated row may add a picture to its work, but not contradict it. */
function contradicts(first: IncomingRecord, { fields }: IncomingRecord): boolean {
  return TEXT_FIELDS.some((field) => fields[field] && fields[field] !== first.fields[field])
}

/** One record for each identifier in a table. */
export function tableRecords(table: Table, columns: Columns, pictureFolders: string[]) {
  const finder = pictureFinder(dirname(table.path), pictureFolders)
  const records = new Map<string, { line: number; record: IncomingRecord }>()
  const invented = new Map<string, number>()
  const problems = [...table.problems]
  let addresses = 0

  for (const { line, cells: row } of table.rows) {
    const cells = Object.fromEntries(table.headers.map((header, at) => [header, row[at] ?? '']))
    const cell = (field: Field) => (columns[field] && cells[columns[field]]) ?? ''
    const fields: IncomingRecord['fields'] = {}
    for (const field of TEXT_FIELDS.filter((field) => columns[field])) {
      fields[field] = field === 'description' ? cell(field) : tidy(cell(field))
    }
    if (fields.maker && cell('qualifier')) fields.maker = withQualifiers(fields.maker, cell('qualifier'))
    if (isAddress(cell('picture'))) addresses++
    const isListed = cell('picture') && !isAddress(cell('picture'))
    const pictures = isListed ? finder.inCell(cell('picture')) : finder.namedAfter(cell('id'))
    const id = columns.id ? tidy(cell('id')) : inventId({ fields, cells, pictures }, invented)
    const record = { id, fields, cells, pictures, unnamed: !columns.id }
    const first = records.get(id)

    if (!id)
      problems.push(`${table.path}, line ${line}, has nothing under "${columns.id}". Give the work an identifier.`)
    else if (!first) records.set(id, { line, record })
    else if (!contradicts(first.record, record)) first.record.pictures.push(...pictures)
    else
      problems.push(`${table.path}, line ${line}, repeats the identifier ${id} of line ${first.line}. Give it its own.`)
  }
  if (addresses) {
    const cause = `gives ${count(addresses, 'picture')} by web address, which Docent does not fetch`
    problems.push(`${table.path} ${cause}. Put the files in a folder, named by identifier, and import again with it.`)
  }
  return { records: [...records.values()].map(({ record }) => record), problems }
}
