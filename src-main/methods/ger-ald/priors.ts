// How likely each entity is to be its question's answer, before the picture is seen.
import { byQuestion } from '#shared/api/recognition.ts'
import { itemAt } from '#shared/lists.ts'
import type { RecogniserEntity } from './entities.ts'

/** Fame counts for as much as this many of the collection's works, and never for less than all of them. */
const MIN_FAME_WEIGHT = 300

/** Mixes an entity's share of the fame with its share of the collection. `works` has the counts by entity's index. */
export function entityPriors(entities: RecogniserEntity[], works: ReadonlyMap<number, number>): Float32Array {
  const totals = byQuestion(() => ({ fame: 0, works: 0 }))
  for (const [entity, { question, fame = 1 }] of entities.entries()) {
    totals[question].fame += fame
    totals[question].works += works.get(entity) ?? 0
  }
  return Float32Array.from(entities, ({ question, fame = 1 }, entity) => {
    const total = totals[question]
    const fameWeight = Math.max(MIN_FAME_WEIGHT, total.works)
    return ((fameWeight * fame) / total.fame + (works.get(entity) ?? 0)) / (fameWeight + total.works)
  })
}

/** The share of pictures whose answer is an entity at all. Few works have an article. */
export const ANSWERABLE_SHARES = { correct: 1 / 11, author: 3 / 4, theme: 1 / 2 }

export function likeliestFirst(entities: RecogniserEntity[], priors: Float32Array): RecogniserEntity[] {
  return entities
    .map((entity, index) => ({ entity, chance: itemAt(priors, index) * ANSWERABLE_SHARES[entity.question] }))
    .sort((a, b) => b.chance - a.chance)
    .map(({ entity }) => entity)
}
