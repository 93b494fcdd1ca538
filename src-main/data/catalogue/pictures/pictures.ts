// Reads and writes the `pictures` table.
import { hash as computeHash } from 'node:crypto'
import type { Picture } from '#shared/api/catalogue.ts'
import { type Box, boxInPixels } from '#shared/outline.ts'
import { type Database, sql } from '#platform/project/database.ts'

/** Undo steps store these objects as JSON, so their keys must not be renamed. */
export interface StoredPicture extends Picture {
  id: number
  work: string
  /** Its index among the pictures that the catalogue listed. */
  position: number
  /** Whether a person put it first. */
  isMain: boolean
  /** The file's size and modification time when it was last read. */
  stamp: string | null
  /** The path that the catalogue gave, if the file has since been found elsewhere. */
  listed: string | null
  /** Whether no cell lists it: it came from a merge, or its file is named after the work's identifier. */
  isUnlisted: boolean
}

type PictureFile = NonNullable<Picture['file']>
/** A picture whose file has been read, so that its hash and size are known. */
export type HashedPicture = StoredPicture & PictureFile & { file: PictureFile }

type PictureRow = Omit<StoredPicture, 'file' | 'crop' | 'isMain' | 'isUnlisted'> & {
  file: string | null
  crop: string | null
  isMain: number
  isUnlisted: number
}

/** The columns that describe the file, as opposed to its link to a work. */
const FILE_COLUMNS = ['path', 'listed', 'stamp', 'hash', 'width', 'height', 'problem', 'file', 'crop']
const COLUMNS = ['id', 'work', 'position', ...FILE_COLUMNS]

function select(db: Database, clauses: string, ...parameters: string[]): StoredPicture[] {
  const query = `SELECT ${COLUMNS.join(', ')}, is_main AS isMain, is_unlisted AS isUnlisted FROM pictures ${clauses}`
  const rows = sql<PictureRow>(db, query).all(...parameters)
  return rows.map((row) => ({
    ...row,
    isMain: !!row.isMain,
    isUnlisted: !!row.isUnlisted,
    file: JSON.parse(row.file ?? 'null'),
    crop: JSON.parse(row.crop ?? 'null'),
  }))
}

export const isHashed = (picture: StoredPicture): picture is HashedPicture => picture.hash !== null

/** The main picture first. */
export const listPictures = (db: Database, work: string) =>
  select(db, 'WHERE work = ? ORDER BY is_main DESC, position', work)

/** The first of a work's pictures that could be read. */
export const mainPicture = (db: Database, work: string) => listPictures(db, work).find(isHashed)

export const pictureByHash = (db: Database, hash: string) =>
  select(db, 'WHERE hash = ? ORDER BY problem IS NOT NULL', hash).find(isHashed)

export const allPictures = (db: Database) => select(db, 'ORDER BY id')

/** The works that own these files, in the files' order. A recordless work was imported as a picture alone, and has no cells. */
export function findPictureOwners(db: Database, paths: string[]): { id: string; isRecordless: boolean }[] {
  const query = `SELECT works.id, cells = '{}' AS isRecordless FROM pictures JOIN works ON work = works.id WHERE path = ? ORDER BY isRecordless`
  const owners = paths.flatMap((path) => sql<{ id: string; isRecordless: number }>(db, query).all(path))
  return Array.from(new Map(owners.map(({ id, isRecordless }) => [id, { id, isRecordless: !!isRecordless }])).values())
}

export const listRecordlessPictures = (db: Database) =>
  sql<string>(db, `SELECT path FROM pictures JOIN works ON work = works.id WHERE cells = '{}' ORDER BY n`).pluck().all()

export const allHashedPictures = (db: Database) => select(db, 'WHERE hash IS NOT NULL ORDER BY id').filter(isHashed)

export const picturesWithHash = (db: Database, hash: string) =>
  select(db, 'WHERE hash = ? ORDER BY id', hash).filter(isHashed)

/** A page of the pictures' distinct hashes, in order. */
export const hashesAfter = (db: Database, lastHash: string, limit: number) =>
  sql<string>(db, 'SELECT DISTINCT hash FROM pictures WHERE hash > ? ORDER BY hash LIMIT ?')
    .pluck()
    .all(lastHash, limit)

/** A cropped picture gets its own hash, so every cache keyed by hash follows the crop, and undoing it finds the old entries. */
export function withCrop(picture: StoredPicture, file: PictureFile, crop: Box | null): HashedPicture {
  if (!crop) return { ...picture, ...file, file, crop }
  const box = boxInPixels(crop, file)
  const hash = computeHash('sha256', file.hash + JSON.stringify(box))
  return { ...picture, hash, width: box.width, height: box.height, file, crop }
}

/** Replaces a work's list of pictures. A file that was already listed keeps its hash, size and crop. */
export function setPictures(db: Database, work: string, paths: string[], unlisted: string[] = []): void {
  const remove = 'DELETE FROM pictures WHERE work = ? AND path NOT IN (SELECT value FROM json_each(?))'
  sql(db, remove).run(work, JSON.stringify(paths))
  const insert = `INSERT INTO pictures (work, position, path, is_unlisted) VALUES (?, ?, ?, ?)
    ON CONFLICT DO UPDATE SET position = excluded.position, is_unlisted = excluded.is_unlisted`
  for (const [position, path] of paths.entries())
    sql(db, insert).run(work, position, path, Number(unlisted.includes(path)))
}

/** Appends one work's pictures to another's, with their hashes, sizes and crops. */
export function copyPictures(db: Database, from: string, to: string): void {
  const columns = FILE_COLUMNS.join(', ')
  const copy = `INSERT OR IGNORE INTO pictures (work, position, is_unlisted, ${columns})
    SELECT @to, position + (SELECT count(*) FROM pictures WHERE work = @to), 1, ${columns} FROM pictures WHERE work = @from`
  sql(db, copy).run({ from, to })
}

export function updatePicture(db: Database, picture: StoredPicture): void {
  const columns = FILE_COLUMNS.map((column) => `${column} = @${column}`)
  const [file, crop] = [picture.file, picture.crop].map((value) => value && JSON.stringify(value))
  const update = `UPDATE pictures SET ${columns.join(', ')}, is_main = @isMain, is_unlisted = @isUnlisted WHERE id = @id`
  const flags = { isMain: Number(picture.isMain), isUnlisted: picture.isUnlisted ? 1 : 0 }
  sql(db, update).run({ ...picture, file, crop, ...flags })
}

/** Records why a picture cannot be read. Null marks it as readable. Its hash, size and crop are unchanged. */
export function setPictureProblem(
  db: Database,
  { id, path }: Pick<StoredPicture, 'id' | 'path'>,
  problem: string | null,
): void {
  sql(db, 'UPDATE pictures SET problem = ? WHERE id = ? AND path = ?').run(problem, id, path)
}
