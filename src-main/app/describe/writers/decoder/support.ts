// Puts a decoder's sentences through the composed writer's verifier. One that passes takes its facts' sources.
import { stemmer } from 'stemmer'
import type { CheckedExplanation, Explanation } from '#shared/api/explain.ts'
import { byTopic, hasText, plainText, type Sentence, sentencesOf, TOPICS } from '#shared/description.ts'
import { isNonEmpty, type NonEmpty } from '#shared/lists.ts'
import type { EngineContext } from '#data/context.ts'
import { openEntailmentModel } from '#methods/language/entailment.ts'
import { toSentence } from '../../facts/fact.ts'
import { SMALL_WORDS, stemsOf } from '../../support/statements.ts'
import { findFault, findNotesUsed, toVerifiedSentence } from '../composed/verify.ts'
import type { StatedFacts } from './knowledge.ts'

/** A language model has the record only as background, but a decoder may state it. What was seen is worded by code. */
function listNotes({ facts }: StatedFacts): Sentence[] {
  return facts
    .filter(({ source }) => source.kind !== 'picture')
    .map(toSentence)
    .map((note): Sentence => (note.aspect === 'record' ? { ...note, aspect: 'making' } : note))
}

const WORK_STEMS = stemsOf('painting picture')

const stemsAllowedBy = (notes: Sentence[]) =>
  new Set([...stemsOf(plainText(notes)), ...WORK_STEMS, ...[...SMALL_WORDS].map((word) => stemmer(word))])

/**
 * A decoder does not read the facts, so their words in another order are chance, and an entailment model lets "inspired
 * Rubens" pass for "inspired by Rubens". A sentence may only leave words out of one fact, and name the work as it opens.
 */
function abridgesOneFact(text: string, [fact, ...others]: NonEmpty<Sentence>): boolean {
  if (others.length) return false
  const inFact = [...stemsOf(fact.text)]
  const isAboutWork = (stem: string, index: number) => stem === stemmer('painted') || (!index && WORK_STEMS.has(stem))
  const positions = [...stemsOf(text)]
    .filter((stem, index) => !isAboutWork(stem, index))
    .map((stem) => inFact.indexOf(stem))
  return positions.every((position, index) => position > (positions[index - 1] ?? -1))
}

const MAX_SOURCES_RETOLD = 4

/** The verifier refuses a sentence that joins two sources. */
const notesBySource = (notes: Sentence[]) =>
  [...Map.groupBy(notes, ({ source }) => `${source.kind} ${source.title}`).values()].slice(0, MAX_SOURCES_RETOLD)

/**
 * Left to itself, a decoder hardly ever says what a source does. So `explain` is also asked to keep to each source's words
 * in turn. Without the entailment model, no sentence passes.
 */
export async function explainWithSupport(
  context: EngineContext,
  explain: (stems?: Set<string>) => Promise<Explanation>,
  stated: StatedFacts,
): Promise<Omit<CheckedExplanation, 'findings'>> {
  const explanation = await explain()
  const supported = byTopic((): Sentence[] => [])
  if (!context.published.has('entailment')) return { ...explanation, supported }
  const infer = openEntailmentModel(context, 'now')
  const notes = listNotes(stated)
  const { work } = stated.evidence

  async function keepSupported({ description, models }: Explanation): Promise<void> {
    for (const topic of TOPICS) {
      for (const { text } of description[topic]) {
        const used = findNotesUsed(text, notes)
        if (!isNonEmpty(used) || !abridgesOneFact(text, used) || hasText(sentencesOf(supported), text)) continue
        const fault = await findFault(text, {
          work,
          infer,
          used,
          followsOn: false,
          isParaphrase: false,
        })
        // It goes under the topic of its fact, whichever topic the decoder was asked for.
        const sentence = toVerifiedSentence(text, used, models.decoder)
        if (!fault) supported[stated.facts.find(({ id }) => id === sentence.source.fact)?.topic ?? topic].push(sentence)
      }
    }
  }
  await keepSupported(explanation)
  const description = byTopic((topic) =>
    explanation.description[topic].map(
      (written) => sentencesOf(supported).find(({ text }) => text === written.text) ?? written,
    ),
  )
  for (const ofOneSource of notesBySource(notes)) await keepSupported(await explain(stemsAllowedBy(ofOneSource)))
  return { ...explanation, description, supported }
}
