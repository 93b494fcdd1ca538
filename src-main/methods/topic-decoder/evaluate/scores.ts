// Scores each writer (a method of describing a work) against the catalogue's descriptions.
import {
  DECODERS,
  REFERENCE_WRITERS,
  type Writer,
  type WriterEvaluationRequest,
  WRITERS,
  type WriterScore,
} from '#shared/api/explain.ts'
import { plainText, type Topic, TOPICS } from '#shared/description.ts'
import { zip } from '#shared/lists.ts'
import { bleu, cider, meteor, rougeL } from '#shared/metrics/captions.ts'
import { mean } from '#shared/metrics/statistics.ts'
import { Problem } from '#shared/problem.ts'
import { foldedWords } from '#shared/text.ts'
import { dot } from '#shared/vectors.ts'
import type { Work } from '#shared/work.ts'
import { mapWithProgress, type ReportProgress } from '#platform/jobs/progress.ts'
import { mainPicture } from '#data/catalogue/pictures/pictures.ts'
import { allWorks } from '#data/catalogue/works.ts'
import type { EngineContext } from '#data/context.ts'
import { openSentenceEncoder } from '#methods/language/sentence-encoder.ts'
import { activeTopicClassifier, type TopicClassifier } from '#methods/language/topic-classifier.ts'
import { indexForDrqa } from '#methods/retrieval/search.ts'
import { activeDecoders, requireDecoder } from '../decode.ts'
import { readAnalysedPicture } from '../picture-query.ts'
import { makerAccuracy, nameAccuracy, slotAccuracy } from './names.ts'
import { type FactSources, type ScoredSentence, writerToScore } from './writers.ts'

const EXAMPLE_COUNT = 3

/**
 * The share of sentences that the classifier assigns to the requested topic, macro-averaged over topics. A sentence
 * with no requested topic counts under every topic.
 */
async function onTopicRate(sentences: ScoredSentence[], classify: TopicClassifier, report: ReportProgress) {
  const texts = sentences.map(({ text }) => text)
  const classified = zip(sentences, await classify(texts, report))
  const rateFor = (topic: Topic) => {
    const requested = classified.filter(([sentence]) => (sentence.topic ?? topic) === topic)
    return mean(requested.map(([, predicted]) => Number(predicted.topic === topic))) || 0
  }
  return mean(TOPICS.map(rateFor))
}

async function scoreWriter(
  context: EngineContext,
  writer: Writer,
  sources: FactSources,
  works: Work[],
  report: ReportProgress,
): Promise<WriterScore> {
  const sentenceEncoder = openSentenceEncoder(context)
  const workIds = works.map(({ id }) => id)
  const outputs = await mapWithProgress(workIds, `Writing: ${writer}`, report, writerToScore(context, writer, sources))
  const descriptions = outputs.map((output) => output.filter(({ text }) => text))
  const sentences = descriptions.flat()
  const texts = descriptions.map(plainText)
  const references = works.map(({ description }) => description)
  const pairs = zip(texts, references).map(([text, reference]) => ({
    hypothesis: foldedWords(text),
    reference: foldedWords(reference),
  }))
  const textVectors = await sentenceEncoder.embed(texts, report)
  const referenceVectors = await sentenceEncoder.embed(references, report)
  const similarities = zip(textVectors, referenceVectors).map(([a, b], index) => (texts[index] ? dot(a, b) : 0))
  const sourceTexts = await mapWithProgress(workIds, 'Checking names', report, sources.readSourceText)
  const written = zip(works, descriptions).map(([work, sentences]) => ({ work, sentences }))
  const examples = zip(workIds, texts).map(([work, text]) => ({ work, text }))
  return {
    writer,
    n: works.length,
    bleu: bleu(pairs),
    rouge: rougeL(pairs),
    cider: cider(pairs),
    meteor: meteor(pairs),
    similarity: mean(similarities),
    onTopic: await onTopicRate(sentences, activeTopicClassifier(context.project, sentenceEncoder), report),
    distinct: new Set(sentences.map(({ text, masked }) => masked ?? text)).size / Math.max(1, sentences.length),
    dropped: mean(outputs.flat().map(({ text }) => Number(!text))) || 0,
    slots: slotAccuracy(written),
    names: nameAccuracy(written, sourceTexts),
    makers: makerAccuracy(written),
    examples: examples.slice(0, EXAMPLE_COUNT),
  }
}

export async function scoreWriters(
  context: EngineContext,
  sources: FactSources,
  { split, writers }: WriterEvaluationRequest,
  report: ReportProgress,
) {
  context.published.require('reader') // the sentence encoder
  const { db } = context.project
  const works = allWorks(db).filter((work) => work.split === split && work.description && mainPicture(db, work.id))
  if (!works.length)
    throw new Problem(`No work of the ${split} split has a picture and a description to compare with. Import some.`)
  const untrained: Writer[] = DECODERS.filter((decoder) => !activeDecoders(db).includes(decoder))
  const selected = writers ?? [...WRITERS, ...REFERENCE_WRITERS].filter((writer) => !untrained.includes(writer))
  // Fail now, not minutes into the run, if a picture is not analysed or a decoder is missing.
  for (const { id } of works) readAnalysedPicture(context, id)
  for (const decoder of DECODERS) if (selected.includes(decoder)) requireDecoder(context, decoder)

  await indexForDrqa(context, report)
  const scores: WriterScore[] = []
  for (const writer of selected) scores.push(await scoreWriter(context, writer, sources, works, report))
  return scores
}
