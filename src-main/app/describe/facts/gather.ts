// Collects a work's facts from every source, and applies people's decisions to them.
import type { Fact } from '#shared/api/facts.ts'
import { groupBy } from '#shared/lists.ts'
import { correctSentence, type FactDecision } from './decisions.ts'
import type { DraftEvidence, FactProvider, RatedFact } from './fact.ts'
import { fromArticles } from './from-articles.ts'
import { fromDocuments } from './from-documents.ts'
import { fromHandbook } from './from-handbook.ts'
import { fromNotes } from './from-notes.ts'
import { fromPicture } from './from-picture.ts'
import { fromRecord } from './from-record.ts'
import { fromThings } from './from-things.ts'

/** In order of trust. Where two say the same, the writer takes the earlier. */
const PROVIDERS: FactProvider[] = [
  fromNotes,
  fromDocuments,
  fromRecord,
  fromArticles,
  fromHandbook,
  fromThings,
  fromPicture,
]

function applyDecision(fact: RatedFact, decision: FactDecision | undefined): RatedFact {
  if (!decision?.standing || fact.isBarred) return fact
  const { standing, correction, by } = decision
  // What a person has accepted goes ahead of anything that Docent chose.
  const decided = { ...fact, standing, decidedBy: by, interest: 1 + fact.interest }
  if (standing === 'rejected') return { ...decided, reason: `Rejected by ${by}.` }
  if (!correction) return { ...decided, reason: `Accepted by ${by}.` }
  return {
    ...decided,
    text: correction,
    corrected: correctSentence(fact, decision),
    was: fact.text,
    reason: `Corrected by ${by}.`,
  }
}

export async function gatherFacts(evidence: DraftEvidence): Promise<RatedFact[]> {
  const facts: RatedFact[] = []
  for (const provide of PROVIDERS) facts.push(...(await provide(evidence)))
  return Array.from(
    groupBy(facts, ({ id }) => id),
    ([id, same]) => applyDecision(same.find(({ isBarred }) => !isBarred) ?? same[0], evidence.decisions.get(id)),
  )
}

function toPublicFact(fact: RatedFact): Fact {
  const { id, text, topic, source, standing, reason, decidedBy, was, isConflict, isBarred } = fact
  const marks = { ...(was && { was }), ...(isConflict && { isConflict }), ...(isBarred && { isBarred }) }
  return { id, text, topic, source, standing, reason, decidedBy, ...marks }
}

const MAX_CONFLICTS_SHOWN = 4

/** An entry under an old attribution repeats it in every sentence. The first few show why all are left out. */
export function toPublicFacts(facts: RatedFact[]): Fact[] {
  const hidden = facts.filter(({ isConflict, decidedBy }) => isConflict && !decidedBy).slice(MAX_CONFLICTS_SHOWN)
  return facts.filter((fact) => !hidden.includes(fact)).map(toPublicFact)
}
