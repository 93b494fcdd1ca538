// Reverse-mode differentiation that writes the backward pass into the same graph, as ordinary nodes.
import type { Node } from './graph.ts'
import { sizeOf, type Tensor } from './tensor.ts'

/** A node as its rule sees it: it made `y` of `x` and the rest, and `g` is the loss's gradient in `y`. */
interface Step extends Node {
  x: Tensor
  other: Tensor
  y: Tensor
  g: Tensor
}

/** The gradient in one of a node's inputs. It is asked only of inputs that need one, and may be broadcast. */
type Rule = (step: Step, input: number) => Tensor

/** Undoes broadcasting: sums `g` over the axes along which `x` was repeated. */
function foldInto(x: Tensor, g: Tensor): Tensor {
  const added = g.shape.length - x.shape.length
  const repeated = [...g.shape.keys()].filter((axis) => g.size(axis) !== (x.shape[axis - added] ?? 1))
  return (repeated.length ? g.sum(...repeated) : g).reshape(...x.shape)
}

const asMatrix = (x: Tensor) => x.reshape(sizeOf(x.shape) / x.size(-1), x.size(-1))
const oneMinus = (x: Tensor) => x.graph.scalar(1).sub(x)

/** Zeros in the shape of `x`, with each entry of `g` added where `ids` took it from. */
function scatter(x: Tensor, ids: Tensor, g: Tensor, axis: number): Tensor {
  const zeros = x.graph.scalar(0).expand(...x.shape)
  return x.graph.op('ScatterElements', [zeros, ids, g], x.shape, { axis, reduction: 'add' })
}

function matMul({ x, other, g }: Step, input: number): Tensor {
  if (input === 0) return g.matmul(other.transpose())
  // A weight that the whole batch shares gets one large product, not a sum of small ones.
  return other.shape.length === 2 ? asMatrix(x).transpose().matmul(asMatrix(g)) : x.transpose().matmul(g)
}

function slice({ x, y, g, inputs }: Step): Tensor {
  const [start, , axis] = inputs.slice(1).flatMap((bound) => x.graph.integersIn(bound)) as [number, number, number]
  const none = x.shape.map(() => 0)
  const pads = [...none.with(axis, start), ...none.with(axis, x.size(axis) - y.size(axis) - start)]
  return x.graph.op('Pad', [g, x.graph.integers(pads)], x.shape)
}

function concat({ g, inputs, attributes }: Step, input: number): Tensor {
  const axis = attributes.axis as number
  const start = inputs.slice(0, input).reduce((sum, part) => sum + part.size(axis), 0)
  return g.slice(axis, start, start + inputs[input]!.size(axis))
}

function gather({ x, other: ids, g }: Step): Tensor {
  const rows = asMatrix(g)
  return scatter(x, ids.reshape(rows.size(0), 1).expand(...rows.shape), rows, 0)
}

/** Equal maxima share the gradient. */
function reduceMax({ x, y, g, other: axes }: Step): Tensor {
  const isLargest = oneMinus(y.exceeds(x))
  return isLargest.mul(g.div(isLargest.sum(...x.graph.integersIn(axes))))
}

/** y = x σ(z), where z = a x + b x³. */
function gelu({ x, y, g }: Step): Tensor {
  const a = 2 * Math.sqrt(2 / Math.PI)
  const bx2 = x.mul(x).mul(0.044715 * a)
  const gate = bx2.add(a).mul(x).sigmoid()
  const slope = bx2.mul(3).add(a)
  return g.mul(gate.add(y.mul(oneMinus(gate)).mul(slope)))
}

function layerNorm({ x, other: scale, g, attributes }: Step, input: number): Tensor {
  if (input === 2) return g
  const centred = x.sub(x.mean(-1))
  const variance = centred.mul(centred).mean(-1)
  const spread = variance.add((attributes.epsilon as { float: number }).float).sqrt()
  const normal = centred.div(spread)
  if (input === 1) return g.mul(normal)
  const h = g.mul(scale)
  const alongNormal = normal.mul(h.mul(normal).mean(-1))
  return h.sub(h.mean(-1)).sub(alongNormal).div(spread)
}

export const RULES: Record<string, Rule> = {
  Add: ({ g }) => g,
  Sub: ({ g }, input) => (input ? g.neg() : g),
  Mul: ({ x, other, g }, input) => g.mul(input ? x : other),
  Div: ({ other, y, g }, input) => (input ? g.mul(y).neg() : g).div(other),
  Neg: ({ g }) => g.neg(),
  Exp: ({ y, g }) => g.mul(y),
  Log: ({ x, g }) => g.div(x),
  Sqrt: ({ y, g }) => g.div(y.mul(2)),
  Tanh: ({ y, g }) => g.mul(oneMinus(y.mul(y))),
  Sigmoid: ({ y, g }) => g.mul(y).mul(oneMinus(y)),
  Relu: ({ x, g }) => g.mul(x.exceeds(0)),
  Softmax: ({ y, g }) => y.mul(g.sub(g.mul(y).sum(-1))),
  LogSoftmax: ({ y, g }) => g.sub(y.exp().mul(g.sum(-1))),
  ReduceSum: ({ x, g }) => g.expand(...x.shape),
  ReduceMean: ({ x, y, g }) => g.mul(sizeOf(y.shape) / sizeOf(x.shape)).expand(...x.shape),
  ReduceMax: reduceMax,
  MatMul: matMul,
  Reshape: ({ x, g }) => g.reshape(...x.shape),
  Transpose: ({ x, g, attributes: { perm } }) => g.transpose(...x.shape.map((_, at) => (perm as number[]).indexOf(at))),
  Expand: ({ g }) => g,
  Slice: slice,
  Concat: concat,
  Gather: gather,
  GatherElements: ({ x, other: ids, g }) => scatter(x, ids, g, -1),
  LayerNormalization: layerNorm,
  'com.microsoft:FastGelu': gelu,
}

/** The gradient of the sum of `loss` in each parameter. A parameter that the loss does not use gets zeros. */
export function gradients(loss: Tensor, parameters: Tensor[]): Tensor[] {
  const { graph } = loss
  const filled = (value: number, like: Tensor) => graph.scalar(value).expand(...like.shape)
  const found = new Map([[loss, filled(1, loss)]])

  // Nodes are in running order, so by the time one is reached, all that used its output has been.
  for (const node of graph.nodes.toReversed()) {
    const g = found.get(node.output)
    if (!g || !node.output.isTrained) continue
    const rule = RULES[node.type]
    if (!rule) throw new Error(`${node.type} has no gradient.`)
    const step = { ...node, x: node.inputs[0]!, other: node.inputs[1]!, y: node.output, g }
    for (const [at, input] of node.inputs.entries()) {
      if (!input.isTrained) continue
      const share = foldInto(input, rule(step, at))
      found.set(input, found.get(input)?.add(share) ?? share)
    }
  }
  return parameters.map((parameter) => found.get(parameter) ?? filled(0, parameter))
}
