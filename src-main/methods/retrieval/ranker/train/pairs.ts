// Turns labelled works into training examples. Each example is a pair of a work and a candidate article.
import { type Label, LABELS } from '#shared/labels.ts'
import { shuffled } from '#shared/random.ts'
import type { Work } from '#shared/work.ts'
import { stack } from '#platform/ml/graph/arrays.ts'
import type { CandidateFeatures } from '../features.ts'
import { linkerLogits } from '../model.ts'
import type { PackedPairs } from './task.ts'

/** A work with the final label of each article that has one. */
export interface LabelledWork {
  work: Work
  labels: ReadonlyMap<string, Label>
}

export interface RankerPair {
  input: CandidateFeatures
  label: Label
  weight: number
}

/** An unjudged candidate counts as Incorrect, but at a low weight, because annotators may simply have missed it. */
const UNJUDGED_WEIGHT = 0.3
/** Scales `UNJUDGED_WEIGHT` if the rule-based linker predicted Correct or Author, and no article got that label. */
const LIKELY_MISSED_FACTOR = 0.3
/** Of a work's unjudged candidates, the top few are all used. A sample, weighted up, represents the rest. */
const TOP_UNJUDGED_COUNT = 5
const SAMPLED_UNJUDGED_COUNT = 4

export function buildPairs(
  { work, labels }: LabelledWork,
  candidates: CandidateFeatures[],
  seed: number,
): RankerPair[] {
  const judgedPairs = candidates.flatMap((input) => {
    const label = labels.get(input.candidate.title)
    return label ? { input, label, weight: 1 } : []
  })
  const unjudged = candidates.filter(({ candidate }) => !labels.has(candidate.title))
  const assumeIncorrect = (input: CandidateFeatures, sampleWeight: number): RankerPair => {
    const { relation } = input.candidate
    const mayBeMissed = (relation === 'correct' || relation === 'author') && ![...labels.values()].includes(relation)
    const weight = UNJUDGED_WEIGHT * sampleWeight * (mayBeMissed ? LIKELY_MISSED_FACTOR : 1)
    return { input, label: 'incorrect', weight }
  }
  const rest = unjudged.slice(TOP_UNJUDGED_COUNT)
  const shuffledRest = shuffled(rest, `${seed} ${work.id}`, ({ candidate }) => candidate.title)
  const sample = shuffledRest.slice(0, SAMPLED_UNJUDGED_COUNT)
  return [
    ...judgedPairs,
    ...unjudged.slice(0, TOP_UNJUDGED_COUNT).map((input) => assumeIncorrect(input, 1)),
    ...sample.map((input) => assumeIncorrect(input, rest.length / sample.length)),
  ]
}

/** `memoryFeatures` are from `LabelMemory.features`. */
export function packPairs(pairs: (RankerPair & { memoryFeatures: number[] })[]): PackedPairs {
  return {
    // The features are called `signs` because that key is hashed into checkpoints' names.
    signs: stack(
      pairs.map(({ input, memoryFeatures }) => [...input.features, ...memoryFeatures, ...input.pictureFeatures]),
    ).values,
    logits: stack(pairs.map(({ input }) => linkerLogits(input))).values,
    labels: Int32Array.from(pairs, ({ label }) => LABELS.indexOf(label)),
    weights: Float32Array.from(pairs, ({ weight }) => weight),
  }
}
