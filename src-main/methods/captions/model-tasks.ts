// Runs in the model worker.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { Tokenizer } from '@huggingface/tokenizers'
import { itemAt } from '#shared/lists.ts'
import { Graph } from '#platform/ml/graph/graph.ts'
import { DYNAMIC_SIZE } from '#platform/ml/graph/shape.ts'
import { createWeights } from '#platform/ml/graph/weights.ts'
import { detr } from '#platform/ml/nets/detr.ts'
import { smolVlmImageTokens, TEXT_MODEL, TOKEN_EMBEDDING_TABLE } from '#platform/ml/nets/smolvlm.ts'
import { openDetr, openSmolVlm } from '#platform/ml/published/model-folder.ts'
import { type GeneratedToken, openGenerator } from '#platform/ml/runtime/generation.ts'
import { createLastLoadedCache } from '#platform/ml/runtime/last-loaded-cache.ts'
import type { ModelSetup } from '#platform/ml/runtime/model-setup.ts'
import { chooseGenerationPrecision, choosePrecision } from '#platform/ml/runtime/precision.ts'
import { openSession } from '#platform/ml/runtime/session.ts'
import { digestOf } from '#platform/project/digest.ts'

export interface CaptionerQuestion {
  text: string
  /** Words that the answer is made to begin with. */
  opening?: string
  /** The limit on the tokens written after the opening. */
  maxTokens: number
  /** The only words that may be answered, such as `Yes` and `No`. Each is known by its first token. */
  choices?: string[]
}

export interface CaptionerAnswer {
  tokens: (GeneratedToken & { text: string })[]
  text: string
  /** False if it ran out of tokens. */
  isWhole: boolean
}

/** SmolVLM's chat template, for one picture in one tile. */
const BEFORE_PICTURE = '<|im_start|>User:<fake_token_around_image><global-img>'
const AFTER_PICTURE = '<fake_token_around_image>'
const END = '<end_of_utterance>'
const promptOf = ({ text, opening }: CaptionerQuestion) => `${text}${END}\nAssistant:${opening ? ` ${opening}` : ''}`

async function loadCaptioner(setup: ModelSetup) {
  const { folder, device } = setup
  const precision = await choosePrecision(setup)
  const { config, checkpoint: file } = openSmolVlm(folder)
  const tokenizer = new Tokenizer(JSON.parse(readFileSync(join(folder, 'tokenizer.json'), 'utf8')), {})
  const tokensOf = (text: string) => tokenizer.encode(text, { add_special_tokens: false }).ids
  const embed = (tokens: number[]) => file.rows(TOKEN_EMBEDDING_TABLE, tokens)

  const visionGraph = new Graph(device)
  const textGraph = new Graph(device)
  const side = config.vision_config.image_size
  const pixels = visionGraph.input('pixels', [DYNAMIC_SIZE, side, side, 3], 'uint8')
  const visionSession = await openSession(
    visionGraph,
    { tokens: smolVlmImageTokens(pixels, createWeights(visionGraph, { file, precision }), config) },
    folder,
  )
  const w = createWeights(textGraph, { file, precision: chooseGenerationPrecision(setup) })
  const generator = await openGenerator(textGraph, folder, {
    config: config.text_config,
    body: w.at(TEXT_MODEL),
    head: w.at('lm_head'),
    embed,
  })

  let encodedDigest: string | undefined
  async function encodePicture(pixels: Uint8Array): Promise<void> {
    if (encodedDigest === digestOf(pixels)) return
    encodedDigest = undefined
    const { tokens } = await visionSession({ pixels })
    await generator.setPrefix(
      Float32Array.from([...embed(tokensOf(BEFORE_PICTURE)), ...tokens, ...embed(tokensOf(AFTER_PICTURE))]),
    )
    encodedDigest = digestOf(pixels)
  }

  async function answer(questions: CaptionerQuestion[], isOneSentence: boolean): Promise<CaptionerAnswer[]> {
    const textOf = (tokens: number[]) => tokenizer.decode(tokens, { skip_special_tokens: true })
    const isEnd = (token: number) =>
      token === tokenizer.token_to_id(END) || (isOneSentence && /[.\n]/.test(textOf([token])))
    const branches = questions.map((question) => ({
      prompt: tokensOf(promptOf(question)),
      maxTokens: question.maxTokens,
      choices: question.choices?.map((word) => itemAt(tokensOf(` ${word}`), 0)),
    }))
    return (await generator.generate(branches, isEnd)).map((tokens) => ({
      tokens: tokens.map((token) => ({ ...token, text: textOf([token.id]) })),
      text: textOf(tokens.map(({ id }) => id)),
      isWhole: isEnd(itemAt(tokens, tokens.length - 1).id),
    }))
  }
  return {
    encodePicture,
    answer,
    close: async () => void (await Promise.all([visionSession.close(), generator.close()])),
  }
}

function loadDetector({ folder, device }: ModelSetup, side: number) {
  const { config, checkpoint: file } = openDetr(folder)
  const graph = new Graph(device)
  // Nearly all of its work is convolution, which has no 8-bit form here.
  return openSession(
    graph,
    detr(graph.input('pixels', [1, side, side, 3], 'uint8'), createWeights(graph, { file }), config),
    folder,
  )
}

const caches = {
  captioner: createLastLoadedCache<Awaited<ReturnType<typeof loadCaptioner>>>(),
  detector: createLastLoadedCache<Awaited<ReturnType<typeof loadDetector>>>(),
}

export const captionTasks = {
  /** Answers questions on a picture, all at once. Asked again, it does not encode the picture again. */
  async answer(setup: ModelSetup, pixels: Uint8Array, questions: CaptionerQuestion[], isOneSentence = true) {
    const captioner = await caches.captioner(setup, () => loadCaptioner(setup))
    await captioner.encodePicture(pixels)
    return captioner.answer(questions, isOneSentence)
  },

  /** DETR's outputs for a square picture. */
  async detect(setup: ModelSetup, pixels: Uint8Array) {
    const side = Math.sqrt(pixels.length / 3)
    return (await caches.detector([setup, side], () => loadDetector(setup, side)))({ pixels })
  },
}
export type CaptionTasks = typeof captionTasks
