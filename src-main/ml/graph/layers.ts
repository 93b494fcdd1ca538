import { BLOCK, quantise } from './quantise.ts'
import type { Tensor } from './tensor.ts'
import type { Weights } from './weights.ts'

/** x: [..., in], weight: [out, in] as PyTorch stores it. */
export function affine(x: Tensor, weight: Tensor, bias: Tensor): Tensor {
  return x.matmul(weight.transpose(1, 0)).add(bias)
}

/** Weights are 8-bit, and accuracy level 4 makes the activations 8-bit too, block by block. */
function linear8(x: Tensor, w: Weights): Tensor {
  const { shape, values } = w.read('weight')
  const [N = 0, K = 0] = shape
  const { bytes, scales } = quantise(values)
  const inputs = [x, x.graph.constant(bytes, [N, K / BLOCK, BLOCK]), x.graph.constant(scales, [N, K / BLOCK])]
  const attributes = { K, N, bits: 8, block_size: BLOCK, accuracy_level: 4 }
  return x.graph.op('com.microsoft:MatMulNBits', inputs, x.shape.with(-1, N), attributes).add(w.get('bias'))
}

/** [..., in] to [..., out]. */
export function linear(x: Tensor, w: Weights): Tensor {
  if (w.precision === 'int8' && x.size(-1) % BLOCK === 0) return linear8(x, w)
  return affine(x, w.get('weight'), w.get('bias'))
}

export function layerNorm(x: Tensor, w: Weights, epsilon: number): Tensor {
  const attributes = { axis: -1, epsilon: { float: epsilon } }
  return x.graph.op('LayerNormalization', [x, w.get('weight'), w.get('bias')], x.shape, attributes)
}

/** GELU in its tanh form. */
export function gelu(x: Tensor): Tensor {
  return x.graph.op('com.microsoft:FastGelu', [x], x.shape)
}

/** Every token attends to every other, in one fused operator. q, k, v: [batch, tokens, width] */
export function attend(q: Tensor, k: Tensor, v: Tensor, heads: number): Tensor {
  return q.graph.op('com.microsoft:MultiHeadAttention', [q, k, v], q.shape, { num_heads: heads })
}

/** A convolution without padding. x: [batch, in, height, width], weight: [out, in, kernel, kernel] */
export function convolve(x: Tensor, w: Weights, stride: number): Tensor {
  const weight = w.get('weight')
  const steps = (axis: number) => Math.floor((x.size(axis) - weight.size(axis)) / stride) + 1
  const shape = [x.size(0), weight.size(0), steps(2), steps(3)]
  return x.graph.op('Conv', [x, weight, w.get('bias')], shape, { strides: [stride, stride] })
}
