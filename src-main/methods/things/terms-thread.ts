import { serveThread } from '#platform/jobs/threads.ts'
import { openLibrary } from '#data/library/library.ts'
import { chooseTerms } from './terms.ts'

const tasks = { chooseTerms: (libraryFile: string) => chooseTerms(openLibrary(libraryFile)) }
export type TermTasks = typeof tasks

serveThread(tasks)
