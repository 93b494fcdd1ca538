// The graph builder. `Graph` and `Tensor` refer to each other, so they share a file.
import assert from 'node:assert'
import type { Device } from '#shared/api/settings.ts'
import { DYNAMIC_SIZE, broadcast, elementCount, type TensorShape } from './shape.ts'

export type InputType = 'float32' | 'uint8' | 'int32'
export type ElementType = InputType | 'bfloat16' | 'float16' | 'int8' | 'int64'

/** An ONNX attribute. A plain number is an integer, so a float must be wrapped. */
export type NodeAttribute = number | number[] | string | { float: number }

export interface GraphNode {
  /** An ONNX operator, or `domain:Operator` for one of onnxruntime's own. */
  type: string
  inputs: Tensor[]
  output: Tensor
  /** The operator's optional outputs. They have no gradient. */
  extraOutputs: Tensor[]
  attributes: Record<string, NodeAttribute>
}

/** Bytes in a file beside the graph, which onnxruntime maps into memory itself. */
export interface FileRange {
  file: string
  offset: number
  length: number
  type: ElementType
}

/** Values that take long to compute from a checkpoint. They are computed only if no earlier session has stored them. */
export interface DerivedValues {
  /** Says what they are made from, and how. */
  id: unknown
  type: 'float32' | 'uint8' | 'int8'
  compute(): ArrayBufferView
}

export interface GraphConstant {
  tensor: Tensor
  type: ElementType
  data: ArrayBufferView | FileRange | DerivedValues
}

function elementTypeOf(data: GraphConstant['data']): ElementType {
  if (!ArrayBuffer.isView(data)) return data.type
  if (data instanceof Int8Array) return 'int8'
  if (data instanceof Uint8Array) return 'uint8'
  return data instanceof BigInt64Array ? 'int64' : 'float32'
}

/** An ONNX graph under construction. Nodes are appended in execution order. */
export class Graph {
  /** The device that will run the graph. Some layers choose their operators by it. */
  readonly device: Device
  readonly inputs: { tensor: Tensor; type: InputType }[] = []
  readonly constants: GraphConstant[] = []
  readonly nodes: GraphNode[] = []
  /** The inputs that take fresh random bytes at each step. */
  readonly noiseInputs: Tensor[] = []
  /** True once the graph has a parameter. Dropout acts only in a training graph. */
  isTraining = false
  readonly #integerLists = new Map<Tensor, readonly number[]>()
  #tensorCount = 0

  constructor(device: Device = 'cpu') {
    this.device = device
  }

  input(name: string, shape: TensorShape, type: InputType = 'float32'): Tensor {
    const tensor = new Tensor(this, name, shape)
    this.inputs.push({ tensor, type })
    return tensor
  }

  /** An input that has a gradient. */
  parameter(name: string, shape: TensorShape): Tensor {
    this.isTraining = true
    const requiresGrad = true
    return new Tensor(this, this.input(name, shape).name, shape, requiresGrad)
  }

  /** Random integers from 0 to 255, fed in as an input so that a seed gives the same values on every device. */
  noise(shape: TensorShape): Tensor {
    const bytes = this.input(`noise_${this.noiseInputs.length}`, shape, 'uint8')
    this.noiseInputs.push(bytes)
    return bytes.toFloat()
  }

  constant(
    data: Float32Array | Uint8Array | Int8Array | BigInt64Array | FileRange | DerivedValues,
    shape: TensorShape,
  ): Tensor {
    const tensor = this.#newTensor('constant', shape)
    const type = elementTypeOf(data)
    this.constants.push({ tensor, type, data })
    return type === 'bfloat16' || type === 'float16' ? tensor.toFloat() : tensor
  }

  scalar(value: number): Tensor {
    return this.constant(Float32Array.of(value), [])
  }

  /** An int64 constant, which is how operators take sizes, axes and bounds. */
  integers(values: readonly number[]): Tensor {
    const tensor = this.constant(BigInt64Array.from(values, BigInt), [values.length])
    this.#integerLists.set(tensor, values)
    return tensor
  }

  /** The values of a tensor that `integers` made. */
  integerValues(tensor: Tensor): readonly number[] {
    const values = this.#integerLists.get(tensor)
    assert(values, `${tensor.name} is not a list of integers.`)
    return values
  }

  /** Appends a node, and returns its output. `shape` is the output's shape, which is not inferred. */
  op(type: string, inputs: Tensor[], shape: TensorShape, attributes: GraphNode['attributes'] = {}): Tensor {
    const requiresGrad = inputs.some((input) => input.requiresGrad)
    const output = this.#newTensor(type, shape, requiresGrad)
    this.nodes.push({ type, inputs, output, extraOutputs: [], attributes })
    return output
  }

  /** Adds the next optional output to the node that was appended last. */
  extraOutput(shape: TensorShape): Tensor {
    const tensor = this.#newTensor('extra-output', shape)
    const node = this.nodes.at(-1)
    assert(node, 'The graph has no nodes.')
    node.extraOutputs.push(tensor)
    return tensor
  }

  #newTensor(namePrefix: string, shape: TensorShape, requiresGrad = false): Tensor {
    return new Tensor(this, `${namePrefix}_${this.#tensorCount++}`, shape, requiresGrad)
  }
}

type Operand = Tensor | number

