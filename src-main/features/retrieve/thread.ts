import type { Retriever } from '#shared/api/retrieve.ts'
import type { Candidate } from '#shared/article.ts'
import { serveThread } from '../../jobs/threads.ts'
import { libraryVersion, openLibrary } from '../wiki/library.ts'
import { bm25 } from './bm25.ts'
import { linked } from './linked/linked.ts'
import { Shelf } from './linked/shelf.ts'
import type { Query } from './query.ts'

const RETRIEVERS: Record<Retriever, (shelf: Shelf, query: Query) => Candidate[]> = {
  linked,
  bm25: (shelf, query) => bm25(shelf.library, query),
}

let kept: { shelf: Shelf; version: string } | undefined

function shelfOf(file: string): Shelf {
  const isSameFile = kept?.shelf.library.name === file
  if (!isSameFile) kept?.shelf.library.close()
  const library = kept && isSameFile ? kept.shelf.library : openLibrary(file)
  const version = libraryVersion(library)
  if (!kept || !isSameFile || kept.version !== version) kept = { shelf: new Shelf(library), version }
  return kept.shelf
}

const tasks = {
  match: (libraryFile: string, retriever: Retriever, query: Query) =>
    RETRIEVERS[retriever](shelfOf(libraryFile), query),
}
export type MatchingTasks = typeof tasks

serveThread(tasks)
