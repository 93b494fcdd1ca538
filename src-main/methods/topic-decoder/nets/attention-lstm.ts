// The decoder of Explain Me the Painting: an LSTM that attends to a picture's grid (feature map) before each word.
import assert from 'node:assert'
import { itemAt, pickByIndex } from '#shared/lists.ts'
import { mean } from '#shared/metrics/statistics.ts'
import { dot } from '#shared/vectors.ts'
import {
  createInitialiser,
  filledArray,
  flatten,
  matrixRows,
  type NamedArrays,
  stack,
} from '#platform/ml/graph/arrays.ts'
import { concat, type Tensor } from '#platform/ml/graph/graph.ts'
import { affine, dropout, layerNorm, linear } from '#platform/ml/graph/layers.ts'
import type { Weights } from '#platform/ml/graph/weights.ts'

/** These keys are stored in model files. */
export interface AttentionLstmSizes {
  /** The size of the vocabulary. */
  words: number
  /** The number of channels in a cell of the grid. */
  channels: number
  /** The width to which a cell is projected, or 0 for no projection. */
  narrowed: number
  /** The width of the attention's keys and queries. */
  attention: number
  /** The width of the LSTM's state and of a word embedding. */
  width: number
  /** The number of topic embeddings, or 0 if the net takes no topic. */
  topics: number
  /** The number of guide words that it reads, or 0 for none. */
  guide: number
  /** Whether the word embeddings also score the next word, so that pretrained vectors help on both sides. */
  isTied: boolean
}

const TOPIC_WIDTH = 20
/** Tying halves the parameters for words, so a tied net needs less. */
const dropoutRate = (w: Weights) => (w.has('readout.weight') ? 0.35 : 0.5)
/** The deviation of a tied embedding's values. That suits logits, and is scaled up for inputs. */
export const TIED_DEVIATION = 0.1
const TIED_INPUT_SCALE = 5
/** An LSTM's input, forget, cell and output gates. */
const GATE_COUNT = 4

/** Model files store these names, so they cannot be renamed. */
export function initAttentionLstm(sizes: AttentionLstmSizes, seed: number) {
  const { words, channels, narrowed, attention, width, topics, guide, isTied } = sizes
  const init = createInitialiser(seed)
  const featureWidth = narrowed || channels
  return flatten({
    ...(narrowed && { narrow: init.linear(channels, narrowed), norm: init.layerNorm(narrowed) }),
    first: init.linear(featureWidth, 2 * width), // the mean of the grid's cells to the initial state
    key: init.linear(featureWidth, attention),
    query: init.linear(width, attention),
    score: init.uniform(attention ** -0.5, attention, 1),
    gate: init.linear(width, featureWidth), // scales the attended features
    words: init.uniform(0.1, words, width),
    ...(topics && { topics: init.uniform(1, topics, TOPIC_WIDTH) }),
    told: init.linear(width + (topics && TOPIC_WIDTH), GATE_COUNT * width), // input embeddings to the LSTM's gates
    recurrent: { weight: init.linear(featureWidth + width, GATE_COUNT * width).weight },
    // The hidden state to the next word's logits.
    ...(isTied
      ? { readout: init.linear(width, width), next: { bias: filledArray(0, words) } }
      : { next: init.linear(width, words) }),
    ...(guide && {
      guide: {
        gates: init.linear(width, GATE_COUNT * width),
        query: init.linear(width, width),
        copy: init.linear(width, 1),
      },
    }),
  })
}

/** The same net with one topic, or the mean of several, built in. It then takes no topic. */
export function fixTopics(arrays: NamedArrays, topicIndices: number[]): NamedArrays {
  const { topics, 'told.weight': weight, 'told.bias': bias, ...others } = arrays
  assert(topics && weight && bias, 'The net takes a topic.')
  const embeddings = pickByIndex(matrixRows(topics), topicIndices)
  const rows = matrixRows(weight)
  const topicTerm = (row: Float32Array) => mean(embeddings.map((topic) => dot(row.subarray(-TOPIC_WIDTH), topic)))
  return {
    ...others,
    'told.weight': stack(rows.map((row) => row.subarray(0, -TOPIC_WIDTH))),
    'told.bias': { ...bias, values: bias.values.map((value, index) => value + topicTerm(itemAt(rows, index))) },
  }
}

/** A picture's attention values and keys. Both are [batch or 1, cells, ...]. */
export type AttentionMemory = Record<'features' | 'keys', Tensor>
/** Both are [batch, width]. */
export type LstmState = Record<'hidden' | 'cell', Tensor>

function chunk(x: Tensor, count: number): Tensor[] {
  const width = x.size(1) / count
  return Array.from({ length: count }, (_, index) => x.slice(1, index * width, (index + 1) * width))
}

