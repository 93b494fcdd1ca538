// Keeps the vectors of texts that recur in `home.db`, across projects.
import { inBatches, itemAt, zip } from '#shared/lists.ts'
import { toBytes, toFloats } from '#shared/vectors.ts'
import type { ReportProgress } from '#platform/jobs/progress.ts'
import type { Urgency } from '#platform/ml/runtime/worker.ts'
import { type Database, sql } from '#platform/project/database.ts'

export interface TextCache {
  /** Embeds the texts that are not cached yet, in their order. */
  embed(texts: string[], urgency: Urgency, report?: ReportProgress): Promise<Map<string, Float32Array>>
  /** Never runs the model. Texts that are not cached are left out. */
  read(texts: string[]): Map<string, Float32Array>
  /** A number that increases whenever a text is added. */
  version(): number
}

interface TextEmbedder {
  /** The vectors are stored under this. */
  id: string
  /** A person's request waits for at most one batch. */
  batchSize: number
  embed(texts: string[], urgency: Urgency): Promise<Float32Array[]>
}

export function openTextCache(db: Database, embedder: TextEmbedder): TextCache {
  function read(texts: string[]) {
    const selectVector = sql<Buffer>(db, 'SELECT vector FROM prompt_vectors WHERE model = ? AND text = ?').pluck()
    const vectors = new Map<string, Float32Array>()
    for (const text of texts) {
      const bytes = selectVector.get(embedder.id, text)
      if (bytes) vectors.set(text, toFloats(bytes))
    }
    return vectors
  }

  const store = db.transaction((rows: [string, Float32Array][]) => {
    for (const [text, vector] of rows)
      sql(db, 'REPLACE INTO prompt_vectors VALUES (?, ?, ?)').run(embedder.id, text, toBytes(vector))
  })

  async function embed(texts: string[], urgency: Urgency, report?: ReportProgress) {
    const vectors = read(texts)
    const missing = [...new Set(texts)].filter((text) => !vectors.has(text))
    for (const [index, batch] of inBatches(missing, embedder.batchSize).entries()) {
      const done = index * embedder.batchSize
      report?.({ stage: 'Preparing names and subjects', done, total: missing.length, unit: 'items' })
      const rows = zip(batch, await embedder.embed(batch, urgency))
      store.immediate(rows)
      for (const [text, vector] of rows) vectors.set(text, vector)
    }
    return vectors
  }

  const version = () => itemAt(sql<number>(db, 'SELECT ifnull(max(rowid), 0) FROM prompt_vectors').pluck().all(), 0)
  return { embed, read, version }
}
