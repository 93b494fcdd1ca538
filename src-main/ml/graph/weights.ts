import type { Graph } from './graph.ts'
import type { Shape, Tensor } from './tensor.ts'
import type { Safetensors } from './safetensors.ts'

export type Precision = 'fp32' | 'int8'

/** One branch of a checkpoint's names, as a net sees it: `w.at('mlp').at('fc1').get('bias')`. */
export interface Weights {
  /** How linear layers are to multiply. */
  precision: Precision
  at(name: string | number): Weights
  /** The tensor, as a constant that points into the file. Nothing is copied. */
  get(name: string): Tensor
  read(name: string): { shape: Shape; values: Float32Array }
}

export function weightsOf(graph: Graph, file: Safetensors, precision: Precision, prefix = ''): Weights {
  return {
    precision,
    at: (name) => weightsOf(graph, file, precision, `${prefix}${name}.`),
    get(name) {
      const { shape, range } = file.locate(prefix + name)
      return graph.constant(range, shape)
    },
    read: (name) => ({ shape: file.locate(prefix + name).shape, values: file.values(prefix + name) }),
  }
}
