import { openDino } from '#platform/ml/published/model-folder.ts'
import { requireModel } from '#platform/ml/published/registry.ts'
import { defaultModelSetup } from '#platform/ml/runtime/model-setup.ts'
import type { Urgency } from '#platform/ml/runtime/worker.ts'
import type { EngineContext } from '#data/context.ts'
import type { PictureEmbedder } from '#methods/embeddings/encoder.ts'
import type { ImageMatcherTasks } from './model-tasks.ts'

/** Kept low for speed: it is enough for a shortlist, and each photograph is embedded as many crops. */
const PATCHES_PER_SIDE = 12

/** DINOv2, whose vectors are close for two pictures of one thing. */
export function openImageMatcher({ home, worker }: Pick<EngineContext, 'home' | 'worker'>): PictureEmbedder {
  const { id, folder } = requireModel(home, 'spotter') // The stored name of the image matcher's role.
  const side = PATCHES_PER_SIDE * openDino(folder).config.patch_size
  const embed = (squares: Uint8Array[], urgency: Urgency, isBulk = false) =>
    worker.run<ImageMatcherTasks, Float32Array[]>(urgency, (tasks, device) =>
      tasks.embedForMatching({ ...defaultModelSetup(device, folder), isBulk }, Buffer.concat(squares), side),
    )
  return {
    id,
    side,
    batchSize: () => worker.batchSize(),
    embedPictures: embed,
    embedInBulk: (squares) => embed(squares, 'background', true),
  }
}
