// A passage in its place: the printed page with the passage marked, or else the text around it.
import type { DocumentPage, PageBox } from '#shared/api/documents.ts'
import { sql } from '#platform/project/database.ts'
import { hashFile } from '#platform/project/digest.ts'
import { jpegDataUrl } from '#data/catalogue/pictures/imaging.ts'
import type { EngineContext } from '#data/context.ts'
import { findPassage, readPassage, toPassage } from '#data/documents/passages.ts'
import type { DocumentThreadTasks } from '#data/documents/read/thread.ts'
import { DOCUMENT_THREAD } from './add-documents.ts'

const NEARBY_PASSAGES = 12

interface Place {
  document: number
  path: string
  hash: string
  pages: number
  boxes: string | null
}

export async function showPage(
  { project: { db }, threads }: EngineContext,
  request: { passage: number | string; page?: number | undefined },
): Promise<DocumentPage | null> {
  const passage =
    typeof request.passage === 'number' ? readPassage(db, request.passage) : findPassage(db, request.passage)
  const query =
    'SELECT document, path, hash, pages, boxes FROM passages JOIN documents ON documents.id = document WHERE passages.id = ?'
  const place = passage && sql<Place>(db, query).get(passage.id)
  if (!passage || !place) return null
  const { document, path, hash, pages, boxes } = place
  const page = boxes ? Math.min(pages, request.page ?? passage.page ?? 1) : passage.page

  const isUnchanged = boxes !== null && (await hashFile(path).catch(() => '')) === hash
  const jpeg =
    isUnchanged && page ? await threads.tasksOf<DocumentThreadTasks>(DOCUMENT_THREAD).showPage(path, page) : undefined
  const within = boxes ? 'page = @page' : `id BETWEEN @id - ${NEARBY_PASSAGES} AND @id + ${NEARBY_PASSAGES}`
  const nearby = sql<{ id: number; kind: string; text: string }>(
    db,
    `SELECT id, kind, text FROM passages WHERE document = @document AND ${within} ORDER BY id`,
  )
  return {
    passage: toPassage(passage),
    path,
    page,
    pages: boxes ? pages : 1,
    picture: jpeg ? jpegDataUrl(Buffer.from(jpeg)) : null,
    marks: (JSON.parse(boxes ?? '[]') as PageBox[]).filter((box) => box.page === page),
    nearby: nearby
      .all({ document, page, id: passage.id })
      .map(({ id, kind, text }) => ({ id, text, isHeading: kind === 'heading' })),
  }
}
