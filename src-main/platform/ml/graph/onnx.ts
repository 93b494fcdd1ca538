// Serialises a graph as an ONNX protobuf.
import { create, toBinary } from '@bufbuild/protobuf'
import {
  AttributeProto_AttributeType as AttributeType,
  ModelProtoSchema,
  TensorProto_DataLocation,
  TensorProto_DataType,
} from 'onnx-buf'
import { toBytes } from '#shared/vectors.ts'
import type { ElementType, Graph, GraphConstant, GraphNode, NodeAttribute, Tensor } from './graph.ts'
import type { TensorShape } from './shape.ts'

const DATA_TYPES = {
  float32: TensorProto_DataType.FLOAT,
  bfloat16: TensorProto_DataType.BFLOAT16,
  float16: TensorProto_DataType.FLOAT16,
  uint8: TensorProto_DataType.UINT8,
  int8: TensorProto_DataType.INT8,
  int32: TensorProto_DataType.INT32,
  int64: TensorProto_DataType.INT64,
}

function toValueInfo(name: string, shape: TensorShape, type: ElementType) {
  const dim = shape.map((size) => ({
    value:
      size < 0
        ? { case: 'dimParam' as const, value: `unknown_${-size}` }
        : { case: 'dimValue' as const, value: BigInt(size) },
  }))
  return {
    name,
    type: { value: { case: 'tensorType' as const, value: { elemType: DATA_TYPES[type], shape: { dim } } } },
  }
}

function toInitializer({ tensor, type, data }: GraphConstant) {
  const header = { name: tensor.name, dims: tensor.shape.map(BigInt), dataType: DATA_TYPES[type] }
  if (ArrayBuffer.isView(data)) return { ...header, rawData: toBytes(data) }
  if ('compute' in data) return { ...header, rawData: toBytes(data.compute()) }
  const range = { location: data.file, offset: data.offset, length: data.length }
  const externalData = Object.entries(range).map(([key, value]) => ({ key, value: String(value) }))
  return { ...header, dataLocation: TensorProto_DataLocation.EXTERNAL, externalData }
}

function toAttribute([name, value]: [string, NodeAttribute]) {
  if (typeof value === 'number') return { name, type: AttributeType.INT, i: BigInt(value) }
  if (typeof value === 'string') return { name, type: AttributeType.STRING, s: Buffer.from(value) }
  return Array.isArray(value)
    ? { name, type: AttributeType.INTS, ints: value.map(BigInt) }
    : { name, type: AttributeType.FLOAT, f: value.float }
}

function toNode({ type, inputs, output, extraOutputs, attributes }: GraphNode) {
  const [opType, domain = ''] = type.split(':').reverse()
  return {
    opType,
    domain,
    input: inputs.map((input) => input.name),
    output: [output, ...extraOutputs].map(({ name }) => name),
    attribute: Object.entries(attributes).map(toAttribute),
  }
}

/** The bytes of an ONNX model that computes `results`. `constants` are the graph's, if they have been moved to a file. */
export function toOnnx(graph: Graph, results: Tensor[], constants = graph.constants): Uint8Array {
  const model = create(ModelProtoSchema, {
    irVersion: 10n,
    opsetImport: [
      { domain: '', version: 21n },
      { domain: 'com.microsoft', version: 1n },
    ],
    graph: {
      name: 'docent',
      input: graph.inputs.map(({ tensor, type }) => toValueInfo(tensor.name, tensor.shape, type)),
      initializer: constants.map(toInitializer),
      node: graph.nodes.map(toNode),
      output: Array.from(new Set(results), ({ name, shape }) => toValueInfo(name, shape, 'float32')),
    },
  })
  return toBinary(ModelProtoSchema, model)
}
