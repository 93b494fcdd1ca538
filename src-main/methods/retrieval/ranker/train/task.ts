// The ranker's network and loss as a training graph. It runs in the model worker. `../model.ts` is the same network
// for inference.
import { LABELS } from '#shared/labels.ts'
import { pickByIndex } from '#shared/lists.ts'
import { createInitialiser, flatten, matrixRows, stack, unstack } from '#platform/ml/graph/arrays.ts'
import { dropout, linear } from '#platform/ml/graph/layers.ts'
import { crossEntropy, isCorrect, weightedMean } from '#platform/ml/train/losses.ts'
import { defineTask } from '#platform/ml/train/task-definition.ts'
import type { BatchSource, Hyperparameters, TrainingTask } from '#platform/ml/train/task.ts'
import { PICTURE_FEATURE_COUNT } from '../features.ts'
import { HIDDEN_SIZE, INPUT_SIZE } from '../model.ts'

const DROPOUT_RATE = 0.1

/** Training examples, one to a row. Each is a pair of a work and an article. */
export interface PackedPairs {
  /** The features: [pairs, INPUT_SIZE]. The key cannot be renamed, as it is hashed into checkpoints' names. */
  signs: Float32Array
  /** The rule-based linker's logits, to which the network adds a correction: [pairs, labels] */
  logits: Float32Array
  labels: Int32Array
  weights: Float32Array
}

function toBatchSource({ labels, weights, ...pairs }: PackedPairs): BatchSource {
  const features = unstack(pairs.signs, INPUT_SIZE)
  const logits = unstack(pairs.logits, LABELS.length)
  return {
    count: labels.length,
    inputs: (rows) => ({
      features: stack(pickByIndex(features, rows)).values,
      logits: stack(pickByIndex(logits, rows)).values,
      labels: Int32Array.from(pickByIndex(labels, rows)),
      weights: Float32Array.from(pickByIndex(weights, rows)),
    }),
  }
}

interface RankerDataset {
  settings: Hyperparameters
  train: PackedPairs
  val: PackedPairs
}

function buildRankerTask({ settings, train, val }: RankerDataset): TrainingTask {
  const init = createInitialiser(settings.seed)
  const hiddenLayer = init.linear(INPUT_SIZE, HIDDEN_SIZE)
  // If no picture has been analysed these inputs are never trained, and must not act at random once one is.
  for (const row of matrixRows(hiddenLayer.weight)) row.fill(0, -PICTURE_FEATURE_COUNT)
  return {
    settings,
    initialParameters: flatten({
      hidden: hiddenLayer,
      // The output layer starts at zero, so an untrained ranker agrees with the linker.
      labels: init.zeroLinear(HIDDEN_SIZE, LABELS.length),
    }),
    train: toBatchSource(train),
    val: toBatchSource(val),
    objective(graph, parameters, realExampleMask) {
      const batchSize = realExampleMask.size(0)
      const features = graph.input('features', [batchSize, INPUT_SIZE])
      const hidden = dropout(linear(features, parameters.at('hidden')).relu(), DROPOUT_RATE)
      const logits = linear(hidden, parameters.at('labels')).add(graph.input('logits', [batchSize, LABELS.length]))
      const labels = graph.input('labels', [batchSize, 1], 'int32')
      const weights = graph.input('weights', [batchSize, 1]).mul(realExampleMask)
      return {
        loss: weightedMean(crossEntropy(logits, labels), weights),
        accuracy: weightedMean(isCorrect(logits, labels), weights),
      }
    },
  }
}

export const RANKER_TASK = defineTask('ranker', import.meta.url, buildRankerTask)
