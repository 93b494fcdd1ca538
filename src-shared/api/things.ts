import { z } from 'zod'
import { type Box, WHOLE_PICTURE } from '../outline.ts'
import { personSchema } from './annotate.ts'
import { boxSchema, takes } from './contract.ts'
import type { Fact } from './facts.ts'
import type { Job } from './jobs.ts'
import type { ArticleSummary } from './lookup.ts'
import type { EntityQuestion } from './recognition.ts'

/** An animal, a plant, an object or a building in a picture. Its `summary` and `url` are empty when the library has no article on it. */
export interface Thing extends ArticleSummary {
  confidence: number
  isLikely: boolean
}

/** How a typed question was understood. */
export interface Question {
  /** A thing, or else what the recogniser answers: the work, its maker or its subject. */
  asks: 'thing' | EntityQuestion
  /** The kind of thing, such as `bird`. */
  kind?: string
  /** The half of the picture. */
  side?: 'left' | 'right' | 'top' | 'bottom'
}

export interface NamedThings {
  question: Question
  /** What it may be, the likeliest first. Empty if the question asks for none. */
  things: Thing[]
  /** Whether all of the library's titles could be compared. */
  isPrepared: boolean
}

export interface OutlinedThing extends Thing {
  box: Box
}

/** What Docent made of a question, for its user. Empty if there is nothing to say. */
export function explainQuestion({ asks, kind, side }: Question): string {
  if (asks === 'theme') return 'Docent names nobody from a face. It can only suggest a painting’s subject.'
  if (asks !== 'thing') return `Looking for ${asks === 'author' ? 'its maker' : 'the work itself'}.`
  const place = side && (side === 'left' || side === 'right' ? ` on the ${side}` : ` at the ${side}`)
  return kind || place ? `Looking for ${kind ? `a kind of ${kind}` : 'a thing'}${place ?? ''}.` : ''
}

export const MAX_QUESTION_LENGTH = 200
/** A less confident name is given in JSON only. */
export const MIN_SHOWN_THING_CONFIDENCE = 0.05

/** A thing that a person has accepted is a fact, whose id is this and then its title. */
const THING_FACT_PREFIX = 'thing:'

export const thingFactId = (title: string) => THING_FACT_PREFIX + title

/** Undefined for any other fact. */
export const titleOfThingFact = (id: string) =>
  id.startsWith(THING_FACT_PREFIX) ? id.slice(THING_FACT_PREFIX.length) : undefined

export const acceptedThings = (facts: Fact[]) =>
  facts.flatMap(({ id, standing }) => (standing === 'stated' && titleOfThingFact(id)) || [])

/** A file, or a work's main picture. */
const pictureSchema = z.union([z.object({ path: z.string() }), z.object({ work: z.string() })])
export type ThingPicture = z.infer<typeof pictureSchema>

const querySchema = z.object({
  picture: pictureSchema,
  box: boxSchema.default(WHOLE_PICTURE),
  question: z.string().max(MAX_QUESTION_LENGTH).default(''),
})
export type ThingQuery = z.infer<typeof querySchema>

const acceptanceSchema = z.object({ work: z.string(), title: z.string().trim().min(1).max(300), by: personSchema })
export type ThingAcceptance = z.infer<typeof acceptanceSchema>

export const thingCalls = {
  /** Embeds the terms through which titles are found. Until it ends, only some titles can be. */
  'things.prepare': takes(z.void()).returns<Job>(),
  'things.name': takes(querySchema).returns<NamedThings>(),
  /** Names each thing that the detector finds, from left to right. */
  'things.outline': takes(z.object({ picture: pictureSchema })).returns<OutlinedThing[]>(),
  /** Makes it a fact and a keyword, and labels its article Theme. It is one step to undo. Returns its title. */
  'things.accept': takes(acceptanceSchema).returns<string>(),
}
