// Chooses the positions at which siglip-abridged.ts computes the text tower, by forward selection in a linear regression.
import { itemAt } from '#shared/lists.ts'
import { argmax } from '#shared/vectors.ts'
import { matrixRows, type NumberArray, stack } from '../graph/arrays.ts'

/** Keeps a position that never varies from being divided by. It is a share of the mean variance. */
const RIDGE = 1e-5

function toScaledRows(scatter: NumberArray): number[][] {
  const rows = matrixRows(scatter)
  const total = rows.reduce((sum, row, i) => sum + row[i]!, 0) || 1
  return rows.map((row, i) => Array.from(row, (value, j) => value / total + (i === j ? RIDGE / rows.length : 0)))
}

/** The sweep operator. Afterwards column `pivot` holds each position's coefficient on it, and the rest what is left to explain. */
function sweep(matrix: number[][], pivot: number): number[][] {
  const pivotRow = itemAt(matrix, pivot)
  const variance = pivotRow[pivot]!
  return matrix.map((row, i) =>
    row.map((value, j) => {
      if (i === pivot && j === pivot) return -1 / variance
      return i === pivot || j === pivot ? value / variance : value - (row[pivot]! * pivotRow[j]!) / variance
    }),
  )
}

/** The positions to compute, in order, and for each layer after the first how all follow from them: [all, computed] */
export interface Abridgement {
  positions: number[]
  mixes: NumberArray[]
}

/** Starting from the last, takes the position that explains most of the others, until they have at most `unexplained` of the variance. */
export function chooseAbridgement(scatters: NumberArray[], unexplained: number): Abridgement {
  const all = [...Array(itemAt(scatters, 0).shape[0]).keys()]
  let swept = scatters.map((scatter) => sweep(toScaledRows(scatter), all.length - 1))
  let others = all.slice(0, -1)
  const meanOverLayers = (term: (matrix: number[][], other: number) => number) =>
    swept.reduce((sum, matrix) => others.reduce((partial, other) => partial + term(matrix, other), sum), 0) /
    swept.length
  while (meanOverLayers((matrix, other) => matrix[other]![other]!) > unexplained) {
    const gains = others.map((pivot) =>
      meanOverLayers((matrix, other) => matrix[other]![pivot]! ** 2 / matrix[pivot]![pivot]!),
    )
    const best = itemAt(others, argmax(gains).index)
    swept = swept.map((matrix) => sweep(matrix, best))
    others = others.filter((other) => other !== best)
  }
  const positions = all.filter((position) => !others.includes(position))
  const toMix = (matrix: number[][]) =>
    stack(matrix.map((row, i) => positions.map((j) => (positions.includes(i) ? Number(i === j) : row[j]!))))
  return { positions, mixes: swept.map(toMix) }
}
