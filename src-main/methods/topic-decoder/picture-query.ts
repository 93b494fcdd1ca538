// Builds retrieval queries from a work's picture alone, without its record.
import type { Prediction } from '#shared/api/analyse.ts'
import type { DetectedObject } from '#shared/api/explain.ts'
import { Problem } from '#shared/problem.ts'
import type { Urgency } from '#platform/ml/runtime/worker.ts'
import { type HashedPicture, mainPicture } from '#data/catalogue/pictures/pictures.ts'
import type { EngineContext } from '#data/context.ts'
import { detectObjectsCached } from '#methods/captions/detector.ts'
import { readPrediction } from '#methods/embeddings/analysis-cache.ts'
import { pictureQuery } from '#methods/retrieval/query.ts'
import { activeDecoders, decodeMaskedSentences } from './decode.ts'
import { guideWords } from './guide.ts'
import { EVERY_SLOT, slotOf } from './masking.ts'
import { outlinePrediction } from './roles.ts'

export interface AnalysedPicture {
  picture: HashedPicture
  prediction: Prediction
}

/** Returns null for a work with no picture, and throws if the picture has not been analysed yet. */
export function readAnalysedPicture({ project, encoderId }: EngineContext, work: string): AnalysedPicture | null {
  const picture = mainPicture(project.db, work)
  const prediction = readPrediction(project, encoderId, work)
  if (picture && !prediction)
    throw new Problem(`The picture of ${work} has not been analysed. Analyse the pictures, then try again.`)
  return picture && prediction ? { picture, prediction } : null
}

/**
 * Explain Me the Painting's query: predicted attributes and detected objects. Without the object detector,
 * predicted subjects stand in for the objects.
 */
export async function buildAttributeObjectQuery(
  context: EngineContext,
  { picture, prediction }: AnalysedPicture,
  urgency: Urgency,
) {
  if (!context.published.has('detector')) return { query: pictureQuery(prediction), objects: [] as DetectedObject[] }
  const objects = await detectObjectsCached(context, picture, urgency)
  return { query: pictureQuery(prediction, [...new Set(objects.map(({ label }) => label))]), objects }
}

/** A decoder's text for a picture. Each mask becomes a comma, so that no search bigram spans the gap. */
export async function decodeTextForQuery(
  context: EngineContext,
  { picture, prediction }: AnalysedPicture,
  urgency: Urgency,
): Promise<string> {
  const [decoder = 'conditional'] = activeDecoders(context.project.db)
  // Nothing has been retrieved yet, and no slot will be filled, so any mask may be written.
  const candidates = EVERY_SLOT.map((slot) => ({ ...slot, text: 'Name' }))
  const guide = guideWords(outlinePrediction(prediction))
  const { sentences } = await decodeMaskedSentences(context, decoder, picture, { guide, candidates }, urgency)
  return sentences.flatMap(({ words }) => words.map(({ text }) => (slotOf(text) ? ',' : text))).join(' ')
}
