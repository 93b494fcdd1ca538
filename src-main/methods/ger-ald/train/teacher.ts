// Runs in the model worker. The tuned dual encoder as one linear layer, from which the decoder starts and learns.
import assert from 'node:assert'
import { itemAt } from '#shared/lists.ts'
import { filledArray, matrixRows, type NamedArrays, type NumberArray, stack } from '#platform/ml/graph/arrays.ts'
import { rowDotProducts } from '#platform/ml/train/linear-algebra.ts'
import type { FeatureSpace } from './feature-space.ts'

export interface TeacherInputs {
  features: FeatureSpace
  priors: Float32Array
  /** The dual encoder's parameters, and the entity of each row of its corrections. */
  dual: NamedArrays
  pictured: number[]
}

export interface Teacher {
  /** For each entity: [entities, token width] */
  weights: NumberArray
  bias: Float32Array
  /** The first token of each picture of the pool, and its logits before the bias: [pictures, entities] */
  pictures: NumberArray
  logits: NumberArray
}

export async function buildTeacher({ features, priors, dual, pictured }: TeacherInputs): Promise<Teacher> {
  const { scale, prior: priorWeight, 'pictured.weight': corrections, 'pictured.bias': biasCorrections } = dual
  assert(scale && priorWeight && corrections && biasCorrections)
  const tokenWidth = itemAt(corrections.shape, 1)
  const weights = filledArray(0, priors.length, tokenWidth)
  const rows = matrixRows(weights)
  for (const [entity, name] of matrixRows(features.names).entries())
    rows[entity]!.set(name.map((value) => value * scale.values[0]!))
  const bias = features.bias.map(
    (value, entity) => scale.values[0]! * value + priorWeight.values[0]! * Math.log(priors[entity]!),
  )
  for (const [index, correction] of matrixRows(corrections).entries()) {
    const entity = pictured[index]!
    for (const [at, value] of correction.entries()) rows[entity]![at]! += value
    bias[entity]! += biasCorrections.values[index]!
  }
  const pictures = stack(matrixRows(features.pool).map((tokens) => tokens.subarray(0, tokenWidth)))
  return { weights, bias, pictures, logits: await rowDotProducts(pictures, weights) }
}
