// Compares pictures with every prepared term.
import { setImmediate } from 'node:timers/promises'
import { itemAt } from '#shared/lists.ts'
import { mean } from '#shared/metrics/statistics.ts'
import { dot, topIndices } from '#shared/vectors.ts'
import { isOfKind } from './dictionary.ts'
import type { TermIndex } from './term-index.ts'
import type { Term } from './terms.ts'

/** For each picture, so many of the dictionary's terms are kept, and so many of the others. */
const KEPT_TERMS = 1500
const BATCHES_BETWEEN_YIELDS = 32
/** In logits. The whole of it outweighs the lead of a picture's main thing over a lesser one. */
const OFF_KIND = { whole: 10, byDictionary: 2, kindItself: 5 }
/** In standard deviations towards the kind's vector: from here a term begins to pass for one of the kind, and here it does. */
const TOWARDS_KIND = { from: 1, to: 3 }

/** The kind of thing that a question asks for. `direction` leads from the mean of things' vectors to its own. */
export interface Kind {
  name: string
  direction: Float32Array
}

export interface ScoredTerm extends Term {
  /** In logits, above the picture's mean over all terms. */
  fit: number
  /** In logits: what it loses for not being of the kind that was asked for. */
  offKind: number
}

/** Each query's dot product with every stored vector: [queries][terms] */
async function compareWithAll(index: TermIndex, queries: Float32Array[]) {
  const keys: string[] = []
  const products = queries.map((): number[] => [])
  let batchCount = 0
  for (const batch of index.batches()) {
    const values = new Float32Array(batch.bytes)
    const width = values.length / batch.keys.length
    keys.push(...batch.keys)
    for (const [query, vector] of queries.entries())
      for (const [term, scale] of batch.scales.entries())
        products[query]!.push(scale * dot(vector, values.subarray(term * width, (term + 1) * width)))
    if (++batchCount % BATCHES_BETWEEN_YIELDS === 0) await setImmediate()
  }
  return { keys, products }
}

/** The dictionary knows few kinds well: to it a tulip is no flower. So a term also passes by lying far towards the kind's vector. */
function measureOffKind(towardsKind: number[]): number[] {
  const centre = mean(towardsKind)
  const deviation = Math.sqrt(mean(towardsKind.map((value) => (value - centre) ** 2)))
  const { from, to } = TOWARDS_KIND
  return towardsKind.map((value) => {
    const shortfall = (to - (value - centre) / (deviation || 1)) / (to - from)
    return OFF_KIND.whole * Math.min(1, Math.max(0, shortfall))
  })
}

function correctOffKind(byVector: number, { key, noun }: Term, kind: string): number {
  // "Bird" does not answer "which bird?".
  if (key === kind) return OFF_KIND.kindItself
  return noun && isOfKind(noun, kind) ? 0 : Math.max(OFF_KIND.byDictionary, byVector)
}

/** For each picture, the terms that fit it best. */
export async function scoreTerms(
  index: TermIndex,
  pictures: Float32Array[],
  logitScale: number,
  kind?: Kind,
): Promise<ScoredTerm[][]> {
  const { keys, products } = await compareWithAll(index, kind ? [...pictures, kind.direction] : pictures)
  if (!keys.length) return pictures.map(() => [])
  const nouns = index.dictionaryTerms()
  const offKind = kind ? measureOffKind(itemAt(products, pictures.length)) : keys.map(() => 0)
  const nounIndices = [...keys.keys()].filter((at) => nouns.has(keys[at]!))
  if (kind) for (const at of nounIndices) offKind[at] = correctOffKind(offKind[at]!, nouns.get(keys[at]!)!, kind.name)

  return products.slice(0, pictures.length).map((cosines) => {
    const usual = mean(cosines)
    const fits = cosines.map((cosine) => logitScale * (cosine - usual))
    const scores = fits.map((fit, at) => fit - offKind[at]!)
    const bestNouns = topIndices(
      nounIndices.map((at) => scores[at]!),
      KEPT_TERMS,
    ).map((rank) => nounIndices[rank]!)
    return [...new Set([...bestNouns, ...topIndices(scores, KEPT_TERMS)])].flatMap((at) => {
      const term = nouns.get(keys[at]!) ?? index.findTerm(keys[at]!)
      return term ? { ...term, fit: fits[at]!, offKind: offKind[at]! } : []
    })
  })
}
