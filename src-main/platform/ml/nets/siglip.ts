// SigLIP and SigLIP 2 at a fixed resolution: a vision tower and a text tower that embed into the same space.
import { z } from 'zod'
import { concat, type Tensor } from '../graph/graph.ts'
import { affine, convolve, gelu, layerNorm, linear, multiHeadAttention, normalise } from '../graph/layers.ts'
import { DYNAMIC_SIZE } from '../graph/shape.ts'
import type { Weights } from '../graph/weights.ts'

const sizeWithDefault = (fallback: number) => z.int().positive().default(fallback)

// A published config.json omits every value that equals the base model's.
const towerSchema = z.object({
  hidden_size: sizeWithDefault(768),
  num_hidden_layers: sizeWithDefault(12),
  num_attention_heads: sizeWithDefault(12),
  layer_norm_eps: z.number().default(1e-6),
  hidden_act: z.literal('gelu_pytorch_tanh').optional(),
})
export const visionTowerSchema = towerSchema.extend({
  image_size: sizeWithDefault(224),
  patch_size: sizeWithDefault(16),
})
export const siglipSchema = z.object({
  model_type: z.literal('siglip'),
  vision_config: visionTowerSchema,
  text_config: towerSchema.extend({ max_position_embeddings: sizeWithDefault(64) }),
})
export type SiglipConfig = z.infer<typeof siglipSchema>
type Tower = z.infer<typeof towerSchema>

export function feedForward(x: Tensor, w: Weights): Tensor {
  return linear(gelu(linear(x, w.at('fc1'))), w.at('fc2'))
}

function attention(x: Tensor, w: Weights, heads: number, mask?: Tensor): Tensor {
  const project = (name: string) => linear(x, w.at(name))
  const context = multiHeadAttention(project('q_proj'), project('k_proj'), project('v_proj'), heads, mask)
  return linear(context, w.at('out_proj'))
}

/** One pre-norm transformer block. x: [batch, tokens, width] */
export function transformerBlock(
  x: Tensor,
  w: Weights,
  tower: Pick<Tower, 'num_attention_heads' | 'layer_norm_eps'>,
  mask?: Tensor,
): Tensor {
  const { num_attention_heads: heads, layer_norm_eps: epsilon } = tower
  const attended = x.add(attention(layerNorm(x, w.at('layer_norm1'), epsilon), w.at('self_attn'), heads, mask))
  return attended.add(feedForward(layerNorm(attended, w.at('layer_norm2'), epsilon), w.at('mlp')))
}

/** Runs the blocks from `firstLayer` up to `endLayer`. x: [batch, tokens, width] */
function runBlocks(x: Tensor, w: Weights, tower: Tower, firstLayer: number, endLayer: number): Tensor {
  let hidden = x
  for (let layer = firstLayer; layer < endLayer; layer++)
    hidden = transformerBlock(hidden, w.at('encoder.layers').at(layer), tower)
  return hidden
}

const addPositions = (x: Tensor, w: Weights) => x.add(w.get('embeddings.position_embedding.weight'))

/** Attention pooling: one learnt query attends to all the patches. [batch, tokens, width] to [batch, width] */
function attentionPool(x: Tensor, w: Weights, { num_attention_heads: heads, layer_norm_eps: epsilon }: Tower): Tensor {
  const width = x.size(-1)
  const headWidth = width / heads
  // The projections of query, key and value are stacked in one matrix.
  const part = (name: 'weight' | 'bias', index: number) =>
    w.get(`attention.in_proj_${name}`).slice(0, index * width, (index + 1) * width)
  const byHead = (index: number) => part('weight', index).reshape(heads, headWidth, width)
  const query = affine(w.get('probe'), part('weight', 0), part('bias', 0)).reshape(heads, 1, headWidth)
  // With one query, no patch need be projected: the query goes back through the keys' weights, and the patches are
  // averaged before the values'. The keys' bias adds the same to every score.
  const scoreWeights = query
    .matmul(byHead(1))
    .reshape(heads, width)
    .mul(headWidth ** -0.5)
  const averaged = x.matmul(scoreWeights.transpose()).transpose().softmax().matmul(x) // [batch, heads, width]
  const values = averaged.transpose(1, 0, 2).matmul(byHead(2).transpose()).transpose(1, 0, 2)
  const pooled = linear(values.reshape(x.size(0), width).add(part('bias', 2)), w.at('attention.out_proj'))
  return pooled.add(feedForward(layerNorm(pooled, w.at('layernorm'), epsilon), w.at('mlp')))
}

