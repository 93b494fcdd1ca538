import type { Device } from '#shared/api/settings.ts'
import { toBytes, toFloats } from '#shared/vectors.ts'
import type { Report } from '../../jobs/progress.ts'
import { requireEncoder } from '../../ml/runtime/models.ts'
import { openSiglip } from '../../ml/runtime/siglip-files.ts'
import type { ModelWorker, Urgency } from '../../ml/runtime/worker.ts'
import { sql } from '../../project/database.ts'
import type { Home } from '../../project/home.ts'
import type { EncoderTasks, Setup, Tuning } from './model-tasks.ts'

/** Puts pictures and texts into one space of unit vectors. */
export interface Encoder {
  id: string
  /** Where its files are. */
  folder: string
  /** Pixels on a side of the squares that it takes. */
  side: number
  /** The logit that a text describes a picture, from their cosine. */
  logit(cosine: number): number
  /** With a `tuning`, the vectors are another encoder's, and must not be compared with this one's. */
  pictures(squares: Uint8Array[], urgency: Urgency, tuning?: Tuning): Promise<Float32Array[]>
  /** A search, which is not kept. */
  text(text: string): Promise<Float32Array>
  /** Texts that will be asked for again: their vectors are kept in the user's folder. */
  prompts(texts: string[], urgency: Urgency, report?: Report): Promise<Map<string, Float32Array>>
}

const PROMPT_BATCH = 16

export function setupOn(device: Device, folder: string): Setup {
  return { folder, device, precision: device === 'cpu' ? 'int8' : 'fp32' }
}

export function openEncoder(home: Home, worker: ModelWorker): Encoder {
  const { id, folder } = requireEncoder(home)
  const { config, scale, bias } = openSiglip(folder)
  const setup = (device: Device) => setupOn(device, folder)
  const embedTexts = (texts: string[], urgency: Urgency) =>
    worker.run<EncoderTasks, Float32Array[]>(urgency, (tasks, device) => tasks.embedTexts(setup(device), texts))

  async function prompts(texts: string[], urgency: Urgency, report?: Report) {
    const find = sql<{ vector: Buffer }>(home.db, 'SELECT vector FROM prompt_vectors WHERE model = ? AND text = ?')
    const vectors = new Map<string, Float32Array>()
    const missing = [...new Set(texts)].filter((text) => {
      const row = find.get(id, text)
      if (row) vectors.set(text, toFloats(row.vector))
      return !row
    })
    for (let done = 0; done < missing.length; done += PROMPT_BATCH) {
      report?.({ stage: 'Preparing names and subjects', done, total: missing.length, unit: 'items' })
      const batch = missing.slice(done, done + PROMPT_BATCH)
      for (const [at, vector] of (await embedTexts(batch, urgency)).entries()) {
        vectors.set(batch[at]!, vector)
        sql(home.db, 'REPLACE INTO prompt_vectors VALUES (?, ?, ?)').run(id, batch[at], toBytes(vector))
      }
    }
    return vectors
  }

  return {
    id,
    folder,
    side: config.vision_config.image_size,
    logit: (cosine) => scale * cosine + bias,
    pictures: (squares, urgency, tuning) =>
      worker.run<EncoderTasks, Float32Array[]>(urgency, (tasks, device) => {
        return tasks.embedPictures(setup(device), Buffer.concat(squares), tuning)
      }),
    text: async (text) => (await embedTexts([text], 'now'))[0]!,
    prompts,
  }
}
