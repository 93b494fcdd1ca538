import { PictureProblem } from '#shared/problem.ts'
import type { Urgency } from '#platform/ml/runtime/worker.ts'
import type { Project } from '#platform/project/project.ts'
import { squarePixels } from '#data/catalogue/pictures/imaging.ts'
import { pictureFile } from '#data/catalogue/pictures/picture-cache.ts'
import type { HashedPicture } from '#data/catalogue/pictures/pictures.ts'
import { readVector, storeVector } from './analysis-cache.ts'
import type { Encoder } from './encoder.ts'
import type { EncoderAdaptation } from './model-tasks.ts'

export interface ImageEmbedding {
  /** From the published encoder. */
  vector: Float32Array
  /** From the tuned encoder, for a trained model that has an `EncoderAdaptation`. */
  tuned?: Float32Array | undefined
  /** From the encoder's early blocks, for a trained model that asks for it. */
  texture?: Float32Array | undefined
}

export interface EmbeddingOptions {
  encoder: Encoder
  tuning: EncoderAdaptation | undefined
  withTexture?: boolean
  urgency: Urgency
}

/** Adds what the options ask for, and `known` lacks, to the embedding of a square of pixels. */
export async function computeEmbedding(
  { encoder, tuning, withTexture, urgency }: EmbeddingOptions,
  square: Uint8Array,
  known: ImageEmbedding,
): Promise<ImageEmbedding> {
  const embedding = { ...known }
  if (tuning) embedding.tuned ??= (await encoder.embedPictures([square], urgency, tuning))[0]
  if (withTexture) embedding.texture ??= (await encoder.embedTextures([square], urgency))[0]
  return embedding
}

/** Undefined if the file is unreadable, which analysis already reports to the user. */
async function readSquare(project: Project, picture: HashedPicture, size: 'full' | 'thumbnail', side: number) {
  try {
    return await squarePixels(await pictureFile(project, picture, size), side)
  } catch (error) {
    if (error instanceof PictureProblem && error.path === picture.path) return undefined
    throw error
  }
}

/** Undefined if the picture has not been analysed, or if a part is not cached and the picture cannot be read. */
export async function loadEmbedding(
  options: EmbeddingOptions,
  project: Project,
  picture: HashedPicture,
): Promise<ImageEmbedding | undefined> {
  const { encoder, tuning, withTexture } = options
  const vector = readVector(project, encoder.id, picture.hash)
  if (!vector) return undefined
  const cacheIds = new Map<'tuned' | 'texture', string>()
  if (tuning) cacheIds.set('tuned', tuning.id)
  if (withTexture) cacheIds.set('texture', `${encoder.id}+texture`)
  const cached: ImageEmbedding = { vector }
  for (const [part, id] of cacheIds) cached[part] = readVector(project, id, picture.hash)
  const missing = [...cacheIds].filter(([part]) => !cached[part])
  if (!missing.length) return cached
  const square = await readSquare(project, picture, 'full', encoder.side)
  if (!square) {
    // The pictures' drive may be unplugged. The thumbnail is near enough, but what it gives is not kept.
    const smaller = await readSquare(project, picture, 'thumbnail', encoder.side)
    return smaller && computeEmbedding(options, smaller, cached)
  }
  const embedding = await computeEmbedding(options, square, cached)
  for (const [part, id] of missing) if (embedding[part]) storeVector(project, id, picture.hash, embedding[part])
  return embedding
}
