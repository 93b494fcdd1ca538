// BERT, and the smaller nets of its shape such as MiniLM.
import { z } from 'zod'
import { attend, exactGelu, layerNorm, linear } from '../graph/layers.ts'
import type { Tensor } from '../graph/tensor.ts'
import type { Weights } from '../graph/weights.ts'

export const bertSchema = z.object({
  model_type: z.literal('bert'),
  hidden_size: z.int().positive(),
  num_hidden_layers: z.int().positive(),
  num_attention_heads: z.int().positive(),
  max_position_embeddings: z.int().positive(),
  layer_norm_eps: z.number().default(1e-12),
  hidden_act: z.literal('gelu').optional(),
  /** Of a net that labels each token. */
  id2label: z.record(z.string(), z.string()).default({}),
})
export type BertConfig = z.infer<typeof bertSchema>

/** One post-norm block. x: [1, tokens, width] */
function block(x: Tensor, w: Weights, { num_attention_heads: heads, layer_norm_eps: epsilon }: BertConfig): Tensor {
  const joined = (stream: Tensor, branch: Tensor, output: Weights) =>
    layerNorm(stream.add(linear(branch, output.at('dense'))), output.at('LayerNorm'), epsilon)
  const project = (name: string) => linear(x, w.at('attention.self').at(name))
  const seen = attend(project('query'), project('key'), project('value'), heads)
  const attended = joined(x, seen, w.at('attention.output'))
  return joined(attended, exactGelu(linear(attended, w.at('intermediate.dense'))), w.at('output'))
}

/** One text. tokens and positions: [1, tokens] integers. Returns [1, tokens, width]. */
export function bert(tokens: Tensor, positions: Tensor, checkpoint: Weights, config: BertConfig): Tensor {
  // A checkpoint with a head keeps the trunk under a prefix.
  const w = checkpoint.has('bert.embeddings.LayerNorm.weight') ? checkpoint.at('bert') : checkpoint
  const table = (name: string) => w.get(`embeddings.${name}_embeddings.weight`)
  const embedded = table('word')
    .rows(tokens)
    .add(table('position').rows(positions))
    .add(table('token_type').slice(0, 0, 1))
  let hidden = layerNorm(embedded, w.at('embeddings.LayerNorm'), config.layer_norm_eps)
  for (let layer = 0; layer < config.num_hidden_layers; layer++)
    hidden = block(hidden, w.at('encoder.layer').at(layer), config)
  return hidden
}
