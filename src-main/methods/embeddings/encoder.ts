import { join } from 'node:path'
import type { Device } from '#shared/api/settings.ts'
import { groupBy, zip } from '#shared/lists.ts'
import { openSiglip } from '#platform/ml/published/model-folder.ts'
import { requireModel } from '#platform/ml/published/registry.ts'
import { defaultModelSetup } from '#platform/ml/runtime/model-setup.ts'
import type { Urgency } from '#platform/ml/runtime/worker.ts'
import type { EngineContext } from '#data/context.ts'
import type { EncoderAdaptation, EncoderTasks, Fidelity } from './model-tasks.ts'
import { openTextCache, type TextCache } from './text-cache.ts'

/** Embeds pictures as unit vectors. */
export interface PictureEmbedder {
  id: string
  /** The side of its square input, in pixels. */
  side: number
  batchSize(): Promise<number>
  embedPictures(squares: Uint8Array[], urgency: Urgency): Promise<Float32Array[]>
  /** The same vectors, for one batch of a long job in the background. */
  embedInBulk(squares: Uint8Array[]): Promise<Float32Array[]>
}

/** SigLIP, which embeds pictures and texts in one space. */
export interface Encoder extends PictureEmbedder {
  /** The folder of the published model's files. */
  folder: string
  /** The logit that a text describes a picture, from their cosine. */
  logit(cosine: number): number
  /** The slope of `logit`. */
  logitScale: number
  /** `tuning` holds fine-tuned weights. Their vectors must not be compared with the published model's. */
  embedPictures(squares: Uint8Array[], urgency: Urgency, tuning?: EncoderAdaptation): Promise<Float32Array[]>
  /** Each picture's `textureOf`, which is no unit vector. */
  embedTextures(squares: Uint8Array[], urgency: Urgency): Promise<Float32Array[]>
  /** For one-off texts such as search queries. The vectors are not cached. */
  embedTexts(texts: string[], urgency: Urgency): Promise<Float32Array[]>
  /** Several times faster than `embedTexts`, and approximate. For texts of a few words. */
  embedShortTexts(texts: string[], urgency: Urgency, fidelity: Fidelity): Promise<Float32Array[]>
  /** For texts that recur, such as class names. The vectors are cached in `home.db`, across projects. */
  embedPrompts: TextCache['embed']
  /** The same for entities' names, of which there are thousands, so the tower is abridged. */
  names: TextCache
}

/** A work's prompt begins with its title, and is much longer than a maker's or a subject's. */
export const fidelityForName = (prompt: string): Fidelity => (prompt.startsWith('a painting ') ? 'names' : 'works')

export function openEncoder({ home, worker }: Pick<EngineContext, 'home' | 'worker'>): Encoder {
  const { id, folder } = requireModel(home, 'encoder')
  const { config, scale, bias } = openSiglip(folder)
  const logit = (cosine: number) => scale * cosine + bias
  const setup = (device: Device) => defaultModelSetup(device, folder)
  const embedTexts = (texts: string[], urgency: Urgency) =>
    worker.run<EncoderTasks, Float32Array[]>(urgency, (tasks, device) => tasks.embedTexts(setup(device), texts))

  const measuresStem = join(home.cacheFolder, `${id}.text-tower`)
  const embedShortTexts = (texts: string[], urgency: Urgency, fidelity: Fidelity) =>
    worker.run<EncoderTasks, Float32Array[]>(urgency, (tasks, device) =>
      tasks.embedShortTexts(setup(device), texts, fidelity, measuresStem),
    )

  const prompts = openTextCache(home.db, { id, batchSize: 16, embed: embedTexts })
  const names = openTextCache(home.db, {
    id: `${id}+names`,
    batchSize: 64,
    async embed(texts, urgency) {
      const vectors = new Map<string, Float32Array>()
      for (const [fidelity, alike] of groupBy(texts, fidelityForName))
        for (const [text, vector] of zip(alike, await embedShortTexts(alike, urgency, fidelity)))
          vectors.set(text, vector)
      return texts.flatMap((text) => vectors.get(text) ?? [])
    },
  })

  return {
    id,
    folder,
    side: config.vision_config.image_size,
    batchSize: () => worker.batchSize(),
    logit,
    logitScale: logit(1) - logit(0),
    embedPictures: (squares, urgency, tuning) =>
      worker.run<EncoderTasks, Float32Array[]>(urgency, (tasks, device) =>
        tasks.embedPictures(setup(device), Buffer.concat(squares), tuning),
      ),
    embedInBulk: (squares) =>
      worker.run<EncoderTasks, Float32Array[]>('background', (tasks, device) =>
        tasks.embedPictures({ ...setup(device), isBulk: true }, Buffer.concat(squares)),
      ),
    embedTextures: (squares, urgency) =>
      worker.run<EncoderTasks, Float32Array[]>(urgency, (tasks, device) =>
        tasks.embedTextures(setup(device), Buffer.concat(squares)),
      ),
    embedTexts: async (texts, urgency) => (texts.length ? embedTexts(texts, urgency) : []),
    embedShortTexts: async (texts, ...options) => (texts.length ? embedShortTexts(texts, ...options) : []),
    embedPrompts: prompts.embed,
    names,
  }
}
