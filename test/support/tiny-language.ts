// A language model that writes nonsense, and an entailment model that agrees with anything.
import { convertLlama } from '#platform/ml/gguf/convert-llama.ts'
import { writeGguf } from '#platform/ml/gguf/write-gguf.ts'
import { toSafetensors } from '#platform/ml/graph/safetensors.ts'
import { randomWeights, TOKENIZER, writeFiles } from './tiny-model.ts'

const WIDTH = 256
const SPECIAL_TOKENS = ['<|im_start|>', '<|im_end|>']

/** Byte-level BPE writes each byte as a printable letter. */
function byteTokens() {
  const isPrintable = (byte) => (byte > 32 && byte < 127) || (byte > 160 && byte !== 173)
  let next = 256
  return Array.from({ length: 256 }, (_, byte) => String.fromCodePoint(isPrintable(byte) ? byte : next++))
}

function writeTinyLlama(folder) {
  const tokens = [...SPECIAL_TOKENS, ...byteTokens(), 'th']
  const block = {
    input_layernorm: [WIDTH],
    post_attention_layernorm: [WIDTH],
    'self_attn.q_proj': [WIDTH, WIDTH],
    'self_attn.k_proj': [WIDTH / 2, WIDTH],
    'self_attn.v_proj': [WIDTH / 2, WIDTH],
    'self_attn.o_proj': [WIDTH, WIDTH],
    'mlp.gate_proj': [64, WIDTH],
    'mlp.up_proj': [64, WIDTH],
    'mlp.down_proj': [WIDTH, 64],
  }
  const shapes = {
    'model.embed_tokens.weight': [tokens.length, WIDTH],
    'model.norm.weight': [WIDTH],
    ...Object.fromEntries(Object.entries(block).map(([name, shape]) => [`model.layers.0.${name}.weight`, shape])),
  }
  return writeFiles(folder, {
    'config.json': {
      model_type: 'llama',
      num_hidden_layers: 1,
      max_position_embeddings: 4096,
      hidden_size: WIDTH,
      intermediate_size: 64,
      num_attention_heads: 4,
      num_key_value_heads: 2,
      rope_theta: 10000,
      rms_norm_eps: 1e-5,
      vocab_size: tokens.length,
      eos_token_id: 1,
      tie_word_embeddings: true,
    },
    'tokenizer.json': {
      added_tokens: SPECIAL_TOKENS.map((content, id) => ({ id, content, special: true })),
      model: { vocab: Object.fromEntries(tokens.map((token, id) => [token, id])), merges: [['t', 'h']] },
    },
    'model.safetensors': toSafetensors(Object.fromEntries(randomWeights(shapes, 5))),
  })
}

export async function writeTinyGguf(folder, name = 'Tiny chat.gguf') {
  await writeGguf(folder.path(name), convertLlama(writeTinyLlama(folder.path('llama'))), () => {})
  return folder.path(name)
}

/** With it, only the rules stand between a model and a text. */
export function writeTinyEntailment(folder) {
  const width = 64
  const dense = (name, rows = width) => ({ [`${name}.weight`]: [rows, width], [`${name}.bias`]: [rows] })
  const norm = (name) => ({ [`${name}.LayerNorm.weight`]: [width], [`${name}.LayerNorm.bias`]: [width] })
  const layer = 'deberta.encoder.layer.0'
  const denseLayers = [
    'attention.self.query_proj',
    'attention.self.key_proj',
    'attention.self.value_proj',
    'attention.output.dense',
    'intermediate.dense',
    'output.dense',
  ]
  const shapes = Object.assign(
    { 'deberta.embeddings.word_embeddings.weight': [64, width], 'deberta.encoder.rel_embeddings.weight': [16, width] },
    ...['deberta.embeddings', 'deberta.encoder', `${layer}.attention.output`, `${layer}.output`].map(norm),
    ...denseLayers.map((name) => dense(`${layer}.${name}`)),
    dense('pooler.dense'),
    dense('classifier', 3),
  )
  const weights = Object.fromEntries(randomWeights(shapes, 7))
  weights['classifier.bias'].values[0] = 30
  return writeFiles(folder, {
    'config.json': {
      model_type: 'deberta-v2',
      hidden_size: width,
      num_hidden_layers: 1,
      num_attention_heads: 2,
      max_position_embeddings: 64,
      position_buckets: 8,
      layer_norm_eps: 1e-7,
      share_att_key: true,
      position_biased_input: false,
      label2id: { entailment: 0, contradiction: 2 },
    },
    'tokenizer.json': TOKENIZER,
    'model.safetensors': toSafetensors(weights),
  })
}
