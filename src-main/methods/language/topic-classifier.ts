// Classifies sentences by topic: content, form or context.
import { crc32 } from 'node:zlib'
import { z } from 'zod'
import { type Topic, TOPICS, type TopicSentence } from '#shared/description.ts'
import { itemAt, zip } from '#shared/lists.ts'
import { sum } from '#shared/metrics/statistics.ts'
import { foldedWords } from '#shared/text.ts'
import { argmax, softmax } from '#shared/vectors.ts'
import examples from '#models/aspects.json' with { type: 'json' }
import type { ReportProgress } from '#platform/jobs/progress.ts'
import { applyLinear, type NamedArrays } from '#platform/ml/graph/arrays.ts'
import { createModelReader, type ModelFileLayout } from '#platform/ml/train/model-file.ts'
import { findActiveModelId, trainedModelPath } from '#platform/ml/train/trained-models.ts'
import type { Project } from '#platform/project/project.ts'
import { rateWorkSentences, type WorkAspect } from './aspects.ts'
import type { SentenceEncoder } from './sentence-encoder.ts'
import { countTopicCues } from './topic-cues.ts'

export type TopicClassifier = (
  sentences: string[],
  report?: ReportProgress,
) => Promise<{ topic: Topic; confidence: number }[]>

const ASPECTS_BY_TOPIC: Record<Topic, WorkAspect[]> = {
  content: ['shown', 'meaning'],
  form: ['manner'],
  context: ['making', 'history', 'aside', 'private'],
}

/** The examples of each topic that ship with Docent. */
export const SEED_SENTENCES = TOPICS.flatMap((topic) =>
  ASPECTS_BY_TOPIC[topic].flatMap((aspect) => examples.work[aspect]).map((text): TopicSentence => ({ text, topic })),
)

const STEM_HASH_BUCKETS = 4096
const STEM_LENGTH = 6
const CUE_FEATURE_SCALE = 0.4

/**
 * The trained classifier's input: the embedding, the counts of cue words, and a hashed bag of word stems. Digits become 0, so
 * that all years share one stem.
 */
export function topicFeatures(text: string, vector: Float32Array): Float32Array {
  const stems = new Set(foldedWords(text).map((word) => word.replace(/\d/g, '0').slice(0, STEM_LENGTH)))
  const features = new Float32Array(vector.length + TOPICS.length + STEM_HASH_BUCKETS)
  features.set([...vector, ...countTopicCues(text).map((cues) => CUE_FEATURE_SCALE * Math.log1p(cues))])
  for (const stem of stems) features[features.length - 1 - (crc32(stem) % STEM_HASH_BUCKETS)] = stems.size ** -0.5
  return features
}

/** In a model file's notes, `reader` is the sentence encoder's id, and `width` the number of features. */
export const TOPICS_LAYOUT: ModelFileLayout<{ reader: string; width: number }> = {
  notes: z.object({ reader: z.string(), width: z.int() }),
  shapes: ({ notes }) => ({ 'topics.weight': [TOPICS.length, notes.width], 'topics.bias': [TOPICS.length] }),
}
const readModel = createModelReader(TOPICS_LAYOUT)

/** `probabilities` are in the order of `TOPICS`. */
function toPrediction(probabilities: number[]) {
  const { index, score } = argmax(probabilities)
  return { topic: itemAt(TOPICS, index), confidence: score }
}

/** A topic's probability is the sum of its aspects'. */
function untrainedTopicClassifier(sentenceEncoder: SentenceEncoder | undefined): TopicClassifier {
  return async (sentences, report) => {
    // Rating reports no progress, so the slow part is done first, into the encoder's cache.
    if (report) await sentenceEncoder?.embed(sentences, report)
    const ratings = await rateWorkSentences(sentences, sentenceEncoder)
    return ratings.map((rating) =>
      toPrediction(TOPICS.map((topic) => sum(ASPECTS_BY_TOPIC[topic].map((aspect) => rating[aspect])))),
    )
  }
}

export function trainedTopicClassifier(sentenceEncoder: SentenceEncoder, arrays: NamedArrays): TopicClassifier {
  return async (sentences, report) =>
    zip(sentences, await sentenceEncoder.embed(sentences, report)).map(([text, vector]) =>
      toPrediction(softmax(applyLinear(arrays, 'topics', topicFeatures(text, vector)))),
    )
}

/** The trained classifier if one is in use and its sentence encoder is installed, else the untrained one. */
export function activeTopicClassifier(project: Project, sentenceEncoder: SentenceEncoder | undefined): TopicClassifier {
  const id = findActiveModelId(project.db, 'topics')
  const model = id && sentenceEncoder ? readModel(trainedModelPath(project, id)) : undefined
  return sentenceEncoder && model?.notes.reader === sentenceEncoder.id
    ? trainedTopicClassifier(sentenceEncoder, model.arrays)
    : untrainedTopicClassifier(sentenceEncoder)
}
