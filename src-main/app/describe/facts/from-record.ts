// The record's one fact: who made the work, when, and in what.
import { capitalise } from '#shared/text.ts'
import type { Work } from '#shared/work.ts'
import { findEntriesIn } from '#methods/subjects/mentions.ts'
import { recordSentence } from '../lang/en/record.ts'
import { type RatedFact, toFact } from './fact.ts'

/** Its passage lists the cells that it was written from, one `Field: value` a line. */
export function fromRecord({ work }: { work: Work }): RatedFact[] {
  const [movement, ...others] = findEntriesIn(work.style, 'movement')
  const sentence = recordSentence(work, others.length ? undefined : movement?.adjective)
  if (!sentence) return []
  const passage = Object.entries(sentence.cells)
    .filter(([, cell]) => cell)
    .map(([field, cell]) => `${capitalise(field)}: ${cell}`)
    .join('\n')
  return [toFact({ text: sentence.text, source: { kind: 'record', title: null, passage } }, 'record')]
}
