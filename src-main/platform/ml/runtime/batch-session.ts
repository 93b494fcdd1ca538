// Runs a net on a batch of independent items, such as pictures.
import assert from 'node:assert'
import { availableParallelism } from 'node:os'
import { startThread } from '#platform/jobs/threads.ts'
import { unstack } from '../graph/arrays.ts'
import type { Graph, Tensor } from '../graph/graph.ts'
import { elementCount } from '../graph/shape.ts'
import type { LaneTasks } from './lane-thread.ts'
import type { ModelSetup } from './model-setup.ts'
import { type OnnxModel, openModel, toOnnxModel } from './session.ts'

type Batch = Float32Array | Uint8Array

export interface BatchSession {
  /** One result for each item of the batch. */
  run(input: Batch): Promise<Float32Array[]>
  close(): Promise<void>
}

/** Each lane holds its own copy of the weights. */
const MAX_LANES = 4

/**
 * Gives each item to whichever lane is free. Cores that share an item pass its activations between their caches, and
 * wait for each other at every operator, so two cores do a third more with an item each.
 */
async function openLanes(model: OnnxModel<'output'>, itemLength: number): Promise<BatchSession> {
  const count = Math.min(MAX_LANES, availableParallelism())
  const lanes = Array.from({ length: count }, () =>
    startThread<LaneTasks>(new URL('./lane-thread.ts', import.meta.url)),
  )
  async function close() {
    await Promise.allSettled(lanes.map(({ tasks, stop }) => tasks.close().finally(stop)))
  }
  try {
    await Promise.all(lanes.map(({ tasks }) => tasks.open(model, Math.floor(availableParallelism() / count))))
  } catch (error) {
    await close()
    throw error
  }
  async function run(input: Batch) {
    const results = new Array<Float32Array>(input.length / itemLength)
    const waiting = results.keys()
    await Promise.all(
      lanes.map(async ({ tasks }) => {
        for (const at of waiting) results[at] = await tasks.run(input.slice(at * itemLength, (at + 1) * itemLength))
      }),
    )
    return results
  }
  return { run, close }
}

/** The graph has one input, named `input`. Its first axis, and that of `output`, is the batch. */
export async function openBatchSession(graph: Graph, output: Tensor, setup: ModelSetup): Promise<BatchSession> {
  const [input] = graph.inputs
  assert(input, 'The graph has no input.')
  const model = await toOnnxModel(graph, { output }, setup.folder)
  if (setup.isBulk && setup.device === 'cpu') return openLanes(model, elementCount(input.tensor.shape.slice(1)))
  const session = await openModel(model)
  const resultLength = elementCount(output.shape.slice(1))
  return { run: async (input) => unstack((await session({ input })).output, resultLength), close: session.close }
}
