// Greedy decoding on a Llama, with its key-value cache held outside the graph. Only the model worker loads it.
import { pickByIndex, zip } from '#shared/lists.ts'
import { argmax } from '#shared/vectors.ts'
import { unstack } from '../graph/arrays.ts'
import { concat, type Graph } from '../graph/graph.ts'
import { linear } from '../graph/layers.ts'
import type { Weights } from '../graph/weights.ts'
import { kvCacheWidth, llama, type LlamaConfig, PREFIX_BRANCH } from '../nets/llama.ts'
import { openSession } from './session.ts'

/** How many tokens the cache can hold, over all branches. */
const CACHE_CAPACITY = 1024
/**
 * Placeholders for axis sizes that vary from pass to pass (see `DYNAMIC_SIZE`). No sum or product of two of them
 * equals the third, so that shape checks cannot confuse them.
 */
const NEW_TOKENS = -2
const PAST_TOKENS = -3
const OUTPUT_ROWS = -7

export interface LanguageModelParts {
  config: LlamaConfig
  body: Weights
  /** The output projection, from hidden states to logits. */
  head: Weights
  /** Looks up token embeddings. Returns [tokens, width], flattened. */
  embed(tokens: number[]): Float32Array
}

/** One continuation of the common prefix. */
export interface GenerationBranch {
  prompt: number[]
  maxTokens: number
  /** The only tokens that it may generate. Probabilities are then shares among these. */
  choices?: number[] | undefined
}

export interface GeneratedToken {
  id: number
  probability: number
}

function likeliestToken(allLogits: Float32Array, choices: number[] | undefined): GeneratedToken {
  const logits = choices ? Float32Array.from(pickByIndex(allLogits, choices)) : allLogits
  const { index, score } = argmax(logits)
  const probability = 1 / logits.reduce((sum, logit) => sum + Math.exp(logit - score), 0)
  return { id: choices?.[index] ?? index, probability }
}

export async function openGenerator(graph: Graph, folder: string, { config, body, head, embed }: LanguageModelParts) {
  const width = kvCacheWidth(config)
  const cacheNames = Array.from(
    { length: config.num_hidden_layers },
    (_, layer) => [`keys_${layer}`, `values_${layer}`] as const,
  )
  const inputs = {
    embedded: graph.input('embedded', [NEW_TOKENS, config.hidden_size]),
    locations: graph.input('locations', [NEW_TOKENS, 2]),
    pastLocations: graph.input('pastLocations', [PAST_TOKENS, 2]),
    past: cacheNames.map(([keys, values]) => ({
      keys: graph.input(keys, [PAST_TOKENS, width]),
      values: graph.input(values, [PAST_TOKENS, width]),
    })),
  }
  const { hidden, newCaches } = llama(inputs, body, config)
  const logits = linear(hidden.rows(graph.input('outputRows', [OUTPUT_ROWS], 'int32')), head)
  const cacheUpdates = newCaches
    .flatMap(({ keys, values }) => [keys, values])
    .map((part) => part.reshape(1, NEW_TOKENS, width))
  const session = await openSession(graph, { logits, cacheUpdate: concat(0, cacheUpdates) }, folder)

  const cache = cacheNames.flat().map((name) => ({ name, values: new Float32Array(CACHE_CAPACITY * width) }))
  const cachedLocations = new Float32Array(CACHE_CAPACITY * 2)
  let cachedCount = 0
  let prefixLength = 0

  /**
   * Runs new tokens through the net and caches them. `locations` is each one's branch id and position, flattened.
   * Returns the logits of the next token after each of those at `outputRows`.
   */
  async function forward(embedded: Float32Array, locations: number[], outputRows: number[]) {
    const count = locations.length / 2
    const outputs = await session({
      ...Object.fromEntries(cache.map(({ name, values }) => [name, values.subarray(0, cachedCount * width)])),
      pastLocations: cachedLocations.subarray(0, cachedCount * 2),
      locations: Float32Array.from(locations),
      outputRows: Int32Array.from(outputRows),
      embedded,
    })
    for (const [{ values }, update] of zip(cache, unstack(outputs.cacheUpdate, count * width)))
      values.set(update, cachedCount * width)
    cachedLocations.set(locations, cachedCount * 2)
    cachedCount += count
    return unstack(outputs.logits, logits.size(1))
  }

  return {
    close: session.close,

    /** Empties the cache and processes a new common prefix. embedded: [tokens, width] */
    async setPrefix(embedded: Float32Array): Promise<void> {
      cachedCount = 0
      prefixLength = embedded.length / config.hidden_size
      const locations = Array.from({ length: prefixLength }, (_, position) => [PREFIX_BRANCH, position])
      await forward(embedded, locations.flat(), [0])
    },

    /** The tokens that each branch generates after its prompt, including the end token. */
    async generate(branches: GenerationBranch[], isEnd: (token: number) => boolean): Promise<GeneratedToken[][]> {
      cachedCount = prefixLength
      const states = branches.map(({ prompt, maxTokens, choices }, index) => ({
        id: PREFIX_BRANCH + 1 + index,
        /** The tokens that have yet to go through the net. */
        pending: prompt,
        position: prefixLength,
        maxTokens,
        choices,
        generated: [] as GeneratedToken[],
      }))
      let active = states
      while (active.length) {
        const locations: number[] = []
        const lastRows: number[] = []
        for (const { id, pending, position } of active) {
          locations.push(...pending.flatMap((_, offset) => [id, position + offset]))
          lastRows.push(locations.length / 2 - 1)
        }
        const nextLogits = await forward(embed(active.flatMap(({ pending }) => pending)), locations, lastRows)
        for (const [state, logits] of zip(active, nextLogits)) {
          const token = likeliestToken(logits, state.choices)
          state.position += state.pending.length
          state.pending = [token.id]
          state.generated.push(token)
        }
        active = active.filter((state) => state.generated.length < state.maxTokens && !state.pending.some(isEnd))
      }
      return states.map(({ generated }) => generated)
    },
  }
}
