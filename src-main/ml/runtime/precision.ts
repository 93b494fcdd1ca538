// Runs in the model worker. On a processor without VNNI, 8-bit products of many rows are slower than fp32 ones.
import { initialiser } from '../graph/arrays.ts'
import { Graph } from '../graph/graph.ts'
import { linear } from '../graph/layers.ts'
import { constantsOf, type Precision, weightsOf } from '../graph/weights.ts'
import { openSession } from './session.ts'
import type { Setup } from './setup.ts'

const [ROWS, WIDTH, ROUNDS] = [196, 768, 6]
/** Eight bits also take less memory, so they stay unless they are clearly slower. */
const CLEARLY = 1.25

async function raceProducts(): Promise<Precision> {
  const { uniform } = initialiser(1)
  const [weight, x] = [uniform(1, WIDTH, WIDTH), uniform(1, ROWS, WIDTH).values]
  async function entrant(isQuantised: boolean) {
    const graph = new Graph('cpu')
    const exact = weightsOf(graph, { own: constantsOf(graph, { weight }) })
    const w = isQuantised ? { ...exact, toQuantise: () => weight } : exact
    return { run: await openSession(graph, { y: linear(graph.input('x', [ROWS, WIDTH]), w) }), best: Infinity }
  }
  const [fp32, int8] = [await entrant(false), await entrant(true)]
  for (let round = 0; round < ROUNDS; round++) {
    for (const one of [fp32, int8]) {
      const start = performance.now()
      await one.run({ x })
      one.best = Math.min(one.best, performance.now() - start)
    }
  }
  await Promise.all([fp32.run.close(), int8.run.close()])
  return int8.best > CLEARLY * fp32.best ? 'fp32' : 'int8'
}

let faster: Promise<Precision> | undefined

/** For a net that reads many tokens at once. One that writes a token at a time always gains by fewer bits. */
export async function precisionOf({ precision }: Setup): Promise<Precision> {
  return precision === 'faster' ? (faster ??= raceProducts()) : precision
}
