// The one file that touches onnxruntime. Only the model worker loads it.
import { availableParallelism } from 'node:os'
import { type Device, DEVICES } from '#shared/api/settings.ts'
import type { Graph } from '../graph/graph.ts'
import { toOnnx } from '../graph/onnx.ts'
import { sizeOf, type Tensor } from '../graph/tensor.ts'

// Unless this is set before it loads, onnxruntime reports its use to Microsoft.
process.env.ORT_DISABLE_TELEMETRY = '1'
const ort = await import('onnxruntime-node')

/** Flat arrays, by the name of their input. The length of one tells the size of its batch. */
export type Inputs = Record<string, Float32Array | Uint8Array | Int32Array>

export interface Session<Output extends string> {
  (inputs: Inputs): Promise<Record<Output, Float32Array>>
  /** Frees its memory, which the garbage collector does not see. */
  close(): Promise<void>
}

/** The devices that this build of onnxruntime has code for. */
export function builtInDevices(): Device[] {
  const backends = ort.listSupportedBackends()
  // CUDA's libraries are an optional extra, which only a trial can find.
  return DEVICES.filter((device) => backends.some(({ name }) => name === device))
}

/** `folder` holds the files that the graph's constants point into. */
export async function openSession<Output extends string>(
  graph: Graph,
  outputs: Record<Output, Tensor>,
  folder = '.',
): Promise<Session<Output>> {
  const results = Object.entries<Tensor>(outputs)
  const session = await ort.InferenceSession.create(
    toOnnx(
      graph,
      results.map(([, tensor]) => tensor),
    ),
    {
      executionProviders: [graph.device],
      logSeverityLevel: 4,
      // Its own count is of the machine's cores, even where a container allows fewer.
      intraOpNumThreads: availableParallelism() <= 4 ? availableParallelism() : 0,
      extra: {
        session: {
          model_external_initializers_file_folder_path: folder,
          // A training step is a thousand small operators, too short to wake a thread for each. Elsewhere, threads that
          // spin would take the cores from the decoding of the next pictures.
          intra_op: { allow_spinning: graph.isTraining ? '1' : '0' },
          force_spinning_stop: '1',
          // The gradients of unlikely answers get so small that the processor would slow to a crawl on them.
          set_denormal_as_zero: '1',
        },
      },
    },
  )
  const expected = graph.inputs.map(({ tensor: { name, shape }, type }) => ({ name, shape, type }))

  async function run(inputs: Inputs) {
    const feeds = expected.map(({ name, shape, type }) => {
      const data = inputs[name]
      if (!data) throw new Error(`The input ${name} is missing.`)
      const dims = shape.map((size) => (size < 0 ? data.length / (sizeOf(shape) / size) : size))
      return [name, new ort.Tensor(type, data, dims)]
    })
    const found = await session.run(Object.fromEntries(feeds))
    return Object.fromEntries(results.map(([key, { name }]) => [key, found[name]!.data])) as Record<
      Output,
      Float32Array
    >
  }
  return Object.assign(run, { close: () => session.release() })
}
