import { setImmediate as breathe } from 'node:timers/promises'
import type { ImportPreview, ImportReport, ImportRequest } from '#shared/api/catalogue.ts'
import { Problem } from '#shared/problem.ts'
import type { Report } from '../../jobs/progress.ts'
import { inThread, startThread } from '../../jobs/threads.ts'
import { type Project, write } from '../../project/project.ts'
import { planChange, storeChange } from '../catalogue/merge.ts'
import { missingPictures, readPictures } from '../catalogue/read-pictures.ts'
import type { IncomingRecord } from '../catalogue/record.ts'
import { attachTopics } from './attach-topics.ts'
import type { ReadingTasks } from './thread.ts'

/** Records to a transaction: few enough that a label saved meanwhile does not wait. */
const BATCH = 200

export const readingThread = () => startThread<ReadingTasks>(new URL('./thread.ts', import.meta.url))

/** Compares records with the project, and with `report` stores them too. */
async function merge(project: Project, records: IncomingRecord[], report?: Report) {
  const counts = { added: 0, updated: 0, unchanged: 0 }
  const ids: string[] = []
  for (let done = 0; done < records.length; done += BATCH) {
    report?.({ stage: 'Adding records', done, total: records.length, unit: 'items' })
    const mergeBatch = () => {
      for (const record of records.slice(done, done + BATCH)) {
        const change = planChange(project.db, record)
        counts[change.outcome]++
        ids.push(change.id)
        if (report && change.outcome !== 'unchanged') storeChange(project.db, change)
      }
    }
    if (report) write(project, mergeBatch)
    else mergeBatch()
    await breathe()
  }
  return { counts, ids }
}

function together(records: ImportReport, topics: Omit<ImportReport, 'added'>): ImportReport {
  const [updated, unchanged] = [records.updated + topics.updated, records.unchanged + topics.unchanged]
  return { ...records, updated, unchanged, problems: [...records.problems, ...topics.problems] }
}

/** What an import would do. */
export async function previewImport(project: Project, request: ImportRequest): Promise<ImportPreview> {
  const { records, topics, tables, problems } = await inThread(readingThread(), (tasks) => tasks.readImport(request))
  const missing = await missingPictures(records.flatMap((record) => record.pictures))
  const merged = { ...(await merge(project, records)).counts, problems: [...problems, ...missing.values()] }
  return {
    ...together(merged, attachTopics(project, topics, true)),
    tables,
    withPicture: records.filter(({ pictures }) => pictures.some((path) => !missing.has(path))).length,
  }
}

/** Adds and updates works, then reads their pictures. The records are there to browse in the meantime. */
export async function importRecords(
  project: Project,
  records: IncomingRecord[],
  report: Report,
): Promise<ImportReport> {
  const { counts, ids } = await merge(project, records, report)
  return { ...counts, problems: await readPictures(project, ids, report) }
}

export async function importFiles(project: Project, request: ImportRequest, report: Report): Promise<ImportReport> {
  report({ stage: 'Reading the catalogue', done: 0, total: 0, unit: 'items' })
  const { records, topics, problems } = await inThread(readingThread(), (tasks) => tasks.readImport(request))
  if (!records.length && !topics.length) throw new Problem(problems.slice(0, 5).join('\n'))
  const imported = await importRecords(project, records, report)
  return together({ ...imported, problems: [...problems, ...imported.problems] }, attachTopics(project, topics, false))
}
