// Builds a decoder's training examples: a masked text, its guide words and its picture's grid (feature map).
import type { GridKind } from '#shared/api/explain.ts'
import { type Topic, TOPICS } from '#shared/description.ts'
import { itemAt } from '#shared/lists.ts'
import { Problem } from '#shared/problem.ts'
import type { Work } from '#shared/work.ts'
import { mapWithProgress } from '#platform/jobs/progress.ts'
import { type HashedPicture, mainPicture } from '#data/catalogue/pictures/pictures.ts'
import type { TrainingRun } from '#methods/training/trainer.ts'
import type { WorkSentences } from '../corpus.ts'
import { createGridCache } from '../feature-grids.ts'
import { guideWords } from '../guide.ts'
import { type DecoderNotes, subDecoderName } from '../model-files.ts'
import { createGuideEncoder, createTokenEncoder } from '../vocabulary.ts'
import {
  createTopicReader,
  type MaskedText,
  maskSentence,
  outlineRecord,
  shortenSentence,
  type TrainingSentence,
} from './sentences.ts'
import type { DecoderExample } from './task.ts'

export type DescribedWork = MaskedText & { work: Work; picture: HashedPicture }

/** Leaves out the works that have no picture. */
export async function readDescribedWorks(
  run: TrainingRun,
  corpus: WorkSentences[],
  writes: DecoderNotes['writes'],
): Promise<DescribedWork[]> {
  const topicOf = await createTopicReader(
    run,
    corpus.flatMap(({ sentences }) => sentences),
  )
  const described = await mapWithProgress(
    corpus,
    'Masking names',
    run.report,
    async ({ work, sentences: unmasked }) => {
      const picture = mainPicture(run.project.db, work.id)
      if (!picture) return []
      const outline = await outlineRecord(run, work)
      const sentences: TrainingSentence[] = []
      for (const sentence of unmasked) {
        const text = writes === 'texts' ? sentence.text : shortenSentence(sentence.text)
        if (text) sentences.push({ tokens: await maskSentence(run, text, outline, writes), topic: topicOf(sentence) })
      }
      return sentences.length ? { work, picture, guide: guideWords(outline), sentences } : []
    },
  )
  return described.flat()
}

export type WorkWithGrid = DescribedWork & { gridPath: string }

/** If a larger share of the pictures is unreadable, a drive is probably disconnected, and training should stop. */
const MAX_UNREADABLE_FRACTION = 0.1

/** Leaves out the works whose pictures cannot be read. */
export async function withGrids(run: TrainingRun, kind: GridKind, works: DescribedWork[]): Promise<WorkWithGrid[]> {
  const gridPathOf = createGridCache(run, kind, 'background')
  let unreadableCount = 0
  const results = await mapWithProgress(works, 'Looking at pictures', run.report, async (work) => {
    try {
      return { ...work, gridPath: await gridPathOf(work.picture) }
    } catch (error) {
      if (!(error instanceof Problem) || ++unreadableCount > MAX_UNREADABLE_FRACTION * works.length) throw error
      return []
    }
  })
  return results.flat()
}

type Targets = Pick<DecoderNotes, 'decoder' | 'writes'>

/** The baseline decoder takes all text as `content`. The paper's decoders learn each topic's sentences as one text. */
function targetTexts({ decoder, writes }: Targets, { sentences }: MaskedText): TrainingSentence[] {
  const groups = Map.groupBy(sentences, ({ topic }): Topic => (decoder === 'baseline' ? 'content' : topic))
  return [...groups].flatMap(([topic, group]) => {
    const texts = group.map(({ tokens }) => tokens)
    return (writes === 'texts' ? [texts.flat()] : texts).map((tokens) => ({ topic, tokens }))
  })
}

export function examplesBySubDecoder(notes: DecoderNotes, texts: (MaskedText & { gridPath?: string })[]) {
  const { decoder, topics, vocabulary, length, sizes } = notes
  const encode = createTokenEncoder(vocabulary, length)
  const encodeGuide = createGuideEncoder(vocabulary, sizes.guide)
  const examples = texts.flatMap((text) =>
    targetTexts(notes, text)
      .filter(({ topic }) => topics.includes(topic))
      .map(({ topic, tokens }): DecoderExample => ({
        grid: text.gridPath ?? null,
        words: encode(tokens),
        guide: encodeGuide(text.guide),
        topic: TOPICS.indexOf(topic),
      })),
  )
  return Map.groupBy(examples, ({ topic }) => subDecoderName(decoder, itemAt(TOPICS, topic)))
}

export function coveredTopics(targets: Targets, works: DescribedWork[]): Topic[] {
  const covered = new Set(works.flatMap((work) => targetTexts(targets, work).map(({ topic }) => topic)))
  return TOPICS.filter((topic) => covered.has(topic))
}
