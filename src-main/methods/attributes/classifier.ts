import { type Attribute, type AttributeScores, byAttribute } from '#shared/api/analyse.ts'
import { itemAt } from '#shared/lists.ts'
import type { ReportProgress } from '#platform/jobs/progress.ts'
import { arraysUnder } from '#platform/ml/graph/arrays.ts'
import type { Urgency } from '#platform/ml/runtime/worker.ts'
import { findActiveModelId, trainedModelPath } from '#platform/ml/train/trained-models.ts'
import { digestOf } from '#platform/project/digest.ts'
import type { Project } from '#platform/project/project.ts'
import type { HashedPicture } from '#data/catalogue/pictures/pictures.ts'
import { readVector } from '#methods/embeddings/analysis-cache.ts'
import type { Encoder } from '#methods/embeddings/encoder.ts'
import { computeEmbedding, type ImageEmbedding, loadEmbedding } from '#methods/embeddings/image-embedding.ts'
import { type AttributeChoice, attributeChoices, valueKey } from './choices.ts'
import { blendFeatures, featureExtractor } from './features.ts'
import { embedChoices, rankChoices, zeroShotGuesses } from './guesses.ts'
import { type AttributeModel, readAttributeModel } from './model-file.ts'

/** Predicts a picture's attributes, with or without a trained model. It ranks every value, the likeliest first. */
export interface AttributeClassifier {
  /** The trained model's id, or the encoder's for zero-shot. */
  id: string
  /** A digest of the values that it chooses among. A stored guess with another digest is out of date. */
  digest: string
  /** Classifies a new picture from its pixels and its vector. */
  classify(square: Uint8Array, vector: Float32Array): Promise<AttributeScores>
  /** A training picture gets its out-of-fold prediction. Undefined if the picture has no vector. */
  classifyStored(picture: HashedPicture): Promise<AttributeScores | undefined>
}

interface ClassifierOptions {
  project: Project
  encoder: Encoder
  urgency: Urgency
  report?: ReportProgress | undefined
}

/** The trained values, in the catalogue's spelling where there is one, then the values that only the catalogue has. */
function mergeChoices(name: Attribute, trained: AttributeChoice[], catalogue: AttributeChoice[]): AttributeChoice[] {
  const catalogueOnly = new Map(catalogue.map((choice) => [valueKey(name, choice.value), choice]))
  const respelled = trained.map((choice) => {
    const key = valueKey(name, choice.value)
    const value = catalogueOnly.get(key)?.value ?? choice.value
    catalogueOnly.delete(key)
    return { ...choice, value }
  })
  return [...respelled, ...catalogueOnly.values()]
}

export async function openZeroShotClassifier(options: ClassifierOptions): Promise<AttributeClassifier> {
  const { project, encoder, urgency, report } = options
  const choices = attributeChoices(project.db)
  const embedded = await embedChoices(encoder, choices, urgency, report)
  const predict = (vector: Float32Array) => byAttribute((name) => zeroShotGuesses(embedded[name], vector))
  return {
    id: encoder.id,
    digest: digestOf(choices),
    classify: async (_, vector) => predict(vector),
    async classifyStored({ hash }) {
      const vector = readVector(project, encoder.id, hash)
      return vector && predict(vector)
    },
  }
}

export async function openTrainedClassifier(
  options: ClassifierOptions,
  id: string,
  { arrays, notes }: AttributeModel,
): Promise<AttributeClassifier> {
  const { project, encoder, urgency, report } = options
  const catalogue = attributeChoices(project.db)
  const choices = byAttribute((name) => mergeChoices(name, notes.values[name], catalogue[name]))
  const extractFeatures = featureExtractor(await embedChoices(encoder, choices, urgency, report), arrays, notes.records)
  const spellings = byAttribute(
    (name) => new Map(notes.values[name].map(({ value }, index) => [value, itemAt(choices[name], index).value])),
  )
  const lora = arraysUnder(arrays, 'lora')
  const tuning = Object.keys(lora).length ? { id, lora } : undefined
  const embeddingOptions = { encoder, tuning, urgency }

  function predict(embedding: ImageEmbedding): AttributeScores {
    const features = extractFeatures(embedding)
    return byAttribute((name) => rankChoices(choices[name], blendFeatures(arrays, name, features[name])))
  }

  return {
    id,
    digest: digestOf(choices),
    classify: async (square, vector) => predict(await computeEmbedding(embeddingOptions, square, { vector })),
    async classifyStored(picture) {
      const outOfFold = notes.heldOut[picture.hash]
      if (outOfFold) {
        return byAttribute((name) =>
          outOfFold[name].map((guess) => ({ ...guess, value: spellings[name].get(guess.value) ?? guess.value })),
        )
      }
      const embedding = await loadEmbedding(embeddingOptions, project, picture)
      return embedding && predict(embedding)
    },
  }
}

/** Undefined if the project has no active attribute model for this encoder. */
export async function openActiveClassifier(options: ClassifierOptions): Promise<AttributeClassifier | undefined> {
  const id = findActiveModelId(options.project.db, 'attributes', options.encoder.id)
  return id ? openTrainedClassifier(options, id, readAttributeModel(trainedModelPath(options.project, id))) : undefined
}
