// Keeps the links between passages and works up to date, as documents are added and records change.
import type { ReportProgress } from '#platform/jobs/progress.ts'
import { setImmediate } from 'node:timers/promises'
import { inBatches, itemAt } from '#shared/lists.ts'
import { foldedWords } from '#shared/text.ts'
import { type Database, ftsTerm, sql } from '#platform/project/database.ts'
import { type Project, writeTransaction } from '#platform/project/project.ts'
import type { Block } from '#data/documents/block.ts'
import { linkDocument } from '#methods/document-links/link-document.ts'
import { type WorkIdentity, WorkIndex } from '#methods/document-links/work-index.ts'
import { isHeaderOf } from '#app/import/columns/headers.ts'

/** A catalogue may have an accession number beside the column that was taken for its identifier. */
function readIdentities(db: Database): WorkIdentity[] {
  const isNumberHeader = new Map<string, boolean>()
  const query = 'SELECT id, title, maker_name AS maker, cells FROM works'
  return Array.from(
    sql<Omit<WorkIdentity, 'numbers'> & { cells: string }>(db, query).iterate(),
    ({ cells, ...work }) => {
      const numbers = Object.entries(JSON.parse(cells) as Record<string, string>).flatMap(([header, cell]) => {
        if (!isNumberHeader.has(header)) isNumberHeader.set(header, isHeaderOf(['id'], header))
        return isNumberHeader.get(header) && cell ? cell : []
      })
      return { ...work, numbers: [...new Set([work.id, ...numbers])] }
    },
  )
}

/** With more changed works than this, every document is linked again. */
const MAX_TRACED_WORKS = 200

/** Marks the documents that a change to these works may bear on: those linked to one, or with its title, name or figures. */
function markDocuments(db: Database, works: string[], identities: WorkIdentity[]): void {
  if (works.length > MAX_TRACED_WORKS) return void sql(db, 'UPDATE documents SET is_linked = 0').run()
  const mark = (passages: string) =>
    sql(db, `UPDATE documents SET is_linked = 0 WHERE id IN (SELECT document FROM passages WHERE id IN (${passages}))`)
  for (const work of works) mark('SELECT passage FROM passage_links WHERE target = ?').run(work)
  for (const { title, maker, numbers } of identities.filter(({ id }) => works.includes(id))) {
    const longest = (text: string) =>
      foldedWords(text)
        .sort((a, b) => b.length - a.length)
        .slice(0, 2)
    const words = [
      ...longest(title),
      ...longest(maker),
      ...numbers.flatMap(foldedWords),
      ...numbers.flatMap((number) => number.match(/\d+/g) ?? []),
    ]
    if (words.length) mark('SELECT rowid FROM passage_index(?)').run(words.map(ftsTerm).join(' OR '))
    for (const word of words) sql(db, 'UPDATE documents SET is_linked = 0 WHERE instr(lower(path), ?)').run(word)
  }
}

function storeLinks(db: Database, document: number, index: WorkIndex): void {
  const path = sql<string>(db, 'UPDATE documents SET is_linked = 1 WHERE id = ? RETURNING path').pluck().get(document)
  const query = 'SELECT id, kind, level, page, text FROM passages WHERE document = ? ORDER BY id'
  const passages = sql<Omit<Block, 'level'> & { id: number; level: number | null }>(db, query).all(document)
  const blocks = passages.map(({ level, ...block }) => (level === null ? block : { ...block, level }))
  sql(db, 'DELETE FROM passage_links WHERE passage IN (SELECT id FROM passages WHERE document = ?)').run(document)
  const insert = sql(db, 'INSERT OR IGNORE INTO passage_links VALUES (?, ?, ?, ?, ?, ?, ?, ?)')
  const idAt = (position: number) => itemAt(passages, position).id
  for (const { block, target, isForMaker, about, isSure, rank, anchor, reason } of linkDocument(
    path ?? '',
    blocks,
    index,
  ))
    insert.run(idAt(block), target, Number(isForMaker), about, Number(isSure), rank, idAt(anchor), reason)
}

const DOCUMENTS_AT_ONCE = 20

async function linkStaleDocuments(project: Project, report: ReportProgress): Promise<void> {
  const { db } = project
  const changed = sql<string>(db, 'SELECT work FROM works_to_link').pluck().all()
  const listStale = () => sql<number>(db, 'SELECT id FROM documents WHERE NOT is_linked').pluck().all()
  if (!changed.length && !listStale().length) return
  const identities = readIdentities(db)
  writeTransaction(project, () => {
    markDocuments(db, changed, identities)
    sql(db, 'DELETE FROM works_to_link').run()
  })
  const stale = listStale()
  if (!stale.length) return
  const index = new WorkIndex(identities)
  for (const [batch, documents] of inBatches(stale, DOCUMENTS_AT_ONCE).entries()) {
    report({ stage: 'Linking documents', done: batch * DOCUMENTS_AT_ONCE, total: stale.length, unit: 'items' })
    writeTransaction(project, () => documents.forEach((document) => storeLinks(db, document, index)))
    await setImmediate()
    if (!db.open) return
  }
}

const running = new WeakMap<Project, Promise<unknown>>()

/** Call it before reading links. It is quick when nothing has changed. A project that is only being read keeps its links. */
export function updateLinks(project: Project, report: ReportProgress = () => {}): Promise<void> {
  if (project.readOnly) return Promise.resolve()
  const update = Promise.resolve(running.get(project)).then(() => linkStaleDocuments(project, report))
  running.set(
    project,
    update.catch(() => {}),
  )
  return update
}
