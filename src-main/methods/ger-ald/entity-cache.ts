// Finding a library's entities takes a pass over every article, so it runs in a thread and the list is cached.
import { readFile } from 'node:fs/promises'
import { startThread, withThread } from '#platform/jobs/threads.ts'
import { writeFileAtomically } from '#platform/project/atomic-write.ts'
import { type Library, stableLibraryVersion } from '#data/library/library.ts'
import type { RecogniserEntity } from './entities.ts'
import type { FindEntitiesTasks } from './find-entities-thread.ts'

/** Increase this when a rule in `find-entities.ts` changes, so that cached lists are rebuilt. */
const RULES_VERSION = 4

async function readOrFindEntities(libraryFile: string, version: string): Promise<RecogniserEntity[]> {
  const path = libraryFile.replace(/(\.db)?$/, '.entities.json')
  const cached = await readFile(path, 'utf8')
    .then((text) => JSON.parse(text) as { version: string; entities: RecogniserEntity[] })
    .catch(() => undefined)
  if (cached?.version === version) return cached.entities
  const thread = startThread<FindEntitiesTasks>(new URL('./find-entities-thread.ts', import.meta.url))
  const entities = await withThread(thread, (tasks) => tasks.findEntities(libraryFile))
  // The library's folder may be read-only. The list is then found again next time.
  await writeFileAtomically(path, JSON.stringify({ version, entities })).catch(() => {})
  return entities
}

/** Concurrent callers share one pass over the library. */
const pendingLoads = new Map<string, Promise<RecogniserEntity[]>>()

export function loadLibraryEntities(library: Library): Promise<RecogniserEntity[]> {
  const version = `${RULES_VERSION} ${stableLibraryVersion(library)}`
  const key = library.name + version
  const pendingLoad =
    pendingLoads.get(key) ?? readOrFindEntities(library.name, version).finally(() => pendingLoads.delete(key))
  pendingLoads.set(key, pendingLoad)
  return pendingLoad
}
