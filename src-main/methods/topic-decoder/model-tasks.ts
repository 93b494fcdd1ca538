// The model worker's tasks for extracting grids (pictures' feature maps), decoding and filling slots.
import type { DecodedWord, DecoderKind, GridKind } from '#shared/api/explain.ts'
import type { Device } from '#shared/api/settings.ts'
import { byTopic } from '#shared/description.ts'
import { itemAt } from '#shared/lists.ts'
import { arraysUnder, type NamedArrays } from '#platform/ml/graph/arrays.ts'
import { Graph } from '#platform/ml/graph/graph.ts'
import { DYNAMIC_SIZE } from '#platform/ml/graph/shape.ts'
import { createWeights, toConstants } from '#platform/ml/graph/weights.ts'
import { bert } from '#platform/ml/nets/bert.ts'
import { resnet } from '#platform/ml/nets/resnet.ts'
import { visionTower } from '#platform/ml/nets/siglip.ts'
import { openMaskedBert, openResnet, openSiglip } from '#platform/ml/published/model-folder.ts'
import { createLastLoadedCache } from '#platform/ml/runtime/last-loaded-cache.ts'
import type { ModelSetup } from '#platform/ml/runtime/model-setup.ts'
import { choosePrecision } from '#platform/ml/runtime/precision.ts'
import { type OnnxSession, openSession } from '#platform/ml/runtime/session.ts'
import { beamSearch } from './beam-search.ts'
import { type DecoderInput, openDecoder } from './decoder-session.ts'
import { bertInputs, FILLER_LIMITS, type FillerInput, slotInputs } from './filler-input.ts'
import { endsSentence } from './masking.ts'
import { decoderReaders, subDecoderName } from './model-files.ts'
import { fillerLogits, frozenBlockCount } from './nets/filler.ts'
import type { SentenceBounds } from './sentence-rules.ts'
import { searchSentence } from './sentence-search.ts'
import { readWordVectors } from './word-vectors.ts'

const BEAM_COUNT = 5

async function openGridNet(setup: ModelSetup, kind: GridKind, side: number) {
  const graph = new Graph(setup.device)
  const pixels = graph.input('pixels', [DYNAMIC_SIZE, side, side, 3], 'uint8')
  if (kind === 'resnet') {
    const grid = resnet(pixels, createWeights(graph, { file: openResnet(setup.folder) })).transpose(0, 2, 3, 1)
    return openSession(graph, { grid }, setup.folder)
  }
  const { config, checkpoint: file } = openSiglip(setup.folder)
  const w = createWeights(graph, { file, precision: await choosePrecision(setup) })
  return openSession(graph, { grid: visionTower(pixels, w, config).patches }, setup.folder)
}

/** The output is the filler's logits or, without `fillerArrays`, the activations after BERT's frozen blocks. */
async function openBert(setup: ModelSetup, fillerArrays?: NamedArrays) {
  const { config, checkpoint: file } = openMaskedBert(setup.folder)
  const graph = new Graph(setup.device)
  const tensors = toConstants(graph, fillerArrays ?? {})
  const w = createWeights(graph, { tensors, file, precision: await choosePrecision(setup) })
  const intInput = (name: string) => graph.input(name, [1, DYNAMIC_SIZE], 'int32')
  const inputs = { tokens: intInput('tokens'), positions: intInput('positions'), segments: intInput('segments') }
  const frozenOutput = bert(inputs, w, config, frozenBlockCount(config))
  if (!fillerArrays) return openSession(graph, { output: frozenOutput }, setup.folder)
  const slotTensors = {
    tokens: inputs.tokens,
    slots: graph.input('slots', [1, FILLER_LIMITS.slots, DYNAMIC_SIZE]),
    candidates: graph.input('candidates', [1, FILLER_LIMITS.candidates, DYNAMIC_SIZE]),
    logMentionCounts: graph.input('logMentionCounts', [1, 1, FILLER_LIMITS.candidates]),
  }
  return openSession(graph, { output: fillerLogits(frozenOutput, slotTensors, w, config) }, setup.folder)
}

const createDecoderCache = () => createLastLoadedCache<Awaited<ReturnType<typeof openDecoder>>>()
const sessions = {
  grid: createLastLoadedCache<OnnxSession<'grid'>>(),
  bert: createLastLoadedCache<OnnxSession<'output'>>(),
  // The parallel model has a decoder for each topic. The others have one for `all` topics.
  decoders: { all: createDecoderCache(), ...byTopic(createDecoderCache) },
}

export const explainTasks = {
  /** `pixels` is a square RGB picture. Returns [cells, channels]. */
  async extractGrid(setup: ModelSetup, kind: GridKind, pixels: Uint8Array): Promise<Float32Array> {
    const run = await sessions.grid(setup, () => openGridNet(setup, kind, Math.sqrt(pixels.length / 3)))
    return (await run({ pixels })).grid
  },

  readWordVectors,

  /** The next text on a topic: all of it from the paper's decoder, or else one sentence. Empty if it has no more to say. */
  async decodeMasked(
    device: Device,
    model: { decoder: DecoderKind; path: string },
    input: DecoderInput & SentenceBounds,
  ) {
    const { arrays, notes } = decoderReaders[model.decoder](model.path)
    const subDecoder = subDecoderName(model.decoder, input.topic)
    const decoder = await sessions.decoders[subDecoder]([device, model], () =>
      openDecoder(device, arraysUnder(arrays, subDecoder), notes),
    )
    const predictor = await decoder.look(input)
    const isFullStop = (word: number) => endsSentence(itemAt(notes.vocabulary, word))
    const steps =
      notes.writes === 'texts'
        ? await beamSearch({ ...predictor, beamCount: BEAM_COUNT, maxLength: notes.length, isFullStop })
        : await searchSentence(
            { seeing: predictor, blind: await decoder.look({ ...input, gridPath: null, guide: [] }) },
            notes,
            input,
          )
    return (steps ?? []).map(({ word, state }): DecodedWord => ({
      text: itemAt(notes.vocabulary, word),
      attention: [...state.attention],
    }))
  },

  /** Returns the activations after BERT's frozen blocks: [tokens, width]. */
  async runFrozenBertBlocks(setup: ModelSetup, input: FillerInput): Promise<Float32Array> {
    const run = await sessions.bert([setup], () => openBert(setup))
    return (await run(bertInputs(input))).output
  },

  /** Returns a trained filler's logits: [slots, candidates]. */
  async scoreSlots(setup: ModelSetup, { id, arrays }: { id: string; arrays: NamedArrays }, input: FillerInput) {
    const run = await sessions.bert([setup, id], () => openBert(setup, arrays))
    return (await run({ ...bertInputs(input), ...slotInputs([input], input.tokens.length) })).output
  },
}
export type ExplainTasks = typeof explainTasks
