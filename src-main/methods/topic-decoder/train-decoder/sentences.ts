// Makes training sentences out of prose: short enough for the decoder, masked, and sorted by topic.
import assert from 'node:assert'
import type { Topic } from '#shared/description.ts'
import { zip } from '#shared/lists.ts'
import { cutToClause } from '#methods/language/clauses.ts'
import { BRACKET } from '#methods/language/glosses.ts'
import { findNamesByCapitals, findNamesCached } from '#methods/language/named-entities.ts'
import { openSentenceEncoder } from '#methods/language/sentence-encoder.ts'
import { activeTopicClassifier } from '#methods/language/topic-classifier.ts'
import { readRecordSubjects } from '#methods/subjects/from-record.ts'
import type { TrainingRun } from '#methods/training/trainer.ts'
import type { LabelledSentence } from '../corpus.ts'
import { maskEntities, maskWithRoles, withSingleFullStop } from '../masking.ts'
import type { DecoderNotes } from '../model-files.ts'
import { outlineWork, type WorkOutline, type WorkRecord } from '../roles.ts'

export interface TrainingSentence {
  tokens: string[]
  topic: Topic
}

/** One work's text, as a decoder learns from it. */
export interface MaskedText {
  guide: string[]
  sentences: TrainingSentence[]
}

/** With its punctuation, such a sentence mostly fits the laptop preset's length. */
const MAX_SENTENCE_WORDS = 26

/** Without its brackets, and cut at a clause if need be. Undefined if it is still too long. */
export const shortenSentence = (text: string) => cutToClause(text.replace(BRACKET, ''), MAX_SENTENCE_WORDS)

export function outlineRecord(run: TrainingRun, record: WorkRecord): Promise<WorkOutline> {
  const subject = new Set(readRecordSubjects(record).sure.map(({ entry }) => entry))
  return outlineWork(record, [...subject], (title) => findNamesCached(run, title, 'background'))
}

/** A sentence without a topic gets the topic classifier's. */
export async function createTopicReader(run: TrainingRun, sentences: LabelledSentence[]) {
  const unlabelled = sentences.flatMap(({ text, topic }) => (topic ? [] : text))
  const classify = activeTopicClassifier(run.project, openSentenceEncoder(run))
  const predictions = new Map(zip(unlabelled, await classify(unlabelled, run.report)))
  return ({ text, topic = predictions.get(text)?.topic }: LabelledSentence): Topic => {
    assert(topic, 'Every sentence has a labelled or a predicted topic.')
    return topic
  }
}

/** Tagging is the slowest step, and most sentences that open on one of these words and have no capital have no name. */
const COMMON_OPENING = /^(?:The|This|These|An?|In|On|At|It|Its|He|His|She|Her|They|There) /

export async function maskSentence(
  run: TrainingRun,
  text: string,
  outline: WorkOutline,
  writes: DecoderNotes['writes'],
): Promise<string[]> {
  const hasNoName = writes === 'sentences' && COMMON_OPENING.test(text) && !findNamesByCapitals(text).length
  const names = hasNoName ? [] : await findNamesCached(run, text, 'background')
  const { tokens } =
    writes === 'texts' ? maskEntities(text, names, outline.record.maker) : maskWithRoles(text, names, outline)
  return withSingleFullStop(tokens)
}
