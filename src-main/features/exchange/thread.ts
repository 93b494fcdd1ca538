import { serveThread } from '../../jobs/threads.ts'
import { readImport } from './read-import.ts'
import { readAnswers } from './study/read-answers.ts'
import { readRun } from './study/run-file.ts'

const tasks = { readImport, readAnswers, readRun }
export type ReadingTasks = typeof tasks

serveThread(tasks)
