// Runs in the model worker. The paper's decoder starts from random weights and sees billions of examples. Docent's
// trains for a minute, so it is initialised to imitate the dual encoder: attention copies the picture to the code
// positions, and a token's output row is the mean row of the entities whose codes have that token.
import assert from 'node:assert'
import { QUESTIONS } from '#shared/api/recognition.ts'
import { itemAt } from '#shared/lists.ts'
import { mean } from '#shared/metrics/statistics.ts'
import { dot, softmax } from '#shared/vectors.ts'
import {
  createInitialiser,
  filledArray,
  matrixRows,
  type NamedArrays,
  type NumberArray,
  stack,
} from '#platform/ml/graph/arrays.ts'
import {
  cholesky,
  covarianceMatrix,
  invertLower,
  orthonormalise,
  principalDirections,
  rowDotProducts,
  transposed,
} from '#platform/ml/train/linear-algebra.ts'
import { codeAt } from '../codes/code-table.ts'
import { type GerDecoderSizes, initGerDecoder } from '../decoder.ts'
import type { CodeSpace } from './code-targets.ts'
import { QUESTION_WEIGHTS } from './sampler.ts'
import { buildTeacher, type Teacher, type TeacherInputs } from './teacher.ts'

/** Of an entity's claim on the decoder's width, this part follows the teacher's answers for the pool. The rest is even. */
const ANSWERED_SHARE = 0.7

const scaled = ({ shape, values }: NumberArray, factor: number) => ({
  shape,
  values: values.map((value) => value * factor),
})

function diagonal(size: number, value: number): NumberArray {
  const { shape, values } = filledArray(0, size, size)
  return { shape, values: values.map((_, index) => (index % (size + 1) ? 0 : value)) }
}

/** How much each entity matters, with a mean of about 1. */
function importanceOf({ logits, bias }: Teacher, { rows }: CodeSpace): Float32Array {
  const pictures = matrixRows(logits)
  const importance = new Float32Array(bias.length)
  for (const question of QUESTIONS) {
    const [first, end] = rows[question]
    const weight = QUESTION_WEIGHTS[question]
    importance.fill(weight * (1 - ANSWERED_SHARE), first, end)
    for (const row of pictures) {
      // A temperature of 2 gives some probability to the names that do not rank first.
      const probabilities = softmax(
        Array.from(row.subarray(first, end), (logit, at) => (logit + bias[first + at]!) / 2),
      )
      for (const [at, probability] of probabilities.entries())
        importance[first + at]! += (weight * ANSWERED_SHARE * probability * (end - first)) / pictures.length
    }
  }
  return importance
}

/** Projects pictures and the teacher's rows to `width` dimensions, preserving their dot products as well as that rank allows. */
async function lowRankProjection(teacher: Teacher, importance: Float32Array, width: number, seed: number) {
  const { pictures, weights } = teacher
  const pictureWidth = itemAt(pictures.shape, 1)
  const { uniform } = createInitialiser(seed)
  const covariance = await covarianceMatrix(pictures)
  // Few pictures overstate the variance along themselves. Whitened in full, they would be far shorter than a new picture.
  const ridge = diagonal(pictureWidth, 1 + (4 * pictureWidth) / itemAt(pictures.shape, 0)).values
  const regularised = covariance.values.map((value, index) => value + ridge[index]!)
  const choleskyFactor = cholesky({ ...covariance, values: regularised })
  const transformedRows = await rowDotProducts(weights, transposed(choleskyFactor))
  const rank = Math.min(width, pictureWidth)
  const weightedRows = stack(
    matrixRows(transformedRows).map((row, entity) => row.map((value) => value * Math.sqrt(importance[entity]!))),
  )
  const components = await principalDirections(await covarianceMatrix(weightedRows), uniform(1, rank, pictureWidth))
  // A rotation leaves dot products unchanged, and a random one spreads the variance evenly over the dimensions.
  const rotation = orthonormalise(uniform(1, rank, width))
  const rotatedComponents = await rowDotProducts(transposed(rotation), transposed(components)) // [width, picture width]
  return {
    pictureProjection: await rowDotProducts(rotatedComponents, transposed(invertLower(choleskyFactor))),
    projectedRows: await rowDotProducts(transformedRows, rotatedComponents),
  }
}

