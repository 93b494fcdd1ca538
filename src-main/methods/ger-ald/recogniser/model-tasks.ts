// Runs in the model worker. One call does a whole beam search, which saves a round trip for each decoding step.
import assert from 'node:assert'
import type { Device } from '#shared/api/settings.ts'
import { itemAt } from '#shared/lists.ts'
import { type NamedArrays, stack, unstack } from '#platform/ml/graph/arrays.ts'
import { Graph } from '#platform/ml/graph/graph.ts'
import { DYNAMIC_SIZE } from '#platform/ml/graph/shape.ts'
import { createWeights, toConstants } from '#platform/ml/graph/weights.ts'
import { openSession } from '#platform/ml/runtime/session.ts'
import { type Beam, beamSearch, type NextTokenScorer } from '../codes/beam-search.ts'
import { type CodeTable, type RowRange, tokenMasks } from '../codes/code-table.ts'
import { gerDecoder, type GerDecoderSizes, gerLogits } from '../decoder.ts'

export interface CodeDecoder {
  arrays: NamedArrays
  sizes: GerDecoderSizes
  /** Sorted within the rows of each question. */
  table: CodeTable
}

export interface CodeQuery {
  /** Standardised: [picture tokens, picture width] */
  picture: Float32Array
  /** An index into `QUESTIONS`. */
  question: number
  /** The rows of the code table that may answer the question. */
  rows: RowRange
}

const BEAM_WIDTH = 10

async function openDecoder({ arrays, sizes, table }: CodeDecoder, device: Device) {
  const graph = new Graph(device)
  const w = createWeights(graph, { tensors: toConstants(graph, arrays) })
  const { sights: pictureTokens, sight: pictureWidth, length: codeLength } = sizes
  const inputs = {
    picture: graph.input('picture', [DYNAMIC_SIZE, pictureTokens, pictureWidth]),
    question: graph.input('question', [DYNAMIC_SIZE, 1], 'int32'),
    code: graph.input('code', [DYNAMIC_SIZE, codeLength], 'int32'),
  }
  // The output layer is most of the cost, so a one-hot `position` selects the only hidden state that needs it.
  const hidden = graph.input('position', [1, codeLength]).matmul(gerDecoder(inputs, w, sizes)) // [batch, 1, width]
  const logits = gerLogits(hidden, w).add(graph.input('mask', [DYNAMIC_SIZE, 1, sizes.vocabulary]))
  const run = await openSession(graph, { logProbabilities: logits.logSoftmax() })
  return { run, sizes, table, masksByQuestion: new Map<number, Float32Array[]>() }
}

let loaded: (Awaited<ReturnType<typeof openDecoder>> & { modelId: string }) | undefined

export const decoderTasks = {
  /** The caller asks this first, because a decoder is too large to send with every query. */
  hasDecoder: (modelId: string) => loaded?.modelId === modelId,

  async loadDecoder(modelId: string, decoder: CodeDecoder, device: Device): Promise<void> {
    const previous = loaded
    loaded = { ...(await openDecoder(decoder, device)), modelId }
    await previous?.run.close()
  },

  searchCodes(queries: CodeQuery[], isUnconstrained: boolean): Promise<Beam[][]> {
    assert(loaded, 'Call loadDecoder before searchCodes.')
    const { run, sizes, table, masksByQuestion } = loaded
    const { vocabulary: startToken, length: codeLength } = sizes
    function maskFor({ question, rows }: CodeQuery, position: number) {
      const masks = masksByQuestion.get(question) ?? tokenMasks(table, rows, sizes.vocabulary)
      masksByQuestion.set(question, masks)
      return itemAt(masks, Math.min(position, 1))
    }
    const scoreNext: NextTokenScorer = async (prefixes) => {
      const code = new Int32Array(prefixes.length * codeLength)
      for (const [index, prefix] of prefixes.entries()) code.set([startToken, ...prefix.code], index * codeLength)
      const batch = prefixes.map(({ batchIndex }) => itemAt(queries, batchIndex))
      const position = itemAt(prefixes, 0).code.length
      const { logProbabilities } = await run({
        picture: stack(batch.map(({ picture }) => picture)).values,
        question: Int32Array.from(batch, ({ question }) => question),
        code,
        position: new Float32Array(codeLength).with(position, 1),
        mask: stack(batch.map((query) => maskFor(query, position))).values,
      })
      return unstack(logProbabilities, sizes.vocabulary)
    }
    const rowRanges = queries.map(({ rows }) => rows)
    return beamSearch(table, rowRanges, scoreNext, { width: BEAM_WIDTH, isUnconstrained })
  },
}
export type DecoderTasks = typeof decoderTasks
