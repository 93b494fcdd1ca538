// The one file that touches onnxruntime. Only the model worker loads it.
import assert from 'node:assert'
import { existsSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync } from 'node:fs'
import { availableParallelism, tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import type { InferenceSession, Tensor as OrtTensor } from 'onnxruntime-node'
import { type Device, DEVICES } from '#shared/api/settings.ts'
import { mapValues } from '../graph/arrays.ts'
import { Graph, type InputType, type Tensor } from '../graph/graph.ts'
import { toOnnx } from '../graph/onnx.ts'
import { elementCount, type TensorShape } from '../graph/shape.ts'
import { toRuntimeLoadProblem } from './load-problem.ts'
import { prepareWeights } from './prepared-weights.ts'

// onnxruntime sends telemetry to Microsoft unless this is set before it loads.
process.env.ORT_DISABLE_TELEMETRY = '1'
const runtimeOrError = await import('onnxruntime-node').catch(toRuntimeLoadProblem)

/** A load failure is thrown from each call. Thrown at import, it would end the process with no message for the user. */
function ort() {
  if (runtimeOrError instanceof Error) throw runtimeOrError
  return runtimeOrError
}

/** Flat arrays, by input name. An axis of negative (dynamic) size gets its size from the array's length. */
export type SessionInputs = Record<string, Float32Array | Uint8Array | Int32Array>

export interface OnnxSession<Output extends string> {
  (inputs: SessionInputs): Promise<Record<Output, Float32Array>>
  /** Frees the session's native memory, which the garbage collector does not track. */
  close(): Promise<void>
}

export const runtimeVersion = () => ort().env.versions.node ?? ''

/** The devices that this build of onnxruntime has code for. */
export function builtInDevices(): Device[] {
  const backends = ort().listSupportedBackends()
  // A listed device may still be unusable: CUDA's libraries are optional, and only a self-test finds out.
  return DEVICES.filter((device) => backends.some(({ name }) => name === device))
}

let adapter = 0

/** Sessions that are opened from now on use this graphics adapter, if their device can choose one. */
export function useAdapter(index: number): void {
  adapter = index
}

/** COREML_FLAG_CREATE_MLPROGRAM. Without it, Core ML is given its older format. */
const ML_PROGRAM = 0x010

function providerOptions(device: Device): InferenceSession.SessionOptions {
  if (device === 'coreml') return { executionProviders: [{ name: device, coreMlFlags: ML_PROGRAM }] }
  if (device === 'cuda') return { executionProviders: [{ name: device, deviceId: adapter }] }
  // DirectML does not support memory patterns.
  if (device === 'dml') return { executionProviders: [{ name: device, deviceId: adapter }], enableMemPattern: false }
  return { executionProviders: [device] }
}

/** Set while `operatorsOnCpu` is profiling. */
let profiling: { folder: string; sessions: InferenceSession[] } | undefined

/**
 * onnxruntime refuses weights behind a symlink that leaves the folder, as in Hugging Face's cache. So onnxruntime is
 * given the folder of the link's target.
 */
function resolveWeightsFolder(folder: string): string {
  const weights = join(folder, 'model.safetensors')
  return existsSync(weights) ? dirname(realpathSync(weights)) : folder
}

const namesOf = <Key extends string>(tensors: Record<Key, Tensor>) =>
  mapValues(tensors, ({ name }) => name) as Record<Key, string>

/** A graph in the form that onnxruntime loads. It is plain data, which can be sent to a thread. */
export interface OnnxModel<Output extends string = string> {
  bytes: Uint8Array
  weightsFolder: string
  device: Device
  isTraining: boolean
  inputs: { name: string; shape: TensorShape; type: InputType }[]
  /** The names of the output tensors. */
  outputs: Record<Output, string>
}

/** `folder` holds the files that the graph's constants point into. */
export async function toOnnxModel<Output extends string>(
  graph: Graph,
  outputs: Record<Output, Tensor>,
  folder: string,
): Promise<OnnxModel<Output>> {
  const weights = await prepareWeights(graph.constants, resolveWeightsFolder(folder))
  return {
    bytes: toOnnx(graph, Object.values(outputs), weights.constants),
    weightsFolder: weights.folder,
    device: graph.device,
    isTraining: graph.isTraining,
    inputs: graph.inputs.map(({ tensor: { name, shape }, type }) => ({ name, shape, type })),
    outputs: namesOf(outputs),
  }
}

/** 0 lets onnxruntime decide. A few cores are stated outright, since onnxruntime ignores a container's limit. */
const ALL_CORES = availableParallelism() <= 4 ? availableParallelism() : 0

/** The outputs that are named in `gpuOutputs` stay in the GPU's memory. */
async function createOrtSession(model: OnnxModel, { cores = ALL_CORES, gpuOutputs = [] as string[] } = {}) {
  const locations = Object.values(model.outputs).map((name) => [name, gpuOutputs.includes(name) ? 'gpu-buffer' : 'cpu'])
  const session = await ort().InferenceSession.create(model.bytes, {
    ...providerOptions(model.device),
    logSeverityLevel: 4, // fatal errors only
    intraOpNumThreads: cores,
    ...(model.device === 'webgpu' && { preferredOutputLocation: Object.fromEntries(locations) }),
    ...(profiling && {
      enableProfiling: true,
      profileFilePrefix: join(profiling.folder, String(profiling.sessions.length)),
    }),
    extra: {
      session: {
        model_external_initializers_file_folder_path: model.weightsFolder,
        // A training step is a thousand small operators, too short to wake a thread for each, so idle threads spin. In
        // inference, spinning would take cores away from decoding the next pictures.
        intra_op: { allow_spinning: model.isTraining ? '1' : '0' },
        force_spinning_stop: '1',
        // The gradients of unlikely classes become denormal numbers, on which a CPU is very slow.
        set_denormal_as_zero: '1',
      },
    },
  })
  profiling?.sessions.push(session)
  return session
}

/** Returns a function that turns flat arrays into onnxruntime tensors. It lets the model's bytes be garbage-collected. */
function createInputConverter({ inputs: expected }: OnnxModel) {
  return (arrays: SessionInputs, stateValues: Record<string, OrtTensor> = {}): Record<string, OrtTensor> => {
    const feeds = expected.map(({ name, shape, type }) => {
      const data = arrays[name]
      if (stateValues[name]) return [name, stateValues[name]]
      if (!data) throw new Error(`The input ${name} is missing.`)
      const dims = shape.map((size) => (size < 0 ? data.length / (elementCount(shape) / size) : size))
      return [name, new (ort().Tensor)(type, data, dims)]
    })
    return Object.fromEntries(feeds)
  }
}

function requireValue<Item>(values: Record<string, Item>, name: string): Item {
  const value = values[name]
  assert(value, `There is no tensor ${name}.`)
  return value
}

function readOutputs<Key extends string>(ortOutputs: Record<string, OrtTensor>, names: Record<string, string>) {
  return mapValues(names, (name) => requireValue(ortOutputs, name).data) as Record<Key, Float32Array>
}

export async function openModel<Output extends string>(
  model: OnnxModel<Output>,
  cores = ALL_CORES,
): Promise<OnnxSession<Output>> {
  const toOrtInputs = createInputConverter(model)
  const { device, outputs: names } = model
  const session = await createOrtSession(model, { cores })

  async function run(inputs: SessionInputs) {
    const results = readOutputs<Output>(await session.run(toOrtInputs(inputs)), names)
    // fp16 can overflow, and a stored NaN would spoil every search. `ModelWorker` retries a failed call on the CPU.
    if (device !== 'cpu' && Object.values<Float32Array>(results).some((values) => values.includes(NaN)))
      throw new Error(`A result on ${device} is not a number.`)
    return results
  }
  // A session that is being profiled must live until its profile has been read.
  return Object.assign(run, { close: async () => (profiling ? undefined : session.release()) })
}

export async function openSession<Output extends string>(graph: Graph, outputs: Record<Output, Tensor>, folder = '.') {
  return openModel(await toOnnxModel(graph, outputs, folder))
}

/**
 * A session whose state outputs, `next`, become its inputs at the next run. `next` and `initial` are keyed by the names
 * of those inputs. On WebGPU the state stays in the GPU's memory.
 */
export async function openStatefulSession<Output extends string>(
  graph: Graph,
  outputs: Record<Output, Tensor>,
  { next, initial }: { next: Record<string, Tensor>; initial: Record<string, Float32Array> },
  folder = '.',
) {
  const names = namesOf(outputs)
  const allOutputs = [...Object.values<Tensor>(outputs), ...Object.values(next)]
  const model = await toOnnxModel(graph, Object.fromEntries(allOutputs.entries()), folder)
  const toOrtInputs = createInputConverter(model)
  const session = await createOrtSession(model, { gpuOutputs: Object.values(namesOf(next)) })
  let stateValues = mapValues(
    next,
    ({ shape }, name): OrtTensor => new (ort().Tensor)('float32', requireValue(initial, name), shape),
  )
  const gpuTensors = (values: Record<string, OrtTensor>) =>
    Object.values(values).filter(({ location }) => location !== 'cpu')
  const freeGpuTensors = (values: Record<string, OrtTensor>) => gpuTensors(values).forEach((value) => value.dispose())

  // Reading the data of a GPU tensor aborts onnxruntime-node, so a graph of Identity nodes copies it to the CPU.
  const copyGraph = new Graph(graph.device)
  const copies = mapValues(next, ({ shape }, name) => copyGraph.op('Identity', [copyGraph.input(name, shape)], shape))
  let copySession: InferenceSession | undefined

  return {
    /** A run with an output that is not finite leaves the state as it was. */
    async run(inputs: SessionInputs) {
      const ortOutputs = await session.run(toOrtInputs(inputs, stateValues))
      const results = readOutputs<Output>(ortOutputs, names)
      const nextValues = mapValues(next, ({ name }) => requireValue(ortOutputs, name))
      const allFinite = Object.values<Float32Array>(results).every((values) => values.every(Number.isFinite))
      freeGpuTensors(allFinite ? stateValues : nextValues)
      if (allFinite) stateValues = nextValues
      return results
    },
    async state(): Promise<Record<string, Float32Array>> {
      if (!gpuTensors(stateValues).length) return mapValues(stateValues, ({ data }) => data as Float32Array)
      copySession ??= await createOrtSession(await toOnnxModel(copyGraph, copies, folder))
      return readOutputs(await copySession.run(stateValues), namesOf(copies))
    },
    async close() {
      freeGpuTensors(stateValues)
      await Promise.all([session.release(), copySession?.release()])
    },
  }
}

interface TraceEvent {
  args?: { provider?: string; op_name?: string }
}

/** Which operators onnxruntime ran on the CPU, in the sessions that `work` opened. */
export async function operatorsOnCpu(work: () => Promise<unknown>): Promise<string[]> {
  const folder = mkdtempSync(join(tmpdir(), 'docent-'))
  const sessions: InferenceSession[] = []
  profiling = { folder, sessions }
  try {
    await work()
    for (const session of sessions) session.endProfiling()
    const readEvents = (name: string) => JSON.parse(readFileSync(join(folder, name), 'utf8')) as TraceEvent[]
    const onCpu = readdirSync(folder)
      .flatMap(readEvents)
      .flatMap(({ args }) => (args?.provider === 'CPUExecutionProvider' ? (args.op_name ?? []) : []))
    return [...new Set(onCpu)].sort()
  } finally {
    profiling = undefined
    rmSync(folder, { recursive: true, force: true })
  }
}
