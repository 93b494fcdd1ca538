import type { DerivedValues } from './graph.ts'
import { elementCount } from './shape.ts'
import type { StoredWeight } from './weights.ts'

/** How many consecutive weights share one scale. */
export const QUANTISATION_BLOCK = 32
export const ZERO_POINT = 128

interface Quantised {
  bytes: Uint8Array | Int8Array
  scales: Float32Array
}

export function largestMagnitude(values: Float32Array, start: number, end: number): number {
  let largest = 0
  for (let i = start; i < end; i++) largest = Math.max(largest, Math.abs(values[i]!))
  return largest
}

/** Quantises to 8 bits in the layout of MatMulNBits: a value is `(byte - ZERO_POINT) * its block's scale`. */
export function quantiseInBlocks({ shape, slices }: Omit<StoredWeight, 'name'>) {
  const bytes = new Uint8Array(elementCount(shape))
  const scales = new Float32Array(bytes.length / QUANTISATION_BLOCK)
  for (const [slice, start] of slices()) {
    for (let first = 0; first < slice.length; first += QUANTISATION_BLOCK) {
      const end = first + QUANTISATION_BLOCK
      const maxAbs = largestMagnitude(slice, first, end)
      scales[(start + first) / QUANTISATION_BLOCK] = maxAbs / 127
      const inverseScale = maxAbs ? 127 / maxAbs : 0
      // Storing into a byte array truncates, so adding 0.5 rounds to the nearest.
      for (let i = first; i < end; i++) bytes[start + i] = slice[i]! * inverseScale + (ZERO_POINT + 0.5)
    }
  }
  return { bytes, scales }
}

export const quantise = (values: Float32Array) =>
  quantiseInBlocks({ shape: [values.length], slices: () => [[values, 0]] })

/** A weight's bytes and scales, for a graph. They are computed together, and let go once the scales have been taken. */
export function deriveQuantised(
  weight: StoredWeight,
  type: 'uint8' | 'int8',
  quantiser: (weight: StoredWeight) => Quantised,
): Record<keyof Quantised, DerivedValues> {
  let computed: Quantised | undefined
  function take(part: keyof Quantised): ArrayBufferView {
    const both = computed ?? quantiser(weight)
    computed = part === 'bytes' ? both : undefined
    return both[part]
  }
  return {
    bytes: { id: [weight.name, type], type, compute: () => take('bytes') },
    scales: { id: [weight.name, type, 'scales'], type: 'float32', compute: () => take('scales') },
  }
}
