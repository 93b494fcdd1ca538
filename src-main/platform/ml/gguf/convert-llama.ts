// Lays out a published SmolLM3, or a Llama with the same kind of tokenizer, as llama.cpp expects it, at four bits.
import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { z } from 'zod'
import { Problem } from '#shared/problem.ts'
import { Safetensors } from '../graph/safetensors.ts'
import { readModelJson } from '../published/model-folder.ts'
import { F32, Q4_0, Q6_K } from './tensor-types.ts'
import type { GgufTensor, MetadataValue } from './write-gguf.ts'

const configSchema = z.object({
  model_type: z.enum(['smollm3', 'llama']),
  num_hidden_layers: z.int(),
  max_position_embeddings: z.int(),
  hidden_size: z.int(),
  intermediate_size: z.int(),
  num_attention_heads: z.int(),
  num_key_value_heads: z.int(),
  rope_theta: z.number(),
  rms_norm_eps: z.number(),
  vocab_size: z.int(),
  eos_token_id: z.int(),
  tie_word_embeddings: z.literal(true),
})
type Config = z.infer<typeof configSchema>

const tokenizerSchema = z.object({
  added_tokens: z.array(z.object({ id: z.int(), content: z.string(), special: z.boolean() })),
  model: z.object({
    vocab: z.record(z.string(), z.int()),
    merges: z.array(z.union([z.string(), z.array(z.string()).transform((pair) => pair.join(' '))])),
  }),
})
const TOKEN_TYPES = { normal: 1, control: 3, userDefined: 4 }

/** ChatML. An empty thought opens SmolLM3's turns, which tells it to answer at once. */
const chatTemplate = (thought: string) =>
  `{% for message in messages %}{{ '<|im_start|>' + message.role + '\\n' + ('${thought}' if message.role == 'assistant' else '') + ` +
  `message.content + '<|im_end|>\\n' }}{% endfor %}{% if add_generation_prompt %}{{ '<|im_start|>assistant\\n${thought}' }}{% endif %}`

/** `splitting` is llama.cpp's name for the pattern that cuts a text into words. */
const FAMILIES = {
  smollm3: { splitting: 'llama-bpe', thought: '<think>\\n\\n</think>\\n' },
  llama: { splitting: 'smollm', thought: '' },
}

function describeTokenizer(folder: string, config: Config): Record<string, MetadataValue> {
  const { added_tokens: added, model } = readModelJson(join(folder, 'tokenizer.json'), tokenizerSchema, 'a tokenizer')
  const tokens = new Array<string>(config.vocab_size).fill('')
  const types = new Int32Array(config.vocab_size).fill(TOKEN_TYPES.normal)
  for (const [token, id] of Object.entries(model.vocab)) tokens[id] = token
  for (const { id, content, special } of added) {
    tokens[id] = content
    types[id] = special ? TOKEN_TYPES.control : TOKEN_TYPES.userDefined
  }
  const { splitting, thought } = FAMILIES[config.model_type]
  return {
    'tokenizer.ggml.model': 'gpt2',
    'tokenizer.ggml.pre': splitting,
    'tokenizer.ggml.tokens': tokens,
    'tokenizer.ggml.token_type': types,
    'tokenizer.ggml.merges': model.merges,
    'tokenizer.ggml.add_bos_token': false,
    'tokenizer.ggml.eos_token_id': config.eos_token_id,
    'tokenizer.chat_template': chatTemplate(thought),
  }
}

function describeNet(config: Config): Record<string, MetadataValue> {
  const sizes = {
    block_count: config.num_hidden_layers,
    context_length: config.max_position_embeddings,
    embedding_length: config.hidden_size,
    feed_forward_length: config.intermediate_size,
    'attention.head_count': config.num_attention_heads,
    'attention.head_count_kv': config.num_key_value_heads,
    'attention.layer_norm_rms_epsilon': { float: config.rms_norm_eps },
    'rope.freq_base': { float: config.rope_theta },
    'rope.dimension_count': config.hidden_size / config.num_attention_heads,
  }
  return {
    'general.architecture': config.model_type,
    ...Object.fromEntries(Object.entries(sizes).map(([key, size]) => [`${config.model_type}.${key}`, size])),
  }
}

/** llama.cpp's name for each of a block's tensors, and the publisher's. */
const BLOCK_TENSORS = {
  attn_norm: 'input_layernorm',
  attn_q: 'self_attn.q_proj',
  attn_k: 'self_attn.k_proj',
  attn_v: 'self_attn.v_proj',
  attn_output: 'self_attn.o_proj',
  ffn_norm: 'post_attention_layernorm',
  ffn_gate: 'mlp.gate_proj',
  ffn_up: 'mlp.up_proj',
  ffn_down: 'mlp.down_proj',
}

function listTensors(folder: string, config: Config): GgufTensor[] {
  const shards = readdirSync(folder)
    .filter((name) => name.endsWith('.safetensors'))
    .map((name) => new Safetensors(join(folder, name)))
  const headWidth = config.hidden_size / config.num_attention_heads

  /** llama.cpp rotates neighbouring features of a head as a pair. The publisher pairs the head's two halves. */
  function publishedRow(row: number): number {
    const feature = row % headWidth
    return row - feature + (feature >> 1) + (feature % 2) * (headWidth / 2)
  }

  function toTensor(name: string, publishedName: string): GgufTensor {
    const source = `model.${publishedName}.weight`
    const shard = shards.find((file) => file.has(source))
    if (!shard) throw new Problem(`${folder} has no tensor ${source}. Download the model again.`)
    const { shape } = shard.locate(source)
    const tensor = { name: `${name}.weight`, shape }
    if (shape.length === 1) return { ...tensor, type: F32, readRows: () => shard.read(source).values }
    const isRotated = name.endsWith('attn_q') || name.endsWith('attn_k')
    // The word table is also the output layer, where four bits cost most.
    const type = name === 'token_embd' && config.hidden_size % Q6_K.blockWeights === 0 ? Q6_K : Q4_0
    return { ...tensor, type, readRows: (rows) => shard.rows(source, isRotated ? rows.map(publishedRow) : rows) }
  }

  const blocks = Array.from({ length: config.num_hidden_layers }, (_, block) =>
    Object.entries(BLOCK_TENSORS).map(([name, published]) =>
      toTensor(`blk.${block}.${name}`, `layers.${block}.${published}`),
    ),
  )
  return [toTensor('token_embd', 'embed_tokens'), toTensor('output_norm', 'norm'), ...blocks.flat()]
}

export function convertLlama(folder: string) {
  const config = readModelJson(join(folder, 'config.json'), configSchema, 'a SmolLM model')
  return {
    metadata: { ...describeNet(config), ...describeTokenizer(folder, config) },
    tensors: listTensors(folder, config),
  }
}
