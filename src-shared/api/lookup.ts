import { z } from 'zod'
import { type Outline, WHOLE_PICTURE } from '../outline.ts'
import type { Prediction } from './analyse.ts'
import { boxSchema, takes } from './contract.ts'
import type { Job } from './jobs.ts'
import { type RecognisedEntity, type RecogniserInfo, RECOGNITION_METHODS } from './recognition.ts'

export interface ArticleSummary {
  title: string
  summary: string
  url: string
}

/** A Wikipedia entity in a picture. Its `summary` and `url` are empty when the library has no article on it. */
export interface IdentifiedEntity extends ArticleSummary, RecognisedEntity {
  /**
   * The evidence: a person's label on the matched work, that work's record, an article's picture, or resemblance alone.
   * The name is a JSON field, and has nothing to do with the basis of a saved text.
   */
  basis: 'label' | 'record' | 'article' | 'picture'
}

/** A work of the project that is in the picture. */
export interface WorkMatch {
  id: string
  title: string
  byline: string
  confidence: number
  outline: Outline
  reason: string
  entities: IdentifiedEntity[]
}

export interface Identification extends Pick<Prediction, 'attributes' | 'model' | 'trained'> {
  image: string
  /** Confident matches only. */
  works: WorkMatch[]
  /** The entities of the first match, or else of the whole picture. */
  entities: IdentifiedEntity[]
  recogniser: RecogniserInfo
}

/** Two works whose pictures show the same thing. */
export interface Duplicate {
  work: string
  other: string
  confidence: number
  /** Whether one picture shows only a part of the other. */
  isDetail: boolean
}

const pictureSchema = z.object({ path: z.string(), box: boxSchema.default(WHOLE_PICTURE) })

const querySchema = pictureSchema.extend({
  /** Whether to search the project's own works too. */
  works: z.boolean().default(true),
  method: z.enum(RECOGNITION_METHODS).optional(),
  /** Whether beam search is unconstrained, so that the decoder may produce codes that belong to no entity. */
  isUnconstrained: z.boolean().optional(),
})
export type PictureQuery = z.infer<typeof querySchema>

const addPictureSchema = pictureSchema.extend({ title: z.string().trim().max(1000) })
export type AddPictureRequest = z.infer<typeof addPictureSchema>

export const MAX_PASTE_BYTES = 100e6

export const lookupCalls = {
  /** Finds articles by name. */
  'lookup.name': takes(z.object({ text: z.string().max(1000), top: z.int().min(1).max(100) })).returns<
    ArticleSummary[]
  >(),
  /** Embeds the zero-shot text prompts and new article pictures that the first `lookup.picture` would otherwise wait for. */
  'lookup.warmUp': takes(z.void()).returns<Job>(),
  /** Embeds the entities' names, the likeliest first. Until an entity's name is embedded, it cannot be returned. */
  'lookup.embedNames': takes(z.object({ limit: z.int().positive().optional() })).returns<Job<RecogniserInfo>>(),
  'lookup.picture': takes(querySchema).returns<Identification>(),
  /** Returns a picture from outside the project as a `data:` URL. */
  'lookup.preview': takes(z.object({ path: z.string() })).returns<string>(),
  /**
   * Stores a pasted picture, replacing the previous one, and returns its path. Base64 is about a third longer than its
   * bytes.
   */
  'lookup.paste': takes(z.object({ base64: z.string().max(1.4 * MAX_PASTE_BYTES) })).returns<string>(),
  /** Copies a picture, or a part of it, into the project as a new work, and returns the work's id. */
  'lookup.add': takes(addPictureSchema).returns<string>(),
  'works.duplicates': takes(z.void()).returns<Job<Duplicate[]>>(),
}
