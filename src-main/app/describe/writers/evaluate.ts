import type { WriterEvaluationRequest } from '#shared/api/explain.ts'
import { TOPICS } from '#shared/description.ts'
import type { ReportProgress } from '#platform/jobs/progress.ts'
import type { EngineContext } from '#data/context.ts'
import { linkedArticles } from '#methods/retrieval/related-articles.ts'
import { scoreWriters } from '#methods/topic-decoder/evaluate/scores.ts'
import type { FactSources } from '#methods/topic-decoder/evaluate/writers.ts'
import { gatherDraftEvidence } from '../evidence.ts'
import { gatherFacts } from '../facts/gather.ts'
import { gatherStatedFacts, readKnowledge } from './decoder/knowledge.ts'
import { writeSourced } from './sourced/writer.ts'

/** Scores every writer against the descriptions that people wrote. Articles come from the linker alone, without labels. */
export function evaluateWriters(context: EngineContext, request: WriterEvaluationRequest, report: ReportProgress) {
  const gather = (work: string) => gatherStatedFacts(context, work, linkedArticles)
  const sources: FactSources = {
    async writeSourced(work) {
      const evidence = await gatherDraftEvidence(context, work, linkedArticles)
      const draft = writeSourced(await gatherFacts(evidence), evidence)
      return TOPICS.flatMap((topic) => draft[topic].map(({ text }) => ({ text, topic })))
    },
    readKnowledge: async (work) => readKnowledge(context, await gather(work), request, 'background'),
    async readSourceText(work) {
      const { evidence, facts } = await gather(work)
      const figures = evidence.subject.subject?.figures.map(({ name }) => name) ?? []
      return [...figures, ...facts.map(({ text }) => text)].join(' ')
    },
  }
  return scoreWriters(context, sources, request, report)
}
