// Runs in the model worker.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { Tokenizer } from '@huggingface/tokenizers'
import type { Device } from '#shared/api/settings.ts'
import { unit } from '#shared/vectors.ts'
import { Graph } from '../../ml/graph/graph.ts'
import { BATCH, type Tensor } from '../../ml/graph/tensor.ts'
import { type Precision, type Weights, weightsOf } from '../../ml/graph/weights.ts'
import { pictureTower, textTower, WORD_TABLE } from '../../ml/nets/siglip.ts'
import { openSession } from '../../ml/runtime/session.ts'
import { openSiglip, type SiglipFiles } from '../../ml/runtime/siglip-files.ts'

/** Which model to run, where, and how exactly. */
export interface Setup {
  folder: string
  device: Device
  precision: Precision
}

/** Keeps what was last loaded, until another setup is asked for. */
function keepingLast<Loaded>(load: (setup: Setup) => Promise<Loaded>): (setup: Setup) => Promise<Loaded> {
  let last: { key: string; loaded: Loaded } | undefined
  return async (setup) => {
    const key = JSON.stringify(setup)
    if (last?.key !== key) last = { key, loaded: await load(setup) }
    return last.loaded
  }
}

async function openTower(setup: Setup, build: (graph: Graph, w: Weights, files: SiglipFiles) => Tensor) {
  const files = openSiglip(setup.folder)
  const graph = new Graph()
  const vectors = build(graph, weightsOf(graph, { file: files.checkpoint, precision: setup.precision }), files)
  const run = await openSession(graph, { vectors }, setup)
  const width = vectors.size(-1)
  const embed = async (input: Float32Array | Uint8Array) => {
    const { vectors: flat } = await run({ input })
    return Array.from({ length: flat.length / width }, (_, row) => unit(flat.subarray(row * width, (row + 1) * width)))
  }
  return { ...files, embed }
}

const loadPictureTower = keepingLast((setup) =>
  openTower(setup, (graph, w, { config }) => {
    const side = config.vision_config.image_size
    return pictureTower(graph.input('input', [BATCH, side, side, 3], 'uint8'), w, config)
  }),
)

const loadTextTower = keepingLast(async (setup) => {
  const tokenizer = new Tokenizer(JSON.parse(readFileSync(join(setup.folder, 'tokenizer.json'), 'utf8')), {})
  const tower = await openTower(setup, (graph, w, { config }) => {
    const { max_position_embeddings: tokens, hidden_size: width } = config.text_config
    return textTower(graph.input('input', [BATCH, tokens, width]), w, config)
  })
  return { ...tower, tokenizer }
})

/** SigLIP was trained on lower-case text, padded or cut to one length, and ending in its end mark. */
function tokenise(tokenizer: Tokenizer, text: string, length: number): number[] {
  const { ids } = tokenizer.encode(text.toLowerCase())
  if (ids.length > length) return [...ids.slice(0, length - 1), ...ids.slice(-1)]
  return [...ids, ...Array<number>(length - ids.length).fill(tokenizer.token_to_id('<pad>') ?? 0)]
}

/** Each task returns one unit vector for each input. */
export const encoderTasks = {
  /** pixels: [pictures, side, side, 3] */
  async embedPictures(setup: Setup, pixels: Uint8Array): Promise<Float32Array[]> {
    return (await loadPictureTower(setup)).embed(pixels)
  },

  async embedTexts(setup: Setup, texts: string[]): Promise<Float32Array[]> {
    const { tokenizer, config, checkpoint, embed } = await loadTextTower(setup)
    const ids = texts.flatMap((text) => tokenise(tokenizer, text, config.text_config.max_position_embeddings))
    return embed(checkpoint.rows(WORD_TABLE, ids))
  },
}
export type EncoderTasks = typeof encoderTasks
