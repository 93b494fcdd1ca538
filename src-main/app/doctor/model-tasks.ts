// Runs in the model worker. Runs each net on a fixed input, so that its outputs on two devices can be compared.
import assert from 'node:assert'
import { createInitialiser, flatten, type NamedArrays, stack } from '#platform/ml/graph/arrays.ts'
import { Graph, type Tensor } from '#platform/ml/graph/graph.ts'
import { elementCount } from '#platform/ml/graph/shape.ts'
import { createWeights, toConstants, type Weights } from '#platform/ml/graph/weights.ts'
import { openDino, openMaskedBert, openSiglip, openSmolVlm } from '#platform/ml/published/model-folder.ts'
import type { ModelSetup } from '#platform/ml/runtime/model-setup.ts'
import { choosePrecision } from '#platform/ml/runtime/precision.ts'
import { openSession, operatorsOnCpu, runtimeVersion } from '#platform/ml/runtime/session.ts'
import { captionTasks } from '#methods/captions/model-tasks.ts'
import { encoderTasks } from '#methods/embeddings/model-tasks.ts'
import { gerDecoder, gerLogits, initGerDecoder } from '#methods/ger-ald/decoder.ts'
import { languageTasks } from '#methods/language/model-tasks.ts'
import { imageMatcherTasks } from '#methods/matching/model-tasks.ts'
import { createFillerInputBuilder } from '#methods/topic-decoder/filler-input.ts'
import { explainTasks } from '#methods/topic-decoder/model-tasks.ts'
import { initAttentionLstm, teacherForce } from '#methods/topic-decoder/nets/attention-lstm.ts'
import { initFiller } from '#methods/topic-decoder/nets/filler.ts'
import { initTextCnn, textCnn } from '#methods/topic-decoder/nets/text-cnn.ts'
import type { NetName } from './net-list.ts'

const WEIGHTS_SEED = 1
const INPUTS_SEED = 2
const TEST_SENTENCE = 'Johannes Vermeer painted a view of Delft in 1661 .'

/** RGB pixels of a yellow disc on a blue ground that darkens downwards. */
function drawTestPicture(side: number): Uint8Array {
  const pixels = new Uint8Array(3 * side * side)
  for (let index = 0; index < side * side; index++) {
    const x = (index % side) / side
    const y = Math.floor(index / side) / side
    const isInDisc = Math.hypot(x - 0.6, y - 0.35) < 0.2
    pixels.set(isInDisc ? [250, 210, 40] : [90, 150, 235].map((channel) => channel * (1 - y / 2)), 3 * index)
  }
  return pixels
}

/** Declares graph inputs, which are then filled with seeded random values. */
interface TestInputs {
  floats(...shape: number[]): Tensor
  /** Each is 0 or 1. */
  integers(...shape: number[]): Tensor
}

/** Runs one of the nets that users train, with its initial weights. */
async function runUntrained(
  { device }: ModelSetup,
  initialWeights: NamedArrays,
  build: (testInputs: TestInputs, weights: Weights) => Tensor,
) {
  const graph = new Graph(device)
  const testInputs: TestInputs = {
    floats: (...shape) => graph.input(`x${graph.inputs.length}`, shape),
    integers: (...shape) => graph.input(`x${graph.inputs.length}`, shape, 'int32'),
  }
  const weights = createWeights(graph, { tensors: toConstants(graph, initialWeights) })
  const run = await openSession(graph, { y: build(testInputs, weights) })
  const inputs = graph.inputs.map(({ tensor: { name, shape }, type }) => {
    const { values } = createInitialiser(INPUTS_SEED).uniform(1, elementCount(shape))
    return [name, type === 'int32' ? Int32Array.from(values, (value) => Number(value > 0)) : values]
  })
  return (await run(Object.fromEntries(inputs))).y
}

/** The filler is the BERT that puts names into the masked slots of a topic decoder's sentence. */
async function runFiller(setup: ModelSetup): Promise<Float32Array> {
  const { config, checkpoint } = openMaskedBert(setup.folder)
  const candidates = ['Delft', 'Leiden'].map((text) => ({ type: 'location' as const, text, count: 1 }))
  const maskedWords = TEST_SENTENCE.replace('Delft', '<location>').split(' ')
  const fillerInput = createFillerInputBuilder(setup.folder)(maskedWords, candidates)
  const arrays = initFiller(checkpoint, config, WEIGHTS_SEED)
  const scores = await explainTasks.scoreSlots(setup, { id: 'untrained', arrays }, fillerInput)
  const hidden = await explainTasks.runFrozenBertBlocks(setup, fillerInput)
  return Float32Array.of(...scores.subarray(0, candidates.length), ...hidden)
}

