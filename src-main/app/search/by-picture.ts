// Searches by embedding: works whose pictures match some words, and works that look like another.
import assert from 'node:assert'
import type { Filters } from '#shared/api/search.ts'
import { dot, topIndices } from '#shared/vectors.ts'
import type { Project } from '#platform/project/project.ts'
import { isHashed, listPictures, mainPicture } from '#data/catalogue/pictures/pictures.ts'
import { readWork } from '#data/catalogue/works.ts'
import { NEUTRAL_PROMPT } from '#methods/attributes/zero-shot.ts'
import { readVector } from '#methods/embeddings/analysis-cache.ts'
import type { Encoder } from '#methods/embeddings/encoder.ts'
import { loadQuantisedVectors } from '#methods/embeddings/quantised-vectors.ts'
import { loadFacetIndex, NO_PICTURE } from './facet-index.ts'
import { filterRows } from './find-works.ts'

const MAX_RESULTS = 100
/** Quantised scores are approximate, so this many extra works are ranked again by their exact vectors. */
const SHORTLIST_MARGIN = 100
/** A picture must match the words better than it matches just "a painting", and not much worse than the best picture does. */
const MIN_LOGIT_OVER_NEUTRAL = 2
const MAX_LOGIT_BELOW_BEST = 6

/** A work is as near as its nearest picture. */
const maxCosine = (query: Float32Array, vectors: Float32Array[]) =>
  Math.max(...vectors.map((vector) => dot(query, vector)))

/** Loads the in-memory indexes, or brings them up to date. Calling it early spares the first search the wait. */
export const loadSearchIndexes = (project: Project, encoderId: string) =>
  Promise.all([loadFacetIndex(project.db), loadQuantisedVectors(project.cache, encoderId)])

/** At least the `topK` nearest works that pass the filters, the nearest first, each with its pictures' vectors. */
async function nearestWorks(project: Project, encoderId: string, query: Float32Array, topK: number, filters: Filters) {
  const [facetIndex, quantised] = await loadSearchIndexes(project, encoderId)
  const rows = filterRows(facetIndex, facetIndex.rows, filters)
  const cosineByPictureKey = quantised.scorer(query)
  const scores = new Float32Array(rows.length)
  rows.forEach((row, index) => {
    const otherPictureKeys = facetIndex.otherPictureKeys.get(row)
    const firstScore = cosineByPictureKey(facetIndex.firstPictureKeys[row] ?? NO_PICTURE)
    scores[index] = otherPictureKeys ? Math.max(firstScore, ...otherPictureKeys.map(cosineByPictureKey)) : firstScore
  })
  const shortlist = topIndices(scores, topK + SHORTLIST_MARGIN).flatMap((index) => rows[index] ?? [])
  return facetIndex
    .idsOf(shortlist)
    .flatMap((id) => {
      const pictures = listPictures(project.db, id).filter(isHashed)
      const vectors = pictures.flatMap(({ hash }) => readVector(project, encoderId, hash) ?? [])
      return vectors.length ? { id, vectors, cosine: maxCosine(query, vectors) } : []
    })
    .sort((a, b) => b.cosine - a.cosine)
}

export async function findWorksDepicting(project: Project, encoder: Encoder, search: string, filters: Filters) {
  const [vector] = await encoder.embedTexts([`${NEUTRAL_PROMPT} of ${search}`], 'now')
  const neutral = (await encoder.embedPrompts([NEUTRAL_PROMPT], 'now')).get(NEUTRAL_PROMPT)
  assert(vector && neutral)
  const nearest = await nearestWorks(project, encoder.id, vector, MAX_RESULTS, filters)
  const [best] = nearest
  if (!best) return []
  const minLogit = (vectors: Float32Array[]) =>
    Math.max(
      encoder.logit(maxCosine(neutral, vectors)) + MIN_LOGIT_OVER_NEUTRAL,
      encoder.logit(best.cosine) - MAX_LOGIT_BELOW_BEST,
    )
  const matches = nearest.filter(({ cosine, vectors }) => encoder.logit(cosine) >= minLogit(vectors))
  return matches.slice(0, MAX_RESULTS).map(({ id }) => id)
}

/** Empty until the work's picture has been analysed. */
export async function findSimilarWorks(
  project: Project,
  encoderId: string,
  work: string,
  topK: number,
  filters: Filters,
) {
  const picture = mainPicture(project.db, readWork(project.db, work).id)
  const vector = picture && readVector(project, encoderId, picture.hash)
  const nearest = vector ? await nearestWorks(project, encoderId, vector, topK, filters) : []
  return nearest.flatMap(({ id }) => (id === work ? [] : id)).slice(0, topK)
}
