// Reads and writes the project's cache of vectors and predictions. Rows are keyed by model id and picture hash.
import type { AttributeScores, Prediction } from '#shared/api/analyse.ts'
import { toBytes, toFloats } from '#shared/vectors.ts'
import { findActiveModelId } from '#platform/ml/train/trained-models.ts'
import { sql } from '#platform/project/database.ts'
import type { Project } from '#platform/project/project.ts'
import { mainPicture } from '#data/catalogue/pictures/pictures.ts'

/** `predictions` holds zero-shot results, and `guesses` holds a trained attribute classifier's scores. */
type CacheTable = 'vectors' | 'predictions' | 'guesses'

export function storeVector({ cache }: Project, modelId: string, hash: string, vector: Float32Array): void {
  sql(cache, 'REPLACE INTO vectors VALUES (?, ?, ?)').run(modelId, hash, toBytes(vector))
}

export function readVector({ cache }: Project, modelId: string, hash: string): Float32Array | undefined {
  const bytes = sql<Buffer>(cache, 'SELECT vector FROM vectors WHERE model = ? AND hash = ?').pluck().get(modelId, hash)
  return bytes && toFloats(bytes)
}

export function hashesWithVector({ cache }: Project, modelId: string): Set<string> {
  return new Set(sql<string>(cache, 'SELECT hash FROM vectors WHERE model = ?').pluck().all(modelId))
}

/** Filters `hashes` down to the pictures that have a row for this model in `table`. */
export function cachedHashes({ cache }: Project, table: CacheTable, modelId: string, hashes: string[]) {
  const query = `SELECT value FROM json_each(?) WHERE EXISTS (SELECT 1 FROM ${table} WHERE model = ? AND hash = value)`
  return new Set(sql<string>(cache, query).pluck().all(JSON.stringify(hashes), modelId))
}

export function storePrediction({ cache }: Project, hash: string, choicesDigest: string, prediction: Prediction): void {
  const json = JSON.stringify(prediction)
  sql(cache, 'REPLACE INTO predictions VALUES (?, ?, ?, ?)').run(prediction.model, hash, choicesDigest, json)
}

export function storeGuesses(
  { cache }: Project,
  modelId: string,
  hash: string,
  choicesDigest: string,
  guesses: AttributeScores,
): void {
  sql(cache, 'REPLACE INTO guesses VALUES (?, ?, ?, ?)').run(modelId, hash, choicesDigest, JSON.stringify(guesses))
}

/** Maps a picture's hash to the digest of the attribute values that the model chose among for that picture. */
export function readChoicesDigests({ cache }: Project, table: 'predictions' | 'guesses', modelId: string) {
  return new Map(sql<[string, string]>(cache, `SELECT hash, choices FROM ${table} WHERE model = ?`).raw().all(modelId))
}

export function readGuesses({ cache }: Project, modelId: string, hash: string): AttributeScores | undefined {
  const row = sql<string>(cache, 'SELECT guesses FROM guesses WHERE model = ? AND hash = ?').pluck().get(modelId, hash)
  return row ? (JSON.parse(row) as AttributeScores) : undefined
}

/** The prediction for a work's main picture. The active attribute classifier's scores replace the zero-shot ones. */
export function readPrediction(project: Project, modelId: string, work: string): Prediction | null {
  const hash = mainPicture(project.db, work)?.hash ?? ''
  const query = 'SELECT prediction FROM predictions WHERE model = ? AND hash = ?'
  const row = sql<{ prediction: string }>(project.cache, query).get(modelId, hash)
  if (!row) return null
  const trainedId = findActiveModelId(project.db, 'attributes', modelId)
  const attributes = trainedId && readGuesses(project, trainedId, hash)
  return { ...(JSON.parse(row.prediction) as Prediction), ...(attributes && { trained: trainedId, attributes }) }
}
