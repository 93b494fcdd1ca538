// Keeps a net's quantised weights in a file, which onnxruntime maps. Quantising at each load would take seconds, and
// passing the result through the ONNX model would hold it in memory three times over.
import { createReadStream, existsSync, readdirSync, rmSync, statSync, utimesSync } from 'node:fs'
import { join } from 'node:path'
import { sum } from '#shared/metrics/statistics.ts'
import { toBytes } from '#shared/vectors.ts'
import { writeFileAtomically } from '#platform/project/atomic-write.ts'
import { digestOf, fileStamp } from '#platform/project/digest.ts'
import type { DerivedValues, FileRange, GraphConstant } from '../graph/graph.ts'
import { elementCount } from '../graph/shape.ts'

/** Increase this when a quantiser changes. */
const FORMAT_VERSION = 1
const ALIGNMENT = 64
const MAX_UNUSED_MS = 60 * 86_400_000
/** Less than this is quantised faster than it is written. */
const MIN_DERIVED_BYTES = 1e6

let preparedFolder: string | undefined

export function keepPreparedWeightsIn(folder: string | undefined): void {
  preparedFolder = folder
}

type Stored = GraphConstant & { data: FileRange | DerivedValues }

const isStored = (constant: GraphConstant): constant is Stored => !ArrayBuffer.isView(constant.data)
const byteLength = ({ tensor, data }: Stored) =>
  'compute' in data ? elementCount(tensor.shape) * (data.type === 'float32' ? 4 : 1) : data.length
const paddingAfter = (constant: Stored) => -byteLength(constant) & (ALIGNMENT - 1)

/** onnxruntime reads a model's weights from one folder, so the checkpoint's own few are copied too. */
async function* contentOf(constants: Stored[], checkpointFolder: string): AsyncIterable<Uint8Array> {
  for (const constant of constants) {
    const { data } = constant
    if ('compute' in data) yield toBytes(data.compute())
    else
      yield* createReadStream(join(checkpointFolder, data.file), {
        start: data.offset,
        end: data.offset + data.length - 1,
      })
    yield Buffer.alloc(paddingAfter(constant))
  }
}

function removeUnused(folder: string): void {
  for (const path of readdirSync(folder).map((name) => join(folder, name))) {
    const lastUsed = statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? Infinity
    if (lastUsed < Date.now() - MAX_UNUSED_MS) rmSync(path, { force: true })
  }
}

/** The constants to give onnxruntime, and the folder of the files that they point into. */
export async function prepareWeights(constants: GraphConstant[], checkpointFolder: string) {
  const stored = constants.filter(isStored)
  const checkpoint = stored.map(({ data }) => data).find((data) => 'file' in data)
  const derivedBytes = sum(stored.filter(({ data }) => 'compute' in data).map(byteLength))
  if (!preparedFolder || !checkpoint || derivedBytes < MIN_DERIVED_BYTES) return { constants, folder: checkpointFolder }

  const source = join(checkpointFolder, checkpoint.file)
  const file = `${digestOf([FORMAT_VERSION, source, fileStamp(statSync(source)), stored.map(({ data }) => data)])}.bin`
  let size = 0
  const moved = constants.map((constant): GraphConstant => {
    if (!isStored(constant)) return constant
    const data = { file, offset: size, length: byteLength(constant), type: constant.data.type }
    size += data.length + paddingAfter(constant)
    return { ...constant, data }
  })
  const path = join(preparedFolder, file)
  if (existsSync(path) && statSync(path).size === size) utimesSync(path, new Date(), new Date())
  else await writeFileAtomically(path, contentOf(stored, checkpointFolder))
  removeUnused(preparedFolder)
  return { constants: moved, folder: preparedFolder }
}
