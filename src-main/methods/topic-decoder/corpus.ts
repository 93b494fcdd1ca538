// The training corpus of the decoders and the slot filler: the works' sentences, with their named entities masked.
import type { TrainingOffer } from '#shared/api/train.ts'
import type { Topic, TopicSentence } from '#shared/description.ts'
import { splitParagraphs, splitSentences } from '#shared/sentences.ts'
import { countWords, formatCount, toMatchKey } from '#shared/text.ts'
import type { Work } from '#shared/work.ts'
import { mapWithProgress } from '#platform/jobs/progress.ts'
import { listTopicSentences } from '#data/catalogue/topic-sentences.ts'
import { allWorks } from '#data/catalogue/works.ts'
import type { EngineContext } from '#data/context.ts'
import { findNamesCached } from '#methods/language/named-entities.ts'
import { describeTestHoldout, explainTrainShortage, type TrainingRun } from '#methods/training/trainer.ts'
import { type MaskedSentence, maskEntities, withSingleFullStop } from './masking.ts'

/** `topic` is set only if a person approved the sentence under that topic, or imported it with one. */
export type LabelledSentence = { text: string; topic: Topic | undefined }

export interface WorkSentences<Sentence = LabelledSentence> {
  work: Work
  sentences: Sentence[]
}

const MIN_WORKS = 50
const MIN_SENTENCE_WORDS = 3

const usableSentences = (text: string) =>
  splitParagraphs(text)
    .flatMap(splitSentences)
    .filter((sentence) => countWords(sentence) >= MIN_SENTENCE_WORDS)

/** The description's sentences, with any topics that `labelled` gives them, followed by the rest of `labelled`. */
export function mergeLabelledSentences(description: string, labelled: TopicSentence[]): LabelledSentence[] {
  const labelledSentences = labelled.flatMap(({ text, topic }) =>
    usableSentences(text).map((text) => ({ text, topic })),
  )
  const eitherContainsOther = (a: string, b: string) =>
    toMatchKey(a).includes(toMatchKey(b)) || toMatchKey(b).includes(toMatchKey(a))
  const fromDescription = usableSentences(description).map((text) => ({
    text,
    topic: labelledSentences.find((sentence) => eitherContainsOther(sentence.text, text))?.topic,
  }))
  const onlyLabelled = labelledSentences.filter(
    (sentence) => !fromDescription.some(({ text }) => eitherContainsOther(sentence.text, text)),
  )
  return [...fromDescription, ...onlyLabelled]
}

function listWorksWithText({ project }: EngineContext) {
  // Quotations from articles are left out, because a decoder could repeat a quotation without crediting its source.
  const labelledByWork = new Map(
    listTopicSentences(project.db).map(({ work, sentences }) => [
      work.id,
      sentences.filter(({ isQuoted }) => !isQuoted),
    ]),
  )
  return allWorks(project.db)
    .map((work) => ({ work, labelled: labelledByWork.get(work.id) ?? [] }))
    .filter(({ work, labelled }) => labelled.length || countWords(work.description) >= MIN_SENTENCE_WORDS)
}

/** What the project has to train on, what it still needs, and how long training would take. */
export function corpusOffer(
  context: EngineContext,
  secondsPerWork: number,
  isUsable: (work: Work) => boolean = () => true,
): Omit<TrainingOffer, 'skill'> {
  const works = listWorksWithText(context).filter(({ work }) => isUsable(work))
  const trainable = works.filter(({ work }) => work.split !== 'test')
  const tooFewWorks = `It needs ${MIN_WORKS}, and writes little sense below a thousand. Import or approve more descriptions.`
  return {
    has: `${formatCount(trainable.length, 'described work')} to learn from.${describeTestHoldout(works.length - trainable.length)}`,
    needs: trainable.length < MIN_WORKS ? tooFewWorks : explainTrainShortage(trainable, MIN_WORKS),
    seconds: 20 + secondsPerWork * works.length,
  }
}

export const readCorpus = (context: EngineContext): WorkSentences[] =>
  listWorksWithText(context).map(({ work, labelled }) => ({
    work,
    sentences: mergeLabelledSentences(work.description, labelled),
  }))

/** With the paper's masks. */
export function readMaskedCorpus(run: TrainingRun): Promise<WorkSentences<LabelledSentence & MaskedSentence>[]> {
  return mapWithProgress(readCorpus(run), 'Masking names', run.report, async ({ work, sentences: unmasked }) => {
    const sentences: (LabelledSentence & MaskedSentence)[] = []
    for (const sentence of unmasked) {
      const names = await findNamesCached(run, sentence.text, 'background')
      const { tokens, mentions } = maskEntities(sentence.text, names, work.maker)
      sentences.push({ ...sentence, mentions, tokens: withSingleFullStop(tokens) })
    }
    return { work, sentences }
  })
}
