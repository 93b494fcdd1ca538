import type { WriterEvaluationRequest } from '#shared/api/explain.ts'
import { TOPICS } from '#shared/description.ts'
import type { ReportProgress } from '#platform/jobs/progress.ts'
import type { EngineContext } from '#data/context.ts'
import { linkedArticles } from '#methods/retrieval/related-articles.ts'
import { scoreWriters } from '#methods/topic-decoder/evaluate/scores.ts'
import { gatherDraftEvidence } from '../evidence.ts'
import { gatherFacts } from '../facts/gather.ts'
import { writeSourced } from './sourced/writer.ts'

/**
 * Scores every writer against the descriptions that people wrote. The sourced writer gets its articles from
 * the linker alone, without people's labels.
 */
export function evaluateWriters(context: EngineContext, request: WriterEvaluationRequest, report: ReportProgress) {
  async function writeWithSourcedWriter(work: string) {
    const evidence = await gatherDraftEvidence(context, work, linkedArticles)
    const draft = writeSourced(await gatherFacts(evidence), evidence)
    return TOPICS.flatMap((topic) => draft[topic].map(({ text }) => ({ text, topic })))
  }
  return scoreWriters(context, writeWithSourcedWriter, request, report)
}
