import { z } from 'zod'
import type { Label } from '../labels.ts'
import type { TeamAgreement } from '../metrics/agreement.ts'
import type { CriterionScore, RankingOutcome, ScoreDifference } from '../metrics/ranking.ts'
import { SPLITS } from '../work.ts'
import { takes } from './contract.ts'
import type { Job } from './jobs.ts'

/** Which judgements an evaluation or an export covers. With no field, it covers the whole project. */
export const scopeSchema = z.object({
  campaign: z.string().optional(),
  split: z.enum(SPLITS).optional(),
  set: z.string().optional(),
})
export type JudgementScope = z.infer<typeof scopeSchema>

/** A pair's final label. A tie with no ruling has none. */
export interface FinalLabel {
  work: string
  article: string
  url: string
  label: Label | null
  /** How the label was decided. A JSON field, unrelated to a text's basis. */
  basis: 'ruling' | 'single' | 'unanimous' | 'majority' | 'tie'
  /** Each judge's own label. A ruling does not change these. */
  answers: { by: string; label: Label; note: string }[]
  ruledBy: string | null
}

export const FINAL_LABEL_RULE =
  'A ruling decides a pair. Without one, the label of more than half of its judges does. ' +
  'A tie has no final label, and counts as unjudged until someone rules.'

export interface RetrieverScore {
  retriever: string
  /** The number of works with a final label on any pair. */
  n: number
  /** The share of their top results that have no final label. */
  unjudged: number | null
  /** One for each criterion of relevance. */
  rows: CriterionScore[]
  /** Against the first retriever in the request, for which it is empty. */
  differences: ScoreDifference[]
}

export interface DetailedRetrieverScore extends RetrieverScore {
  /** For each criterion, the works with no relevant article at rank 1. `first` is the title that came first instead. */
  misses: (RankingOutcome & { first: string | null })[][]
}

const retrievalEvaluationSchema = scopeSchema.extend({ retrievers: z.array(z.string()).min(1) })
export type RetrievalEvaluationRequest = z.infer<typeof retrievalEvaluationSchema>

/** `pilot` chooses the pilot or the main round. It defaults to the round that the campaign is in. */
const roundSchema = scopeSchema.extend({ pilot: z.boolean().optional() })

export const evaluateCalls = {
  'evaluate.agreement': takes(roundSchema).returns<TeamAgreement>(),
  /** Pairs on which judges disagree: ties first, then those decided by a majority, then those with a ruling. */
  'evaluate.disputes': takes(roundSchema).returns<FinalLabel[]>(),
  /** Differs whenever the project or the library has changed, so that scores are computed again only then. */
  'evaluate.revision': takes(z.void()).returns<string>(),
  'evaluate.retrieval': takes(retrievalEvaluationSchema).returns<Job<DetailedRetrieverScore[]>>(),
}
