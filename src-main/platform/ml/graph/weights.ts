import { mapValues, type NamedArrays } from './arrays.ts'
import type { Graph, Tensor } from './graph.ts'
import type { Safetensors } from './safetensors.ts'
import type { TensorShape } from './shape.ts'

/**
 * How frozen weights are multiplied. `rotated` is integer multiplication after a Hadamard rotation. `int8` is
 * more accurate, but is fast only on a CPU with VNNI instructions. `rotatedWhole` scales a whole input at once, so an
 * item's result would depend on the rest of its batch.
 */
export type Precision = 'fp32' | 'fp16' | 'int8' | 'rotated' | 'rotatedWhole'

export interface StoredWeight {
  /** Its name in the checkpoint. */
  name: string
  shape: TensorShape
  /** See `Safetensors.slices`. A slice may be changed in place. */
  slices(): Iterable<[values: Float32Array, start: number]>
}

/** A view of a net's weights under one name prefix: `w.at('mlp').at('fc1').get('bias')`. */
export interface Weights {
  precision: Precision
  at(name: string | number): Weights
  get(name: string): Tensor
  has(name: string): boolean
  /** Whether the weight is in `WeightSource.tensors`, as trained weights are, and not in the checkpoint file. */
  isInMemory(name: string): boolean
  /** A weight in the checkpoint file, whose values are read on demand. */
  stored(name: string): StoredWeight
}

/** Where a net's weights come from. A name in `tensors` overrides the same name in `file`. */
export interface WeightSource {
  tensors?: Record<string, Tensor>
  /** The graph refers to byte ranges of this file, so nothing is copied. */
  file?: Safetensors
  precision?: Precision
}

export function createWeights(graph: Graph, source: WeightSource, prefix = ''): Weights {
  const { tensors = {}, file, precision = 'fp32' } = source
  const isInMemory = (name: string) => Object.hasOwn(tensors, prefix + name)
  function requireFile(name: string): Safetensors {
    if (!file) throw new Error(`There is no weight ${prefix}${name}.`)
    return file
  }
  return {
    precision,
    at: (name) => createWeights(graph, source, `${prefix}${name}.`),
    get(name) {
      const tensor = tensors[prefix + name]
      if (tensor) return tensor
      const { shape, range } = requireFile(name).locate(prefix + name)
      return graph.constant(range, shape)
    },
    has: (name) => isInMemory(name) || Boolean(file?.has(prefix + name)),
    isInMemory,
    stored: (name) => ({
      name: prefix + name,
      shape: requireFile(name).locate(prefix + name).shape,
      slices: () => requireFile(name).slices(prefix + name),
    }),
  }
}

export function toConstants(graph: Graph, arrays: NamedArrays): Record<string, Tensor> {
  return mapValues(arrays, ({ shape, values }) => graph.constant(values, shape))
}
