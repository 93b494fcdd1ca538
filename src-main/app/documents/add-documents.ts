// Adds documents to a project. Each is stored as soon as it is read, and a job that is resumed passes over those.
import { existsSync } from 'node:fs'
import { stat } from 'node:fs/promises'
import { type AddDocumentsRequest, type AddedDocument, PRIVATE_TERMS } from '#shared/api/documents.ts'
import { fileName, isPictureFile } from '#shared/files.ts'
import { Problem } from '#shared/problem.ts'
import type { ReportProgress } from '#platform/jobs/progress.ts'
import { startThread, type Thread, withThread } from '#platform/jobs/threads.ts'
import { sql } from '#platform/project/database.ts'
import { hashFile } from '#platform/project/digest.ts'
import { fileProblem } from '#platform/project/file-problem.ts'
import { type Project, writeTransaction } from '#platform/project/project.ts'
import { requireWithinLimit } from '#data/documents/block.ts'
import {
  findDocumentBy,
  listDocuments,
  moveDocument,
  removeDocument,
  setTerms,
  storeDocument,
} from '#data/documents/documents.ts'
import type { PrintedPage } from '#data/documents/layout/line.ts'
import type { ReadingHost } from '#data/documents/read/read-document.ts'
import type { DocumentThreadTasks } from '#data/documents/read/thread.ts'
import { findCodes } from '#data/formats/text-codes.ts'
import { isFolder } from '#data/library/formats/files.ts'
import { isDocumentFile, listFolder } from './find-files.ts'
import { updateLinks } from './update-links.ts'

export const DOCUMENT_THREAD = new URL('../../data/documents/read/thread.ts', import.meta.url)
type Tasks = Thread<DocumentThreadTasks>['tasks']

function scannedPageCache({ cache }: Project): Omit<ReadingHost, 'onPage'> {
  return {
    async readScannedPage(hash, number) {
      const page = sql<string>(cache, 'SELECT page FROM scanned_pages WHERE hash = ? AND number = ?')
        .pluck()
        .get(hash, number)
      return page ? (JSON.parse(page) as PrintedPage) : undefined
    },
    async storeScannedPage(hash, page) {
      sql(cache, 'REPLACE INTO scanned_pages VALUES (?, ?, ?)').run(hash, page.number, JSON.stringify(page))
    },
  }
}

async function listFiles(
  { paths, withScans }: AddDocumentsRequest,
  tasks: Tasks,
  report: ReportProgress,
): Promise<string[]> {
  const files = paths.filter((path) => !isFolder(path))
  for (const folder of paths.filter(isFolder)) {
    const { documents, pictures } = await listFolder(folder)
    for (const [done, picture] of withScans ? pictures.entries() : []) {
      report({ stage: 'Looking for scans', done, total: pictures.length, unit: 'items' })
      if (await tasks.isScan(picture).catch(() => false)) documents.push(picture)
    }
    // An empty folder is kept, to be reported.
    for (const file of documents.length ? documents : [folder]) files.push(file)
  }
  return [...new Set(files)]
}

/** Returns the document's id. A file that the project has already, here or under another name, is not read again. */
async function addFile(project: Project, path: string, { terms }: AddDocumentsRequest, tasks: Tasks): Promise<number> {
  const { db, cache } = project
  const stats = await stat(path)
  if (stats.isDirectory()) throw new Problem(`${path} holds no documents. Check the folder.`)
  if (!isDocumentFile(path) && !isPictureFile(path))
    throw new Problem(`${path} is not a document that Docent reads. Save it as PDF, DOCX or text, then add that.`)
  requireWithinLimit(path, 'fileBytes', stats.size)
  const hash = await hashFile(path)
  const known = findDocumentBy(db, 'hash', hash)
  const contents = known ? undefined : await tasks.read(path, hash)
  if (contents?.blocks.some(({ text }) => findCodes(text)?.texts.length))
    throw new Problem(
      `${path} is a file that Docent wrote for an editor. To take in its edits, save it as .docx, then add that.`,
    )
  const id = writeTransaction(project, () => {
    const replaced = findDocumentBy(db, 'path', path)
    if (known && replaced && replaced.id !== known.id) removeDocument(db, replaced.id)
    if (known && !existsSync(known.path)) moveDocument(db, known.id, path)
    const stored = contents ? storeDocument(db, path, hash, contents) : Number(known?.id)
    if (terms) setTerms(db, stored, terms)
    return stored
  })
  sql(cache, 'DELETE FROM scanned_pages WHERE hash = ?').run(hash)
  return id
}

function toUnread(path: string, error: unknown): AddedDocument {
  const problem = fileProblem(path, error)
  // A full disk or a bug would fail every other file too.
  if (!(problem instanceof Problem) || problem.code) throw problem
  const counts = { pages: 0, scannedPages: 0, passages: 0, works: 0 }
  return { id: null, name: fileName(path), path, ...counts, ...PRIVATE_TERMS, problems: [problem.message] }
}

export async function addDocuments(
  project: Project,
  request: AddDocumentsRequest,
  report: ReportProgress,
): Promise<AddedDocument[]> {
  let current = { stage: '', done: 0, total: 0 }
  const onPage = async (done: number, total: number) =>
    report(total > 1 ? { stage: current.stage, done, total, unit: 'items' } : { ...current, unit: 'items' })
  const thread = startThread<DocumentThreadTasks>(DOCUMENT_THREAD, { ...scannedPageCache(project), onPage })

  const results = await withThread(thread, async (tasks) => {
    const files = await listFiles(request, tasks, report)
    const added: (number | AddedDocument)[] = []
    for (const [done, path] of files.entries()) {
      current = { stage: `Reading ${fileName(path)}`, done, total: files.length }
      report({ ...current, stage: 'Reading documents', unit: 'items' })
      added.push(await addFile(project, path, request, tasks).catch((error: unknown) => toUnread(path, error)))
    }
    return added
  })
  // If the job was stopped during the last file, this throws.
  report({ stage: 'Linking documents', done: 0, total: 0, unit: 'items' })
  await updateLinks(project, report)
  const documents = new Map(listDocuments(project.db).map((document) => [document.id, document]))
  return [...new Set(results)].flatMap((result) =>
    typeof result === 'number' ? (documents.get(result) ?? []) : result,
  )
}
