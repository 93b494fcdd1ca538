// The ranker: a small network that reads a candidate article's features, and adds a correction to the logits of the
// linker (the rule-based retriever).
import { hash } from 'node:crypto'
import { z } from 'zod'
import type { ArticleCandidate } from '#shared/article.ts'
import { type Label, LABELS } from '#shared/labels.ts'
import { itemAt, zip } from '#shared/lists.ts'
import { sum } from '#shared/metrics/statistics.ts'
import { toMatchKey } from '#shared/text.ts'
import { softmax } from '#shared/vectors.ts'
import type { Work } from '#shared/work.ts'
import { applyLinear } from '#platform/ml/graph/arrays.ts'
import { createModelReader, type ModelContents, type ModelFileLayout } from '#platform/ml/train/model-file.ts'
import { type CandidateFeatures, FEATURE_NAMES, PICTURE_FEATURE_COUNT } from './features.ts'
import { extractCues, labelledCaseSchema, LabelMemory, MEMORY_FEATURE_COUNT } from './label-memory.ts'

const INPUTS_WITHOUT_PICTURE = FEATURE_NAMES.length + MEMORY_FEATURE_COUNT
export const INPUT_SIZE = INPUTS_WITHOUT_PICTURE + PICTURE_FEATURE_COUNT
export const HIDDEN_SIZE = 48

/** The gain of each label in nDCG. */
export const LABEL_GAINS: Record<Label, number> = { correct: 2, theme: 1, author: 1, ambiguation: 0, incorrect: 0 }

/** Candidates are sorted by their expected value. Ambiguation has no gain, but is more use to see than Incorrect. */
const RANKING_VALUES = { ...LABEL_GAINS, ambiguation: 0.25 }

/** Training overestimates Incorrect, because it treats unjudged pairs as Incorrect. */
const INCORRECT_DISCOUNT = 0.1

/** How much more probable another label must be than the linker's. It is high while there are few training works. */
const oddsToOverruleLinker = (workCount: number) => 4 + 4000 / workCount

function chooseLabel(probabilities: [Label, number][], linkerLabel: Label, oddsToOverrule: number): Label {
  const weighted = probabilities.map(([label, probability]) => ({
    label,
    weight:
      probability * (label === 'incorrect' ? INCORRECT_DISCOUNT : 1) * (label === linkerLabel ? oddsToOverrule : 1),
  }))
  return weighted.reduce((best, next) => (next.weight > best.weight ? next : best)).label
}

/** What the model file stores beside the weights. */
const notesSchema = z.object({
  cases: z.array(labelledCaseSchema),
  /** How many training works had each article among their candidates. */
  offered: z.array(z.tuple([z.string(), z.int()])),
  /** The `workFingerprints` of the works that it was trained on. */
  marks: z.array(z.string()),
  /** Whether the things in a work's picture are among its candidates and features. */
  readsThings: z.boolean().default(false),
  /** How many of the inputs it reads, from the first. */
  inputs: z.int().min(INPUTS_WITHOUT_PICTURE).max(INPUT_SIZE).default(INPUTS_WITHOUT_PICTURE),
})
export type RankerModel = ModelContents<z.infer<typeof notesSchema>>

export const RANKER_LAYOUT: ModelFileLayout<RankerModel['notes']> = {
  notes: notesSchema,
  shapes: ({ notes }) => ({
    'hidden.weight': [HIDDEN_SIZE, notes.inputs],
    'hidden.bias': [HIDDEN_SIZE],
    'labels.weight': [LABELS.length, HIDDEN_SIZE],
    'labels.bias': [LABELS.length],
  }),
}
export const readRankerModel = createModelReader(RANKER_LAYOUT)

/**
 * Hashes of the id with the title, and of the id with the maker. One of them still matches after the other field is
 * edited. The id alone would not do, as another project may use it for a different work.
 */
export function workFingerprints({ id, title, maker }: Work): string[] {
  return [title, maker.text].map((text) => hash('sha256', `${id}\n${toMatchKey(text)}`, 'base64url').slice(0, 10))
}

/** The logits before the network's correction. They reproduce the linker's labels, and roughly its order. */
export function linkerLogits({ candidate: { relation, score }, features }: CandidateFeatures): number[] {
  const reciprocalRank = itemAt(features, FEATURE_NAMES.indexOf('linkerReciprocalRank'))
  return LABELS.map((label) => {
    if (label === 'incorrect') return 0
    return label === relation ? 0.1 + 4 * score ** 2 : -6 + 4 * score + 2 * reciprocalRank
  })
}

export interface TrainedRanker {
  readsThings: boolean
  hasTrainedOn(work: Work): boolean
  /** Titles of further candidates, from the labels of similar works. */
  suggestTitles(work: Work): string[]
  rank(work: Work, candidates: CandidateFeatures[]): ArticleCandidate[]
}

function buildRanker({ arrays, notes }: RankerModel): TrainedRanker {
  const memory = new LabelMemory(notes.cases)
  const timesCandidate = new Map(notes.offered)
  const fingerprints = new Set(notes.marks)
  const oddsToOverrule = oddsToOverruleLinker(notes.cases.length)
  // If nobody gave the label Incorrect in the training data, the ranker gives no label where it would say Incorrect.
  const hasSeenIncorrect = notes.cases.some(({ labels }) => labels.some(([, label]) => label === 'incorrect'))

  function scoreCandidate(cues: string[], input: CandidateFeatures): ArticleCandidate {
    const { candidate, features, pictureFeatures } = input
    const memoryFeatures = memory.features(cues, candidate.title, timesCandidate.get(candidate.title) ?? 0)
    const inputs = Float32Array.from([...features, ...memoryFeatures, ...pictureFeatures].slice(0, notes.inputs))
    const hidden = applyLinear(arrays, 'hidden', inputs).map((value) => Math.max(0, value))
    const corrections = applyLinear(arrays, 'labels', Float32Array.from(hidden))
    const logits = zip(linkerLogits(input), corrections).map(([logit, correction]) => logit + correction)
    const probabilities = zip(LABELS, softmax(logits))
    const chosen = chooseLabel(probabilities, candidate.relation ?? 'incorrect', oddsToOverrule)
    const relation = chosen === 'incorrect' && !hasSeenIncorrect ? null : chosen
    const expectedValue = sum(probabilities.map(([label, probability]) => RANKING_VALUES[label] * probability))
    const isOverruled = candidate.relation !== null && relation !== candidate.relation
    const reason = isOverruled ? `${candidate.reason} Your team’s labels suggest otherwise.` : candidate.reason
    return { ...candidate, score: expectedValue / LABEL_GAINS.correct, relation, reason }
  }

  return {
    readsThings: notes.readsThings,
    hasTrainedOn: (work) => workFingerprints(work).some((fingerprint) => fingerprints.has(fingerprint)),
    suggestTitles: (work) => memory.suggestTitles(extractCues(work)),
    rank(work, candidates) {
      const cues = extractCues(work)
      return candidates.map((input) => scoreCandidate(cues, input)).sort((a, b) => b.score - a.score)
    },
  }
}

const rankerCache = new WeakMap<RankerModel, TrainedRanker>()

export function loadRanker(model: RankerModel): TrainedRanker {
  const ranker = rankerCache.get(model) ?? buildRanker(model)
  rankerCache.set(model, ranker)
  return ranker
}
