import { z } from 'zod'
import type { Candidate } from '../article.ts'
import { type Description, TOPICS } from '../description.ts'
import { personSchema } from './annotate.ts'
import { takes } from './contract.ts'

/** A `draft` is machine-written, and `by` is its writer. Otherwise `by` is the person who last edited. */
export interface Revision {
  state: 'draft' | 'edited'
  description: Description
  by: string
  at: string
}

/** A candidate whose `relation` may be a person's judgement rather than a prediction. */
export interface RelatedArticle extends Candidate {
  judged: boolean
}

export interface Described extends Revision {
  work: string
  articles: RelatedArticle[]
}

const editSchema = z.object({
  work: z.string(),
  by: personSchema,
  /** The parts that changed. */
  texts: z.partialRecord(z.enum([...TOPICS, 'alt']), z.string().max(100_000)),
})
export type Edit = z.infer<typeof editSchema>

const work = z.object({ work: z.string() })

export const describeCalls = {
  /** A person's text where there is one, else a draft. */
  'describe.read': takes(work).returns<Described>(),
  'describe.edit': takes(editSchema).returns<Revision>(),
  /** Replaces the text with a new draft, as a step that can be undone. */
  'describe.redraft': takes(work).returns<Described>(),
}
