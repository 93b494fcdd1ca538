import { createHash } from 'node:crypto'
import { isDeepStrictEqual } from 'node:util'
import { middleYear, parseDate } from '#shared/dates.ts'
import { makerLine, parseMaker } from '#shared/makers.ts'
import { fold, keyOf } from '#shared/text.ts'
import { hasRealTitle, type Split, SPLITS } from '#shared/work.ts'
import { type Database, sql } from '../../project/database.ts'
import { picturesOf, setPictures } from './pictures.ts'
import { type IncomingRecord, TEXT_FIELDS, type TextField } from './record.ts'
import { hasWork } from './works.ts'

type Fields = Record<TextField, string>

/** A work as it will be once a record is merged into the project. */
interface Change {
  outcome: 'added' | 'updated' | 'unchanged'
  id: string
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

/** A bare picture belongs to the work that has it already. Otherwise it takes a name that no other work has. */
function idOfBare(db: Database, { id, pictures }: IncomingRecord): { id: string; isNew: boolean } {
  const owner = sql<{ work: string }>(db, 'SELECT work FROM pictures WHERE path = ?').get(pictures[0])
  if (owner) return { id: owner.work, isNew: false }
  let free = id
  for (let n = 2; hasWork(db, free); n++) free = `${id} (${n})`
  return { id: free, isNew: true }
}

/** Works out what a record would change. What the record does not mention stays. */
export function planChange(db: Database, record: IncomingRecord): Change {
  const bare = record.bare ? idOfBare(db, record) : undefined
  const id = bare?.id ?? record.id
  const query = `SELECT ${TEXT_FIELDS.join(', ')}, cells FROM works WHERE id = ?`
  const row = sql<Fields & { cells: string }>(db, query).get(id)
  const { cells, ...fields } = row ?? { ...BLANK, cells: '{}' }
  const before = {
    fields,
    cells: JSON.parse(cells) as Change['cells'],
    pictures: picturesOf(db, id).map((picture) => picture.path),
  }
  const merged = { ...fields, ...record.fields, split: record.fields.split || fields.split }
  const after = {
    fields: { ...merged, split: splitOf(id, merged) },
    cells: { ...before.cells, ...record.cells },
    pictures: record.pictures.length && bare?.isNew !== false ? [...new Set(record.pictures)] : before.pictures,
  }
  return { outcome: !row ? 'added' : isDeepStrictEqual(before, after) ? 'unchanged' : 'updated', id, ...after }
}

const COLUMNS = [...TEXT_FIELDS, 'cells', 'maker_name', 'year']
const UPSERT = `INSERT INTO works (id, ${COLUMNS.join(', ')}) VALUES (@id, ${COLUMNS.map((name) => `@${name}`).join(', ')})
  ON CONFLICT (id) DO UPDATE SET ${COLUMNS.map((name) => `${name} = excluded.${name}`).join(', ')} RETURNING n`

export function storeChange(db: Database, { id, fields, cells, pictures }: Change): void {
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
