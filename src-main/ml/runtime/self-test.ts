import type { Device } from '#shared/api/settings.ts'
import { Graph } from '../graph/graph.ts'
import { BATCH, sizeOf } from '../graph/tensor.ts'
import type { Weights } from '../graph/weights.ts'
import { block } from '../nets/siglip.ts'
import { builtInDevices, openSession } from './session.ts'

export interface SelfTest {
  output: Float32Array
  milliseconds: number
}

const [BATCH_SIZE, TOKENS, WIDTH] = [4, 128, 384]

function knownValues(length: number, amplitude: number): Float32Array {
  return new Float32Array(length).map((_, at) => amplitude * Math.sin(at * at * 0.37 + length))
}

function knownWeights(graph: Graph, prefix = ''): Weights {
  const read = (name: string) => {
    const isMatrix = name === 'weight' && !prefix.includes('norm')
    const shape = isMatrix ? [WIDTH, WIDTH] : [WIDTH]
    return { shape, values: knownValues(sizeOf(shape), isMatrix ? 0.07 : 1) }
  }
  return {
    precision: 'fp32',
    at: (name) => knownWeights(graph, `${prefix}${name}.`),
    get: (name) => graph.constant(read(name).values, read(name).shape),
    read,
  }
}

/** Runs a transformer block on known numbers. The second run is timed: the first compiles a GPU's kernels. */
async function selfTest(device: Device): Promise<SelfTest> {
  const graph = new Graph()
  const x = graph.input('x', [BATCH, TOKENS, WIDTH])
  const y = block(x, knownWeights(graph), { num_attention_heads: 6, layer_norm_eps: 1e-6 })
  const run = await openSession(graph, { y }, { device })
  const input = { x: knownValues(BATCH_SIZE * TOKENS * WIDTH, 1) }
  await run(input)
  const start = performance.now()
  const { y: output } = await run(input)
  return { output, milliseconds: performance.now() - start }
}

export const deviceTasks = { builtInDevices, selfTest }
export type DeviceTasks = typeof deviceTasks
