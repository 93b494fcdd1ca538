import { z } from 'zod'
import type { Candidate } from '../article.ts'
import { takes } from './contract.ts'

export const RETRIEVERS = ['linked', 'bm25'] as const
export type Retriever = (typeof RETRIEVERS)[number]

export const retrieveCalls = {
  'articles.retrieve': takes(
    z.object({ work: z.string(), retriever: z.enum(RETRIEVERS), top: z.int().min(1).max(1000) }),
  ).returns<Candidate[]>(),
}