/** A value in a graph that is being built. Each method adds a node, and checks shapes as it does. */
export class Tensor {
  readonly graph: Graph
  readonly name: string
  readonly shape: TensorShape
  /** Whether the tensor depends on a parameter, so that a gradient must flow back through it. */
  readonly requiresGrad: boolean

  constructor(graph: Graph, name: string, shape: TensorShape, requiresGrad = false) {
    this.graph = graph
    this.name = name
    this.shape = shape
    this.requiresGrad = requiresGrad
  }

  /** The size of an axis. A negative axis counts from the end. */
  size(axis: number): number {
    const size = this.shape.at(axis)
    if (size === undefined) throw new Error(`Shape [${this.shape}] has no axis ${axis}.`)
    return size
  }

  add = (other: Operand) => this.#binary('Add', other)
  sub = (other: Operand) => this.#binary('Sub', other)
  mul = (other: Operand) => this.#binary('Mul', other)
  div = (other: Operand) => this.#binary('Div', other)
  /** 1 where this tensor is greater than `other`, else 0. */
  greaterThan = (other: Operand) => this.#binary('Greater', other).toFloat()

  neg = () => this.#unary('Neg')
  exp = () => this.#unary('Exp')
  log = () => this.#unary('Log')
  sqrt = () => this.#unary('Sqrt')
  tanh = () => this.#unary('Tanh')
  sigmoid = () => this.#unary('Sigmoid')
  relu = () => this.#unary('Relu')
  softmax = () => this.#unary('Softmax')
  logSoftmax = () => this.#unary('LogSoftmax')

  /** Reduced axes stay, at size 1. With no axes given, all are reduced. */
  sum = (...axes: number[]) => this.#reduce('ReduceSum', axes)
  mean = (...axes: number[]) => this.#reduce('ReduceMean', axes)
  max = (...axes: number[]) => this.#reduce('ReduceMax', axes)

  /** [..., m, k] by [..., k, n] gives [..., m, n]. */
  matmul(other: Tensor): Tensor {
    if (this.size(-1) !== other.size(-2))
      throw new Error(`Shapes [${this.shape}] and [${other.shape}] do not multiply.`)
    const batchAxes = broadcast(this.shape.slice(0, -2), other.shape.slice(0, -2))
    return this.graph.op('MatMul', [this, other], [...batchAxes, this.size(-2), other.size(-1)])
  }

  reshape(...shape: number[]): Tensor {
    if (elementCount(shape) !== elementCount(this.shape))
      throw new Error(`Shape [${this.shape}] does not fill [${shape}].`)
    if (String(shape) === String(this.shape)) return this
    const onnxShape = shape.map((size) => (size < 0 ? DYNAMIC_SIZE : size))
    return this.graph.op('Reshape', [this, this.graph.integers(onnxShape)], shape)
  }

  /** Puts the axes in this order. With no order given, swaps the last two. */
  transpose(...order: number[]): Tensor {
    const last = this.shape.length - 1
    const perm = order.length ? order : [...this.shape.slice(2).keys(), last, last - 1]
    const shape = perm.map((axis) => this.size(axis))
    return this.graph.op('Transpose', [this], shape, { perm })
  }

  /** Repeats the tensor along its axes of size 1. */
  expand(...shape: number[]): Tensor {
    return this.graph.op('Expand', [this, this.graph.integers(shape)], broadcast(this.shape, shape))
  }

  /** The part from `start` up to `end` along one axis. */
  slice(axis: number, start: number, end: number): Tensor {
    const bounds = [start, end, axis].map((value) => this.graph.integers([value]))
    return this.graph.op('Slice', [this, ...bounds], this.shape.with(axis, end - start))
  }

  /** Looks up rows: a table [rows, width] and integer ids [...] give [..., width]. */
  rows(ids: Tensor): Tensor {
    return this.graph.op('Gather', [this, ids], [...ids.shape, this.size(1)])
  }

  /** Gathers along the last axis: [..., n] and integer ids [..., k] give [..., k]. */
  pick(ids: Tensor): Tensor {
    return this.graph.op('GatherElements', [this, ids], ids.shape, { axis: -1 })
  }

  /** Casts to float32, which is type 1 in ONNX. No gradient flows through the cast. */
  toFloat(): Tensor {
    return new Tensor(this.graph, this.graph.op('Cast', [this], this.shape, { to: 1 }).name, this.shape)
  }

  #unary(type: string): Tensor {
    return this.graph.op(type, [this], this.shape)
  }

  #binary(type: string, other: Operand): Tensor {
    const operand = typeof other === 'number' ? this.graph.scalar(other) : other
    return this.graph.op(type, [this, operand], broadcast(this.shape, operand.shape))
  }

  #reduce(type: string, requestedAxes: number[]): Tensor {
    const axes = requestedAxes.length ? requestedAxes : [...this.shape.keys()]
    const shape = axes.reduce((reduced, axis) => reduced.with(axis, 1), [...this.shape])
    return this.graph.op(type, [this, this.graph.integers(axes)], shape)
  }
}

export function concat(axis: number, parts: Tensor[]): Tensor {
  const [first] = parts as [Tensor]
  const size = parts.reduce((sum, part) => sum + part.size(axis), 0)
  return first.graph.op('Concat', parts, first.shape.with(axis, size), { axis })
}
