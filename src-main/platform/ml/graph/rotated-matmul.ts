// Integer matrix products with one scale per row. A CPU without VNNI instructions runs them twice as fast as fp32.
// A transformer has a few outlier channels that would ruin a single scale. So both factors are first rotated by a
// Hadamard matrix, which spreads each channel over its block and leaves the product unchanged.
import type { Graph, Tensor } from './graph.ts'
import { deriveQuantised, largestMagnitude, QUANTISATION_BLOCK, ZERO_POINT } from './quantise.ts'
import { elementCount } from './shape.ts'
import type { StoredWeight } from './weights.ts'

/** Weights get 7 bits: AVX2 adds pairs of products in 16 bits, and 8-bit weights would overflow those sums. */
const MAX_WEIGHT = 63
const MAX_INPUT = 127
/** The value of UINT8 in ONNX's DataType enum. */
const UINT8 = 2

/** Multiplies each block by the Hadamard matrix, in place. Applied twice, it multiplies by the block size. */
function hadamardTransform(values: Float32Array): Float32Array {
  for (let stride = 1; stride < QUANTISATION_BLOCK; stride *= 2) {
    for (let start = 0; start < values.length; start += 2 * stride) {
      for (let i = start; i < start + stride; i++) {
        const a = values[i]!
        const b = values[i + stride]!
        values[i] = a + b
        values[i + stride] = a - b
      }
    }
  }
  return values
}

/** weight: [out, in]. `bytes`: [in, out] */
function quantiseRotated(weight: StoredWeight) {
  const [outputs = 0, inputs = 0] = weight.shape
  const bytes = new Int8Array(outputs * inputs)
  const scales = new Float32Array(outputs)
  for (const [slice, start] of weight.slices()) {
    for (let first = 0; first < slice.length; first += inputs) {
      const output = (start + first) / inputs
      const row = hadamardTransform(slice.subarray(first, first + inputs))
      const maxAbs = Math.max(1e-30, largestMagnitude(row, 0, inputs))
      scales[output] = maxAbs / MAX_WEIGHT / QUANTISATION_BLOCK
      const inverseScale = MAX_WEIGHT / maxAbs
      // `| 0` truncates towards zero. Shifting into the positive range first makes it round to the nearest.
      for (let i = 0; i < inputs; i++) bytes[i * outputs + output] = ((row[i]! * inverseScale + 64.5) | 0) - 64
    }
  }
  return { bytes, scales }
}

/** Queries, keys and values are projected from the same input, which is prepared only once. */
function once<Result>(prepare: (x: Tensor) => Result): (x: Tensor) => Result {
  const results = new WeakMap<Tensor, Result>()
  return (x) => results.get(x) ?? results.set(x, prepare(x)).get(x)!
}

const rotateInput = once((x) => {
  const identity = Float32Array.from({ length: QUANTISATION_BLOCK * QUANTISATION_BLOCK }, (_, i) =>
    Number(i % (QUANTISATION_BLOCK + 1) === 0),
  )
  return x
    .reshape(elementCount(x.shape) / QUANTISATION_BLOCK, QUANTISATION_BLOCK)
    .matmul(x.graph.constant(hadamardTransform(identity), [QUANTISATION_BLOCK, QUANTISATION_BLOCK]))
    .reshape(...x.shape)
})

/** x: [..., in]. `bytes`: [..., in], `scales`: [..., 1] */
const quantiseInput = once((x) => {
  const { graph } = x
  const rows = rotateInput(x).reshape(elementCount(x.shape) / x.size(-1), x.size(-1))
  const scales = graph.op('Abs', [rows], rows.shape).max(-1).add(1e-20).div(MAX_INPUT)
  const rowScales = scales.reshape(rows.size(0))
  const zeroPoints = graph.op('Cast', [rowScales.mul(0).add(ZERO_POINT)], rowScales.shape, { to: UINT8 })
  const bytes = graph.op('QuantizeLinear', [rows, rowScales, zeroPoints], rows.shape, { axis: 0 })
  return { bytes: bytes.reshape(...x.shape), scales: scales.reshape(...x.shape.with(-1, 1)) }
})

/** weight: [out, in]. `bytes`: [in, out], `scales`: [out] */
function rotateWeight(graph: Graph, weight: StoredWeight) {
  const [outputs = 0, inputs = 0] = weight.shape
  const { bytes, scales } = deriveQuantised(weight, 'int8', quantiseRotated)
  return { bytes: graph.constant(bytes, [inputs, outputs]), scales: graph.constant(scales, [outputs]) }
}

/** x: [..., in], weight: [out, in] */
export function multiplyRotated(x: Tensor, weight: StoredWeight): Tensor {
  const { graph } = x
  const input = quantiseInput(x)
  const { bytes, scales } = rotateWeight(graph, weight)
  const inputs = [input.bytes, bytes, graph.scalar(1), scales, graph.constant(Uint8Array.of(ZERO_POINT), [])]
  return graph.op('com.microsoft:MatMulIntegerToFloat', inputs, x.shape.with(-1, bytes.size(1))).mul(input.scales)
}

/**
 * With one scale for all of `x`, which saves three passes over it. A layer that narrows keeps a scale for each row: its
 * input is a GELU's output, where a few tokens dwarf the rest.
 */
export function multiplyRotatedWhole(x: Tensor, weight: StoredWeight): Tensor {
  const [outputs = 0, inputs = 0] = weight.shape
  if (outputs < inputs) return multiplyRotated(x, weight)
  const { bytes, scales } = rotateWeight(x.graph, weight)
  return x.graph.op('com.microsoft:DynamicQuantizeMatMul', [rotateInput(x), bytes, scales], x.shape.with(-1, outputs))
}
