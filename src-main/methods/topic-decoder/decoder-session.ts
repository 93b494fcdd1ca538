// A trained decoder as a search sees it: an initial state, and a step from one word to the next. This runs in the model worker.
import { readFileSync } from 'node:fs'
import type { Device } from '#shared/api/settings.ts'
import { type Topic, TOPICS } from '#shared/description.ts'
import { itemAt } from '#shared/lists.ts'
import { type NamedArrays, stack, unstack } from '#platform/ml/graph/arrays.ts'
import { Graph } from '#platform/ml/graph/graph.ts'
import { packedActivationInputs, unpackActivations } from '#platform/ml/graph/packed-activations.ts'
import { DYNAMIC_SIZE } from '#platform/ml/graph/shape.ts'
import { createWeights, toConstants } from '#platform/ml/graph/weights.ts'
import { openSession } from '#platform/ml/runtime/session.ts'
import type { WordPredictor } from './beam-search.ts'
import type { DecoderNotes } from './model-files.ts'
import { embedInputs, encodeGrid, lstmStep, nextWordLogits } from './nets/attention-lstm.ts'
import { createGuideEncoder } from './vocabulary.ts'

export type DecoderState = Record<'hidden' | 'cell' | 'attention', Float32Array>

/** What a decoder is shown. */
export interface DecoderInput {
  /** Null for no picture. */
  gridPath: string | null
  guide: string[]
  topic: Topic
}

/** Opens two sessions: `encode` runs once for a picture, and `step` advances every beam by one word. */
export async function openDecoder(device: Device, arrays: NamedArrays, { grid, sizes, vocabulary }: DecoderNotes) {
  const encodeGraph = new Graph(device)
  const stepGraph = new Graph(device)
  const weightsIn = (graph: Graph) => createWeights(graph, { tensors: toConstants(graph, arrays) })
  const encoded = encodeGrid(unpackActivations(encodeGraph, 1, grid.cells, sizes.channels), weightsIn(encodeGraph))

  const w = weightsIn(stepGraph)
  const attentionMemory = {
    features: stepGraph.input('features', encoded.features.shape),
    keys: stepGraph.input('keys', encoded.keys.shape),
  }
  const state = {
    hidden: stepGraph.input('hidden', [DYNAMIC_SIZE, sizes.width]),
    cell: stepGraph.input('cell', [DYNAMIC_SIZE, sizes.width]),
  }
  const inputs = {
    words: stepGraph.input('words', [DYNAMIC_SIZE, 1], 'int32'),
    topics: stepGraph.input('topics', [DYNAMIC_SIZE, 1], 'int32'),
    guide: sizes.guide ? stepGraph.input('guide', [1, sizes.guide], 'int32') : undefined,
  }
  const nextState = lstmStep(attentionMemory, embedInputs(inputs, w), state, w)
  // Beams stand where training has steps, so that all share the one guide.
  const logits = nextWordLogits(nextState.hidden.reshape(1, DYNAMIC_SIZE, sizes.width), inputs.guide, w)
  const encode = await openSession(encodeGraph, encoded)
  const step = await openSession(stepGraph, { ...nextState, logProbabilities: logits.logSoftmax() })
  const encodeGuide = createGuideEncoder(vocabulary, sizes.guide)

  async function look({ gridPath, guide, topic }: DecoderInput): Promise<WordPredictor<DecoderState>> {
    const { hidden, cell, ...memory } = await encode(
      packedActivationInputs([gridPath ? readFileSync(gridPath) : new Uint8Array()], grid.cells * sizes.channels),
    )
    const fixedInputs = { ...memory, ...(sizes.guide && { guide: Int32Array.from(encodeGuide(guide)) }) }
    return {
      initialState: { hidden, cell, attention: new Float32Array() },
      async predictNext(lastSteps) {
        const outputs = await step({
          ...fixedInputs,
          words: Int32Array.from(lastSteps, ({ word }) => word),
          topics: Int32Array.from(lastSteps, () => TOPICS.indexOf(topic)),
          hidden: stack(lastSteps.map(({ state }) => state.hidden)).values,
          cell: stack(lastSteps.map(({ state }) => state.cell)).values,
        })
        return lastSteps.map((_, beam) => {
          const row = (values: Float32Array) => itemAt(unstack(values, values.length / lastSteps.length), beam)
          const state = { hidden: row(outputs.hidden), cell: row(outputs.cell), attention: row(outputs.attention) }
          return { logProbabilities: row(outputs.logProbabilities), state }
        })
      },
    }
  }
  return { look, close: async () => void (await Promise.all([encode.close(), step.close()])) }
}
