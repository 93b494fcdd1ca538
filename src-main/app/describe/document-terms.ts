// What a document's terms allow a text to do with its words.
import type { DocumentTerms } from '#shared/api/documents.ts'
import type { HouseStyle } from '#shared/api/review.ts'
import { originsOf, plainText, type Sentence } from '#shared/description.ts'
import { MIN_PASTED_WORDS } from '#shared/rewording.ts'
import { toMatchKey } from '#shared/text.ts'
import type { Work } from '#shared/work.ts'
import type { Database } from '#platform/project/database.ts'
import { hasDocuments } from '#data/documents/documents.ts'
import { findPassage, findSharedRuns } from '#data/documents/passages.ts'

/** A museum that publishes facts only can quote what is under its own licence, and nothing else. */
export function restrictionOnPassage({ mayQuote, licence }: DocumentTerms, style: HouseStyle) {
  if (!mayQuote) return 'unquotable'
  return style.factsOnly && licence && licence !== style.licence ? 'facts only' : ''
}

/** A document may repeat the record or the museum's notes, which are still free to use. */
export const listFreeTexts = ({ work, museumTexts }: { work: Work; museumTexts: { text: string }[] }) => [
  work.title,
  work.technique,
  plainText(museumTexts),
]

/**
 * The name of a document that may not be quoted, if a sentence was reworded from it or has a run of its words. A run is
 * free if the sentence's own source, one of the `freeTexts` or a quotable document has it too.
 */
export function findUnquotableSource(db: Database, sentence: Sentence, freeTexts: string[]): string | undefined {
  if (sentence.source.kind !== 'person' || !hasDocuments(db)) return undefined
  const origins = originsOf(sentence)
  const unquotable = origins
    .flatMap(({ cited }) => (cited && findPassage(db, cited)) || [])
    .find(({ mayQuote }) => !mayQuote)
  if (unquotable) return unquotable.document
  const free = toMatchKey([...origins.map(({ passage }) => passage), ...freeTexts].join(' '))
  const runs = findSharedRuns(db, sentence.text, MIN_PASTED_WORDS)
  return runs.find(({ run, passages }) => !free.includes(run) && !passages.some(({ mayQuote }) => mayQuote))
    ?.passages[0]?.document
}
