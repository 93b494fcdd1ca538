// A recogniser ranks the works, makers and subjects that a picture may show, with or without a trained model.
import type { RecognitionMethod } from '#shared/api/recognition.ts'
import { zip } from '#shared/lists.ts'
import { arraysUnder } from '#platform/ml/graph/arrays.ts'
import type { Urgency } from '#platform/ml/runtime/worker.ts'
import type { LookupContext } from '#data/context.ts'
import { openSceneClassifier, type SceneClassifier } from '#methods/attributes/scenes.ts'
import { type Encoder, openEncoder } from '#methods/embeddings/encoder.ts'
import type { EmbeddingOptions } from '#methods/embeddings/image-embedding.ts'
import type { EncoderAdaptation } from '#methods/embeddings/model-tasks.ts'
import { promptsOf, type RecogniserEntity } from '../entities.ts'
import { entityPriors } from '../priors.ts'
import { DEFAULT_CALIBRATION } from './confidence.ts'
import type { RecogniserCalibration, RecogniserModel } from './model-file.ts'
import { averageRankings, codeRanker, dualRanker, type EntityRanker, type NamedEntities } from './rankers.ts'

export interface Recogniser extends EmbeddingOptions, NamedEntities {
  /** Null for the zero-shot recogniser. */
  trainedId: string | null
  method: RecognitionMethod
  /** The entities that have training pictures, with the number of those. */
  pictured: Map<number, number>
  calibration: RecogniserCalibration
  rank: EntityRanker
  classifyScene: SceneClassifier
}

export async function openRuntime(context: Pick<LookupContext, 'home' | 'worker'>, urgency: Urgency) {
  const encoder = openEncoder(context)
  return { encoder, worker: context.worker, urgency, classifyScene: await openSceneClassifier(encoder, urgency) }
}
type RecogniserRuntime = Awaited<ReturnType<typeof openRuntime>>

export interface RankingOptions {
  /** By default, the method that did best on `val`. */
  method?: RecognitionMethod | undefined
  /** Whether beam search may generate a code that no entity has. */
  isUnconstrained?: boolean | undefined
}

function withNames(encoder: Encoder, entities: RecogniserEntity[], works: Map<number, number>): NamedEntities {
  const cached = encoder.names.read(promptsOf(entities))
  const nameVectors = entities.map(({ prompt }) => cached.get(prompt))
  return { entities, nameVectors, priors: entityPriors(entities, works) }
}

/** The zero-shot dual encoder. `works` says how many of the catalogue's works each entity has. */
export function untrainedRecogniser(
  { encoder, urgency, classifyScene }: RecogniserRuntime,
  entities: RecogniserEntity[],
  works: Map<number, number>,
): Recogniser {
  const named = withNames(encoder, entities, works)
  return {
    ...named,
    trainedId: null,
    method: 'dual',
    encoder,
    urgency,
    tuning: undefined,
    pictured: new Map(),
    calibration: DEFAULT_CALIBRATION,
    rank: dualRanker(encoder, named),
    classifyScene,
  }
}

/** An `EncoderAdaptation` that changes no weights, and only adds a vector for each quarter of the picture. */
export const quartersTuning = (encoder: Encoder): EncoderAdaptation => ({
  id: `${encoder.id}+quarters`,
  lora: {},
  withQuarters: true,
})

function tuningOf(encoder: Encoder, id: string, { arrays, notes }: RecogniserModel): EncoderAdaptation | undefined {
  const lora = arraysUnder(arrays, 'lora')
  const { sights: pictureTokens } = notes.sizes
  const withQuarters = pictureTokens > 1
  if (Object.keys(lora).length) return { id, lora, withQuarters }
  return withQuarters ? quartersTuning(encoder) : undefined
}

export function trainedRecogniser(
  runtime: RecogniserRuntime,
  id: string,
  model: RecogniserModel,
  { method = model.notes.best, isUnconstrained = false }: RankingOptions,
): Recogniser {
  const { encoder, urgency, classifyScene } = runtime
  const { entities, choices: calibrations, textureWidth } = model.notes
  const pictured = new Map(model.notes.pictured)
  const named = withNames(encoder, entities, pictured)
  const byName = dualRanker(encoder, named, model)
  const byCode = codeRanker(id, model, { ...runtime, isUnconstrained })
  const byBoth: EntityRanker = async (embeddings, question) => {
    const nameRankings = await byName(embeddings, question)
    const codeRankings = await byCode(embeddings, question)
    return zip(codeRankings, nameRankings).map((pair) => averageRankings(...pair))
  }
  const rankers: Partial<Record<RecognitionMethod, EntityRanker>> = { dual: byName, both: byBoth }
  return {
    ...named,
    trainedId: id,
    method,
    encoder,
    urgency,
    tuning: method === 'dual' ? undefined : tuningOf(encoder, id, model),
    withTexture: textureWidth > 0,
    pictured,
    calibration: calibrations[method] ?? DEFAULT_CALIBRATION,
    rank: rankers[method] ?? byCode,
    classifyScene,
  }
}
