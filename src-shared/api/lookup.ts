import { z } from 'zod'
import type { Label } from '../labels.ts'
import { takes } from './contract.ts'
import type { Job } from './jobs.ts'
import type { Prediction } from './recognise.ts'

export interface Entry {
  title: string
  summary: string
  url: string
}

/** A Wikipedia entity in a picture. Its `summary` and `url` are empty when the library has no article on it. */
export interface Entity extends Entry {
  relation: Label
  confidence: number
}

export interface Identification extends Pick<Prediction, 'attributes' | 'model' | 'trained'> {
  image: string
  /** Only matches that Docent would stand behind. */
  works: { id: string; title: string; byline: string; confidence: number }[]
  entities: Entity[]
}

export const lookupCalls = {
  'lookup.name': takes(z.object({ text: z.string().max(1000), top: z.int().min(1).max(100) })).returns<Entry[]>(),
  /** Does the slow part of a first `lookup.picture` ahead of it, with progress. */
  'lookup.prepare': takes(z.void()).returns<Job>(),
  'lookup.picture': takes(z.object({ path: z.string(), works: z.boolean().default(true) })).returns<Identification>(),
  /** A picture that is not in the project, as a `data:` address. */
  'lookup.preview': takes(z.object({ path: z.string() })).returns<string>(),
}
