// Each writer and yardstick, in the one form in which they are scored. None sees the work's description or labels.
import type { Decoder, Writer } from '#shared/api/explain.ts'
import { type Filling, type Topic, TOPICS } from '#shared/description.ts'
import { opening, paragraphs, sentences } from '#shared/sentences.ts'
import { dot, topPlaces } from '#shared/vectors.ts'
import { linkedArticles } from '../../annotate/related.ts'
import { mainPicture } from '../../catalogue/pictures.ts'
import { allWorks } from '../../catalogue/works.ts'
import { vectorOf } from '../../recognise/stored.ts'
import { readArticle } from '../../wiki/library.ts'
import { gather, type Study } from '../evidence.ts'
import { writeSourced } from '../sourced/writer.ts'
import { explain, retrieveFor } from './explain.ts'

export interface Said {
  /** Empty if it was dropped. */
  text: string
  /** Null from a writer that cannot be asked for one. */
  topic: Topic | null
  /** Of a decoder: the sentence with its masks, and what went into them. */
  masked?: string
  fillings?: Filling[]
}
type Write = (work: string) => Promise<Said[]>

const OPENING_LENGTH = 600

const unasked = (text: string) =>
  paragraphs(text)
    .flatMap(sentences)
    .map((text): Said => ({ text, topic: null }))

function nearestPicture({ project, model }: Study): Write {
  const hashOf = (work: string) => mainPicture(project.db, work)?.hash ?? ''
  const known = allWorks(project.db).flatMap(({ id, split, description }) => {
    const vector = split === 'train' && description && vectorOf(project, model, hashOf(id))
    return vector ? { hash: hashOf(id), vector, description } : []
  })
  return async (work) => {
    const hash = hashOf(work)
    const [own, others] = [vectorOf(project, model, hash)!, known.filter((other) => other.hash !== hash)]
    const likeness = others.map(({ vector }) => dot(vector, own))
    return unasked(others[topPlaces(likeness, 1)[0] ?? -1]?.description ?? '')
  }
}

async function topArticle(study: Study, work: string): Promise<Said[]> {
  const [top] = (await retrieveFor(study, work, 'background')).articles
  return unasked(opening((top && readArticle(study.library, top.title)?.text) ?? '', OPENING_LENGTH))
}

async function sourced(study: Study, work: string): Promise<Said[]> {
  const draft = await writeSourced(await gather(study, work, linkedArticles))
  return TOPICS.flatMap((topic) => draft[topic].map(({ text }) => ({ text, topic })))
}

async function decoded(study: Study, work: string, writer: Decoder): Promise<Said[]> {
  return (await explain(study, { work, writer }, 'background')).sentences.map(({ topic, words, filled }) => ({
    text: filled?.text ?? '',
    topic: writer === 'baseline' ? null : topic,
    masked: words.map(({ text }) => text).join(' '),
    fillings: filled?.source.fillings ?? [],
  }))
}

export function entrant(study: Study, writer: Writer): Write {
  if (writer === 'nearest') return nearestPicture(study)
  if (writer === 'article') return (work) => topArticle(study, work)
  return (work) => (writer === 'sourced' ? sourced(study, work) : decoded(study, work, writer))
}
