// Rates what a sentence on a work or a maker is about, by its likeness to the model-written examples in aspects.json.
// It is a nearest-centroid classifier over sentence embeddings and word stems, with nothing trained.
import { stemmer } from 'stemmer'
import { itemAt, zip } from '#shared/lists.ts'
import { sum } from '#shared/metrics/statistics.ts'
import { foldedWords } from '#shared/text.ts'
import { dot, meanDirection, softmax } from '#shared/vectors.ts'
import examples from '#models/aspects.json' with { type: 'json' }
import type { SentenceEncoder } from './sentence-encoder.ts'
import { countTopicCues } from './topic-cues.ts'

export const WORK_ASPECTS = ['shown', 'meaning', 'manner', 'making', 'history', 'aside', 'private'] as const
/**
 * - `shown`: what the picture depicts.
 * - `meaning`: what that means or symbolises, or who the sitter was.
 * - `manner`: colour, light, composition and handling.
 * - `making`: why and in what circumstances it was made.
 * - `history`: owners, location, size, sales, exhibitions and restoration.
 * - `aside`: other works, copies, popular culture, scholars' remarks, and all else that a visitor does not need.
 * - `private`: valuations, storage, loans, condition reports, bibliography and staff's tasks.
 */
export type WorkAspect = (typeof WORK_ASPECTS)[number]

/**
 * - `distinctive`: what marks the maker's work: style, subjects, innovations, a formative teacher.
 * - `life`: bare biography.
 * - `aside`: lists of works or museums, prices and legacy.
 */
export const MAKER_ASPECTS = ['distinctive', 'life', 'aside'] as const

/** These two convert a cosine similarity to a logit. They and the biases were chosen on Artpedia's and SemArt's `val`. */
const EMBEDDING_SCALE = 16
const STEM_SCALE = 10
/** Sentences on content vary widely, and so resemble their examples less. Private ones are rare. */
const LOGIT_BIAS = { shown: 0.7, meaning: 0.3, private: -1 }

/** Small words are kept, since "is" against "was" tells a description from a history. All years share one stem. */
function stemsOf(text: string): string[] {
  const stems = foldedWords(text).map((word) => (Number.isNaN(Number(word)) ? stemmer(word) : '0'.repeat(word.length)))
  return [...new Set(stems)]
}

/** Returns a function that gives a text's TF-IDF cosine similarity to the centroid of each group of examples. */
function createStemComparer(groups: string[][]): (text: string) => number[] {
  const documents = groups.flat().map(stemsOf)
  const vocabulary = new Map<string, { index: number; weight: number }>()
  for (const [stem, uses] of Map.groupBy(documents.flat(), (stem) => stem))
    vocabulary.set(stem, { index: vocabulary.size, weight: Math.log1p(documents.length / uses.length) })

  /** A sparse unit vector. Stems that no example has are left out. */
  function weigh(text: string) {
    const terms = stemsOf(text).flatMap((stem) => vocabulary.get(stem) ?? [])
    const length = Math.hypot(...terms.map(({ weight }) => weight))
    return terms.map(({ index, weight }) => ({ index, weight: weight / length }))
  }
  function toDenseVector(text: string): Float32Array {
    const vector = new Float32Array(vocabulary.size)
    for (const { index, weight } of weigh(text)) vector[index] = weight
    return vector
  }

  const centroids = groups.map((group) => meanDirection(group.map(toDenseVector)))
  return (text) => {
    const terms = weigh(text)
    return centroids.map((centroid) => sum(terms.map(({ index, weight }) => weight * itemAt(centroid, index))))
  }
}

/** `extraLogits` is the evidence that does not come from the examples. */
function createRater<Aspect extends string>(
  aspects: readonly Aspect[],
  examplesByAspect: Record<Aspect, string[]>,
  extraLogits?: (text: string) => Partial<Record<Aspect, number>>,
) {
  const groups = aspects.map((aspect) => examplesByAspect[aspect])
  const centroidsByEncoder = new Map<string, Float32Array[]>()
  let compareStems: ((text: string) => number[]) | undefined

  /** [sentences, aspects] */
  async function compareEmbeddings(sentences: string[], encoder: SentenceEncoder): Promise<number[][]> {
    const centroids =
      centroidsByEncoder.get(encoder.id) ??
      (await Promise.all(groups.map(async (group) => meanDirection(await encoder.embed(group)))))
    centroidsByEncoder.set(encoder.id, centroids)
    return (await encoder.embed(sentences)).map((vector) => centroids.map((centroid) => dot(vector, centroid)))
  }

  function rate(text: string, embeddingSimilarities: number[] | undefined): Record<Aspect, number> {
    compareStems ??= createStemComparer(groups)
    const extra = extraLogits?.(text)
    const logits = zip(aspects, compareStems(text)).map(
      ([aspect, stemSimilarity], index) =>
        EMBEDDING_SCALE * (embeddingSimilarities?.[index] ?? 0) + STEM_SCALE * stemSimilarity + (extra?.[aspect] ?? 0),
    )
    return Object.fromEntries(zip(aspects, softmax(logits))) as Record<Aspect, number>
  }

  return async (sentences: string[], encoder: SentenceEncoder | undefined): Promise<Record<Aspect, number>[]> => {
    const similarities = encoder && sentences.length ? await compareEmbeddings(sentences, encoder) : []
    return sentences.map((text, index) => rate(text, similarities[index]))
  }
}

function cueLogits(text: string): Partial<Record<WorkAspect, number>> {
  const [content = 0, form = 0, context = 0] = countTopicCues(text).map(Math.log1p)
  return { ...LOGIT_BIAS, shown: LOGIT_BIAS.shown + content, manner: form, making: context, history: context }
}

/** For each sentence on a work, the aspects' probabilities, which sum to 1. Without an encoder, its words alone decide. */
export const rateWorkSentences = createRater(WORK_ASPECTS, examples.work, cueLogits)

/** As `rateWorkSentences`, for sentences on a maker. */
export const rateMakerSentences = createRater(MAKER_ASPECTS, examples.maker)

/** A catalogue is written for specialists too: on treatments, analyses, joinery and the course of research. */
export const rateReaders = createRater(['visitor', 'specialist'] as const, examples.readers)