/** Runs the layers before `endLayer`. pixels: [batch, side, side, 3] sRGB bytes. Returns [batch, patches, width]. */
export function visionTowerToLayer(
  pixels: Tensor,
  checkpoint: Weights,
  config: Pick<SiglipConfig, 'vision_config'>,
  endLayer: number,
) {
  const w = checkpoint.at('vision_model')
  const tower = config.vision_config
  const scaled = pixels
    .toFloat()
    .mul(2 / 255)
    .add(-1)
    .transpose(0, 3, 1, 2) // [batch, 3, side, side]
  const grid = convolve(scaled, w.at('embeddings.patch_embedding'), tower.patch_size) // [batch, width, rows, columns]
  const patches = grid.reshape(DYNAMIC_SIZE, grid.size(1), grid.size(2) * grid.size(3)).transpose(0, 2, 1)
  return runBlocks(addPositions(patches, w), w, tower, 0, endLayer)
}

/** The mean patch a third of the way up the tower, where it tells more of the brushwork than of the subject: [batch, width] */
export function textureOf(pixels: Tensor, checkpoint: Weights, config: SiglipConfig): Tensor {
  const { num_hidden_layers: layers, hidden_size: width } = config.vision_config
  const patches = visionTowerToLayer(pixels, checkpoint, config, Math.ceil(layers / 3))
  return normalise(patches).mean(1).reshape(DYNAMIC_SIZE, width)
}

/** Runs the vision tower from `firstLayer` on. x and `patches`: [batch, patches, width]. `pooled`: [batch, width]. */
export function visionTowerFromLayer(
  x: Tensor,
  checkpoint: Weights,
  { vision_config: tower }: SiglipConfig,
  firstLayer: number,
) {
  const w = checkpoint.at('vision_model')
  const encoded = runBlocks(x, w, tower, firstLayer, tower.num_hidden_layers)
  const patches = layerNorm(encoded, w.at('post_layernorm'), tower.layer_norm_eps)
  return { patches, pooled: attentionPool(patches, w.at('head'), tower) }
}

const QUARTER_COUNT = 4

/**
 * The pooled embedding and, with `withQuarters`, the mean patch of each quarter of the image, all scaled to length 1.
 * Returns [batch, 1 or 5, width].
 */
export function pooledImageTokens(
  { patches, pooled }: ReturnType<typeof visionTowerFromLayer>,
  withQuarters: boolean,
): Tensor {
  const [batch, patchCount, width] = patches.shape as [number, number, number]
  const whole = pooled.reshape(batch, 1, width)
  const gridSide = Math.sqrt(patchCount)
  if (!withQuarters) return normalise(whole)
  const quarterOf = (patch: number) => 2 * Number(patch >= patchCount / 2) + Number(patch % gridSide >= gridSide / 2)
  const quarterMasks = Float32Array.from({ length: QUARTER_COUNT * patchCount }, (_, index) =>
    Number(quarterOf(index % patchCount) === Math.floor(index / patchCount)),
  )
  const quarters = patches.graph.constant(quarterMasks, [QUARTER_COUNT, patchCount]).matmul(patches)
  return normalise(concat(1, [whole, quarters]))
}

export function visionTower(pixels: Tensor, checkpoint: Weights, config: SiglipConfig) {
  return visionTowerFromLayer(visionTowerToLayer(pixels, checkpoint, config, 0), checkpoint, config, 0)
}

/** The checkpoint's names for the linear layers of one block of the vision tower. */
export function visionLinearLayerNames(layer: number): string[] {
  const inBlock = [...['q', 'k', 'v', 'out'].map((name) => `self_attn.${name}_proj`), 'mlp.fc1', 'mlp.fc2']
  return inBlock.map((name) => `vision_model.encoder.layers.${layer}.${name}`)
}

/** This table is most of the checkpoint, so the caller reads only the rows that it needs. */
export const TEXT_EMBEDDING_TABLE = 'text_model.embeddings.token_embedding.weight'

/** SigLIP pools a text by taking the last position, even when it is padding. [batch, positions, width] to [batch, width] */
export function textHead(x: Tensor, w: Weights, tower: Tower): Tensor {
  const last = x.slice(1, x.size(1) - 1, x.size(1)).reshape(DYNAMIC_SIZE, tower.hidden_size)
  return linear(layerNorm(last, w.at('final_layer_norm'), tower.layer_norm_eps), w.at('head'))
}

/** words: [batch, tokens, width], rows of `TEXT_EMBEDDING_TABLE`, padded to full length. Returns [batch, width]. */
export function textTower(words: Tensor, checkpoint: Weights, { text_config: tower }: SiglipConfig): Tensor {
  const w = checkpoint.at('text_model')
  return textHead(runBlocks(addPositions(words, w), w, tower, 0, tower.num_hidden_layers), w, tower)
}