/** The keys are those of model files: the picture is `sights` vectors of `sight` floats, and `length` is a code's. */
const SMALL_GER_CONFIG = {
  width: 64,
  layers: 2,
  heads: 4,
  sight: 32,
  sights: 5,
  questions: 3,
  vocabulary: 50,
  length: 4,
}
/** `words` is the vocabulary's size. The grid's `channels` are projected down to `narrowed`. */
const SMALL_LSTM_CONFIG = {
  words: 50,
  channels: 64,
  narrowed: 32,
  attention: 32,
  width: 32,
  topics: 3,
  guide: 4,
  isTied: true,
}
const concatenate = (vectors: Float32Array[]) => stack(vectors).values

const RUN_BY_NET: Record<NetName, (setup: ModelSetup) => Promise<Float32Array>> = {
  'SigLIP’s picture tower': (setup) =>
    encoderTasks
      .embedPictures(setup, drawTestPicture(openSiglip(setup.folder).config.vision_config.image_size))
      .then(concatenate),
  'SigLIP’s text tower': (setup) => encoderTasks.embedTexts(setup, [TEST_SENTENCE]).then(concatenate),
  DINOv2: (setup) => {
    const side = 12 * openDino(setup.folder).config.patch_size
    return imageMatcherTasks.embedForMatching(setup, drawTestPicture(side), side).then(concatenate)
  },
  SmolVLM: async (setup) => {
    const pixels = drawTestPicture(openSmolVlm(setup.folder).config.vision_config.image_size)
    const [answer] = await captionTasks.answer(setup, pixels, [{ text: 'What colour is the circle?', maxTokens: 4 }])
    assert(answer)
    // Each token id becomes a point on the unit circle, so that a different token lowers the cosine.
    return Float32Array.from(answer.tokens.flatMap(({ id }) => [Math.sin(id), Math.cos(id)]))
  },
  DETR: async (setup) => (await captionTasks.detect(setup, drawTestPicture(256))).boxes,
  'The name tagger': async (setup) => {
    const tags = await languageTasks.tagWords(setup, TEST_SENTENCE.split(' '))
    return Float32Array.from(tags, ({ tag, probability }) => (tag === 'O' ? -probability : probability))
  },
  MiniLM: (setup) => languageTasks.embedSentences(setup, [TEST_SENTENCE]).then(concatenate),
  DeBERTa: async (setup) => {
    const { entailment, contradiction } = await languageTasks.infer(setup, TEST_SENTENCE, 'Vermeer painted Delft.')
    return Float32Array.of(entailment, contradiction, 1 - entailment - contradiction)
  },
  ResNet: (setup) => explainTasks.extractGrid(setup, 'resnet', drawTestPicture(224)),
  'The filler': runFiller,
  'The recogniser': (setup) =>
    runUntrained(setup, initGerDecoder(SMALL_GER_CONFIG, WEIGHTS_SEED), ({ floats, integers }, weights) => {
      const inputs = {
        picture: floats(2, SMALL_GER_CONFIG.sights, SMALL_GER_CONFIG.sight),
        question: integers(2, 1),
        code: integers(2, SMALL_GER_CONFIG.length),
      }
      return gerLogits(gerDecoder(inputs, weights, SMALL_GER_CONFIG), weights)
    }),
  'The attention LSTM': (setup) =>
    runUntrained(setup, initAttentionLstm(SMALL_LSTM_CONFIG, WEIGHTS_SEED), ({ floats, integers }, weights) => {
      const inputs = { words: integers(2, 4), topics: integers(2, 4), guide: integers(2, SMALL_LSTM_CONFIG.guide) }
      return teacherForce(floats(2, 9, SMALL_LSTM_CONFIG.channels), inputs, weights).logits
    }),
  'The topic CNN': (setup) =>
    runUntrained(setup, flatten(initTextCnn(/* words */ 50, /* classes */ 3, WEIGHTS_SEED)), ({ integers }, weights) =>
      textCnn(weights.get('words').rows(integers(2, 8)), weights),
    ),
}

export const doctorTasks = {
  runtimeVersion,

  /** `onCpu` lists the operators that fell back to the CPU. They are logged only while a net loads, so use a fresh worker. */
  async runNet(net: NetName, setup: ModelSetup): Promise<{ output: Float32Array; onCpu: string[] }> {
    await choosePrecision(setup)
    let output: Float32Array = new Float32Array()
    const onCpu = await operatorsOnCpu(async () => {
      output = await RUN_BY_NET[net](setup)
    })
    return { output, onCpu }
  },
}
export type DoctorTasks = typeof doctorTasks
