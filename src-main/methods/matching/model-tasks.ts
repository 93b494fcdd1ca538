// Runs in the model worker.
import { toUnitVector } from '#shared/vectors.ts'
import { Graph } from '#platform/ml/graph/graph.ts'
import { DYNAMIC_SIZE } from '#platform/ml/graph/shape.ts'
import { createWeights } from '#platform/ml/graph/weights.ts'
import { dino } from '#platform/ml/nets/dinov2.ts'
import { openDino } from '#platform/ml/published/model-folder.ts'
import { type BatchSession, openBatchSession } from '#platform/ml/runtime/batch-session.ts'
import { createLastLoadedCache } from '#platform/ml/runtime/last-loaded-cache.ts'
import type { ModelSetup } from '#platform/ml/runtime/model-setup.ts'
import { choosePrecision } from '#platform/ml/runtime/precision.ts'

const sessionCache = createLastLoadedCache<BatchSession>()

async function openDinoSession(setup: ModelSetup, side: number) {
  const { folder, device } = setup
  const precision = await choosePrecision(setup)
  const { config, checkpoint: file } = openDino(folder)
  const graph = new Graph(device)
  const pixels = graph.input('input', [DYNAMIC_SIZE, side, side, 3], 'uint8')
  return openBatchSession(graph, dino(pixels, createWeights(graph, { file, precision }), config), setup)
}

export const imageMatcherTasks = {
  /** One unit vector for each square. pixels: [squares, side, side, 3] */
  async embedForMatching(setup: ModelSetup, pixels: Uint8Array, side: number): Promise<Float32Array[]> {
    const session = await sessionCache([setup, side], () => openDinoSession(setup, side))
    return (await session.run(pixels)).map(toUnitVector)
  },
}
export type ImageMatcherTasks = typeof imageMatcherTasks
