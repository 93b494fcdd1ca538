import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { capitalise } from '#shared/text.ts'
import { toSafetensors } from '#platform/ml/graph/safetensors.ts'

/** Numbers from 0 to 1 that are the same on every run. */
export function seeded(seed) {
  let state = seed
  return () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32
}

const WIDTH = 64
const HIDDEN = 96
const LAYERS = 2
const SIDE = 32
const PATCH = 8
const TOKENS = 32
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
export const TOKENIZER = {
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

export function randomWeights(shapes, seed) {
  const random = seeded(seed)
  return Object.entries(shapes).map(([name, shape]) => {
    const size = shape.reduce((a, b) => a * b)
    const centre = /(norm\d?\.weight|lambda1)$/.test(name) ? 1 : 0
    const spread = shape.length === 1 ? 0.05 : 3 / Math.sqrt(size / shape[0])
    return [name, { shape, values: Float32Array.from({ length: size }, () => centre + spread * (random() - 0.5)) }]
  })
}

export function writeFiles(folder, files) {
  mkdirSync(folder, { recursive: true })
  for (const [name, content] of Object.entries(files))
    writeFileSync(join(folder, name), name.endsWith('.json') ? JSON.stringify(content) : content)
  return folder
}

/** Writes a whole SigLIP of random weights, laid out as its publisher would. */
export function writeTinySiglip(folder, seed = 1, logitScale = 4.7, logitBias = -10) {
  const tensors = randomWeights(siglipShapes(), seed)
  const scalars = {
    logit_scale: { shape: [1], values: Float32Array.of(logitScale) },
    logit_bias: { shape: [1], values: Float32Array.of(logitBias) },
  }
  const tower = { hidden_size: WIDTH, num_hidden_layers: LAYERS, num_attention_heads: 4 }
  const config = {
    model_type: 'siglip',
    vision_config: { ...tower, image_size: SIDE, patch_size: PATCH },
    text_config: { ...tower, max_position_embeddings: TOKENS },
  }
  const weights = toSafetensors({ ...Object.fromEntries(tensors), ...scalars })
  return writeFiles(folder, { 'config.json': config, 'tokenizer.json': TOKENIZER, 'model.safetensors': weights })
}

export function writeTinyDino(folder) {
  const layer = (name, ...weight) => ({ [`${name}.weight`]: weight, [`${name}.bias`]: [weight[0]] })
  const inBlock = Object.assign(
    { 'layer_scale1.lambda1': [WIDTH], 'layer_scale2.lambda1': [WIDTH] },
    ...['attention.query', 'attention.key', 'attention.value', 'output.dense'].map((name) =>
      layer(`attention.${name}`, WIDTH, WIDTH),
    ),
    ...['norm1', 'norm2'].map((name) => layer(name, WIDTH)),
    layer('mlp.fc1', HIDDEN, WIDTH),
    layer('mlp.fc2', WIDTH, HIDDEN),
  )
  const shapes = {
    ...Object.fromEntries(Object.entries(inBlock).map(([name, shape]) => [`encoder.layer.0.${name}`, shape])),
    ...layer('embeddings.patch_embeddings.projection', WIDTH, 3, 4, 4),
    ...layer('layernorm', WIDTH),
    'embeddings.cls_token': [1, 1, WIDTH],
    'embeddings.position_embeddings': [1, 26, WIDTH],
  }
  const config = { model_type: 'dinov2', num_hidden_layers: 1, num_attention_heads: 4, patch_size: 4 }
  return writeFiles(folder, {
    'config.json': config,
    'model.safetensors': toSafetensors(Object.fromEntries(randomWeights(shapes, 1))),
  })
}

const LETTERS = [...'abcdefghijklmnopqrstuvwxyz']
const BERT_MARKS = ['[CLS]', '[SEP]', '[MASK]']
const PIECES = [
  ...['[PAD]', '[UNK]', ...BERT_MARKS, ...LETTERS, ...LETTERS.map((letter) => `##${letter}`)],
  ...LETTERS.flatMap((first) => [...'aeiou'].map((second) => first + second)),
  ...['titian', 'claude', 'monet', 'harvest'],
]

/** A WordPiece tokenizer of single letters, pairs of them at the start of a word, and a few whole words. */
export function writeTinySpeller(folder) {
  const tokenizer = {
    added_tokens: [],
    normalizer: { type: 'BertNormalizer', clean_text: true, lowercase: true, strip_accents: null },
    pre_tokenizer: { type: 'BertPreTokenizer' },
    post_processor: null,
    decoder: null,
    model: {
      type: 'WordPiece',
      unk_token: '[UNK]',
      continuing_subword_prefix: '##',
      vocab: Object.fromEntries(PIECES.filter((token) => !BERT_MARKS.includes(token)).map((token, id) => [token, id])),
    },
  }
  return writeFiles(folder, { 'tokenizer.json': tokenizer })
}

const layerShapes = (name, ...weight) => ({ [`${name}.weight`]: weight, [`${name}.bias`]: [weight[0]] })

/** A BERT of one block. One with a `head` keeps the rest under "bert.", as its publisher does. */
function writeTinyBert(folder, config, head, change = () => {}) {
  const trunk = head ? 'bert.' : ''
  const inBlock = (name, ...weight) => layerShapes(`${trunk}encoder.layer.0.${name}`, ...weight)
  const shapes = Object.assign(
    ...['word', 'position', 'token_type'].map((name) => ({
      [`${trunk}embeddings.${name}_embeddings.weight`]: [256, WIDTH],
    })),
    layerShapes(`${trunk}embeddings.LayerNorm`, WIDTH),
    ...['self.query', 'self.key', 'self.value', 'output.dense'].map((name) =>
      inBlock(`attention.${name}`, WIDTH, WIDTH),
    ),
    ...['attention.output', 'output'].map((name) => inBlock(`${name}.LayerNorm`, WIDTH)),
    inBlock('intermediate.dense', HIDDEN, WIDTH),
    inBlock('output.dense', WIDTH, HIDDEN),
    head,
  )
  const weights = Object.fromEntries(randomWeights(shapes, 1))
  change(weights)
  const sizes = { hidden_size: WIDTH, num_hidden_layers: 1, num_attention_heads: 4, max_position_embeddings: 256 }
  return writeFiles(writeTinySpeller(folder), {
    'config.json': { model_type: 'bert', ...sizes, ...config },
    'vocab.txt': PIECES.join('\n').replace(/titian|claude|monet/g, capitalise),
    'model.safetensors': toSafetensors(weights),
  })
}

export const writeTinyReader = (folder) => writeTinyBert(folder, { architectures: ['BertModel'] })

export function writeTinyFiller(folder) {
  const head = {
    ...layerShapes('cls.predictions.transform.dense', WIDTH, WIDTH),
    ...layerShapes('cls.predictions.transform.LayerNorm', WIDTH),
  }
  return writeTinyBert(folder, { architectures: ['BertForMaskedLM'] }, head)
}

/** It takes "Titian", "Claude" and "Monet" for people's names, and nothing else. */
export function writeTinyTagger(folder) {
  const config = { architectures: ['BertForTokenClassification'], id2label: { 0: 'O', 1: 'I-PER' } }
  return writeTinyBert(folder, config, layerShapes('classifier', 2, WIDTH), (weights) => {
    for (const [name, { values }] of Object.entries(weights)) values.fill(Number(name.endsWith('LayerNorm.weight')))
    for (const name of ['titian', 'claude', 'monet'])
      weights['bert.embeddings.word_embeddings.weight'].values[PIECES.indexOf(name) * WIDTH] = 1
    weights['classifier.weight'].values[WIDTH] = 1
    weights['classifier.bias'].values[0] = 1
  })
}
