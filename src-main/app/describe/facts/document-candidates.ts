// Joins an entry's sentences into those that could each be a fact, and finds what keeps any of them from being stated.
import { plainText } from '#shared/description.ts'
import { countWords, foldedWords } from '#shared/text.ts'
import type { WorkPassage } from '#data/documents/passages.ts'
import { titleWordsOf } from '#methods/document-links/paragraph-subject.ts'
import { pointsAtTheWork } from '#methods/language/other-works.ts'
import { isConfidential, isPrivateMatter } from '#methods/language/private-matter.ts'
import { findDateConflict, findMakerConflict } from './conflicts.ts'
import { type DocumentSentence, listDocumentSentences } from './document-sentences.ts'
import type { DraftEvidence, RatedFact } from './fact.ts'
import { unlessUnfitToQuote } from './from-articles.ts'

const MAX_JOINED_WORDS = 58
/** A section of no more words is a label, or a short paper. */
export const MAX_LABEL_WORDS = 170

const SALUTATION = /^(?:(?:My )?[Dd]ear \p{Lu}|(?:To|From|Subject|Re): )/u
const CONFIDENCE = {
  standing: 'suggested',
  reason: 'It is in a letter, or beside a price, an address or a loan.',
} as const

export type Candidate = DocumentSentence & { passage: WorkPassage; doubt: Partial<RatedFact> }

function findDoubt(
  { text, about }: DocumentSentence,
  { work }: DraftEvidence,
  formerNames: string[],
): Partial<RatedFact> {
  if (isConfidential(text) || isPrivateMatter(text))
    return { standing: 'rejected', reason: 'It reads as a price, an address, a loan or the like.' }
  const conflict = about === 'work' && (findMakerConflict(text, work, formerNames) ?? findDateConflict(text, work))
  return conflict ? { standing: 'rejected', reason: conflict, isConflict: true } : unlessUnfitToQuote(text)
}

function namesTheWorkFirst(text: string, { work }: DraftEvidence): boolean {
  const [first, ...next] = foldedWords(text).slice(0, 7)
  return first === 'this' || (first === 'the' && titleWordsOf(work).some((word) => next.includes(word)))
}

/** A sentence that needs the one before is quoted together with it, or not at all. `section` is one entry's passages. */
export function listCandidates(section: WorkPassage[], evidence: DraftEvidence, formerNames: string[]): Candidate[] {
  const isLetter = evidence.passages.some(({ anchor, text }) => anchor === section[0]?.anchor && SALUTATION.test(text))
  const candidates: Candidate[] = []
  let last: Candidate | undefined
  const canJoin = (before: Candidate, { text, doubt, passage }: Candidate) =>
    !before.doubt.standing &&
    !doubt.standing &&
    (passage === before.passage || (passage.id === before.passage.id + 1 && pointsAtTheWork(text))) &&
    countWords(`${before.text} ${text}`) <= MAX_JOINED_WORDS
  // What follows a colon is verse, or a quotation.
  for (const passage of section.filter((_, index) => !section[index - 1]?.text.endsWith(':')))
    for (const sentence of listDocumentSentences(passage, evidence.work)) {
      const candidate = sentence && { ...sentence, passage, doubt: findDoubt(sentence, evidence, formerNames) }
      // An entry's first sentence has nothing before it, so its "This…" is the work.
      const opensEntry =
        candidate &&
        !candidates.length &&
        passage === section[0] &&
        passage.isInEntry &&
        passage.text.startsWith(candidate.source.passage)
      if (opensEntry && namesTheWorkFirst(candidate.text, evidence))
        Object.assign(candidate, { isDependent: false, introducesWork: passage.about === 'work' })
      if (candidate && (!candidate.isDependent || candidate.doubt.standing === 'rejected')) {
        candidates.push(candidate)
        last = candidate
      } else if (candidate && last && canJoin(last, candidate)) {
        last.text += ` ${candidate.text}`
        last.source = { ...last.source, passage: `${last.source.passage} ${candidate.source.passage}` }
        if (candidate.about === 'work') last.about = 'work'
      } else last = undefined
    }
  // Rules know only some of what is confidential. So what stands beside it, in a paragraph or a short paper, waits for a person.
  const isPaper = countWords(plainText(section)) <= MAX_LABEL_WORDS
  const isBesideConfidence = ({ passage }: Candidate) =>
    isLetter || isConfidential(plainText(isPaper ? section : [passage]))
  return candidates.map((candidate) =>
    !candidate.doubt.standing && isBesideConfidence(candidate) ? { ...candidate, doubt: CONFIDENCE } : candidate,
  )
}
