// Runs in the model worker. Samples real and synthetic training examples, reproducibly from a seed.
import { type EntityQuestion, QUESTIONS } from '#shared/api/recognition.ts'
import { itemAt } from '#shared/lists.ts'
import { sum } from '#shared/metrics/statistics.ts'
import { hashToUnit, type Random, seededRandom } from '#shared/random.ts'
import { softmax } from '#shared/vectors.ts'
import { matrixRows, type NumberArray } from '#platform/ml/graph/arrays.ts'
import type { RowRange } from '../codes/code-table.ts'
import type { Teacher } from './teacher.ts'

export interface EntityExample {
  /** From `toPictureTokens`: [picture tokens, token width] */
  picture: Float32Array
  entity: number
}

export interface SampledExample extends EntityExample {
  /** Of a real example: its picture before noise was added. */
  original?: Float32Array
  /** Of a blend: the teacher's probability for each of the question's entities. `entity` is drawn from them. */
  probabilities?: number[]
}

/** Each source of examples, with its relative weight. A source that has no examples is never drawn. */
export interface ExampleMix {
  /** Pictures with their final labels. */
  judged: { share: number; examples: EntityExample[] }
  /** The pre-training set: pictures assigned by their captions, and article pictures. */
  gathered: { share: number; examples: EntityExample[] }
  /** Blends of two pictures, labelled by the teacher. */
  blends?: { share: number; rows: Record<EntityQuestion, RowRange> } & Pick<Teacher, 'logits' | 'bias'>
}

/** The weight of a second picture that is added to or subtracted from an example. */
const NOISE_WEIGHT = 0.5
/** With this weight for the first picture, a blend is about as long as a real picture. */
const BLEND_WEIGHT = 0.8
/** How much of the decoder each question gets. Works' names vary most, and at full weight would use up a narrow one. */
export const QUESTION_WEIGHTS: Record<EntityQuestion, number> = { correct: 0.3, author: 1, theme: 0.5 }

function sampleIndex(weights: number[], random: Random): number {
  let remaining = random.between(0, sum(weights))
  let index = 0
  for (; index < weights.length - 1; index++) {
    remaining -= weights[index]!
    if (remaining < 0) break
  }
  return index
}

const blend = (weightA: number, a: Float32Array, weightB: number, b: Float32Array) =>
  a.map((value, index) => weightA * value + weightB * b[index]!)

export function createSampler(poolPictures: NumberArray, { judged, gathered, blends }: ExampleMix, seed: number) {
  const pool = matrixRows(poolPictures)
  const noiseWeight = (random: Random) => random.pick([-NOISE_WEIGHT, NOISE_WEIGHT])

  const realSource = ({ share, examples }: ExampleMix['judged']) => ({
    share: examples.length ? share : 0,
    draw(random: Random): SampledExample {
      const { picture: original, entity } = random.pick(examples)
      return { picture: blend(1, original, noiseWeight(random), random.pick(pool)), entity, original }
    },
  })

  /** Without blends, the decoder would learn that every picture is by a painter who has training pictures. */
  function blendSource({ share, rows, logits, bias }: NonNullable<ExampleMix['blends']>) {
    const questions = QUESTIONS.filter((question) => rows[question][1] > rows[question][0])
    const questionWeights = questions.map((question) => QUESTION_WEIGHTS[question])
    const taught = matrixRows(logits).map((row, index) => ({ picture: itemAt(pool, index), logits: row }))
    function draw(random: Random): SampledExample {
      const [first, end] = rows[itemAt(questions, sampleIndex(questionWeights, random))]
      const a = random.pick(taught)
      const b = random.pick(taught)
      const weight = noiseWeight(random)
      // The teacher is linear, so a blend's logits are the same blend of its pictures' logits.
      const blended = blend(BLEND_WEIGHT, a.logits.subarray(first, end), weight, b.logits.subarray(first, end))
      const probabilities = softmax(Array.from(blended, (logit, index) => logit + bias[first + index]!))
      const picture = blend(BLEND_WEIGHT, a.picture, weight, b.picture)
      return { picture, entity: first + sampleIndex(probabilities, random), probabilities }
    }
    return { share, draw }
  }

  const sources = [realSource(judged), realSource(gathered), ...(blends ? [blendSource(blends)] : [])]
  const shares = sources.map(({ share }) => share)
  return (exampleIndex: number, epoch: number): SampledExample => {
    const random = seededRandom(hashToUnit(hashToUnit(seed, epoch) * 2 ** 32, exampleIndex) * 2 ** 32)
    return itemAt(sources, sampleIndex(shares, random)).draw(random)
  }
}
