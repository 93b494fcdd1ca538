import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { toSafetensors } from '../../src-main/ml/graph/safetensors.ts'

/** Numbers from 0 to 1 that are the same on every run. */
export function seeded(seed) {
  let state = seed
  return () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32
}

const [WIDTH, HIDDEN, LAYERS, SIDE, PATCH, TOKENS] = [64, 96, 2, 32, 8, 32]
const VOCABULARY = ['<pad>', '<eos>', '<unk>', ...' abcdefghijklmnopqrstuvwxyz0123456789']

function siglipShapes() {
  const shapes = {}
  const layer = (name, ...weight) =>
    Object.assign(shapes, { [`${name}.weight`]: weight, [`${name}.bias`]: [weight[0]] })
  const mlp = (name) => layer(`${name}.mlp.fc1`, HIDDEN, WIDTH) && layer(`${name}.mlp.fc2`, WIDTH, HIDDEN)
  for (const tower of ['vision_model', 'text_model']) {
    for (let at = 0; at < LAYERS; at++) {
      const block = `${tower}.encoder.layers.${at}`
      for (const name of ['q', 'k', 'v', 'out']) layer(`${block}.self_attn.${name}_proj`, WIDTH, WIDTH)
      for (const name of ['layer_norm1', 'layer_norm2']) layer(`${block}.${name}`, WIDTH)
      mlp(block)
    }
  }
  layer('vision_model.embeddings.patch_embedding', WIDTH, 3, PATCH, PATCH)
  layer('vision_model.post_layernorm', WIDTH)
  layer('vision_model.head.attention.out_proj', WIDTH, WIDTH)
  layer('vision_model.head.layernorm', WIDTH)
  mlp('vision_model.head')
  layer('text_model.final_layer_norm', WIDTH)
  layer('text_model.head', WIDTH, WIDTH)
  return {
    ...shapes,
    'vision_model.embeddings.position_embedding.weight': [(SIDE / PATCH) ** 2, WIDTH],
    'vision_model.head.probe': [1, 1, WIDTH],
    'vision_model.head.attention.in_proj_weight': [3 * WIDTH, WIDTH],
    'vision_model.head.attention.in_proj_bias': [3 * WIDTH],
    'text_model.embeddings.token_embedding.weight': [VOCABULARY.length, WIDTH],
    'text_model.embeddings.position_embedding.weight': [TOKENS, WIDTH],
  }
}

/** One token for each character, and the end mark. */
const TOKENIZER = {
  added_tokens: VOCABULARY.slice(0, 3).map((content, id) => ({ id, content, special: true })),
  normalizer: null,
  pre_tokenizer: null,
  decoder: null,
  post_processor: {
    type: 'TemplateProcessing',
    single: [{ Sequence: { id: 'A', type_id: 0 } }, { SpecialToken: { id: '<eos>', type_id: 0 } }],
  },
  model: {
    type: 'BPE',
    unk_token: '<unk>',
    merges: [],
    vocab: Object.fromEntries(VOCABULARY.map((token, id) => [token, id])),
  },
}

/** Writes a whole SigLIP of random weights, laid out as its publisher would. */
export function writeTinySiglip(folder, seed = 1, logitScale = 4.7) {
  const random = seeded(seed)
  const tensors = Object.entries(siglipShapes()).map(([name, shape]) => {
    const size = shape.reduce((a, b) => a * b)
    const centre = /norm\d?\.weight$/.test(name) ? 1 : 0
    const spread = shape.length === 1 ? 0.05 : 3 / Math.sqrt(size / shape[0])
    return [name, { shape, values: Float32Array.from({ length: size }, () => centre + spread * (random() - 0.5)) }]
  })
  const scalars = {
    logit_scale: { shape: [1], values: Float32Array.of(logitScale) },
    logit_bias: { shape: [1], values: Float32Array.of(-10) },
  }
  const tower = { hidden_size: WIDTH, num_hidden_layers: LAYERS, num_attention_heads: 4 }
  const config = {
    model_type: 'siglip',
    vision_config: { ...tower, image_size: SIDE, patch_size: PATCH },
    text_config: { ...tower, max_position_embeddings: TOKENS },
  }
  mkdirSync(folder, { recursive: true })
  writeFileSync(join(folder, 'config.json'), JSON.stringify(config))
  writeFileSync(join(folder, 'tokenizer.json'), JSON.stringify(TOKENIZER))
  writeFileSync(join(folder, 'model.safetensors'), toSafetensors({ ...Object.fromEntries(tensors), ...scalars }))
  return folder
}
