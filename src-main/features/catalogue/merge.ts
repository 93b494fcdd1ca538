import { createHash } from 'node:crypto'
import { existsSync } from 'node:fs'
import { basename } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { middleYear, parseDate } from '#shared/dates.ts'
import { makerLine, parseMaker } from '#shared/makers.ts'
import { fold, keyOf } from '#shared/text.ts'
import { hasRealTitle, type Split, SPLITS } from '#shared/work.ts'
import { type Database, sql } from '../../project/database.ts'
import { forgetSteps } from '../../project/undo.ts'
import { corrected } from './corrections.ts'
import { picturesOf, setPictures } from './pictures.ts'
import { type IncomingRecord, TEXT_FIELDS, type TextField } from './record.ts'
import { hasWork, readWork } from './works.ts'

type Fields = Record<TextField, string>

/** A work as it will be once a record is merged into the project. */
interface Change {
  outcome: 'added' | 'updated' | 'unchanged'
  id: string
  /** Differs from `id` when a record takes over a work that was only a picture. */
  formerId: string
  fields: Fields
  cells: Record<string, string>
  pictures: string[]
}

const BLANK = Object.fromEntries(TEXT_FIELDS.map((field) => [field, ''])) as Fields

/** The catalogue's own split, else 70/10/20 by a hash of maker and title, which copies of one work share. */
function splitOf(id: string, fields: Fields): Split {
  const typed = fields.split.toLowerCase().replace(/^(valid|validation|dev)$/, 'val')
  const given = SPLITS.find((split) => split === typed)
  if (given) return given
  const identity = hasRealTitle(fields) ? keyOf(`${parseMaker(fields.maker).name ?? ''} ${fields.title}`) : id
  const share = createHash('sha256').update(identity).digest().readUInt32BE() / 2 ** 32
  return share < 0.7 ? 'train' : share < 0.8 ? 'val' : 'test'
}

/** A work that came as a picture alone has no cells. */
function ownerOf(db: Database, path: string | undefined): { id: string; isBare: number } | undefined {
  const query = `SELECT works.id, cells = '{}' AS isBare FROM pictures JOIN works ON work = works.id WHERE path = ?`
  return sql<{ id: string; isBare: number }>(db, query).get(path ?? '')
}

/** The identifier that a record will have, and the one under which the project knows it now. */
function identify(db: Database, { id, fields, pictures, unnamed }: IncomingRecord): { id: string; formerId: string } {
  const owner = ownerOf(db, pictures[0])
  if (!unnamed) return { id, formerId: owner?.isBare && !hasWork(db, id) ? owner.id : id }
  if (owner) return { id: owner.id, formerId: owner.id }
  // Two rooms may each have a 001.jpg. Only the same title says that a picture has moved.
  const isAnother = (name: string) => hasWork(db, name) && readWork(db, name).title !== fields.title
  let free = id
  for (let n = 2; pictures.length && isAnother(free); n++) free = `${id} (${n})`
  return { id: free, formerId: free }
}

/** A table saved in another folder names files that are not beside it. Those that the work has already are meant. */
function locate(paths: string[], known: string[]): string[] {
  const namesake = (path: string) => known.find((other) => basename(other) === basename(path)) ?? path
  return [...new Set(paths.map((path) => (namesake(path) === path || existsSync(path) ? path : namesake(path))))]
}

/** Works out what a record would change. What the record does not mention stays. */
export function planChange(db: Database, record: IncomingRecord): Change {
  const { id, formerId } = identify(db, record)
  const query = `SELECT ${TEXT_FIELDS.join(', ')}, cells FROM works WHERE id = ?`
  const row = sql<Fields & { cells: string }>(db, query).get(formerId)
  const { cells, ...fields } = row ?? { ...BLANK, cells: '{}' }
  const before = {
    fields,
    cells: JSON.parse(cells) as Change['cells'],
    pictures: picturesOf(db, formerId).map((picture) => picture.path),
  }
  const merged = corrected(db, formerId, { ...fields, ...record.fields, split: record.fields.split || fields.split })
  const isSilent = !record.pictures.length || (row && !Object.keys(record.cells).length && record.unnamed)
  const after = {
    fields: { ...merged, split: splitOf(id, merged) },
    cells: { ...before.cells, ...record.cells },
    pictures: isSilent ? before.pictures : locate(record.pictures, before.pictures),
  }
  const outcome = !row ? 'added' : isDeepStrictEqual(before, after) ? 'unchanged' : 'updated'
  return { outcome, id, formerId, ...after }
}

const COLUMNS = [...TEXT_FIELDS, 'cells', 'maker_name', 'year']
const UPSERT = `INSERT INTO works (id, ${COLUMNS.join(', ')}) VALUES (@id, ${COLUMNS.map((name) => `@${name}`).join(', ')})
  ON CONFLICT (id) DO UPDATE SET ${COLUMNS.map((name) => `${name} = excluded.${name}`).join(', ')} RETURNING n`

export function storeChange(db: Database, { id, formerId, fields, cells, pictures }: Change): void {
  if (formerId !== id) {
    sql(db, 'UPDATE works SET id = ? WHERE id = ?').run(id, formerId)
    forgetSteps(db, formerId)
  }
  const maker = parseMaker(fields.maker)
  const { n } = sql<{ n: number }>(db, UPSERT).get({
    id,
    ...fields,
    cells: JSON.stringify(cells),
    maker_name: maker.name ?? makerLine(maker),
    year: middleYear(parseDate(fields.date)),
  })!
  const rest = [id, fields.date, fields.type, fields.school, fields.style, fields.technique, fields.description]
  sql(db, 'REPLACE INTO work_index (rowid, title, maker, rest) VALUES (?, ?, ?, ?)').run(
    n,
    ...[fields.title, fields.maker, rest.join(' ')].map(fold),
  )
  setPictures(db, id, pictures)
}
