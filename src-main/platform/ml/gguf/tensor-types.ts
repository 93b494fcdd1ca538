// The forms in which a GGUF file stores a tensor, as ggml defines them. Each packs a block of weights with its scale.
import { toBytes } from '#shared/vectors.ts'

export interface TensorType {
  /** The value of ggml's `ggml_type`. */
  id: number
  blockWeights: number
  blockBytes: number
  encode(weights: Float32Array): Uint8Array
}

/** Rounds to the nearest float16, and to an even fraction at a tie. A scale is never large enough to overflow. */
function toFloat16(value: number): { bits: number; rounded: number } {
  const size = Math.abs(value)
  // Below 2^-14 the numbers are subnormal, and evenly spaced.
  const exponent = Math.max(31 - Math.clz32(size * 2 ** 14), 0) - 14
  const steps = size / 2 ** (exponent - 10)
  const nearest = steps % 2 === 0.5 ? Math.floor(steps) : Math.round(steps)
  const sign = value < 0 || Object.is(value, -0) ? 0x8000 : 0
  return {
    bits: sign | (((exponent + 14) << 10) + nearest),
    rounded: (sign ? -nearest : nearest) * 2 ** (exponent - 10),
  }
}

/** The value of greatest magnitude, with its sign. It is mapped to the lowest level, so that no level is wasted. */
function extremeOf(values: Float32Array, start: number, count: number): number {
  let extreme = 0
  for (let i = start; i < start + count; i++) if (Math.abs(values[i]!) > Math.abs(extreme)) extreme = values[i]!
  return extreme
}

function blockType(
  layout: Omit<TensorType, 'encode'>,
  encodeBlock: (weights: Float32Array, start: number, out: Buffer, at: number) => void,
): TensorType {
  const { blockWeights, blockBytes } = layout
  function encode(weights: Float32Array): Uint8Array {
    const blocks = weights.length / blockWeights
    const out = Buffer.alloc(blocks * blockBytes)
    for (let block = 0; block < blocks; block++) encodeBlock(weights, block * blockWeights, out, block * blockBytes)
    return out
  }
  return { ...layout, encode }
}

export const F32: TensorType = { id: 0, blockWeights: 1, blockBytes: 4, encode: toBytes }

/** A float16 scale, then 16 bytes. Weight i is in the low half of byte i, and weight i + 16 in its high half. */
export const Q4_0 = blockType({ id: 2, blockWeights: 32, blockBytes: 18 }, (weights, start, out, at) => {
  const scale = extremeOf(weights, start, 32) / -8
  const inverse = scale && Math.fround(1 / scale)
  out.writeUInt16LE(toFloat16(scale).bits, at)
  for (let i = 0; i < 16; i++) {
    const low = Math.min(15, Math.fround(Math.fround(weights[start + i]! * inverse) + 8.5) | 0)
    const high = Math.min(15, Math.fround(Math.fround(weights[start + i + 16]! * inverse) + 8.5) | 0)
    out[at + 2 + i] = low | (high << 4)
  }
})

/**
 * The low four bits of 256 weights (128 bytes), their high two bits (64), an int8 scale for each group of 16 weights,
 * and a float16 scale of those scales.
 */
export const Q6_K = blockType({ id: 14, blockWeights: 256, blockBytes: 210 }, (weights, start, out, at) => {
  const groupScales = Float32Array.from({ length: 16 }, (_, group) => extremeOf(weights, start + 16 * group, 16) / -32)
  const { bits, rounded: scale } = toFloat16(extremeOf(groupScales, 0, 16) / -128)
  out.writeUInt16LE(bits, at + 208)
  for (let group = 0; group < 16; group++) {
    const multiple = scale && Math.max(-128, Math.min(127, Math.round(groupScales[group]! / scale)))
    out.writeInt8(multiple, at + 192 + group)
    for (let i = 16 * group; i < 16 * group + 16; i++) {
      const level = 32 + (multiple && Math.max(-32, Math.min(31, Math.round(weights[start + i]! / (multiple * scale)))))
      // Each half of the block is four runs of 32 weights, which share their bytes.
      const half = i >> 7
      const run = (i >> 5) & 3
      out[at + 64 * half + 32 * (run & 1) + (i & 31)]! |= (level & 15) << (4 * (run >> 1))
      out[at + 128 + 32 * half + (i & 31)]! |= (level >> 4) << (2 * run)
    }
  }
})
