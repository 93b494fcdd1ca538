// SigLIP's text tower for short texts, computed at only some of its positions.
//
// Every text is padded to 64 positions, and the padding cannot be left out: the first layer copies the words into it, and the
// later layers work there. But those positions move together from text to text. So a few are computed, and the keys and values
// of the others are predicted from theirs by a linear regression.
import assert from 'node:assert'
import { itemAt } from '#shared/lists.ts'
import { type NamedArrays, type NumberArray, stack } from '../graph/arrays.ts'
import { concat, type Tensor } from '../graph/graph.ts'
import { layerNorm, linear } from '../graph/layers.ts'
import type { Weights } from '../graph/weights.ts'
import { chooseAbridgement } from './abridgement.ts'
import { feedForward, type SiglipConfig, textHead, transformerBlock } from './siglip.ts'

type TextTower = SiglipConfig['text_config']

const range = (length: number) => [...Array(length).keys()]
const pick = (x: Tensor, positions: number[]) =>
  x.graph.op('Gather', [x, x.graph.integers(positions)], x.shape.with(-2, positions.length), { axis: -2 })

function keysAndValues(x: Tensor, w: Weights, tower: TextTower) {
  const normed = layerNorm(x, w.at('layer_norm1'), tower.layer_norm_eps)
  return { keys: linear(normed, w.at('self_attn.k_proj')), values: linear(normed, w.at('self_attn.v_proj')) }
}
type KeysAndValues = ReturnType<typeof keysAndValues>

/**
 * Runs the whole tower on sample texts, and measures in each layer but the first the mean `keys` and `values`
 * [positions, width], and the `scatter` of the two about those means [positions, positions]. words: [texts, positions, width]
 */
export function measurePositions(words: Tensor, checkpoint: Weights, { text_config: tower }: SiglipConfig) {
  const w = checkpoint.at('text_model')
  const [, positions = 0, width = 0] = words.shape
  const measures: Record<string, Tensor> = {}
  let hidden = words.add(w.get('embeddings.position_embedding.weight'))
  for (let layer = 1; layer < tower.num_hidden_layers; layer++) {
    hidden = transformerBlock(hidden, w.at('encoder.layers').at(layer - 1), tower)
    const { keys, values } = keysAndValues(hidden, w.at('encoder.layers').at(layer), tower)
    const deviations = concat(2, [keys.sub(keys.mean(0)), values.sub(values.mean(0))])
    measures[`${layer}.keys`] = keys.mean(0).reshape(positions, width)
    measures[`${layer}.values`] = values.mean(0).reshape(positions, width)
    measures[`${layer}.scatter`] = deviations.matmul(deviations.transpose()).sum(0).reshape(positions, positions)
  }
  return measures
}

/** All the positions' keys and values, as `usual` [all, width] plus `mix` [all, computed] times how those `computed` differ from it. */
interface Prediction {
  positions: number[]
  computed: KeysAndValues
  usual: KeysAndValues
  mix: Tensor
}

/** Attention to predicted keys and values, without ever making them. queries: [batch, kept, width] */
function attend(queries: Tensor, { positions, computed, usual, mix }: Prediction, heads: number): Tensor {
  const [batch = 0, kept = 0, width = 0] = queries.shape
  const size = width / heads
  const byHead = (x: Tensor) => x.reshape(batch, x.size(1), heads, size).transpose(2, 0, 1, 3) // [heads, batch, positions, size]
  const difference = (name: keyof KeysAndValues) => byHead(computed[name].sub(pick(usual[name], positions)))
  const usualByHead = (name: keyof KeysAndValues) => usual[name].reshape(mix.size(0), heads, size).transpose(1, 0, 2)
  /** One product for the whole batch. [heads, batch, kept, n] by [heads, n, m] */
  const timesShared = (x: Tensor, shared: Tensor) =>
    x
      .reshape(heads, batch * kept, x.size(-1))
      .matmul(shared)
      .reshape(heads, batch, kept, shared.size(-1))

  const q = byHead(queries.mul(size ** -0.5))
  const scoreChanges = q.matmul(difference('keys').transpose()).matmul(mix.transpose())
  const weights = timesShared(q, usualByHead('keys').transpose()).add(scoreChanges).softmax() // [heads, batch, kept, all]
  const context = timesShared(weights, usualByHead('values')).add(weights.matmul(mix).matmul(difference('values')))
  return context.transpose(1, 2, 0, 3).reshape(batch, kept, width)
}

function block(x: Tensor, w: Weights, tower: TextTower, prediction: Prediction): Tensor {
  const queries = linear(layerNorm(x, w.at('layer_norm1'), tower.layer_norm_eps), w.at('self_attn.q_proj'))
  const attended = x.add(linear(attend(queries, prediction, tower.num_attention_heads), w.at('self_attn.out_proj')))
  return attended.add(feedForward(layerNorm(attended, w.at('layer_norm2'), tower.layer_norm_eps), w.at('mlp')))
}

export interface AbridgingOptions {
  /** The word vector of the padding token: [width] */
  padding: Tensor
  /** From `measurePositions`. */
  measures: NamedArrays
  /** The share of the variance between texts that may be left unexplained. The more, the fewer positions are computed. */
  unexplained: number
}

/** Like `textTower`, but `words` holds only the first few positions, and the rest are padding. */
export function abridgedTextTower(
  words: Tensor,
  checkpoint: Weights,
  { text_config: tower }: SiglipConfig,
  { padding, measures, unexplained }: AbridgingOptions,
): Tensor {
  const w = checkpoint.at('text_model')
  const constant = ({ shape, values }: NumberArray) => words.graph.constant(values, shape)
  function measure(layer: number, name: string): NumberArray {
    const measured = measures[`${layer}.${name}`]
    assert(measured, `Layer ${layer} has not been measured.`)
    return measured
  }
  const laterLayers = range(tower.num_hidden_layers).slice(1)
  const { positions, mixes } = chooseAbridgement(
    laterLayers.map((layer) => measure(layer, 'scatter')),
    unexplained,
  )

  // The first layer is exact: only the words differ from an empty text.
  const first = w.at('encoder.layers.0')
  const wordPositions = range(words.size(1))
  const places = w.get('embeddings.position_embedding.weight')
  const empty = places.add(padding)
  const isWordAt = (among: number[]) => constant(stack(among.map((a) => wordPositions.map((b) => Number(a === b)))))
  let hidden = block(isWordAt(positions).matmul(words.sub(padding)).add(pick(empty, positions)), first, tower, {
    positions: wordPositions,
    computed: keysAndValues(words.add(pick(places, wordPositions)), first, tower),
    usual: keysAndValues(empty, first, tower),
    mix: isWordAt(range(empty.size(0))),
  })
  for (const layer of laterLayers) {
    const weights = w.at('encoder.layers').at(layer)
    const kept = layer === laterLayers.at(-1) ? pick(hidden, [positions.length - 1]) : hidden
    hidden = block(kept, weights, tower, {
      positions,
      computed: keysAndValues(hidden, weights, tower),
      usual: { keys: constant(measure(layer, 'keys')), values: constant(measure(layer, 'values')) },
      mix: constant(itemAt(mixes, layer - 1)),
    })
  }
  return textHead(hidden, w, tower)
}
