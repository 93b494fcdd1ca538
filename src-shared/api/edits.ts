import { z } from 'zod'
import type { TextPart } from '../description.ts'
import { type Encoding, ENCODINGS } from '../encodings.ts'
import type { TextRef } from '../text-keys.ts'
import { personSchema } from './annotate.ts'
import { takes } from './contract.ts'
import type { Job } from './jobs.ts'

/** A text that an editor changed in an exported file. */
export interface ReturnedEdit extends TextRef {
  work: string
  /** The text as it is in the project, and as the editor left it. */
  before: string
  after: string
  /** Who made it, by the file's tracked changes or by the request. Null if neither says. */
  by: string | null
  /** The text, or its original, has changed in the project too. The editor's version is then kept beside it, as a comment. */
  isConflict: boolean
}

export interface ReturnedComment {
  work: string
  /** Null for a comment on the work as a whole. */
  part: TextPart | null
  language: string
  /** The words that it is on. */
  quote: string
  text: string
  by: string
}

export interface Comment extends ReturnedComment {
  id: number
  at: string
  /** `text` is an editor's version, which was not taken in. */
  isConflict: boolean
}

export interface EditsReport {
  path: string
  edits: ReturnedEdit[]
  /** Those that the project does not have yet. */
  comments: ReturnedComment[]
  /** How many texts came back as they are. */
  unchanged: number
  problems: string[]
}

const editsSchema = z.object({
  path: z.string(),
  /** Who made the changes that were not tracked. */
  by: personSchema.optional(),
  encoding: z.enum(Object.keys(ENCODINGS) as Encoding[]).optional(),
})
export type EditsRequest = z.infer<typeof editsSchema>

export const editCalls = {
  /** Changes no text. */
  'edits.preview': takes(editsSchema).returns<Job<EditsReport>>(),
  /** Saves the edits as one step to undo, and keeps the comments and the conflicts. */
  'edits.take': takes(editsSchema).returns<Job<EditsReport>>(),
  /** Those that are not resolved, the oldest first. */
  'comments.list': takes(z.object({ works: z.array(z.string()) })).returns<Comment[]>(),
  /** With `takesVersion`, the editor's version in a conflict becomes the text. */
  'comments.resolve': takes(z.object({ id: z.int(), takesVersion: z.boolean().default(false) })).returns(),
}
