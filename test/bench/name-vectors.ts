// How fast the recogniser's names are embedded, beside the first release.
import { join } from 'node:path'
import { inBatches, zip } from '#shared/lists.ts'
import { mean } from '#shared/metrics/statistics.ts'
import { dot } from '#shared/vectors.ts'
import { defaultModelSetup } from '#platform/ml/runtime/model-setup.ts'
import { openLibrary } from '#data/library/library.ts'
import { fidelityForName } from '#methods/embeddings/encoder.ts'
import { encoderTasks } from '#methods/embeddings/model-tasks.ts'
import { loadLibraryEntities } from '#methods/ger-ald/entity-cache.ts'
import { env, importReleased, KEPT, library, printFigures } from './setting.ts'

const NAMES = 512

export async function nameVectors() {
  const entities = await loadLibraryEntities(openLibrary(await library()))
  const step = Math.floor(entities.length / NAMES)
  const prompts = Array.from({ length: NAMES }, (_, index) => entities[index * step].prompt)
  const setup = defaultModelSetup('cpu', join(env.DOCENT_MODELS, 'siglip2-base-patch16-224'))
  const released = await importReleased('src-main/features/recognise/model-tasks.ts')

  /** Each in the batches that it uses, without the time that its models take to load. */
  async function measure(batchSize, embed) {
    const vectors = []
    let milliseconds = 0
    for (const [fidelity, alike] of Map.groupBy(prompts, fidelityForName)) {
      await embed(alike.slice(0, batchSize), fidelity)
      const start = performance.now()
      for (const batch of inBatches(alike, batchSize)) vectors.push(...(await embed(batch, fidelity)))
      milliseconds += performance.now() - start
    }
    return { vectors, rate: (1000 * NAMES) / milliseconds }
  }
  // Left to its own race, the release sometimes takes the slower of its two precisions.
  const before = await measure(16, (texts) =>
    released.encoderTasks.embedTexts({ ...setup, precision: 'rotated' }, texts),
  )
  const stem = join(KEPT, 'text-tower')
  const now = await measure(64, (texts, fidelity) => encoderTasks.embedShortTexts(setup, texts, fidelity, stem))
  printFigures({
    'Names a second': now.rate.toFixed(0),
    'At 532cb89': before.rate.toFixed(0),
    Ratio: (now.rate / before.rate).toFixed(2),
    'Mean cosine of the two': mean(zip(now.vectors, before.vectors).map((pair) => dot(...pair))).toFixed(3),
  })
}
