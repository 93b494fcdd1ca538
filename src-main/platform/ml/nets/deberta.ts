// DeBERTa V3 with a classifier's head. Its attention scores add to BERT's two terms for the tokens' relative position.
import { z } from 'zod'
import type { Tensor } from '../graph/graph.ts'
import { exactGelu, layerNorm, linear } from '../graph/layers.ts'
import type { Weights } from '../graph/weights.ts'

export const debertaSchema = z.object({
  model_type: z.literal('deberta-v2'),
  hidden_size: z.int().positive(),
  num_hidden_layers: z.int().positive(),
  num_attention_heads: z.int().positive(),
  max_position_embeddings: z.int().positive(),
  position_buckets: z.int().positive(),
  layer_norm_eps: z.number(),
  share_att_key: z.literal(true),
  position_biased_input: z.literal(false),
  label2id: z.object({ entailment: z.int(), contradiction: z.int() }),
})
export type DebertaConfig = z.infer<typeof debertaSchema>

export const DEBERTA_WORD_TABLE = 'deberta.embeddings.word_embeddings.weight'

/** The row of the position table for a distance. Near ones have a row each, and far ones share rows, on a log scale. */
function bucketOf(distance: number, { position_buckets: buckets, max_position_embeddings: length }: DebertaConfig) {
  const near = buckets / 2
  const far = Math.ceil((Math.log(Math.abs(distance) / near) / Math.log((length - 1) / near)) * (near - 1)) + near
  const bucket = Math.abs(distance) <= near ? distance : Math.sign(distance) * far
  return Math.max(0, Math.min(2 * buckets - 1, bucket + buckets))
}

/** positions: [tokens], from 0. Returns integers, [heads, queries, keys]. */
function relativeBuckets(positions: Tensor, config: DebertaConfig): Tensor {
  const { graph } = positions
  const tokens = positions.size(0)
  const length = config.max_position_embeddings
  // Gather counts a negative index from the end, so the table holds the distances from 0 up, and then the negative ones.
  const distances = Array.from({ length: 2 * length }, (_, index) => (index < length ? index : index - 2 * length))
  const table = graph.integers(distances.map((distance) => bucketOf(distance, config)))
  const distance = positions.reshape(1, tokens, 1).sub(positions.reshape(1, 1, tokens))
  return graph.op('Gather', [table, distance], distance.shape).expand(config.num_attention_heads, 1, 1)
}

/** x: [tokens, width]. `table`: [2 × buckets, width]. */
function attention(x: Tensor, table: Tensor, buckets: Tensor, w: Weights, heads: number): Tensor {
  const headWidth = x.size(1) / heads
  const project = (from: Tensor, layer: Weights) =>
    linear(from, layer).reshape(from.size(0), heads, headWidth).transpose(1, 0, 2)
  // In fp32 these are constants, which onnxruntime computes once.
  const ofPositions = (name: string) => project(table, { ...w.at(name), precision: 'fp32' }).transpose()
  const query = project(x, w.at('query_proj'))
  const key = project(x, w.at('key_proj'))
  const contentToPosition = query.matmul(ofPositions('key_proj')).pick(buckets)
  const positionToContent = key.matmul(ofPositions('query_proj')).pick(buckets.transpose()).transpose()
  const scores = query.matmul(key.transpose()).add(contentToPosition).add(positionToContent) // [heads, queries, keys]
  const attended = scores
    .mul((3 * headWidth) ** -0.5)
    .softmax()
    .matmul(project(x, w.at('value_proj')))
  return attended.transpose(1, 0, 2).reshape(...x.shape)
}

/** words: [tokens, width], the rows of the word table. Returns the classes' probabilities, [1, classes]. */
export function debertaClassifier(words: Tensor, positions: Tensor, w: Weights, config: DebertaConfig): Tensor {
  const norm = (x: Tensor, layer: Weights) => layerNorm(x, layer.at('LayerNorm'), config.layer_norm_eps)
  const addAndNorm = (residual: Tensor, branch: Tensor, output: Weights) =>
    norm(residual.add(linear(branch, output.at('dense'))), output)
  const encoder = w.at('deberta.encoder')
  const table = norm(encoder.get('rel_embeddings.weight'), encoder)
  const buckets = relativeBuckets(positions, config)

  let hidden = norm(words, w.at('deberta.embeddings'))
  for (let index = 0; index < config.num_hidden_layers; index++) {
    const layer = encoder.at('layer').at(index)
    const context = attention(hidden, table, buckets, layer.at('attention.self'), config.num_attention_heads)
    const attended = addAndNorm(hidden, context, layer.at('attention.output'))
    hidden = addAndNorm(attended, exactGelu(linear(attended, layer.at('intermediate.dense'))), layer.at('output'))
  }
  const pooled = exactGelu(linear(hidden.slice(0, 0, 1), w.at('pooler.dense')))
  return linear(pooled, { ...w.at('classifier'), precision: 'fp32' }).softmax()
}
