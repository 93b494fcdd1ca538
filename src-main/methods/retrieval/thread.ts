// The worker thread that runs the retrievers. `search.ts` starts it.
import type { RetrievalMethod } from '#shared/api/retrieve.ts'
import type { ArticleCandidate } from '#shared/article.ts'
import { serveThread } from '#platform/jobs/threads.ts'
import { libraryVersion, openLibrary } from '#data/library/library.ts'
import { bm25 } from './bm25.ts'
import { type DrqaIndex, openDrqaIndex, updateDrqaIndex } from './drqa/index.ts'
import { drqa } from './drqa/search.ts'
import { linkAuthor } from './linker/author.ts'
import { linkRecord } from './linker/linker.ts'
import { ProfileCache } from './linker/profile-cache.ts'
import { recordWithOnlyMaker, type RetrievalQuery } from './query.ts'
import { computeCandidateFeatures, type Suggestion } from './ranker/features.ts'

/** An open library, with what has been cached from one version of it. */
interface OpenLibrary {
  cache: ProfileCache
  version: string
  drqaIndex?: DrqaIndex
}

let current: OpenLibrary | undefined

/** Reuses the open library and its caches, until another file is asked for or the library changes. */
function open(file: string): OpenLibrary {
  const previous = current?.cache.library
  if (previous?.name !== file) previous?.close()
  const library = previous?.name === file ? previous : openLibrary(file)
  const version = libraryVersion(library)
  if (!current || library !== previous || current.version !== version) {
    current?.drqaIndex?.close()
    current = { cache: new ProfileCache(library), version }
  }
  return current
}

function getDrqaIndex(opened: OpenLibrary): DrqaIndex {
  opened.drqaIndex ??= openDrqaIndex(opened.cache.library)
  return opened.drqaIndex
}

const RETRIEVERS: Record<RetrievalMethod, (opened: OpenLibrary, query: RetrievalQuery) => ArticleCandidate[]> = {
  linked: ({ cache }, query) => linkRecord(cache, query),
  bm25: ({ cache }, query) => bm25(cache.library, query),
  drqa: (opened, query) => drqa(opened.cache.library, getDrqaIndex(opened), query),
}

const tasks = {
  search: (libraryFile: string, method: RetrievalMethod, query: RetrievalQuery) =>
    RETRIEVERS[method](open(libraryFile), query),
  computeFeatures: (libraryFile: string, query: RetrievalQuery, suggestions: Suggestion[]) =>
    computeCandidateFeatures(open(libraryFile).cache, query, suggestions),
  findMakerArticle(libraryFile: string, maker: string): string | undefined {
    const [link] = linkAuthor(open(libraryFile).cache, recordWithOnlyMaker(maker))
    // A link has a `relation`, or label, only if the linker is sure of it.
    return link?.relation ? link.profile.title : undefined
  },
  updateDrqaIndex(libraryFile: string) {
    const opened = open(libraryFile)
    return updateDrqaIndex(getDrqaIndex(opened), opened.cache.library, engine.progress)
  },
}
export type RetrievalTasks = typeof tasks

const engine = serveThread<{ progress(done: number, total: number): void }>(tasks)
