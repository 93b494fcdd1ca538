// Every writer against the descriptions that people wrote.
import {
  DECODERS,
  WRITERS,
  type Writer,
  type WriterScore,
  type WriterScoring,
  YARDSTICKS,
} from '#shared/api/explain.ts'
import { type Filling, plainText, type Sentence, type Topic, TOPICS } from '#shared/description.ts'
import { bleu, cider, meteor, rougeL } from '#shared/metrics/captions.ts'
import { mean } from '#shared/metrics/resampling.ts'
import { Problem } from '#shared/problem.ts'
import { opening, paragraphs, sentences } from '#shared/sentences.ts'
import { keyOf, words } from '#shared/text.ts'
import { dot, topPlaces } from '#shared/vectors.ts'
import type { Work } from '#shared/work.ts'
import { mapReporting, type Report } from '../../../jobs/progress.ts'
import { mainPicture } from '../../catalogue/pictures.ts'
import { allWorks } from '../../catalogue/works.ts'
import { decodersIn } from '../../explain/decode.ts'
import type { Reader } from '../../language/reader.ts'
import { type Sorter, sorterIn } from '../../language/topics.ts'
import { vectorOf } from '../../recognise/stored.ts'
import { prepareRetriever } from '../../retrieve/retrieve.ts'
import { readArticle } from '../../wiki/library.ts'
import { gather, type Study } from '../evidence.ts'
import { writeSourced } from '../sourced/writer.ts'
import { explain, retrieveFor } from './explain.ts'

/** A writer that cannot be asked for a topic gives the same sentence to each request, so its `topic` is null. */
type Said = { text: string; topic: Topic | null; fillings?: Filling[] | undefined }
type Write = (work: Work) => Promise<Said[]>

const [EXAMPLES, OPENING_LENGTH] = [3, 600]

const unasked = (text: string) =>
  paragraphs(text)
    .flatMap(sentences)
    .map((text): Said => ({ text, topic: null }))
const said = ({ text, source }: Sentence, topic: Topic | null): Said => ({ text, topic, fillings: source.fillings })

function nearestWriter({ project, model }: Study): Write {
  const seen = (work: Work) => vectorOf(project, model, mainPicture(project.db, work.id)?.hash ?? '')
  const known = allWorks(project.db).flatMap((work) => {
    const vector = work.split === 'train' && work.description ? seen(work) : undefined
    return vector ? { work, vector } : []
  })
  return async (work) => {
    const [own, others] = [seen(work), known.filter((other) => other.work.id !== work.id)]
    const [nearest] = own
      ? topPlaces(
          others.map(({ vector }) => dot(vector, own)),
          1,
        )
      : []
    return unasked(others[nearest ?? -1]?.work.description ?? '')
  }
}

function writerOf(study: Study, writer: Writer): Write {
  if (writer === 'nearest') return nearestWriter(study)
  return async ({ id }) => {
    if (writer === 'sourced') {
      const draft = await writeSourced(await gather(study, id))
      return TOPICS.flatMap((topic) => draft[topic].map((sentence) => said(sentence, topic)))
    }
    if (writer === 'article') {
      const [top] = (await retrieveFor(study, id, 'background')).articles
      return unasked(opening((top && readArticle(study.library, top.title)?.text) ?? '', OPENING_LENGTH))
    }
    const { sentences } = await explain(study, { work: id, writer }, 'background')
    return sentences.flatMap(({ filled, topic }) => (filled ? said(filled, writer === 'baseline' ? null : topic) : []))
  }
}

/** Of the sentences given to a request for a topic, the share that the classifier puts there. Topics count alike. */
async function onTopic(all: Said[], sort: Sorter, report: Report): Promise<number> {
  const found = await sort(
    all.map(({ text }) => text),
    report,
  )
  const shareOf = (asked: Topic) =>
    mean(all.flatMap(({ topic }, at) => ((topic ?? asked) === asked ? Number(found[at]!.topic === asked) : []))) || 0
  return mean(TOPICS.map(shareOf))
}

function slotsOf(works: Work[], written: Said[][]): WriterScore['slots'] {
  const marks = works.flatMap(({ description, title, maker, date, school, timeframe }, at) => {
    const known = new Set(words([description, title, maker.text, date.text, school, timeframe].join(' ')))
    const fillings = written[at]!.flatMap(({ fillings = [] }) => fillings)
    return fillings.map(({ text }) => Number(words(text).every((word) => known.has(word))))
  })
  return marks.length ? { n: marks.length, right: mean(marks) } : null
}

async function scoreOf(
  study: Study,
  reader: Reader,
  writer: Writer,
  works: Work[],
  report: Report,
): Promise<WriterScore> {
  const written = await mapReporting(works, `Writing: ${writer}`, report, writerOf(study, writer))
  const [texts, references, all] = [written.map(plainText), works.map(({ description }) => description), written.flat()]
  const pairs = texts.map((text, at) => ({ said: words(text), reference: words(references[at]!) }))
  const [ours, theirs] = [await reader.vectors(texts, report), await reader.vectors(references, report)]
  return {
    writer,
    n: works.length,
    bleu: bleu(pairs),
    rouge: rougeL(pairs),
    cider: cider(pairs),
    meteor: meteor(pairs),
    similarity: mean(ours.map((vector, at) => (texts[at] ? dot(vector, theirs[at]!) : 0))),
    onTopic: await onTopic(all, sorterIn(study.project, reader), report),
    distinct: new Set(all.map(({ text }) => keyOf(text))).size / Math.max(1, all.length),
    slots: slotsOf(works, written),
    examples: works.slice(0, EXAMPLES).map(({ id }, at) => ({ work: id, text: texts[at]! })),
  }
}

export async function scoreWriters(study: Study, reader: Reader, { split, writers }: WriterScoring, report: Report) {
  const { db } = study.project
  const works = allWorks(db).filter((work) => work.split === split && work.description && mainPicture(db, work.id))
  if (!works.length)
    throw new Problem(`No work of the ${split} split has a picture and a description to compare with. Import some.`)
  const untrained: Writer[] = DECODERS.filter((decoder) => !decodersIn(db).includes(decoder))
  await prepareRetriever(study, 'drqa', report)
  const scores: WriterScore[] = []
  for (const writer of writers ?? [...WRITERS, ...YARDSTICKS].filter((one) => !untrained.includes(one)))
    scores.push(await scoreOf(study, reader, writer, works, report))
  return scores
}
