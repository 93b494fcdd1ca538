// Beam search over codes. A sorted table is its own trie: the codes that share a prefix are consecutive rows.
import { zip } from '#shared/lists.ts'
import { topIndices } from '#shared/vectors.ts'
import { codeAt, type CodeTable, END_TOKEN, type RowRange } from './code-table.ts'

export interface Beam {
  code: number[]
  logProbability: number
  /** The rows that start with `code`. After the search, this is one row for a valid code and empty otherwise. */
  rows: RowRange
}

/** The log-probability of each next token, for prefixes of one length. `batchIndex` names a prefix's search. */
export type NextTokenScorer = (prefixes: { batchIndex: number; code: number[] }[]) => Promise<Float32Array[]>

export function compareCodes({ length: codeLength, tokens }: CodeTable, rowA: number, rowB: number): number {
  let position = 0
  const tokenOf = (row: number) => tokens[row * codeLength + position]!
  while (position < codeLength - 1 && tokenOf(rowA) === tokenOf(rowB)) position++
  return tokenOf(rowA) - tokenOf(rowB)
}

/** Binary search for the first row of the range whose token at `position` is at least `token`. */
function lowerBound(table: CodeTable, [low, high]: RowRange, position: number, token: number): number {
  const { length: codeLength, tokens } = table
  while (low < high) {
    const middle = (low + high) >>> 1
    if (tokens[middle * codeLength + position]! < token) low = middle + 1
    else high = middle
  }
  return low
}

/** Masks the tokens that lead to no valid code, and renormalises the others. */
function constrainToTrie(
  table: CodeTable,
  { code, rows: [first, end] }: Beam,
  logProbabilities: Float32Array,
): Float32Array {
  const allowed: number[] = []
  let row = first
  while (row < end) {
    const token = codeAt(table, row)[code.length]!
    allowed.push(token)
    row = lowerBound(table, [row, end], code.length, token + 1)
  }
  const logTotal = Math.log(allowed.reduce((sum, token) => sum + Math.exp(logProbabilities[token]!), 1e-40))
  const constrained = new Float32Array(logProbabilities.length).fill(-Infinity)
  for (const token of allowed) constrained[token] = logProbabilities[token]! - logTotal
  return constrained
}

/** Runs a batch of searches, one in each range of the table's rows. Each search's best beam comes first. */
export async function beamSearch(
  table: CodeTable,
  rowRanges: RowRange[],
  scoreNext: NextTokenScorer,
  { width, isUnconstrained }: { width: number; isUnconstrained: boolean },
): Promise<Beam[][]> {
  function extend(beam: Beam, logProbabilities: Float32Array): Beam[] {
    const scores = isUnconstrained ? logProbabilities : constrainToTrie(table, beam, logProbabilities)
    return topIndices(scores, width).flatMap((token) => {
      const firstRowFrom = (minToken: number) => lowerBound(table, beam.rows, beam.code.length, minToken)
      const rows: RowRange = [firstRowFrom(token), firstRowFrom(token + 1)]
      const logProbability = beam.logProbability + scores[token]!
      return logProbability > -Infinity ? { code: [...beam.code, token], logProbability, rows } : []
    })
  }

  const { length: codeLength } = table
  let beams = rowRanges.map((rows): Beam[] => [{ code: [], logProbability: 0, rows }])
  for (let position = 0; position < codeLength; position++) {
    const unfinished = beams.flatMap((searchBeams, batchIndex) =>
      searchBeams.filter(({ code }) => code.at(-1) !== END_TOKEN).map((beam) => ({ batchIndex, beam })),
    )
    if (!unfinished.length) break
    const logProbabilities = await scoreNext(
      unfinished.map(({ batchIndex, beam }) => ({ batchIndex, code: beam.code })),
    )
    const extensions = new Map(
      zip(unfinished, logProbabilities).map(([{ beam }, scores]) => [beam, extend(beam, scores)]),
    )
    beams = beams.map((searchBeams) =>
      searchBeams
        .flatMap((beam) => extensions.get(beam) ?? beam)
        .sort((a, b) => b.logProbability - a.logProbability)
        .slice(0, width),
    )
  }
  return beams
}
