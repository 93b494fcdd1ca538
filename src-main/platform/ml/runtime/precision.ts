// Runs in the model worker. The fastest precision depends on the hardware, so two precisions are timed.
import type { Device } from '#shared/api/settings.ts'
import { dot, toUnitVector } from '#shared/vectors.ts'
import { createInitialiser } from '../graph/arrays.ts'
import { Graph } from '../graph/graph.ts'
import { linear } from '../graph/layers.ts'
import { createWeights, type Precision, toConstants, type Weights } from '../graph/weights.ts'
import type { ModelSetup } from './model-setup.ts'
import { openModel, toOnnxModel } from './session.ts'

/** The size of a linear layer in SigLIP base: 196 patches of width 768. */
const ROWS = 196
const WIDTH = 768
const TIMED_RUNS = 6
/** In so short a run, the wait for a second core to wake would hide the difference. */
const CORES = 1
const SEED = 1
/** The less accurate precision is chosen only if it is at least this much faster. */
const MIN_SPEEDUP = 1.25
/** The lowest cosine similarity between the two outputs that counts as the same answer. */
const MIN_COSINE = 0.999

async function timeProduct(device: Device, precision: Precision) {
  const { uniform } = createInitialiser(SEED)
  const weight = uniform(1, WIDTH, WIDTH)
  const x = uniform(1, ROWS, WIDTH).values
  const graph = new Graph(device)
  const weights = createWeights(graph, { tensors: toConstants(graph, { weight }), precision })
  // `linear` reduces the precision only of weights from a checkpoint file, so `fileWeights` poses as such a file.
  const fileWeights: Weights = {
    ...weights,
    isInMemory: () => false,
    stored: () => ({ name: 'weight', shape: weight.shape, slices: () => [[weight.values, 0]] }),
  }
  const outputs = { y: linear(graph.input('x', [ROWS, WIDTH]), fileWeights) }
  const run = await openModel(await toOnnxModel(graph, outputs, '.'), CORES)
  try {
    const { y } = await run({ x })
    let fastest = Infinity
    for (let round = 0; round < TIMED_RUNS; round++) {
      const start = performance.now()
      await run({ x })
      fastest = Math.min(fastest, performance.now() - start)
    }
    return { output: toUnitVector(y), milliseconds: fastest }
  } finally {
    await run.close()
  }
}

async function findFasterPrecision(device: Device): Promise<Precision> {
  const [accurate, approximate] = device === 'cpu' ? (['int8', 'rotated'] as const) : (['fp32', 'fp16'] as const)
  const accurateRun = await timeProduct(device, accurate)
  // Not every GPU supports fp16.
  const approximateRun = await timeProduct(device, approximate).catch(() => undefined)
  const agrees = approximateRun && dot(accurateRun.output, approximateRun.output) >= MIN_COSINE
  return agrees && accurateRun.milliseconds > MIN_SPEEDUP * approximateRun.milliseconds ? approximate : accurate
}

const precisionByDevice: Partial<Record<Device, Promise<Precision>>> = {}

/** For a net that processes many tokens at once. */
export async function choosePrecision({ device, precision }: Omit<ModelSetup, 'folder'>): Promise<Precision> {
  if (precision !== 'faster') return precision
  precisionByDevice[device] ??= findFasterPrecision(device)
  return precisionByDevice[device]
}

/** For a net that generates one token at a time. Memory bandwidth limits its speed, so on a CPU 8 bits are fastest. */
export function chooseGenerationPrecision({ device, precision }: ModelSetup): Precision {
  if (precision !== 'faster') return precision
  return device === 'cpu' ? 'int8' : 'fp32'
}