/** Entities are weighted by their squared priors, so that an obscure one does not blur the row of a likely one. */
function outputLayer(
  entityRows: Float32Array[],
  bias: Float32Array,
  priors: Float32Array,
  { table, vocabulary }: CodeSpace,
) {
  const totals = new Float64Array(vocabulary)
  for (const [entity, prior] of priors.entries())
    for (const token of codeAt(table, entity)) totals[token]! += prior ** 2
  const weight = filledArray(0, vocabulary, itemAt(entityRows, 0).length)
  const rows = matrixRows(weight)
  const biases = filledArray(0, vocabulary)
  for (const [entity, entityRow] of entityRows.entries()) {
    for (const token of codeAt(table, entity)) {
      const share = priors[entity]! ** 2 / totals[token]!
      for (const [index, value] of entityRow.entries()) rows[token]![index]! += share * value
      biases.values[token]! += share * (bias[entity]! - Math.log(share))
    }
  }
  return { weight, bias: biases }
}

/** Half the size of a picture token's values. With this gain, the marked position's attention logit leads by about 9. */
const MARK = 0.5
const MARK_QUERY_GAIN = 5

/**
 * Attention would average the whole picture with its quarters, which the teacher never saw. So the whole picture's
 * position gets a mark that every query looks for, and the output layer takes the mark out again.
 */
function attendToWholePicture(start: NamedArrays, { width }: GerDecoderSizes): NamedArrays {
  const { positions, 'output.weight': weight, 'output.bias': bias } = start
  assert(positions && weight && bias)
  const mark = Float32Array.from({ length: width }, (_, index) => (index % 2 ? MARK : -MARK))
  const rows = matrixRows(weight)
  return {
    ...start,
    positions: { ...positions, values: positions.values.map((_, index) => mark[index] ?? 0) },
    'layers.0.self_attn.k_proj.weight': diagonal(width, 1),
    'layers.0.self_attn.q_proj.bias': scaled({ shape: [width], values: mark }, MARK_QUERY_GAIN),
    'output.weight': scaled(weight, Math.hypot(1, MARK)),
    'output.bias': { ...bias, values: bias.values.map((value, token) => value - dot(rows[token]!, mark)) },
  }
}

/** Returns the decoder's initial parameters, and what of the teacher its training needs. */
export async function initDecoderFromTeacher(
  inputs: TeacherInputs,
  space: CodeSpace,
  sizes: GerDecoderSizes,
  seed: number,
) {
  const { width, sight: pictureWidth } = sizes
  const teacher = await buildTeacher(inputs)
  const { pictures, logits, bias } = teacher
  const { pictureProjection, projectedRows } = await lowRankProjection(
    teacher,
    importanceOf(teacher, space),
    width,
    seed,
  )
  // LayerNorm discards each picture's norm, so the output layer is scaled by the mean norm.
  const projectedPictures = matrixRows(await rowDotProducts(pictures, pictureProjection))
  const meanNorm = mean(projectedPictures.map((row) => Math.sqrt(dot(row, row))))
  const output = outputLayer(matrixRows(projectedRows), bias, inputs.priors, space)

  const parameters = initGerDecoder(sizes, seed)
  const scaleMatching = (pattern: RegExp, factor: number) => {
    for (const [name, array] of Object.entries(parameters))
      if (pattern.test(name)) parameters[name] = scaled(array, factor)
  }
  scaleMatching(/(out_proj|fc2|q_proj)\.weight$/, 0.1)
  // With these at zero, every position of the code holds only the picture.
  scaleMatching(/\.bias$|^(positions|questions|tokens)$/, 0)
  const start = {
    ...parameters,
    'picture.weight': scaled(pictureProjection, (0.8 * Math.sqrt(pictureWidth)) / (meanNorm || 1)),
    'layers.0.self_attn.v_proj.weight': diagonal(width, 1),
    'layers.0.self_attn.out_proj.weight': diagonal(width, 3),
    'output.weight': scaled(output.weight, meanNorm / Math.sqrt(width)),
    'output.bias': output.bias,
  }
  return { start: sizes.sights > 1 ? attendToWholePicture(start, sizes) : start, logits, bias }
}
export type DecoderStart = Awaited<ReturnType<typeof initDecoderFromTeacher>>