/** grid: [batch, cells, channels]. The initial state is computed from the mean of the grid's cells. */
export function encodeGrid(grid: Tensor, w: Weights): AttentionMemory & LstmState {
  const features = w.has('narrow.weight') ? layerNorm(linear(grid, w.at('narrow')), w.at('norm'), 1e-5) : grid
  const meanFeatures = features.mean(1).reshape(features.size(0), features.size(2))
  const [hidden, cell] = chunk(linear(dropout(meanFeatures, dropoutRate(w)), w.at('first')), 2) as [Tensor, Tensor]
  return { features, keys: linear(features, w.at('key')), hidden, cell }
}

/** Integer ids. words, topics: [batch, steps]. guide: [batch or 1, guide words], for a net that reads one. */
export type WordInputs = Record<'words' | 'topics', Tensor> & { guide?: Tensor | undefined }

function embedWords(ids: Tensor, w: Weights): Tensor {
  const embedded = w.get('words').rows(ids)
  return w.has('readout.weight') ? dropout(embedded.mul(TIED_INPUT_SCALE), dropoutRate(w) / 2) : embedded
}

/** The inputs' term in the LSTM's gates. Returns [batch, steps, 4 * width]. */
export function embedInputs({ words, topics, guide }: WordInputs, w: Weights): Tensor {
  const embedded = embedWords(words, w)
  const gates = linear(w.has('topics') ? concat(2, [embedded, w.get('topics').rows(topics)]) : embedded, w.at('told'))
  return guide ? gates.add(linear(embedWords(guide, w).mean(1), w.at('guide').at('gates'))) : gates
}

/** One time step. embedded: [batch, 1, 4 * width], from `embedInputs`. Its `attention` output: [batch, 1, cells]. */
export function lstmStep({ features, keys }: AttentionMemory, embedded: Tensor, state: LstmState, w: Weights) {
  const batch = state.hidden.size(0)
  const query = linear(state.hidden, w.at('query')).reshape(batch, 1, keys.size(2))
  const attention = keys.add(query).relu().matmul(w.get('score')).reshape(batch, 1, keys.size(1)).softmax()
  const attended = attention.matmul(features).reshape(batch, features.size(2))
  const gated = attended.mul(linear(state.hidden, w.at('gate')).sigmoid())

  const recurrent = linear(concat(1, [gated, state.hidden]), w.at('recurrent'))
  const gates = recurrent.add(embedded.reshape(batch, embedded.size(2)))
  const [input, forget, update, output] = chunk(gates, GATE_COUNT) as [Tensor, Tensor, Tensor, Tensor]
  const cell = forget.sigmoid().mul(state.cell).add(input.sigmoid().mul(update.tanh()))
  return { hidden: output.sigmoid().mul(cell.tanh()), cell, attention }
}

/** Attends to the guide's words. Added to the readout, a word's own embedding raises its logit, which copies it. */
function attendToGuide(hidden: Tensor, guide: Tensor, w: Weights): Tensor {
  const embedded = w.get('words').rows(guide)
  const attention = linear(hidden, w.at('guide').at('query')).matmul(embedded.transpose()).softmax()
  return attention.matmul(embedded).mul(linear(hidden, w.at('guide').at('copy')).add(1))
}

/** hidden: [batch, steps, width]. Returns [batch, steps, words]. */
export function nextWordLogits(hidden: Tensor, guide: Tensor | undefined, w: Weights): Tensor {
  const dropped = dropout(hidden, dropoutRate(w))
  if (!w.has('readout.weight')) return linear(dropped, w.at('next'))
  const readout = linear(dropped, w.at('readout'))
  return affine(guide ? readout.add(attendToGuide(dropped, guide, w)) : readout, w.get('words'), w.get('next.bias'))
}

/** Feeds in the true words. Returns `logits`: [batch, steps, words] and `attention`: [batch, steps, cells]. */
export function teacherForce(grid: Tensor, inputs: WordInputs, w: Weights) {
  const { words, guide } = inputs
  const encoded = encodeGrid(grid, w)
  const embedded = embedInputs(inputs, w)
  const states: ReturnType<typeof lstmStep>[] = []
  for (let step = 0; step < words.size(1); step++)
    states.push(lstmStep(encoded, embedded.slice(1, step, step + 1), states.at(-1) ?? encoded, w))
  const hidden = states.map((state) => state.hidden)
  const attention = states.map((state) => state.attention)
  return {
    logits: nextWordLogits(concat(1, hidden).reshape(...words.shape, encoded.hidden.size(1)), guide, w),
    attention: concat(1, attention),
  }
}
