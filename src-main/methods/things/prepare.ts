import { inBatches, zip } from '#shared/lists.ts'
import type { ReportProgress } from '#platform/jobs/progress.ts'
import { startThread, withThread } from '#platform/jobs/threads.ts'
import type { LookupContext } from '#data/context.ts'
import { openEncoder } from '#methods/embeddings/encoder.ts'
import { measureCentres } from './people.ts'
import { withTermIndex } from './term-index.ts'
import type { TermTasks } from './terms-thread.ts'

/** A person's look-up waits for at most one batch. */
const BATCH_SIZE = 256

/** Chooses the library's terms, and embeds those that have no vector yet. What is stored can be searched at once. */
export async function prepareThings(
  context: Pick<LookupContext, 'home' | 'worker' | 'library'>,
  report: ReportProgress,
  signal?: AbortSignal,
) {
  const { library } = context
  const encoder = openEncoder(context)
  return withTermIndex(context, encoder.id, async (index) => {
    if (index.isPrepared) return
    if (!index.hasCurrentTerms) {
      report({ stage: 'Reading the library’s titles', done: 0, total: 1, unit: 'parts' })
      const version = index.libraryVersion
      const thread = startThread<TermTasks>(new URL('./terms-thread.ts', import.meta.url))
      signal?.addEventListener('abort', () => void thread.stop())
      index.replaceTerms(await withThread(thread, (tasks) => tasks.chooseTerms(library.name)), version)
    }
    if (!index.readCentres()) index.storeCentres(await measureCentres(encoder))
    const missing = index.withoutVectors(index.allKeys())
    for (const [batchIndex, batch] of inBatches(missing, BATCH_SIZE).entries()) {
      report({
        stage: 'Preparing the names of things',
        done: batchIndex * BATCH_SIZE,
        total: missing.length,
        unit: 'items',
      })
      const keys = index.withoutVectors(batch)
      index.storeVectors(new Map(zip(keys, await encoder.embedShortTexts(keys, 'background', 'rough'))))
    }
    index.markPrepared()
  })
}
