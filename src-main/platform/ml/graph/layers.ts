// The layers that nets are built from. Where no gradient is needed, they use fused or quantised operators.
import type { Tensor } from './graph.ts'
import { deriveQuantised, QUANTISATION_BLOCK, quantiseInBlocks } from './quantise.ts'
import { multiplyRotated, multiplyRotatedWhole } from './rotated-matmul.ts'
import { elementCount } from './shape.ts'
import type { StoredWeight, Weights } from './weights.ts'

/** The value of FLOAT16 in ONNX's DataType enum. */
const FLOAT16 = 10

/** x: [..., in], weight: [out, in] as PyTorch stores it. */
function multiply(x: Tensor, weight: Tensor): Tensor {
  const hasDynamicSize = x.shape.some((size) => size < 0)
  if (hasDynamicSize) return x.matmul(weight.transpose())
  const rows = x.reshape(elementCount(x.shape) / weight.size(1), weight.size(1))
  const y = x.graph.op('Gemm', [rows, weight], [rows.size(0), weight.size(0)], { transB: 1 })
  return y.reshape(...x.shape.with(-1, weight.size(0)))
}

/** x Wᵀ + b. The bias is a separate Add, because Gemm would add it on a single thread. */
export function affine(x: Tensor, weight: Tensor, bias: Tensor): Tensor {
  return multiply(x, weight).add(bias)
}

/** Quantises the weights to 8 bits. Accuracy level 4 has onnxruntime quantise the activations too, block by block. */
function multiplyInt8(x: Tensor, weight: StoredWeight): Tensor {
  const [N = 0, K = 0] = weight.shape
  const { bytes, scales } = deriveQuantised(weight, 'uint8', quantiseInBlocks)
  const inputs = [
    x,
    x.graph.constant(bytes, [N, K / QUANTISATION_BLOCK, QUANTISATION_BLOCK]),
    x.graph.constant(scales, [N, K / QUANTISATION_BLOCK]),
  ]
  const attributes = { K, N, bits: 8, block_size: QUANTISATION_BLOCK, accuracy_level: 4 }
  return x.graph.op('com.microsoft:MatMulNBits', inputs, x.shape.with(-1, N), attributes)
}

/** Only the matrix product is in fp16. The residual stream stays in fp32. */
function multiplyFp16(x: Tensor, weight: Tensor): Tensor {
  const toFp16 = (tensor: Tensor) => x.graph.op('Cast', [tensor], tensor.shape, { to: FLOAT16 })
  return multiply(toFp16(x), toFp16(weight)).toFloat()
}

/** Reduced precision applies only to frozen weights from a checkpoint, whose rows divide into whole blocks. */
function multiplyAtPrecision(x: Tensor, w: Weights): Tensor {
  const dividesIntoBlocks = x.size(-1) % QUANTISATION_BLOCK === 0
  if (x.requiresGrad || w.isInMemory('weight') || !dividesIntoBlocks) return multiply(x, w.get('weight'))
  switch (w.precision) {
    case 'fp32':
      return multiply(x, w.get('weight'))
    case 'fp16':
      return multiplyFp16(x, w.get('weight'))
    case 'int8':
      return multiplyInt8(x, w.stored('weight'))
    case 'rotated':
      return multiplyRotated(x, w.stored('weight'))
    case 'rotatedWhole':
      return multiplyRotatedWhole(x, w.stored('weight'))
  }
}

/** [..., in] to [..., out], with the low-rank correction (LoRA) that the weights may hold. */
export function linear(x: Tensor, w: Weights): Tensor {
  const product = multiplyAtPrecision(x, w)
  const y = w.has('bias') ? product.add(w.get('bias')) : product
  if (!w.isInMemory('lora_a')) return y
  return y.add(x.matmul(w.get('lora_a').transpose()).matmul(w.get('lora_b').transpose()))
}

export function layerNorm(x: Tensor, w: Weights, epsilon: number): Tensor {
  const attributes = { axis: -1, epsilon: { float: epsilon } }
  return x.graph.op('LayerNormalization', [x, w.get('weight'), w.get('bias')], x.shape, attributes)
}

/** The tanh approximation of GELU. */
export function gelu(x: Tensor): Tensor {
  return x.graph.op('com.microsoft:FastGelu', [x], x.shape)
}

/** GELU computed with the error function. */
export function exactGelu(x: Tensor): Tensor {
  return x.graph.op('Gelu', [x], x.shape)
}

/** Standardises sRGB bytes by ImageNet's mean and deviation. [batch, height, width, 3] to [batch, 3, height, width] */
export function imageNetNormalise(pixels: Tensor): Tensor {
  const byChannel = (...values: number[]) => pixels.graph.constant(Float32Array.from(values), [3])
  const mean = byChannel(123.675, 116.28, 103.53)
  const stdDev = byChannel(58.395, 57.12, 57.375)
  return pixels.toFloat().sub(mean).div(stdDev).transpose(0, 3, 1, 2)
}

/** Scales the last axis to length 1. */
export function normalise(x: Tensor): Tensor {
  return x.div(x.mul(x).sum(-1).add(1e-12).sqrt())
}

/** In training, zeroes each value with probability `rate`, rounded to a multiple of 1/256, and scales up the rest. */
export function dropout(x: Tensor, rate: number): Tensor {
  const dropThreshold = Math.round(256 * rate)
  if (!dropThreshold || !x.graph.isTraining) return x
  const keepMask = x.graph.noise(x.shape).greaterThan(dropThreshold - 0.5)
  return x.mul(keepMask.mul(256 / (256 - dropThreshold)))
}

/** q, k, v: [batch, tokens, width]. `mask` is added to the scores: [..., queries, keys] */
export function multiHeadAttention(q: Tensor, k: Tensor, v: Tensor, heads: number, mask?: Tensor): Tensor {
  // The fused operator gives wrong results on WebGPU's software driver, so it is used on the CPU only.
  if (q.graph.device === 'cpu' && !mask && ![q, k, v].some((x) => x.requiresGrad)) {
    return q.graph.op('com.microsoft:MultiHeadAttention', [q, k, v], q.shape, { num_heads: heads })
  }
  const headWidth = q.size(-1) / heads
  const splitHeads = (x: Tensor) => x.reshape(x.size(0), x.size(1), heads, headWidth).transpose(0, 2, 1, 3)
  const scores = splitHeads(q.mul(headWidth ** -0.5)).matmul(splitHeads(k).transpose()) // [batch, heads, queries, keys]
  const attended = (mask ? scores.add(mask) : scores).softmax().matmul(splitHeads(v))
  return attended.transpose(0, 2, 1, 3).reshape(...q.shape)
}

/** A convolution. It has no gradient rule, so it cannot be trained. x: [batch, in, height, width] */
export function convolve(x: Tensor, w: Weights, stride: number, padding = 0): Tensor {
  const weight = w.get('weight') // [out, in, kernel, kernel]
  const outputSize = (axis: number) => Math.floor((x.size(axis) + 2 * padding - weight.size(axis)) / stride) + 1
  const shape = [x.size(0), weight.size(0), outputSize(2), outputSize(3)]
  const inputs = w.has('bias') ? [x, weight, w.get('bias')] : [x, weight]
  return x.graph.op('Conv', inputs, shape, { strides: [stride, stride], pads: Array<number>(4).fill(padding) })
}
