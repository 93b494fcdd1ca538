// Writes version 3 of GGUF, llama.cpp's file: metadata, a list of tensors, then their data.
import { statSync } from 'node:fs'
import { appendFile, truncate, writeFile } from 'node:fs/promises'
import { sum } from '#shared/metrics/statistics.ts'
import { toBytes } from '#shared/vectors.ts'
import type { TensorType } from './tensor-types.ts'

/** A plain number is written as a uint32. */
export type MetadataValue = number | boolean | string | { float: number } | string[] | Int32Array

export interface GgufTensor {
  name: string
  type: TensorType
  /** [width] or [rows, width]. */
  shape: readonly number[]
  readRows(rows: number[]): Float32Array
}

const ALIGNMENT = 32
const VALUE_TYPES = { uint32: 4, int32: 5, float32: 6, bool: 7, string: 8, array: 9 }
/** About this many weights are encoded between two writes, so that the engine keeps answering. */
const CHUNK_WEIGHTS = 1 << 20

const uint32 = (value: number) => toBytes(Uint32Array.of(value))
const uint64 = (value: number) => toBytes(BigUint64Array.of(BigInt(value)))
const string = (text: string) => Buffer.concat([uint64(Buffer.byteLength(text)), Buffer.from(text)])
const aligned = (bytes: number) => Math.ceil(bytes / ALIGNMENT) * ALIGNMENT

function encodeValue(value: MetadataValue): Uint8Array[] {
  const arrayOf = (type: number, length: number) => [uint32(VALUE_TYPES.array), uint32(type), uint64(length)]
  if (typeof value === 'number') return [uint32(VALUE_TYPES.uint32), uint32(value)]
  if (typeof value === 'boolean') return [uint32(VALUE_TYPES.bool), Uint8Array.of(Number(value))]
  if (typeof value === 'string') return [uint32(VALUE_TYPES.string), string(value)]
  if (value instanceof Int32Array) return [...arrayOf(VALUE_TYPES.int32, value.length), toBytes(value)]
  if (Array.isArray(value)) return [...arrayOf(VALUE_TYPES.string, value.length), Buffer.concat(value.map(string))]
  return [uint32(VALUE_TYPES.float32), toBytes(Float32Array.of(value.float))]
}

function measure({ shape, type }: GgufTensor) {
  const [width = 0, height = 1] = shape.toReversed()
  const rowBytes = (width / type.blockWeights) * type.blockBytes
  return { width, height, rowBytes, bytes: aligned(height * rowBytes) }
}

function encodeHeader(metadata: Record<string, MetadataValue>, tensors: GgufTensor[]): Buffer {
  const entries = Object.entries(metadata)
  const parts: Uint8Array[] = [Buffer.from('GGUF'), uint32(3), uint64(tensors.length), uint64(entries.length)]
  for (const [key, value] of entries) parts.push(string(key), ...encodeValue(value))
  let offset = 0
  for (const tensor of tensors) {
    // GGUF lists the fastest-changing dimension first.
    const dimensions = tensor.shape.toReversed().map(uint64)
    parts.push(string(tensor.name), uint32(dimensions.length), ...dimensions, uint32(tensor.type.id), uint64(offset))
    offset += measure(tensor).bytes
  }
  return Buffer.concat(parts, aligned(sum(parts.map(({ length }) => length))))
}

/** If the file exists, it is taken for an interrupted attempt, and is continued from its last whole tensor. */
export async function writeGguf(
  path: string,
  { metadata, tensors }: { metadata: Record<string, MetadataValue>; tensors: GgufTensor[] },
  onBytes: (done: number) => void,
): Promise<void> {
  const header = encodeHeader(metadata, tensors)
  const existingBytes = statSync(path, { throwIfNoEntry: false })?.size ?? 0
  if (existingBytes < header.length) await writeFile(path, header)
  let start = header.length
  for (const tensor of tensors) {
    const { width, height, rowBytes, bytes } = measure(tensor)
    if (start + bytes > existingBytes) {
      await truncate(path, start)
      const step = Math.ceil(CHUNK_WEIGHTS / width)
      for (let first = 0; first < height; first += step) {
        onBytes(start + first * rowBytes)
        const rows = Array.from({ length: Math.min(step, height - first) }, (_, index) => first + index)
        await appendFile(path, tensor.type.encode(tensor.readRows(rows)))
      }
      await appendFile(path, Buffer.alloc(bytes - height * rowBytes))
    }
    start += bytes
  }
}
