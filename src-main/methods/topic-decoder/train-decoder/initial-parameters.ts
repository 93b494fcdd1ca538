// What a decoder's training starts from: random weights, pretrained word vectors, or a net pre-trained on articles.
import { existsSync } from 'node:fs'
import { rm } from 'node:fs/promises'
import { join } from 'node:path'
import { TOPICS } from '#shared/description.ts'
import { itemAt } from '#shared/lists.ts'
import { filledArray, type NamedArrays, type NumberArray } from '#platform/ml/graph/arrays.ts'
import type { Hyperparameters } from '#platform/ml/train/task.ts'
import { digestOf } from '#platform/project/digest.ts'
import { runTask, type TrainingRun } from '#methods/training/trainer.ts'
import type { DecoderNotes } from '../model-files.ts'
import type { ExplainTasks } from '../model-tasks.ts'
import { fixTopics, initAttentionLstm } from '../nets/attention-lstm.ts'
import { examplesBySubDecoder } from './dataset.ts'
import type { MaskedText } from './sentences.ts'
import { type DecoderExample, DECODER_TASK } from './task.ts'

const WORD_COUNT_SMOOTHING = 0.1

const PRETRAINING: Omit<Hyperparameters, 'seed'> = {
  epochs: 5,
  batch: 32,
  rate: 3e-3,
  warmUp: 100,
  schedule: 'cosine',
  clip: 1,
  // `norm` scales the picture's features. It stays at zero, so the first real pictures disturb nothing that was learnt.
  paces: { words: 0.4, norm: 0 },
}

export function readWordVectors({ worker, published }: TrainingRun, { vocabulary, sizes }: DecoderNotes) {
  const { folder } = published.require('reader')
  return worker.run<ExplainTasks, NumberArray>('background', (tasks) =>
    tasks.readWordVectors(folder, vocabulary, sizes.width),
  )
}

export interface Start {
  seed: number
  wordVectors: NumberArray | undefined
}

/** The output bias starts at the log of each word's count, which saves the first epoch of training. */
export function untrainedParameters(
  examples: DecoderExample[],
  { sizes }: DecoderNotes,
  { seed, wordVectors }: Start,
): NamedArrays {
  const counts = new Float32Array(sizes.words).fill(WORD_COUNT_SMOOTHING)
  for (const word of examples.flatMap(({ words }) => words)) counts[word] = itemAt(counts, word) + 1
  return {
    ...initAttentionLstm(sizes, seed),
    ...(wordVectors && { words: wordVectors }),
    'next.bias': { shape: [sizes.words], values: counts.map(Math.log) },
  }
}

/**
 * Trains a conditional decoder on texts that have no pictures. Its checkpoint outlives the run, so the other kinds of
 * decoder start from it too.
 */
export async function pretrain(
  run: TrainingRun,
  notes: DecoderNotes,
  texts: Record<'train' | 'val', MaskedText[]>,
  start: Start,
): Promise<NamedArrays> {
  const sizes = { ...notes.sizes, topics: TOPICS.length }
  const conditional: DecoderNotes = { ...notes, decoder: 'conditional', topics: [...TOPICS], sizes }
  const examplesOf = (split: MaskedText[]) => {
    const withoutPictures = split.map(({ guide, sentences }) => ({ guide, sentences }))
    return examplesBySubDecoder(conditional, withoutPictures).get('all') ?? []
  }
  const train = examplesOf(texts.train)
  const data = {
    grid: { ...notes.grid, cells: 1 },
    sizes,
    writes: notes.writes,
    length: notes.length,
    settings: { ...PRETRAINING, seed: start.seed },
    start: { ...untrainedParameters(train, conditional, start), 'norm.weight': filledArray(0, sizes.narrowed) },
    train,
    val: examplesOf(texts.val),
  }
  const folder = join(run.project.folder, 'cache', 'pretrained-decoder')
  const checkpoints = join(folder, digestOf(data))
  if (!existsSync(checkpoints)) await rm(folder, { recursive: true, force: true })
  return (await runTask({ ...run, checkpoints }, DECODER_TASK, data, { stage: 'Learning from articles' })).parameters
}

/** The pre-trained net, as the start of the sub-decoder that learns these examples. */
export function adaptPretrained(pretrained: NamedArrays, { decoder }: DecoderNotes, examples: DecoderExample[]) {
  if (decoder === 'conditional') return pretrained
  const topics = decoder === 'baseline' ? TOPICS.keys() : new Set(examples.map(({ topic }) => topic))
  return fixTopics(pretrained, [...topics])
}
