import { z } from 'zod'
import type { Article } from '../article.ts'
import { takes } from './contract.ts'
import type { Job } from './jobs.ts'

/** A file that articles came from. It is not `complete` while its read is under way or interrupted. */
export interface Source {
  name: string
  path: string
  articles: number
  added: string
  complete: boolean
}

export interface SourceReport {
  name: string
  articles: number
  /** Lines that held no article. `problems` names the first hundred. */
  skipped: number
  problems: string[]
}

export const libraryCalls = {
  'library.sources': takes(z.void()).returns<Source[]>(),
  'library.add': takes(z.object({ paths: z.array(z.string()).min(1) })).returns<Job<SourceReport[]>>(),
  'library.remove': takes(z.object({ name: z.string() })).returns(),
  'library.article': takes(z.object({ title: z.string() })).returns<Article | null>(),
}
