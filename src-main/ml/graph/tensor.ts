import type { Graph } from './graph.ts'

/** Sizes by axis. */
export type Shape = readonly number[]
/** The size of an axis that is known only when the graph runs. */
export const BATCH = -1

export function sizeOf(shape: Shape): number {
  return shape.reduce((size, axis) => size * axis, 1)
}

/** The shape of an elementwise result, by NumPy's rules. */
function broadcast(a: Shape, b: Shape): Shape {
  const rank = Math.max(a.length, b.length)
  return Array.from({ length: rank }, (_, axis) => {
    const [x = 1, y = 1] = [a[axis - rank + a.length], b[axis - rank + b.length]]
    if (x !== y && x !== 1 && y !== 1) throw new Error(`Shapes [${a}] and [${b}] do not broadcast.`)
    return x === 1 ? y : x
  })
}

/** A value in a graph that is being built. Each method adds a node, and checks shapes as it does. */
export class Tensor {
  readonly graph: Graph
  readonly name: string
  readonly shape: Shape

  constructor(graph: Graph, name: string, shape: Shape) {
    this.graph = graph
    this.name = name
    this.shape = shape
  }

  /** The size of an axis. A negative axis counts from the end. */
  size(axis: number): number {
    const size = this.shape.at(axis)
    if (size === undefined) throw new Error(`Shape [${this.shape}] has no axis ${axis}.`)
    return size
  }

  add(other: Tensor | number): Tensor {
    return this.#elementwise('Add', other)
  }

  mul(other: Tensor | number): Tensor {
    return this.#elementwise('Mul', other)
  }

  /** [..., m, k] by [..., k, n] gives [..., m, n]. */
  matmul(other: Tensor): Tensor {
    if (this.size(-1) !== other.size(-2))
      throw new Error(`Shapes [${this.shape}] and [${other.shape}] do not multiply.`)
    const leading = broadcast(this.shape.slice(0, -2), other.shape.slice(0, -2))
    return this.graph.op('MatMul', [this, other], [...leading, this.size(-2), other.size(-1)])
  }

  softmax(): Tensor {
    return this.graph.op('Softmax', [this], this.shape, { axis: -1 })
  }

  reshape(...shape: number[]): Tensor {
    if (sizeOf(shape) !== sizeOf(this.shape)) throw new Error(`Shape [${this.shape}] does not fill [${shape}].`)
    return this.graph.op('Reshape', [this, this.graph.integers(shape)], shape)
  }

  transpose(...axes: number[]): Tensor {
    const shape = axes.map((axis) => this.size(axis))
    return this.graph.op('Transpose', [this], shape, { perm: axes })
  }

  /** The part from `start` up to `end` along one axis. */
  slice(axis: number, start: number, end: number): Tensor {
    const bounds = [start, end, axis].map((value) => this.graph.integers([value]))
    return this.graph.op('Slice', [this, ...bounds], this.shape.with(axis, end - start))
  }

  toFloat(): Tensor {
    return this.graph.op('Cast', [this], this.shape, { to: 1 })
  }

  #elementwise(type: string, other: Tensor | number): Tensor {
    const operand = typeof other === 'number' ? this.graph.constant(Float32Array.of(other), []) : other
    return this.graph.op(type, [this, operand], broadcast(this.shape, operand.shape))
  }
}
