import { closeSync, openSync, readSync, realpathSync, statSync } from 'node:fs'
import { basename } from 'node:path'
import { z } from 'zod'
import { Problem } from '#shared/problem.ts'
import { toBytes } from '#shared/vectors.ts'
import { mapValues, type NamedArrays, type NumberArray } from './arrays.ts'
import type { FileRange } from './graph.ts'
import { elementCount, type TensorShape } from './shape.ts'

/** The format's own limit. */
const MAX_HEADER_BYTES = 100e6
/** Few enough to stay in the processor's cache. */
const ROWS_PER_SLICE = 64

const DTYPES: Record<string, { type: FileRange['type']; bytes: number }> = {
  F32: { type: 'float32', bytes: 4 },
  BF16: { type: 'bfloat16', bytes: 2 },
  F16: { type: 'float16', bytes: 2 },
}

/** A float16 has a sign, five bits of exponent and ten of fraction. */
function float16Value(bits: number): number {
  const exponent = (bits >> 10) & 31
  const fraction = (bits & 1023) / 1024
  return (bits >> 15 ? -1 : 1) * (exponent ? (1 + fraction) * 2 ** (exponent - 15) : fraction * 2 ** -14)
}
let float16Values: Float32Array | undefined

const entrySchema = z.object({
  dtype: z.string(),
  shape: z.array(z.int().nonnegative()),
  data_offsets: z.tuple([z.int().nonnegative(), z.int().nonnegative()]),
})
const metadataSchema = z.record(z.string(), z.string()).catch({})

export function toSafetensors(arrays: NamedArrays, metadata: Record<string, string> = {}): Buffer {
  let end = 0
  const entries = mapValues(arrays, ({ shape, values }) => {
    const start = end
    end += values.byteLength
    return { dtype: 'F32', shape, data_offsets: [start, end] }
  })
  const json = Buffer.from(JSON.stringify({ __metadata__: metadata, ...entries }))
  // Spaces pad the header to a multiple of eight bytes.
  const header = Buffer.concat([json, Buffer.alloc(-json.length & 7, ' ')])
  const data = Object.values(arrays).map(({ values }) => toBytes(values))
  return Buffer.concat([toBytes(BigUint64Array.of(BigInt(header.length))), header, ...data])
}

/** A safetensors file: eight bytes of header length, a JSON header, then the data. Only the header stays in memory. */
export class Safetensors {
  readonly path: string
  readonly metadata: Record<string, string>
  readonly #entries: Record<string, unknown>
  readonly #dataStart: number
  readonly #fileSize: number
  readonly #remedy: string

  /** `remedy` is what to tell the user if the file is damaged. */
  constructor(path: string, remedy = 'Download the model again, or choose another.') {
    this.path = path
    this.#remedy = remedy
    this.#fileSize = statSync(path).size
    const headerLength = Number(this.#readInto(new BigUint64Array(1), 0)[0])
    if (headerLength > Math.min(MAX_HEADER_BYTES, this.#fileSize - 8)) throw this.#problem('is not a safetensors file')
    this.#dataStart = 8 + headerLength
    try {
      const { __metadata__, ...entries } = JSON.parse(this.#readInto(Buffer.alloc(headerLength), 8).toString())
      this.metadata = metadataSchema.parse(__metadata__)
      this.#entries = entries
    } catch {
      throw this.#problem('is not a safetensors file')
    }
  }

  has(name: string): boolean {
    return Object.hasOwn(this.#entries, name)
  }

  /** A tensor's shape and byte range, so that a graph can refer to it without copying. */
  locate(name: string): { shape: TensorShape; range: FileRange } {
    const entry = entrySchema.safeParse(this.#entries[name]).data
    if (!entry) throw this.#problem(`has no tensor ${name}`)
    const dataType = DTYPES[entry.dtype]
    if (!dataType) throw this.#problem(`holds ${entry.dtype} weights, and Docent reads F32, F16 and BF16`)
    const range = {
      file: basename(realpathSync(this.path)),
      offset: this.#dataStart + entry.data_offsets[0],
      length: dataType.bytes * elementCount(entry.shape),
      type: dataType.type,
    }
    if (range.offset + range.length > this.#fileSize) throw this.#problem('ends too early')
    return { shape: entry.shape, range }
  }

  read(name: string): NumberArray {
    const { shape, range } = this.locate(name)
    return { shape, values: this.#readFloats(new Float32Array(elementCount(shape)), range, 0) }
  }

  /** A matrix, in slices of whole rows, each with the index of its first value. The next slice overwrites the last. */
  *slices(name: string): Iterable<[values: Float32Array, start: number]> {
    const { shape, range } = this.locate(name)
    const count = elementCount(shape)
    const slice = new Float32Array(ROWS_PER_SLICE * (shape.at(-1) ?? 1))
    for (let start = 0; start < count; start += slice.length)
      yield [this.#readFloats(slice.subarray(0, count - start), range, start), start]
  }

  readAll(): NamedArrays {
    return mapValues(this.#entries, (_, name) => this.read(name))
  }

  /** Reads only these rows of a matrix. Returns [rows, width], flattened. */
  rows(name: string, rows: number[]): Float32Array {
    const { shape, range } = this.locate(name)
    const [height = 0, width = 0] = shape
    const values = new Float32Array(rows.length * width)
    for (const [index, row] of rows.entries()) {
      if (row >= height) throw this.#problem(`has no row ${row} in ${name}`)
      this.#readFloats(values.subarray(index * width, (index + 1) * width), range, row * width)
    }
    return values
  }

  #readFloats(target: Float32Array, { offset, type }: FileRange, first: number): Float32Array {
    if (type === 'float32') return this.#readInto(target, offset + 4 * first)
    const { buffer, byteOffset, length: count } = target
    // The halves are read into the target's second half, where each is overwritten only after it has been widened.
    const halves = this.#readInto(new Uint16Array(buffer, byteOffset + 2 * count, count), offset + 2 * first)
    const floatBits = new Int32Array(buffer, byteOffset, count)
    if (type === 'float16') {
      float16Values ??= Float32Array.from({ length: 1 << 16 }, (_, bits) => float16Value(bits))
      const widened = new Int32Array(float16Values.buffer)
      for (let i = 0; i < count; i++) floatBits[i] = widened[halves[i]!]!
    } else {
      // A bfloat16 is the upper 16 bits of a float32.
      for (let i = 0; i < count; i++) floatBits[i] = halves[i]! << 16
    }
    return target
  }

  #readInto<Target extends NodeJS.ArrayBufferView>(target: Target, position: number): Target {
    const file = openSync(this.path, 'r')
    try {
      readSync(file, target, 0, target.byteLength, position)
      return target
    } finally {
      closeSync(file)
    }
  }

  #problem(cause: string): Problem {
    return new Problem(`${this.path} ${cause}. ${this.#remedy}`)
  }
}
