// What the decoder should write for an example: at each position of the code, a probability for every token.
import { type EntityQuestion, QUESTIONS } from '#shared/api/recognition.ts'
import { itemAt } from '#shared/lists.ts'
import { sum } from '#shared/metrics/statistics.ts'
import { codeAt, type CodeTable, type RowRange, tokenMasks } from '../codes/code-table.ts'
import type { SampledExample } from './sampler.ts'

export interface CodeSpace {
  table: CodeTable
  rows: Record<EntityQuestion, RowRange>
  vocabulary: number
}

export const questionOfRow = ({ rows }: Pick<CodeSpace, 'rows'>, row: number) =>
  itemAt(
    QUESTIONS.filter((question) => row >= rows[question][0] && row < rows[question][1]),
    0,
  )

/** For each question, a mask for each position of the code: [questions][length][vocabulary] */
export function masksByPosition({ table, rows, vocabulary }: CodeSpace): Float32Array[][] {
  return QUESTIONS.map((question) => {
    const masks = tokenMasks(table, rows[question], vocabulary)
    return Array.from({ length: table.length }, (_, position) => itemAt(masks, Math.min(position, 1)))
  })
}

/** The teacher's probability of each token, given the tokens before it in the code of `entity`. */
function distilled(space: CodeSpace, entity: number, probabilities: number[]): Float32Array[] {
  const { table, rows, vocabulary } = space
  const [first] = rows[questionOfRow(space, entity)]
  const tokenOf = (index: number, position: number) => table.tokens[(first + index) * table.length + position]!
  let withPrefix = [...probabilities.keys()]
  return Array.from(codeAt(table, entity), (token, position) => {
    const target = new Float32Array(vocabulary)
    const total = sum(withPrefix.map((index) => probabilities[index]!))
    for (const index of withPrefix) target[tokenOf(index, position)]! += probabilities[index]! / total
    withPrefix = withPrefix.filter((index) => tokenOf(index, position) === token)
    return target
  })
}

/** A real example gets its own code, with `smoothing` spread over the tokens that could stand in each position. */
export function createTargets(space: CodeSpace, smoothing: number) {
  const smoothed = masksByPosition(space).map((masks) =>
    masks.map((mask) => {
      const share = smoothing / mask.filter((value) => value === 0).length
      return mask.map((value) => (value === 0 ? share : 0))
    }),
  )
  return ({ entity, probabilities }: Pick<SampledExample, 'entity' | 'probabilities'>): Float32Array[] => {
    if (probabilities) return distilled(space, entity, probabilities)
    const floors = itemAt(smoothed, QUESTIONS.indexOf(questionOfRow(space, entity)))
    return Array.from(codeAt(space.table, entity), (token, position) => {
      const floor = itemAt(floors, position)
      return floor.with(token, itemAt(floor, token) + 1 - smoothing)
    })
  }
}
