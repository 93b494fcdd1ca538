import { z } from 'zod'
import { type Part, PARTS, PROSE_PARTS, type Sentence } from '../description.ts'
import { personSchema } from './annotate.ts'
import { takes } from './contract.ts'
import type { WorkTexts } from './describe.ts'
import type { Job } from './jobs.ts'
import type { ModelRole } from './models.ts'
import type { HouseStyle } from './review.ts'
import type { UserSettings } from './settings.ts'

/** A server stands in for the built-in model. Its sentences are still verified here. */
export const modelsNeededToCompose = ({ server }: Pick<UserSettings, 'server'>): ModelRole[] =>
  server ? ['entailment'] : ['language', 'entailment']

export const REWRITE_NAMES = { shorten: 'Shorten', fit: 'Fit to length', plainer: 'Plainer', children: 'For children' }
export type Rewrite = keyof typeof REWRITE_NAMES
export const REWRITES = Object.keys(REWRITE_NAMES) as Rewrite[]

/** The house style gives a topic no limit. */
export function wordLimitOf(part: Part, { altWords, labelWords, webWords }: HouseStyle): number | undefined {
  const limits: Partial<Record<Part, number>> = { alt: altWords, label: labelWords, web: webWords }
  return limits[part]
}

const composeSchema = z.object({ works: z.array(z.string()), parts: z.array(z.enum(PARTS)).default([...PARTS]) })
export type ComposeRequest = z.infer<typeof composeSchema>

export interface ComposeReport {
  /** How many texts were stored. */
  texts: number
  /** How many of the model's sentences stand, and how many failed a check. */
  verified: number
  failed: number
  /** A work with a problem keeps the texts that it had. */
  problems: string[]
}

export const NOTHING_COMPOSED =
  'Nothing changed. The drafts are composed already, or the model has nothing to add to them.'

const rewriteSchema = z.object({
  work: z.string(),
  part: z.enum(PROSE_PARTS),
  how: z.enum(REWRITES),
  /** The length to fit. The default is the house style's. */
  words: z.int().min(5).max(5000).optional(),
})
export type RewriteRequest = z.infer<typeof rewriteSchema>

export interface RewriteProposal extends RewriteRequest {
  before: string
  sentences: Sentence[]
  /** Why it is the same as before, or lacks something that was asked for. Empty otherwise. */
  remark: string
}

export const composeCalls = {
  /** Composes the drafts that are not composed yet, or whose facts have changed. Each text is stored as it is finished. */
  'compose.start': takes(composeSchema).returns<Job<ComposeReport>>(),
  /** Changes nothing. */
  'rewrite.propose': takes(rewriteSchema).returns<Job<RewriteProposal>>(),
  /** Saves that job's proposal as the person's edit. It can be undone. */
  'rewrite.accept': takes(z.object({ job: z.string(), by: personSchema })).returns<WorkTexts>(),
}
