import type { DerivedValues } from './graph.ts'
import type { StoredWeight } from './weights.ts'

/** How many consecutive weights share one scale. */
export const QUANTISATION_BLOCK = 32
export const ZERO_POINT = 128

/** Quantises to 8 bits in the layout of MatMulNBits: a weight is `(byte - ZERO_POINT) * its block's scale`. */
export function quantise(weights: Float32Array): { bytes: Uint8Array; scales: Float32Array } {
  const bytes = new Uint8Array(weights.length)
  const scales = new Float32Array(weights.length / QUANTISATION_BLOCK)
  for (let block = 0; block < scales.length; block++) {
    const start = block * QUANTISATION_BLOCK
    let maxAbs = 0
    for (let i = start; i < start + QUANTISATION_BLOCK; i++) maxAbs = Math.max(maxAbs, Math.abs(weights[i]!))
    scales[block] = maxAbs / 127
    const inverseScale = maxAbs ? 127 / maxAbs : 0
    // Storing into a byte array truncates, so adding 0.5 rounds to the nearest.
    for (let i = start; i < start + QUANTISATION_BLOCK; i++) bytes[i] = weights[i]! * inverseScale + (ZERO_POINT + 0.5)
  }
  return { bytes, scales }
}

/** A weight's bytes and scales, for a graph. They are computed together, and let go once the scales have been taken. */
export function deriveQuantised(
  weight: StoredWeight,
  type: 'uint8' | 'int8',
  quantiser: (values: Float32Array) => Record<'bytes' | 'scales', ArrayBufferView>,
): Record<'bytes' | 'scales', DerivedValues> {
  let computed: ReturnType<typeof quantiser> | undefined
  function take(part: 'bytes' | 'scales'): ArrayBufferView {
    const both = computed ?? quantiser(weight.read())
    computed = part === 'bytes' ? both : undefined
    return both[part]
  }
  return {
    bytes: { id: [weight.name, type], type, compute: () => take('bytes') },
    scales: { id: [weight.name, type, 'scales'], type: 'float32', compute: () => take('scales') },
  }
}
