import { z } from 'zod'
import { setNameSchema, takes } from './contract.ts'
import type { WorkState } from './review.ts'

/** `state` is that of a work's texts. `picture` marks a missing or unreadable one, and `record` a quoted wording. */
export const FACETS = ['state', 'maker', 'type', 'school', 'style', 'picture', 'record'] as const
export type Facet = (typeof FACETS)[number]

const filtersSchema = z.object({
  values: z.partialRecord(z.enum(FACETS), z.string()).default({}),
  /** First and last year. */
  years: z.tuple([z.int(), z.int()]).nullable().default(null),
  /** A set's name. Its works are listed in its order. */
  set: setNameSchema.optional(),
})
export type Filters = z.infer<typeof filtersSchema>

export interface FacetValue {
  value: string
  works: number
}

/** Each facet counts the works that pass every other filter. */
export interface Facets {
  values: Record<Facet, FacetValue[]>
  /** A histogram of the works' years. */
  periods: { first: number; last: number; works: number }[]
}

/** A work as the grid shows it. */
export interface Card {
  id: string
  title: string
  byline: string
  state: WorkState
  picture: { hash: string; width: number; height: number } | null
}

const filters = filtersSchema.prefault({})
const query = z.object({ search: z.string().max(1000).default(''), filters })

/** Every returned list of work ids has the best match first. */
export const searchCalls = {
  'works.find': takes(query).returns<string[]>(),
  'works.facets': takes(query).returns<Facets>(),
  /** Warms up the picture index that `works.showing` and `works.similar` use. */
  'works.warmUp': takes(z.void()).returns(),
  /** Text-to-image search: works whose pictures match the query. */
  'works.showing': takes(query).returns<string[]>(),
  'works.similar': takes(z.object({ work: z.string(), top: z.int().positive(), filters })).returns<string[]>(),
  /** Ids of works that no longer exist are skipped. */
  'works.cards': takes(z.object({ ids: z.array(z.string()) })).returns<Card[]>(),
}
