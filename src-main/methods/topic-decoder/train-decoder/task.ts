// The decoder's batches and loss. This runs in the model worker.
import { readFileSync } from 'node:fs'
import { itemAt } from '#shared/lists.ts'
import { hashToUnit } from '#shared/random.ts'
import { flatten, type NamedArrays } from '#platform/ml/graph/arrays.ts'
import type { Tensor } from '#platform/ml/graph/graph.ts'
import { packedActivationInputs, unpackActivations } from '#platform/ml/graph/packed-activations.ts'
import type { Weights } from '#platform/ml/graph/weights.ts'
import { crossEntropy, isCorrect, weightedMean } from '#platform/ml/train/losses.ts'
import { defineTask } from '#platform/ml/train/task-definition.ts'
import type { BatchSource, Hyperparameters, TrainingTask } from '#platform/ml/train/task.ts'
import type { DecoderNotes } from '../model-files.ts'
import { teacherForce } from '../nets/attention-lstm.ts'
import { initTextCnn, textCnn } from '../nets/text-cnn.ts'
import { END, UNKNOWN } from '../vocabulary.ts'

export interface DecoderExample {
  /** The path of the picture's cached grid (feature map). Null for a text with no picture. */
  grid: string | null
  words: number[]
  guide: number[]
  /** An index into `TOPICS`. */
  topic: number
}

export interface DecoderTaskData extends Pick<DecoderNotes, 'grid' | 'sizes' | 'writes' | 'length'> {
  settings: Hyperparameters
  /** The initial parameters. */
  start: NamedArrays
  train: DecoderExample[]
  val: DecoderExample[]
}

/** A TextCNN learns alongside to tell a text's topic. This weighs its loss against the loss per word. */
const TOPIC_LOSS_WEIGHT = 0.2

/** A decoder of sentences is shown nothing of the work this often. Its search contrasts what it says with and without. */
const BLIND_SHARE = 0.1

const toBlind = (example: DecoderExample): DecoderExample => ({
  ...example,
  grid: null,
  guide: example.guide.map(() => END),
})

function toBatchSource(
  examples: DecoderExample[],
  { grid, sizes, length }: DecoderTaskData,
  blindShare = 0,
): BatchSource {
  const meanLength = examples.reduce((sum, { words }) => sum + words.length, 0) / examples.length
  return {
    count: examples.length,
    inputs(indices, epoch) {
      const batch = indices.map((index) =>
        hashToUnit(index, epoch) < blindShare ? toBlind(itemAt(examples, index)) : itemAt(examples, index),
      )
      const perPosition = (value: (example: DecoderExample, step: number) => number) =>
        batch.flatMap((example) => Array.from({ length }, (_, step) => value(example, step)))
      const grids = batch.map((example) => (example.grid ? readFileSync(example.grid) : new Uint8Array()))
      return {
        ...packedActivationInputs(grids, grid.cells * sizes.channels),
        previous: Int32Array.from(perPosition(({ words }, step) => words[step - 1] ?? END)),
        ...(sizes.guide && { guide: Int32Array.from(batch.flatMap(({ guide }) => guide)) }),
        targets: Int32Array.from(perPosition(({ words }, step) => words[step] ?? END)),
        isKnown: Float32Array.from(perPosition(({ words }, step) => Number(words[step] !== UNKNOWN))),
        topicIds: Int32Array.from(perPosition(({ topic }) => topic)),
        // Dividing by the mean length turns the batch's mean over texts into a mean over words.
        weights: Float32Array.from(perPosition(({ words }, step) => Number(step < words.length) / meanLength)),
      }
    },
  }
}

/**
 * The classifier's loss on the true words plus its loss on the decoder's output. That output is embedded as a
 * softmax-weighted mean of word embeddings, so that the gradient reaches the decoder.
 */
function topicLoss(logits: Tensor, text: Record<'targets' | 'topics' | 'wordMask', Tensor>, w: Weights): Tensor {
  const embeddings = w.get('words')
  const topic = text.topics.slice(1, 0, 1)
  const lossOn = (embedded: Tensor) => crossEntropy(textCnn(embedded.mul(text.wordMask), w), topic)
  const trueTextLoss = lossOn(embeddings.rows(text.targets.reshape(...text.topics.shape)))
  return trueTextLoss.add(lossOn(logits.softmax().matmul(embeddings)))
}

function decoderTask(data: DecoderTaskData): TrainingTask {
  const { settings, grid, sizes, length } = data
  const hasPictures = data.train.some((example) => example.grid)
  const hasClassifier = sizes.topics > 0 && hasPictures
  const classifier = hasClassifier ? flatten({ classifier: initTextCnn(sizes.words, sizes.topics, settings.seed) }) : {}
  return {
    settings,
    initialParameters: { ...data.start, ...classifier },
    train: toBatchSource(data.train, data, data.writes === 'sentences' ? BLIND_SHARE : 0),
    val: toBatchSource(data.val, data),
    objective(graph, w, exampleMask) {
      const { batch } = settings
      const words = graph.input('previous', [batch, length], 'int32')
      const guide = sizes.guide ? graph.input('guide', [batch, sizes.guide], 'int32') : undefined
      const topics = graph.input('topicIds', [batch, length], 'int32')
      const targets = graph.input('targets', [batch, length, 1], 'int32')
      const weights = graph.input('weights', [batch, length, 1])
      const grids = unpackActivations(graph, batch, grid.cells, sizes.channels)
      const { logits, attention } = teacherForce(grids, { words, topics, guide }, w)
      const meanOverWords = (x: Tensor) => weightedMean(x.mul(weights).sum(1).reshape(batch, 1), exampleMask)
      // Predicting the unknown token does not count as correct, since beam search never writes it.
      const isKnown = graph.input('isKnown', [batch, length, 1])
      const loss = meanOverWords(crossEntropy(logits, targets))
      const accuracy = meanOverWords(isCorrect(logits, targets).mul(isKnown))
      if (!graph.isTraining || !hasPictures) return { loss, accuracy }

      // Doubly stochastic regularisation: each cell's attention, summed over the text, should be 1.
      const wordMask = weights.greaterThan(0)
      const deviation = attention.mul(wordMask).sum(1).sub(1)
      const attentionPenalty = weightedMean(deviation.mul(deviation).mean(2).reshape(batch, 1), exampleMask)
      const total = loss.add(attentionPenalty)
      if (!hasClassifier) return { loss: total, accuracy }
      const classifierLoss = weightedMean(
        topicLoss(logits, { targets, topics, wordMask }, w.at('classifier')),
        exampleMask,
      )
      return { loss: total.add(classifierLoss.mul(TOPIC_LOSS_WEIGHT)), accuracy }
    },
  }
}

/** `writer` is the stored name of the decoders' skill. */
export const DECODER_TASK = defineTask('writer', import.meta.url, decoderTask)
