// Puts a decoder's sentences through the composed writer's verifier. One that passes takes its facts' sources.
import type { Explanation } from '#shared/api/explain.ts'
import { byTopic, type Sentence, TOPICS } from '#shared/description.ts'
import { isNonEmpty } from '#shared/lists.ts'
import { hasRealTitle } from '#shared/work.ts'
import type { EngineContext } from '#data/context.ts'
import { openEntailmentModel } from '#methods/language/entailment.ts'
import { toSentence } from '../../facts/fact.ts'
import { titleBackground } from '../composed/briefs.ts'
import { findFault, findNotesUsed, toVerifiedSentence } from '../composed/verify.ts'
import type { StatedFacts } from './knowledge.ts'

/** A language model has the record only as background, but a decoder may state it. What was seen is worded by code. */
function listNotes({ evidence: { work }, facts }: StatedFacts): Sentence[] {
  const notes = facts
    .filter(({ claim }) => !claim)
    .map(toSentence)
    .map((note): Sentence => (note.aspect === 'record' ? { ...note, aspect: 'making' } : note))
  return hasRealTitle(work) ? [...notes, titleBackground(work)] : notes
}

/** Without the entailment model, no sentence passes. */
export async function withSupport(
  context: EngineContext,
  explanation: Explanation,
  stated: StatedFacts,
): Promise<Explanation> {
  if (!context.published.has('entailment')) return explanation
  const infer = openEntailmentModel(context, 'now')
  const notes = listNotes(stated)
  const description = byTopic((): Sentence[] => [])
  for (const topic of TOPICS) {
    for (const sentence of explanation.description[topic]) {
      const used = findNotesUsed(sentence.text, notes)
      const verification = { work: stated.evidence.work, infer, used, followsOn: false, isParaphrase: false }
      const isSupported = isNonEmpty(used) && !(await findFault(sentence.text, verification))
      description[topic].push(
        isSupported ? toVerifiedSentence(sentence.text, used, explanation.models.decoder) : sentence,
      )
    }
  }
  return { ...explanation, description }
}
