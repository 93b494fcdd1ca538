// Facts from the museum's documents: from the passages on the work, and from those on its maker.
import type { About } from '#shared/api/documents.ts'
import { plainText } from '#shared/description.ts'
import { groupBy, zip } from '#shared/lists.ts'
import { openingSentences } from '#shared/sentences.ts'
import { countWords } from '#shared/text.ts'
import { ENGLISH, languageName } from '#data/documents/language.ts'
import type { WorkPassage } from '#data/documents/passages.ts'
import { isHeadLine } from '#methods/document-links/openings.ts'
import { rateMakerSentences, rateReaders } from '#methods/language/aspects.ts'
import { restrictionOnPassage } from '../document-terms.ts'
import { findHeadConflicts } from './conflicts.ts'
import { type Candidate, listCandidates, MAX_LABEL_WORDS } from './document-candidates.ts'
import { documentSource } from './document-sentences.ts'
import { type DraftEvidence, type FactProvider, type RatedFact, toFact } from './fact.ts'
import { discount } from './from-articles.ts'
import { rateOnTheWork } from './rating.ts'

/** Embedding a sentence takes a few milliseconds, so a very long essay is not read to its end. */
const MAX_SENTENCES = { work: 150, maker: 40 }
const MAX_PASSAGES = 60
const MAX_INTRODUCTION_POSITION = 25
const MAX_FOREIGN_PASSAGES = 3

const textsOf = (candidates: Candidate[]) => candidates.map(({ text }) => text)

async function rateOnWork(candidates: Candidate[], evidence: DraftEvidence): Promise<RatedFact[]> {
  const ratings = await rateOnTheWork(textsOf(candidates), evidence)
  const readers = await rateReaders(textsOf(candidates), evidence.sentenceEncoder)
  const rated = zip(candidates, zip(ratings, readers))
  // The first that is on the work as a whole, and is not on its treatment, says what the work is.
  const [introduction] =
    rated.find(
      ([{ introducesWork, doubt }, [, { visitor }]], position) =>
        introducesWork && !doubt.standing && (position === 0 || visitor > 0.5),
    ) ?? []
  return rated.map(([candidate, [{ topic, aspect, interest }, { visitor }]], position) => {
    if (candidate === introduction && position < MAX_INTRODUCTION_POSITION)
      return toFact(candidate, 'shown', { interest: 1 })
    // Any sentence of the work's own entry is likelier to be of use than one of an article.
    const worth = Math.min(1, 0.3 + interest) * visitor ** 2 * discount({ ...candidate, position }, evidence, 25)
    return toFact(candidate, aspect, { topic, interest: worth, ...candidate.doubt })
  })
}

async function rateOnMaker(candidates: Candidate[], evidence: DraftEvidence): Promise<RatedFact[]> {
  const ratings = await rateMakerSentences(textsOf(candidates), evidence.sentenceEncoder)
  const readers = await rateReaders(textsOf(candidates), evidence.sentenceEncoder)
  return zip(candidates, zip(ratings, readers)).map(([candidate, [{ distinctive }, { visitor }]], position) => {
    const interest = distinctive * Math.min(1, 2 * visitor) * discount({ ...candidate, position }, evidence, 20)
    return toFact(candidate, 'maker', { interest, ...candidate.doubt })
  })
}

/**
 * A short section with a sentence on the work is taken for a label that the museum has written. It is quoted in its own order:
 * from the start, or else from where it turns to the work, if there would be no room for that.
 */
function findOwnLabel(candidates: Candidate[], { passages, style }: DraftEvidence): Candidate[] {
  const anchor = passages[0]?.anchor
  const section = passages.filter((passage) => passage.anchor === anchor && !isHeadLine(passage))
  if (countWords(plainText(section)) > MAX_LABEL_WORDS) return []
  const label = candidates.filter(({ passage, doubt }) => passage.anchor === anchor && !doubt.standing)
  const turn = label.findIndex(({ about }) => about === 'work')
  if (turn < 0) return []
  return countWords(plainText(label.slice(0, turn + 1))) > style.labelWords ? label.slice(turn) : label
}

async function rateCandidates(candidates: Candidate[], evidence: DraftEvidence): Promise<RatedFact[]> {
  const firstOn = (about: About) =>
    candidates.filter((candidate) => candidate.about === about).slice(0, MAX_SENTENCES[about])
  const facts = [...(await rateOnWork(firstOn('work'), evidence)), ...(await rateOnMaker(firstOn('maker'), evidence))]
  const label = findOwnLabel(candidates, evidence)
  return facts.map((fact) => {
    const labelPosition = label.findIndex(({ source }) => source.fact === fact.id)
    return labelPosition < 0 ? fact : { ...fact, interest: 1, source: { ...fact.source, labelPosition } }
  })
}

function toForeignFact(passage: WorkPassage): RatedFact {
  const text = openingSentences(passage.text, 200)
  const reason = `It is in ${languageName(passage.language)}.`
  return toFact({ text, source: documentSource(passage, text) }, 'shown', {
    standing: 'rejected',
    reason,
    interest: 0,
    isBarred: true,
  })
}

export const fromDocuments: FactProvider = async (evidence) => {
  const { passages, work, style } = evidence
  const isLine = new Set(passages.filter((passage) => isHeadLine(passage)))
  const mayQuote = (passage: WorkPassage) => !restrictionOnPassage(passage, style)
  const conflicts = [...Map.groupBy(isLine, ({ anchor }) => anchor).values()].flatMap((lines) =>
    findHeadConflicts(lines, work),
  )
  const headFacts = conflicts.map(({ line, reason }) =>
    toFact({ text: line.text, source: documentSource(line, line.text) }, 'making', {
      standing: 'rejected',
      reason,
      isConflict: true,
      isBarred: true,
    }),
  )

  const prose = passages.filter((passage) => !isLine.has(passage))
  const candidates: Candidate[] = []
  const english = prose.filter(({ language }) => language === ENGLISH)
  for (const [anchor, section] of groupBy(english, (passage) => passage.anchor)) {
    const [first] = section
    if (candidates.filter(({ about }) => about === first.about).length >= MAX_SENTENCES[first.about]) continue
    const formerNames = conflicts.flatMap(({ line, names }) => (line.anchor === anchor ? names : []))
    const inOrder = section.toSorted((a, b) => a.id - b.id).slice(0, MAX_PASSAGES)
    // A document that may not be quoted can still be at odds with the record.
    for (const candidate of listCandidates(inOrder, evidence, formerNames))
      if (mayQuote(first)) candidates.push(candidate)
      else if (candidate.doubt.isConflict)
        candidates.push({ ...candidate, doubt: { ...candidate.doubt, isBarred: true } })
  }
  const foreign = prose
    .filter((passage) => passage.language !== ENGLISH && mayQuote(passage))
    .slice(0, MAX_FOREIGN_PASSAGES)
  return [...headFacts, ...(await rateCandidates(candidates, evidence)), ...foreign.map(toForeignFact)]
}
