// The things that a work's whole picture may show. Naming them takes a second or two, so the project's cache keeps them.
import { MIN_SHOWN_CONFIDENCE } from '#shared/api/recognition.ts'
import { itemAt } from '#shared/lists.ts'
import { sql } from '#platform/project/database.ts'
import { mainPicture } from '#data/catalogue/pictures/pictures.ts'
import type { EngineContext } from '#data/context.ts'
import { stableLibraryVersion } from '#data/library/library.ts'
import { readVector } from '#methods/embeddings/analysis-cache.ts'
import { openEncoder } from '#methods/embeddings/encoder.ts'
import { type NamedThing, nameThings } from './name-things.ts'
import { withTermIndex } from './term-index.ts'

export const THING_REASON = 'The picture may show this thing.'

/** Empty if the work has no analysed picture. */
export async function nameWorkThings(context: EngineContext, work: string): Promise<NamedThing[]> {
  const { project, library, encoderId } = context
  const picture = mainPicture(project.db, work)
  if (!picture) return []
  const key = [encoderId, picture.hash, stableLibraryVersion(library)]
  const query = 'SELECT things FROM things WHERE model = ? AND hash = ? AND library = ?'
  const cached = sql<string>(project.cache, query)
    .pluck()
    .get(...key)
  if (cached !== undefined) return JSON.parse(cached) as NamedThing[]

  const vector = readVector(project, encoderId, picture.hash)
  if (!vector) return []
  return withTermIndex(context, encoderId, async (index) => {
    const { isPrepared } = index
    const named = itemAt(await nameThings({ library, index, encoder: openEncoder(context) }, [vector]), 0)
    const things = named.filter(({ confidence }) => confidence >= MIN_SHOWN_CONFIDENCE)
    if (isPrepared) sql(project.cache, 'REPLACE INTO things VALUES (?, ?, ?, ?)').run(...key, JSON.stringify(things))
    return things
  })
}
