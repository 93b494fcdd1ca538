import { type Shape, Tensor } from './tensor.ts'

export type ElementType = 'float32' | 'uint8' | 'int64'

/** A bare number is an integer. */
export type Attribute = number | number[] | { float: number }

export interface Node {
  /** An ONNX operator, or `domain:Operator` for one of onnxruntime's own. */
  type: string
  inputs: Tensor[]
  output: Tensor
  attributes: Record<string, Attribute>
}

/** Bytes in a file beside the graph, which onnxruntime maps into memory itself. */
export interface FileRange {
  file: string
  offset: number
  length: number
}

export interface Constant {
  tensor: Tensor
  type: ElementType
  data: ArrayBufferView | FileRange
}

/** A computation that is being built, node by node, in the order that it runs. */
export class Graph {
  readonly inputs: { tensor: Tensor; type: ElementType }[] = []
  readonly constants: Constant[] = []
  readonly nodes: Node[] = []
  #named = 0

  input(name: string, shape: Shape, type: ElementType = 'float32'): Tensor {
    const tensor = new Tensor(this, name, shape)
    this.inputs.push({ tensor, type })
    return tensor
  }

  constant(data: Float32Array | Uint8Array | BigInt64Array | FileRange, shape: Shape): Tensor {
    const tensor = this.#fresh('constant', shape)
    const type = data instanceof Uint8Array ? 'uint8' : data instanceof BigInt64Array ? 'int64' : 'float32'
    this.constants.push({ tensor, type, data })
    return tensor
  }

  /** A list of sizes or positions, as operators take them. */
  integers(values: readonly number[]): Tensor {
    return this.constant(BigInt64Array.from(values, BigInt), [values.length])
  }

  op(type: string, inputs: Tensor[], shape: Shape, attributes: Node['attributes'] = {}): Tensor {
    const output = this.#fresh(type, shape)
    this.nodes.push({ type, inputs, output, attributes })
    return output
  }

  #fresh(hint: string, shape: Shape): Tensor {
    return new Tensor(this, `${hint}_${this.#named++}`, shape)
  }
}
