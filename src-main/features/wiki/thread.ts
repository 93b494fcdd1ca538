import { serveThread } from '../../jobs/threads.ts'
import { type Library, openLibrary } from './library.ts'
import { addSource, removeSource } from './sources.ts'

export interface LibraryHost {
  progress(bytesRead: number): void
}

async function using<Result>(file: string, work: (library: Library) => Result | Promise<Result>): Promise<Result> {
  const library = openLibrary(file)
  try {
    return await work(library)
  } finally {
    library.close()
  }
}

const tasks = {
  add: (file: string, path: string) => using(file, (library) => addSource(library, path, host.progress)),
  remove: (file: string, name: string) => using(file, (library) => removeSource(library, name)),
}
export type LibraryTasks = typeof tasks

const host = serveThread<LibraryHost>(tasks)
