// Turns texts into the input of SigLIP's text tower. It runs in the model worker.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { Tokenizer } from '@huggingface/tokenizers'
import { zip } from '#shared/lists.ts'
import { unstack } from '#platform/ml/graph/arrays.ts'
import { TEXT_EMBEDDING_TABLE } from '#platform/ml/nets/siglip.ts'
import { openSiglip } from '#platform/ml/published/model-folder.ts'

let loaded: (ReturnType<typeof openSiglip> & { folder: string; tokenizer: Tokenizer }) | undefined

function load(folder: string) {
  if (loaded?.folder === folder) return loaded
  const tokenizer = new Tokenizer(JSON.parse(readFileSync(join(folder, 'tokenizer.json'), 'utf8')), {})
  loaded = { ...openSiglip(folder), folder, tokenizer }
  return loaded
}

export function readPadding(folder: string): Float32Array {
  const { tokenizer, checkpoint } = load(folder)
  return checkpoint.rows(TEXT_EMBEDDING_TABLE, [tokenizer.token_to_id('<pad>') ?? 0])
}

/**
 * The texts' word vectors: [texts, length, width]. SigLIP was trained on lower-case text, padded or cut to one
 * length, and ending in the end-of-sequence token.
 */
export function readWords(folder: string, texts: string[], maxLength = Infinity): Float32Array {
  const { tokenizer, checkpoint, config } = load(folder)
  const length = Math.min(maxLength, config.text_config.max_position_embeddings)
  const padding = readPadding(folder)
  const width = padding.length
  const words = new Float32Array(texts.length * length * width)
  for (const [text, row] of zip(texts, unstack(words, length * width))) {
    const { ids } = tokenizer.encode(text.toLowerCase())
    row.set(checkpoint.rows(TEXT_EMBEDDING_TABLE, ids.toSpliced(length - 1, ids.length - length)))
    for (let position = ids.length; position < length; position++) row.set(padding, position * width)
  }
  return words
}
