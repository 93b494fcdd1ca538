import type { Device } from '#shared/api/settings.ts'
import { createInitialiser, flatten } from '../graph/arrays.ts'
import { Graph } from '../graph/graph.ts'
import { DYNAMIC_SIZE } from '../graph/shape.ts'
import { createWeights, toConstants, type Weights } from '../graph/weights.ts'
import { transformerBlock } from '../nets/siglip.ts'
import { keepPreparedWeightsIn } from './prepared-weights.ts'
import { builtInDevices, openSession, useAdapter } from './session.ts'

export interface SelfTestResult {
  output: Float32Array
  milliseconds: number
}

const BATCH_SIZE = 4
const TOKENS = 128
const WIDTH = 384
const WEIGHT_SEED = 1
const INPUT_SEED = 2

function seededWeights(graph: Graph): Weights {
  const { linear, layerNorm } = createInitialiser(WEIGHT_SEED)
  const layers = (...names: string[]) => Object.fromEntries(names.map((name) => [name, linear(WIDTH, WIDTH)]))
  const arrays = flatten({
    layer_norm1: layerNorm(WIDTH),
    self_attn: layers('q_proj', 'k_proj', 'v_proj', 'out_proj'),
    layer_norm2: layerNorm(WIDTH),
    mlp: layers('fc1', 'fc2'),
  })
  return createWeights(graph, { tensors: toConstants(graph, arrays) })
}

/** Runs a transformer block on fixed inputs. Only the second run is timed, as the first compiles a GPU's kernels. */
async function selfTest(device: Device, adapter = 0): Promise<SelfTestResult> {
  useAdapter(adapter)
  const graph = new Graph(device)
  const x = graph.input('x', [DYNAMIC_SIZE, TOKENS, WIDTH])
  const y = transformerBlock(x, seededWeights(graph), { num_attention_heads: 6, layer_norm_eps: 1e-6 })
  const run = await openSession(graph, { y })
  const input = { x: createInitialiser(INPUT_SEED).uniform(0.2, BATCH_SIZE, TOKENS, WIDTH).values }
  await run(input)
  const start = performance.now()
  const { y: output } = await run(input)
  const milliseconds = performance.now() - start
  await run.close()
  return { output, milliseconds }
}

export const deviceTasks = { builtInDevices, selfTest, useAdapter, keepPreparedWeightsIn }
export type DeviceTasks = typeof deviceTasks
