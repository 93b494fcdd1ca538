// Runs in the model worker. The decoder's training tasks: alone, for both stages, and with the image tower's last blocks.
import { QUESTIONS } from '#shared/api/recognition.ts'
import { itemAt, pickByIndex } from '#shared/lists.ts'
import { type NamedArrays, type NumberArray, stack } from '#platform/ml/graph/arrays.ts'
import { concat, type Graph, type Tensor } from '#platform/ml/graph/graph.ts'
import type { Weights } from '#platform/ml/graph/weights.ts'
import { pooledImageTokens } from '#platform/ml/nets/siglip.ts'
import type { SessionInputs } from '#platform/ml/runtime/session.ts'
import { isCorrect, weightedMean } from '#platform/ml/train/losses.ts'
import { defineTask } from '#platform/ml/train/task-definition.ts'
import type { BatchSource, Hyperparameters, TrainingTask } from '#platform/ml/train/task.ts'
import { type CroppedExample, type TowerTuningPlan, tunableTower } from '#methods/embeddings/tunable-tower.ts'
import { codeAt, END_TOKEN } from '../codes/code-table.ts'
import { gerDecoder, type GerDecoderSizes, gerLogits } from '../decoder.ts'
import { type CodeSpace, createTargets, masksByPosition, questionOfRow } from './code-targets.ts'
import type { FeatureSpace } from './feature-space.ts'
import { createSampler, type EntityExample, type ExampleMix, type SampledExample } from './sampler.ts'

const toConstant = (graph: Graph, { values, shape }: NumberArray) => graph.constant(values, shape)

export interface GerDecoderData {
  settings: Hyperparameters
  /** The initial parameters. */
  start: NamedArrays
  sizes: GerDecoderSizes
  space: CodeSpace
  /** Label smoothing. */
  smoothing: number
}

/** Teacher forcing: each position is given the true tokens before it. Padding after the end token is masked out. */
function createCodeInputs(space: CodeSpace, smoothing: number) {
  const targetsOf = createTargets(space, smoothing)
  return (batch: Omit<SampledExample, 'picture'>[]): SessionInputs => {
    const codes = batch.map(({ entity }) => [...codeAt(space.table, entity)])
    const startToken = space.vocabulary
    const decoderInputs = codes.flatMap((code) => [startToken, ...code.slice(0, -1)])
    return {
      question: Int32Array.from(batch, ({ entity }) => QUESTIONS.indexOf(questionOfRow(space, entity))),
      code: Int32Array.from(decoderInputs),
      trueCode: Int32Array.from(codes.flat()),
      targets: stack(batch.flatMap(targetsOf)).values,
      lossMask: Float32Array.from(decoderInputs, (token) => Number(token !== END_TOKEN)),
    }
  }
}

/** The accuracy is of whole codes. picture: [batch, picture tokens, token width] */
function codeObjective(picture: Tensor, w: Weights, present: Tensor, { sizes, space }: GerDecoderData) {
  const { graph } = picture
  const batch = present.size(0)
  const question = graph.input('question', [batch, 1], 'int32')
  const code = graph.input('code', [batch, sizes.length], 'int32')
  const trueCode = graph.input('trueCode', [batch, sizes.length, 1], 'int32')
  const targets = graph.input('targets', [batch, sizes.length, sizes.vocabulary])
  const lossMask = graph.input('lossMask', trueCode.shape).mul(present.reshape(batch, 1, 1))
  const masks = graph.constant(stack(masksByPosition(space).flat()).values, [
    QUESTIONS.length,
    sizes.length * sizes.vocabulary,
  ])
  const hidden = gerDecoder({ picture, question, code }, w, sizes)
  const logits = gerLogits(hidden, w).add(masks.rows(question).reshape(...targets.shape)) // [batch, length, vocabulary]
  const hasError = lossMask.sub(isCorrect(logits, trueCode).mul(lossMask)).max(1).reshape(batch, 1)
  return {
    loss: weightedMean(logits.logSoftmax().mul(targets).sum(-1).neg(), lossMask),
    accuracy: weightedMean(hasError.neg().add(1), present),
  }
}

interface SampledData extends GerDecoderData, Pick<FeatureSpace, 'pool'> {
  mix: ExampleMix
  /** Examples in an epoch. */
  count: number
  val: EntityExample[]
}

function codeDecoderTask(data: SampledData): TrainingTask {
  const { settings, start, sizes, space, pool, mix, count, val } = data
  const draw = createSampler(pool, mix, settings.seed)
  function sourceOf(examples: number, smoothing: number, exampleAt: typeof draw): BatchSource {
    const codeInputs = createCodeInputs(space, smoothing)
    return {
      count: examples,
      inputs(indices, epoch) {
        const batch = indices.map((index) => exampleAt(index, epoch))
        return { ...codeInputs(batch), picture: stack(batch.map(({ picture }) => picture)).values }
      },
    }
  }
  return {
    settings,
    initialParameters: start,
    train: sourceOf(count, data.smoothing, draw),
    val: sourceOf(val.length, 0, (index) => itemAt(val, index)),
    objective: (graph, w, present) =>
      codeObjective(graph.input('picture', [present.size(0), sizes.sights, sizes.sight]), w, present, data),
  }
}

/** `texture` is whitened, and is that of the whole picture: it comes from blocks that are not tuned. */
type TuningExample = CroppedExample & { entity: number; texture: Float32Array }
type EncoderTuningData = GerDecoderData &
  TowerTuningPlan &
  Pick<FeatureSpace, 'scaler'> &
  Record<'train' | 'val', TuningExample[]>

function decoderAndEncoderTask(data: EncoderTuningData): TrainingTask {
  const { settings, sizes, space, scaler } = data
  const tower = tunableTower(data, settings.seed)
  function fromCrops(examples: TuningExample[], smoothing: number): BatchSource {
    const codeInputs = createCodeInputs(space, smoothing)
    return {
      count: examples.length,
      inputs(indices, epoch) {
        const batch = pickByIndex(examples, indices)
        const texture = stack(batch.map((example) => example.texture)).values
        return { ...codeInputs(batch), ...tower.inputs(batch, indices, epoch), texture }
      },
    }
  }
  return {
    settings,
    file: tower.file,
    initialParameters: { ...data.start, ...tower.initialAdapters },
    train: fromCrops(data.train, data.smoothing),
    val: fromCrops(data.val, 0),
    objective(graph, w, present) {
      const batch = present.size(0)
      const textureWidth = scaler['texture.centre'].values.length
      const tokens = pooledImageTokens(tower.run(graph, w, batch), sizes.sights > 1)
      const standardised = tokens.sub(toConstant(graph, scaler.centre)).div(toConstant(graph, scaler.spread))
      const texture = graph.input('texture', [batch, 1, textureWidth]).expand(batch, sizes.sights, textureWidth)
      return codeObjective(concat(2, [standardised, texture]), w, present, data)
    },
  }
}

export const DECODER_TASK = defineTask('decoder', import.meta.url, codeDecoderTask)
export const TUNED_DECODER_TASK = defineTask('tunedDecoder', import.meta.url, decoderAndEncoderTask)
