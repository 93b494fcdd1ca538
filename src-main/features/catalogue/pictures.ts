import type { Picture } from '#shared/api/catalogue.ts'
import { type Database, sql } from '../../project/database.ts'

export interface StoredPicture extends Picture {
  id: number
  work: string
  stamp: string | null
}

/** A picture whose file has been read. */
export type ReadPicture = StoredPicture & { hash: string; width: number; height: number }

const SELECT = 'SELECT id, work, path, stamp, hash, width, height, problem FROM pictures'

/** The main picture first. */
export function picturesOf(db: Database, work: string): StoredPicture[] {
  return sql<StoredPicture>(db, `${SELECT} WHERE work = ? ORDER BY position`).all(work)
}

/** The first of a work's pictures that could be read. */
export function mainPicture(db: Database, work: string): ReadPicture | undefined {
  return picturesOf(db, work).find((picture): picture is ReadPicture => picture.hash !== null)
}

export function pictureByHash(db: Database, hash: string): ReadPicture | undefined {
  return sql<ReadPicture>(db, `${SELECT} WHERE hash = ? ORDER BY problem IS NOT NULL`).get(hash)
}

export function allReadPictures(db: Database): ReadPicture[] {
  return sql<ReadPicture>(db, `${SELECT} WHERE hash IS NOT NULL ORDER BY id`).all()
}

/** Makes these a work's pictures. What is known of a file that it had before is kept. */
export function setPictures(db: Database, work: string, paths: string[]): void {
  const remove = 'DELETE FROM pictures WHERE work = ? AND path NOT IN (SELECT value FROM json_each(?))'
  sql(db, remove).run(work, JSON.stringify(paths))
  const insert = 'INSERT INTO pictures (work, position, path) VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET position = ?'
  for (const [position, path] of paths.entries()) sql(db, insert).run(work, position, path, position)
}

export function updatePicture(db: Database, picture: StoredPicture): void {
  const columns = 'stamp = @stamp, hash = @hash, width = @width, height = @height, problem = @problem'
  sql(db, `UPDATE pictures SET ${columns} WHERE id = @id`).run(picture)
}
