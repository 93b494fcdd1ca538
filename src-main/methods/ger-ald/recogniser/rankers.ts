// The two ways to rank entities for a picture: by their names' vectors, and by generating a code.
import assert from 'node:assert'
import { byQuestion, type EntityQuestion, QUESTIONS } from '#shared/api/recognition.ts'
import { groupBy, itemAt, zip } from '#shared/lists.ts'
import { dot, softmax, topIndices } from '#shared/vectors.ts'
import { applyLinear, arraysUnder } from '#platform/ml/graph/arrays.ts'
import type { ModelWorker, Urgency } from '#platform/ml/runtime/worker.ts'
import type { Encoder } from '#methods/embeddings/encoder.ts'
import type { ImageEmbedding } from '#methods/embeddings/image-embedding.ts'
import type { Beam } from '../codes/beam-search.ts'
import { END_TOKEN } from '../codes/code-table.ts'
import { type RecogniserEntity, rowsByQuestion } from '../entities.ts'
import type { RecogniserModel } from './model-file.ts'
import type { DecoderTasks } from './model-tasks.ts'
import { toPictureTokens } from './picture-tokens.ts'

interface RankedEntity {
  /** An index into the recogniser's entities, or -1 if an unconstrained search generated an invalid code. */
  entity: number
  probability: number
  code?: string[]
}

/** The likeliest entity comes first. */
export type EntityRanking = RankedEntity[]

export type EntityRanker = (embeddings: ImageEmbedding[], question: EntityQuestion) => Promise<EntityRanking[]>

export interface NamedEntities {
  entities: RecogniserEntity[]
  /** The vector of each entity's name, or undefined if the name has not been embedded yet. */
  nameVectors: (Float32Array | undefined)[]
  priors: Float32Array
}

const RANKING_LENGTH = 20

/**
 * Ranks by the cosine of picture and name, and by the prior. A `model` weights the two, and corrects the logits of the
 * entities with training pictures.
 */
export function dualRanker(
  encoder: Encoder,
  { entities, nameVectors, priors }: NamedEntities,
  model?: RecogniserModel,
): EntityRanker {
  const logitScale = encoder.logitScale * (model?.arrays['dual.scale']?.values[0] ?? 1)
  // A model that was trained without priors has no weight for them.
  const priorWeight = model ? (model.arrays['dual.prior']?.values[0] ?? 0) : 1
  const candidatesByQuestion = byQuestion((asked) =>
    zip(entities, nameVectors).flatMap(([{ question }, nameVector], entity) =>
      question === asked && nameVector
        ? { entity, nameVector, bias: priorWeight * Math.log(itemAt(priors, entity)) }
        : [],
    ),
  )

  function rank({ vector, texture }: ImageEmbedding, question: EntityQuestion): EntityRanking {
    const outputs = model
      ? applyLinear(model.arrays, 'dual.pictured', toPictureTokens(model.arrays, vector, texture))
      : []
    const corrections = new Map(model?.notes.pictured.map(([entity], index) => [entity, outputs[index]]))
    const candidates = candidatesByQuestion[question]
    const logits = candidates.map(
      ({ entity, nameVector, bias }) => logitScale * dot(vector, nameVector) + bias + (corrections.get(entity) ?? 0),
    )
    const probabilities = softmax(logits)
    return topIndices(probabilities, RANKING_LENGTH).map((index) => ({
      entity: itemAt(candidates, index).entity,
      probability: itemAt(probabilities, index),
    }))
  }
  return async (embeddings, question) => embeddings.map((embedding) => rank(embedding, question))
}

interface SearchOptions {
  worker: ModelWorker
  urgency: Urgency
  isUnconstrained: boolean
}

export function codeRanker(
  modelId: string,
  { arrays, notes }: RecogniserModel,
  { worker, urgency, isUnconstrained }: SearchOptions,
): EntityRanker {
  const { entities, sizes, tokens: tokenTexts } = notes
  const rows = rowsByQuestion(entities)
  const toRanking = (beams: Beam[]): EntityRanking =>
    beams.map(({ code, logProbability, rows: [first, end] }) => ({
      entity: first < end ? first : -1,
      probability: Math.exp(logProbability),
      code: code.filter((token) => token !== END_TOKEN).map((token) => tokenTexts[token] ?? ''),
    }))

  const search = (embeddings: ImageEmbedding[], question: EntityQuestion) =>
    worker.run<DecoderTasks, Beam[][]>(urgency, async (tasks, device) => {
      if (!(await tasks.hasDecoder(modelId))) {
        assert(arrays.table)
        const table = { length: sizes.length, tokens: Uint32Array.from(arrays.table.values) }
        await tasks.loadDecoder(modelId, { arrays: arraysUnder(arrays, 'decoder'), sizes, table }, device)
      }
      const queries = embeddings.map(({ vector, tuned = vector, texture }) => ({
        picture: toPictureTokens(arrays, tuned, texture),
        question: QUESTIONS.indexOf(question),
        rows: rows[question],
      }))
      return tasks.searchCodes(queries, isUnconstrained)
    })

  return async (embeddings, question) => (await search(embeddings, question)).map(toRanking)
}

const sortByProbability = (ranking: EntityRanking) => ranking.sort((a, b) => b.probability - a.probability)

export function averageRankings(a: EntityRanking, b: EntityRanking): EntityRanking {
  const groups = groupBy([...a, ...b], ({ entity }) => entity).values()
  return sortByProbability(
    Array.from(groups, (group) => ({
      ...group[0],
      probability: group.reduce((sum, { probability }) => sum + probability / 2, 0),
    })),
  )
}

/** Weights each probability and renormalises. Entities outside the ranking have weight 1, and weight 0 drops one. */
export function reweightRanking(ranking: EntityRanking, weightOf: (entity: number) => number): EntityRanking {
  const unlistedProbability = ranking.reduce((rest, { probability }) => rest - probability, 1)
  const weighted = ranking.map((ranked) => ({ ...ranked, probability: ranked.probability * weightOf(ranked.entity) }))
  const total = weighted.reduce((sum, { probability }) => sum + probability, Math.max(1e-6, unlistedProbability))
  return sortByProbability(
    weighted.flatMap((ranked) => (ranked.probability ? { ...ranked, probability: ranked.probability / total } : [])),
  )
}
