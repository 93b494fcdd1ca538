// Runs in the model worker. The dual encoder's training task.
import { type EntityQuestion, QUESTIONS } from '#shared/api/recognition.ts'
import { itemAt, pickByIndex } from '#shared/lists.ts'
import { createInitialiser, filledArray, flatten, matrixRows, stack } from '#platform/ml/graph/arrays.ts'
import { concat } from '#platform/ml/graph/graph.ts'
import { linear } from '#platform/ml/graph/layers.ts'
import { crossEntropy, isCorrect, weightedMean } from '#platform/ml/train/losses.ts'
import { defineTask } from '#platform/ml/train/task-definition.ts'
import type { Hyperparameters, TrainingTask } from '#platform/ml/train/task.ts'
import { MASKED_LOGIT } from '../codes/code-table.ts'
import type { FeatureSpace } from './feature-space.ts'
import { createSampler, type EntityExample, type ExampleMix, type SampledExample } from './sampler.ts'

interface DualEncoderData {
  settings: Hyperparameters
  features: FeatureSpace
  questions: EntityQuestion[]
  priors: Float32Array
  /** The entities that have training pictures. */
  pictured: number[]
  mix: ExampleMix
  /** Examples in an epoch. */
  count: number
  val: EntityExample[]
}

/** Once an entity's own pictures speak for it, its name and its prior count for less. */
const INITIAL_WEIGHT = 0.7
/** Against the summed loss of all the pictures. Most painters have a handful, which would otherwise be memorised. */
const L2_PENALTY = 15

/** Learns a correction to the logit of each `pictured` entity. The rest only join the softmax. */
function dualEncoderTask(data: DualEncoderData): TrainingTask {
  const { settings, features, questions, priors, pictured, mix, count, val } = data
  const nameWidth = itemAt(features.names.shape, 1)
  const tokenWidth = nameWidth + features.scaler['texture.centre'].values.length
  const picturedSet = new Set(pictured)
  const entityByColumn = [...pictured, ...[...questions.keys()].filter((entity) => !picturedSet.has(entity))]
  const columnByEntity = new Int32Array(entityByColumn.length)
  for (const [column, entity] of entityByColumn.entries()) columnByEntity[entity] = column
  const pictureCount = Math.max(mix.judged.examples.length, mix.gathered.examples.length)
  const draw = createSampler(features.pool, mix, settings.seed)

  // The names are compared with the picture as it is, and only the corrections see the noise.
  const inputsOf = (batch: SampledExample[]) => ({
    vector: stack(batch.map(({ picture, original = picture }) => original.subarray(0, nameWidth))).values,
    picture: stack(batch.map(({ picture }) => picture.subarray(0, tokenWidth))).values,
    question: Int32Array.from(batch, ({ entity }) => QUESTIONS.indexOf(itemAt(questions, entity))),
    target: Int32Array.from(batch, ({ entity }) => itemAt(columnByEntity, entity)),
  })
  return {
    settings,
    initialParameters: flatten({
      scale: filledArray(INITIAL_WEIGHT, 1),
      prior: filledArray(INITIAL_WEIGHT, 1),
      pictured: createInitialiser(1).zeroLinear(tokenWidth, pictured.length),
    }),
    train: { count, inputs: (indices, epoch) => inputsOf(indices.map((index) => draw(index, epoch))) },
    val: { count: val.length, inputs: (indices) => inputsOf(pickByIndex(val, indices)) },
    objective(graph, w, present) {
      const batch = present.size(0)
      const constant = (rows: ArrayLike<number>[]) =>
        graph.constant(stack(rows).values, [rows.length, itemAt(rows, 0).length])
      const names = constant(pickByIndex(matrixRows(features.names), entityByColumn))
      const nameBias = constant([pickByIndex(features.bias, entityByColumn)])
      const logPriors = constant([pickByIndex(priors, entityByColumn).map(Math.log)])
      const masks = constant(
        QUESTIONS.map((asked) => entityByColumn.map((entity) => (questions[entity] === asked ? 0 : MASKED_LOGIT))),
      )
      const zeroShot = graph.input('vector', [batch, nameWidth]).matmul(names.transpose()).add(nameBias) // [batch, entities]
      const zeros = graph.scalar(0).expand(batch, entityByColumn.length - pictured.length)
      const corrections = concat(1, [linear(graph.input('picture', [batch, tokenWidth]), w.at('pictured')), zeros])
      const logits = zeroShot
        .mul(w.get('scale'))
        .add(logPriors.mul(w.get('prior')))
        .add(corrections)
        .add(masks.rows(graph.input('question', [batch], 'int32')))
      const target = graph.input('target', [batch, 1], 'int32')
      const loss = weightedMean(crossEntropy(logits, target), present)
      const weights = w.get('pictured.weight')
      return {
        loss: graph.isTraining
          ? loss.add(
              weights
                .mul(weights)
                .sum()
                .mul(L2_PENALTY / pictureCount),
            )
          : loss,
        accuracy: weightedMean(isCorrect(logits, target), present),
      }
    },
  }
}

export const DUAL_ENCODER_TASK = defineTask('dual', import.meta.url, dualEncoderTask)
