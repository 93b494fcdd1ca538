import { serveThread } from '../../jobs/threads.ts'
import { readJudgementTable } from './judgement-table.ts'
import { readImport } from './read-import.ts'

const tasks = { readImport, readJudgementTable }
export type ReadingTasks = typeof tasks

serveThread(tasks)
