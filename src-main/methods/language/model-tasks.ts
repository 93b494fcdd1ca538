// The sentence encoder (MiniLM), the name tagger (BERT) and the entailment model (DeBERTa), as they run in the model worker.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { Tokenizer } from '@huggingface/tokenizers'
import { itemAt } from '#shared/lists.ts'
import { argmax } from '#shared/vectors.ts'
import { unstack } from '#platform/ml/graph/arrays.ts'
import { Graph, type Tensor } from '#platform/ml/graph/graph.ts'
import { linear, normalise } from '#platform/ml/graph/layers.ts'
import { DYNAMIC_SIZE } from '#platform/ml/graph/shape.ts'
import { createWeights, type Weights } from '#platform/ml/graph/weights.ts'
import { bert } from '#platform/ml/nets/bert.ts'
import { DEBERTA_WORD_TABLE, debertaClassifier } from '#platform/ml/nets/deberta.ts'
import { openDeberta, openSentenceBert, openTagger, openWordPiece } from '#platform/ml/published/model-folder.ts'
import { createLastLoadedCache } from '#platform/ml/runtime/last-loaded-cache.ts'
import type { ModelSetup } from '#platform/ml/runtime/model-setup.ts'
import { choosePrecision } from '#platform/ml/runtime/precision.ts'
import { openSession } from '#platform/ml/runtime/session.ts'

/** The tagger is published with only `vocab.txt`, so this builds the `tokenizer.json` of a cased BERT from it. */
function readCasedTokenizer(folder: string) {
  const tokens = readFileSync(join(folder, 'vocab.txt'), 'utf8').split(/\r?\n/)
  const vocab = Object.fromEntries(tokens.map((token, id) => [token, id]))
  return {
    added_tokens: [],
    normalizer: { type: 'BertNormalizer', clean_text: true, lowercase: false, strip_accents: false },
    pre_tokenizer: { type: 'BertPreTokenizer' },
    post_processor: null,
    decoder: null,
    model: { type: 'WordPiece', unk_token: '[UNK]', continuing_subword_prefix: '##', vocab },
  }
}

async function openBert(
  setup: ModelSetup,
  { config, checkpoint: file }: ReturnType<typeof openTagger>,
  tokenizerJson: object,
  head: (hidden: Tensor, w: Weights) => Tensor,
) {
  const graph = new Graph(setup.device)
  const tokenizer = new Tokenizer(tokenizerJson, {})
  const w = createWeights(graph, { file, precision: await choosePrecision(setup) })
  const integerInput = (name: string) => graph.input(name, [1, DYNAMIC_SIZE], 'int32')
  const hidden = bert({ tokens: integerInput('tokens'), positions: integerInput('positions') }, w, config)
  const session = await openSession(graph, { output: head(hidden, w) }, setup.folder)

  const tokenId = (token: string) => tokenizer.token_to_id(token) ?? 0

  /** Word pieces beyond the model's maximum length are dropped. */
  async function run(pieces: number[]): Promise<Float32Array> {
    const truncated = pieces.slice(0, config.max_position_embeddings - 2)
    const tokens = Int32Array.of(tokenId('[CLS]'), ...truncated, tokenId('[SEP]'))
    return (await session({ tokens, positions: Int32Array.from(tokens.keys()) })).output
  }
  const tokenize = (text: string) => tokenizer.encode(text, { add_special_tokens: false }).ids
  return { config, run, tokenize, close: session.close }
}
type LoadedBert = Awaited<ReturnType<typeof openBert>>

/** Probabilities. The rest is that the premise says nothing either way. */
export type Inference = Record<'entailment' | 'contradiction', number>

async function loadEntailmentModel(setup: ModelSetup) {
  const { config, checkpoint: file } = openDeberta(setup.folder)
  const tokenizer = new Tokenizer(JSON.parse(readFileSync(join(setup.folder, 'tokenizer.json'), 'utf8')), {})
  const graph = new Graph(setup.device)
  const words = graph.input('words', [DYNAMIC_SIZE, config.hidden_size])
  const positions = graph.input('positions', [DYNAMIC_SIZE], 'int32')
  const w = createWeights(graph, { file, precision: await choosePrecision(setup) })
  const session = await openSession(graph, { classes: debertaClassifier(words, positions, w, config) }, setup.folder)
  const tokenId = (token: string) => tokenizer.token_to_id(token) ?? 0
  const tokenize = (text: string, most: number) =>
    tokenizer.encode(text, { add_special_tokens: false }).ids.slice(0, most)

  async function infer(premise: string, hypothesis: string): Promise<Inference> {
    const room = config.max_position_embeddings - 3
    const second = tokenize(hypothesis, room >> 1)
    const tokens = [
      tokenId('[CLS]'),
      ...tokenize(premise, room - second.length),
      tokenId('[SEP]'),
      ...second,
      tokenId('[SEP]'),
    ]
    const { classes } = await session({
      words: file.rows(DEBERTA_WORD_TABLE, tokens),
      positions: Int32Array.from(tokens.keys()),
    })
    const { entailment, contradiction } = config.label2id
    return { entailment: itemAt(classes, entailment), contradiction: itemAt(classes, contradiction) }
  }
  return { infer, close: session.close }
}

const loadCached = {
  sentenceEncoder: createLastLoadedCache<LoadedBert>(),
  tagger: createLastLoadedCache<LoadedBert>(),
  entailment: createLastLoadedCache<Awaited<ReturnType<typeof loadEntailmentModel>>>(),
}

export const languageTasks = {
  async infer(setup: ModelSetup, premise: string, hypothesis: string): Promise<Inference> {
    return (await loadCached.entailment(setup, () => loadEntailmentModel(setup))).infer(premise, hypothesis)
  },

  /** One unit vector for each sentence. */
  async embedSentences(setup: ModelSetup, sentences: string[]): Promise<Float32Array[]> {
    const { run, tokenize } = await loadCached.sentenceEncoder(setup, () =>
      openBert(setup, openSentenceBert(setup.folder), openWordPiece(setup.folder), (hidden) =>
        normalise(hidden.mean(1)),
      ),
    )
    const vectors: Float32Array[] = []
    for (const sentence of sentences) vectors.push(await run(tokenize(sentence)))
    return vectors
  },

  /** Each word's tag, such as `O` or `B-PER`, with its probability. A word takes the tag of its first word piece. */
  async tagWords(setup: ModelSetup, words: string[]): Promise<{ tag: string; probability: number }[]> {
    const { run, tokenize, config } = await loadCached.tagger(setup, () =>
      openBert(setup, openTagger(setup.folder), readCasedTokenizer(setup.folder), (hidden, w) =>
        linear(hidden, w.at('classifier')).softmax(),
      ),
    )
    const pieces = words.map(tokenize)
    // The first and last rows belong to [CLS] and [SEP].
    const rows = unstack(await run(pieces.flat()), Object.keys(config.id2label).length).slice(1, -1)
    let firstPiece = 0
    return pieces.map(({ length }) => {
      // A word beyond the model's maximum length has no row, and gets the tag with id 0.
      const probabilities = rows[firstPiece] ?? [1]
      firstPiece += length
      const { index, score } = argmax(probabilities)
      return { tag: config.id2label[index] ?? 'O', probability: score }
    })
  },
}
export type LanguageTasks = typeof languageTasks
