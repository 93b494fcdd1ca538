// Gives a topic decoder a work's facts, or the paper's retrieval if the work has no record.
import type { ExplainRequest } from '#shared/api/explain.ts'
import { isPositiveLabel } from '#shared/labels.ts'
import { isDated } from '#shared/records/dates/date.ts'
import { hasRealTitle, type Work } from '#shared/work.ts'
import type { Urgency } from '#platform/ml/runtime/worker.ts'
import type { EngineContext } from '#data/context.ts'
import { relatedArticles, ruledOutTitles } from '#methods/retrieval/related-articles.ts'
import { knowledgeFromFacts, retrieveKnowledge } from '#methods/topic-decoder/knowledge.ts'
import { gatherDraftEvidence } from '../../evidence.ts'
import { toSentence } from '../../facts/fact.ts'
import { gatherFacts } from '../../facts/gather.ts'

/** Tagging names takes a moment for each sentence, so only the most interesting facts are read. */
const MAX_FACTS_TAGGED = 16

export const hasRecord = (work: Work) => work.maker.kind !== 'none' || isDated(work.date) || hasRealTitle(work)

export async function gatherStatedFacts(context: EngineContext, work: string, findArticles = relatedArticles) {
  const evidence = await gatherDraftEvidence(context, work, findArticles)
  const facts = (await gatherFacts(evidence)).filter(({ standing }) => standing === 'stated')
  return { evidence, facts }
}
export type StatedFacts = Awaited<ReturnType<typeof gatherStatedFacts>>

export function readKnowledge(
  context: EngineContext,
  { evidence: { work, subject, related }, facts }: StatedFacts,
  { pictureOnly }: Pick<ExplainRequest, 'pictureOnly'>,
  urgency: Urgency,
) {
  if (pictureOnly || !hasRecord(work)) return retrieveKnowledge(context, work.id, urgency, ruledOutTitles(related))
  // The record's names have roles already, and a name in a general account of the subject has no part in this work.
  const written = facts.filter(
    ({ aspect, source }) => !['record', 'story'].includes(aspect) && !['handbook', 'picture'].includes(source.kind),
  )
  const best = written.toSorted((a, b) => b.interest - a.interest).slice(0, MAX_FACTS_TAGGED)
  const articles = related.filter(({ relation }) => isPositiveLabel(relation))
  return knowledgeFromFacts(context, { work, subject: subject.entries, facts: best.map(toSentence), articles }, urgency)
}
