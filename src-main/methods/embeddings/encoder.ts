import { join } from 'node:path'
import type { Device } from '#shared/api/settings.ts'
import { itemAt, zip } from '#shared/lists.ts'
import { toBytes, toFloats } from '#shared/vectors.ts'
import type { ReportProgress } from '#platform/jobs/progress.ts'
import { openSiglip } from '#platform/ml/published/model-folder.ts'
import { requireModel } from '#platform/ml/published/registry.ts'
import { defaultModelSetup } from '#platform/ml/runtime/model-setup.ts'
import type { Urgency } from '#platform/ml/runtime/worker.ts'
import { sql } from '#platform/project/database.ts'
import type { EngineContext } from '#data/context.ts'
import type { EncoderAdaptation, EncoderTasks, Fidelity } from './model-tasks.ts'

/** Embeds pictures as unit vectors. */
export interface PictureEmbedder {
  id: string
  /** The side of its square input, in pixels. */
  side: number
  batchSize(): Promise<number>
  embedPictures(squares: Uint8Array[], urgency: Urgency): Promise<Float32Array[]>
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
  /** For one-off texts such as search queries. The vectors are not cached. */
  embedTexts(texts: string[], urgency: Urgency): Promise<Float32Array[]>
  /** Several times faster than `embedTexts`, and approximate. For texts of a few words. */
  embedShortTexts(texts: string[], urgency: Urgency, fidelity: Fidelity): Promise<Float32Array[]>
  /** For texts that recur, such as class names. The vectors are cached in `home.db`, across projects. */
  embedPrompts(texts: string[], urgency: Urgency, report?: ReportProgress): Promise<Map<string, Float32Array>>
  /** Reads the cache of `embedPrompts` without running the model. Texts that are not cached are left out. */
  readCachedPrompts(texts: string[]): Map<string, Float32Array>
  /** A number that increases whenever a prompt is added to the cache. */
  promptCacheVersion(): number
}

const PROMPT_BATCH_SIZE = 16

export function openEncoder({ home, worker }: Pick<EngineContext, 'home' | 'worker'>): Encoder {
  const { id, folder } = requireModel(home, 'encoder')
  const { config, scale, bias } = openSiglip(folder)
  const logit = (cosine: number) => scale * cosine + bias
  const setup = (device: Device) => defaultModelSetup(device, folder)
  const embedTexts = (texts: string[], urgency: Urgency) =>
    worker.run<EncoderTasks, Float32Array[]>(urgency, (tasks, device) => tasks.embedTexts(setup(device), texts))

  const measuresFile = join(home.cacheFolder, `${id}.text-tower.safetensors`)
  const embedShortTexts = (texts: string[], urgency: Urgency, fidelity: Fidelity) =>
    worker.run<EncoderTasks, Float32Array[]>(urgency, (tasks, device) =>
      tasks.embedShortTexts(setup(device), texts, fidelity, measuresFile),
    )

  function readCachedPrompts(texts: string[]) {
    const selectVector = sql<Buffer>(home.db, 'SELECT vector FROM prompt_vectors WHERE model = ? AND text = ?').pluck()
    const vectors = new Map<string, Float32Array>()
    for (const text of texts) {
      const bytes = selectVector.get(id, text)
      if (bytes) vectors.set(text, toFloats(bytes))
    }
    return vectors
  }

  async function embedPrompts(texts: string[], urgency: Urgency, report?: ReportProgress) {
    const vectors = readCachedPrompts(texts)
    const missing = [...new Set(texts)].filter((text) => !vectors.has(text))
    for (let done = 0; done < missing.length; done += PROMPT_BATCH_SIZE) {
      report?.({ stage: 'Preparing names and subjects', done, total: missing.length, unit: 'items' })
      const batch = missing.slice(done, done + PROMPT_BATCH_SIZE)
      for (const [text, vector] of zip(batch, await embedTexts(batch, urgency))) {
        vectors.set(text, vector)
        sql(home.db, 'REPLACE INTO prompt_vectors VALUES (?, ?, ?)').run(id, text, toBytes(vector))
      }
    }
    return vectors
  }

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
    embedTexts: async (texts, urgency) => (texts.length ? embedTexts(texts, urgency) : []),
    embedShortTexts: async (texts, ...options) => (texts.length ? embedShortTexts(texts, ...options) : []),
    embedPrompts,
    readCachedPrompts,
    promptCacheVersion: () =>
      itemAt(sql<number>(home.db, 'SELECT ifnull(max(rowid), 0) FROM prompt_vectors').pluck().all(), 0),
  }
}
