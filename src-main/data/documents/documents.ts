// The project's documents: storing one with its passages, listing them, and their terms.
import type { DocumentInfo, DocumentTerms } from '#shared/api/documents.ts'
import { fileName } from '#shared/files.ts'
import { Problem } from '#shared/problem.ts'
import { fold } from '#shared/text.ts'
import { type Database, sql } from '#platform/project/database.ts'
import { digestOf } from '#platform/project/digest.ts'
import type { Block } from './block.ts'

export interface DocumentContents {
  blocks: (Block & { language: string })[]
  pages: number
  /** How many of the pages were read by OCR. */
  scannedPages: number
  problems: string[]
}

export const findDocumentBy = (db: Database, column: 'path' | 'hash', value: string) =>
  sql<{ id: number; path: string }>(db, `SELECT id, path FROM documents WHERE ${column} = ?`).get(value)

export const hasDocuments = (db: Database) => sql(db, 'SELECT 1 FROM documents').get() !== undefined

function deletePassages(db: Database, document: number): void {
  sql(db, 'DELETE FROM passage_index WHERE rowid IN (SELECT id FROM passages WHERE document = ?)').run(document)
  sql(db, 'DELETE FROM passages WHERE document = ?').run(document)
}

/** A document at the same path is replaced, and keeps its terms. A new one is private. Returns its id. */
export function storeDocument(db: Database, path: string, hash: string, contents: DocumentContents): number {
  const upsert = `INSERT INTO documents (path, hash, pages, scanned_pages, problems, may_quote, credit, licence)
    VALUES (@path, @hash, @pages, @scannedPages, @problems, 0, '', '') ON CONFLICT (path)
    DO UPDATE SET hash = @hash, pages = @pages, scanned_pages = @scannedPages, problems = @problems, is_linked = 0 RETURNING id`
  const { blocks, pages, scannedPages, problems } = contents
  const id = Number(
    sql(db, upsert)
      .pluck()
      .get({ path, hash, pages, scannedPages, problems: JSON.stringify(problems) }),
  )
  deletePassages(db, id)
  const insert = sql(db, 'INSERT INTO passages VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)')
  for (const { kind, level, page, language, text, boxes } of blocks) {
    const row = insert.run(id, kind, level, page, language, digestOf(text), text, boxes && JSON.stringify(boxes))
    sql(db, 'INSERT INTO passage_index (rowid, text) VALUES (?, ?)').run(row.lastInsertRowid, fold(text))
  }
  return id
}

/** Its links may change too, since a file's name and folder are clues. */
export function moveDocument(db: Database, id: number, path: string): void {
  sql(db, 'UPDATE documents SET path = ?, is_linked = 0 WHERE id = ?').run(path, id)
}

function requireChange({ changes }: { changes: number }, id: number): void {
  if (!changes) throw new Problem(`There is no document ${id}. "docent documents list" shows them.`)
}

export function setTerms(db: Database, id: number, { mayQuote, credit, licence }: DocumentTerms): void {
  const update = 'UPDATE documents SET may_quote = ?, credit = ?, licence = ? WHERE id = ?'
  requireChange(sql(db, update).run(Number(mayQuote), credit, licence, id), id)
}

export function removeDocument(db: Database, id: number): void {
  deletePassages(db, id)
  requireChange(sql(db, 'DELETE FROM documents WHERE id = ?').run(id), id)
}

const SELECT_DOCUMENTS = `SELECT id, path, pages, scanned_pages AS scannedPages, problems, may_quote AS mayQuote, credit, licence,
  (SELECT count(*) FROM passages WHERE document = documents.id) AS passages, ifnull(works, 0) AS works
  FROM documents LEFT JOIN (
    SELECT document, count(DISTINCT work) AS works FROM standing_links JOIN passages ON id = passage WHERE is_sure GROUP BY 1
  ) ON document = id`

type DocumentRow = Omit<DocumentInfo, 'name' | 'problems' | 'mayQuote'> & { problems: string; mayQuote: number }

export function listDocuments(db: Database): DocumentInfo[] {
  return sql<DocumentRow>(db, `${SELECT_DOCUMENTS} ORDER BY id`)
    .all()
    .map((row) => ({
      ...row,
      name: fileName(row.path),
      mayQuote: Boolean(row.mayQuote),
      problems: JSON.parse(row.problems) as string[],
    }))
}
