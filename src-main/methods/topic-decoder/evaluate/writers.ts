// Gives every writer (a method of describing a work) one interface for scoring. No writer sees the work's own
// description or labels.
import assert from 'node:assert'
import type { DecoderKind, Writer } from '#shared/api/explain.ts'
import type { SlotFilling, Topic } from '#shared/description.ts'
import { pickByIndex } from '#shared/lists.ts'
import { openingSentences, splitParagraphs, splitSentences } from '#shared/sentences.ts'
import { dot, topIndices } from '#shared/vectors.ts'
import { mainPicture } from '#data/catalogue/pictures/pictures.ts'
import { allWorks } from '#data/catalogue/works.ts'
import type { EngineContext } from '#data/context.ts'
import { readArticle } from '#data/library/library.ts'
import { readVector } from '#methods/embeddings/analysis-cache.ts'
import { explainPainting } from '../explain.ts'
import { type Knowledge, retrieveKnowledge } from '../knowledge.ts'

export interface ScoredSentence {
  /** Empty if the sentence was dropped for an unfilled slot. */
  text: string
  /** The requested topic, or null if the writer takes none. */
  topic: Topic | null
  /** Only decoders set these: the sentence with its masks, and what filled them. */
  masked?: string
  fillings?: SlotFilling[]
}
export type WriteDescription = (work: string) => Promise<ScoredSentence[]>

/** What scoring needs from the tier above, which has a work's facts. */
export interface FactSources {
  writeSourced: WriteDescription
  /** What a decoder's slots are filled from. */
  readKnowledge(work: string): Promise<Knowledge>
  /** All that the work's sources state, as one text. */
  readSourceText(work: string): Promise<string>
}

const OPENING_CHARACTERS = 600

const toSentencesWithoutTopic = (text: string) =>
  splitParagraphs(text)
    .flatMap(splitSentences)
    .map((text): ScoredSentence => ({ text, topic: null }))

/** A baseline that copies the description of the training work whose picture is most similar. */
function nearestPictureWriter({ project, encoderId }: EngineContext): WriteDescription {
  const pictureHashOf = (work: string) => mainPicture(project.db, work)?.hash ?? ''
  const trainWorks = allWorks(project.db).flatMap(({ id, split, description }) => {
    const vector = split === 'train' && description && readVector(project, encoderId, pictureHashOf(id))
    return vector ? { hash: pictureHashOf(id), vector, description } : []
  })
  return async (work) => {
    const hash = pictureHashOf(work)
    const workVector = readVector(project, encoderId, hash)
    assert(workVector, `The picture of ${work} has no embedding.`)
    const others = trainWorks.filter((other) => other.hash !== hash)
    const similarities = others.map(({ vector }) => dot(vector, workVector))
    const [nearest] = pickByIndex(others, topIndices(similarities, 1))
    return toSentencesWithoutTopic(nearest?.description ?? '')
  }
}

/** A baseline that copies the opening of the best retrieved article. */
async function writeFromTopArticle(context: EngineContext, work: string): Promise<ScoredSentence[]> {
  const [topArticle] = (await retrieveKnowledge(context, work, 'background')).articles
  const article = topArticle && readArticle(context.library, topArticle.title)
  return toSentencesWithoutTopic(openingSentences(article?.text ?? '', OPENING_CHARACTERS))
}

async function writeWithDecoder(
  context: EngineContext,
  work: string,
  writer: DecoderKind,
  knowledge: Knowledge,
): Promise<ScoredSentence[]> {
  const { sentences } = await explainPainting(context, { work, writer }, knowledge, 'background')
  return sentences.map(({ topic, words, filled }) => ({
    text: filled?.text ?? '',
    topic: writer === 'baseline' ? null : topic,
    masked: words.map(({ text }) => text).join(' '),
    fillings: filled?.source.fillings ?? [],
  }))
}

export function writerToScore(
  context: EngineContext,
  writer: Writer,
  { writeSourced, readKnowledge }: FactSources,
): WriteDescription {
  if (writer === 'nearest') return nearestPictureWriter(context)
  if (writer === 'article') return (work) => writeFromTopArticle(context, work)
  if (writer === 'sourced') return writeSourced
  return async (work) => writeWithDecoder(context, work, writer, await readKnowledge(work))
}
