import { z } from 'zod'
import type { Box } from '../outline.ts'
import { EDITABLE_FIELDS, type EditableField } from '../records/fields.ts'
import { boxSchema, takes } from './contract.ts'
import type { Job } from './jobs.ts'

const worksSchema = z.object({ works: z.array(z.string()).min(1) })
const recordEditSchema = worksSchema.extend({
  fields: z.partialRecord(z.enum(EDITABLE_FIELDS), z.string().max(100_000)),
})
export type RecordEdit = z.infer<typeof recordEditSchema>

export interface RecordDetails {
  fields: Record<EditableField, string>
  /** For each field that a person has edited, the value last imported from the catalogue. */
  edits: Partial<Record<EditableField, string>>
  /** The imported row, by column header. */
  cells: Record<string, string>
}

/** Without `path`, the main picture. */
const pictureSchema = z.object({ work: z.string(), path: z.string().optional() })
const pictureEditSchema = pictureSchema.extend({
  crop: boxSchema.nullable().optional(),
  isMain: z.boolean().optional(),
})
export type PictureEdit = z.infer<typeof pictureEditSchema>

export interface CropSuggestion {
  /** The whole picture, as a `data:` URL. */
  image: string
  suggested: Box | null
}

export interface RescanReport {
  /** How many moved pictures were found again. */
  relinked: number
  /** How many files were read again because their size or date had changed. */
  read: number
  problems: string[]
}

export interface PictureSurvey {
  missing: number
  /** How many pictures have gone missing or come back since the last survey. */
  changed: number
}

export interface MergeReport {
  merged: string[]
  into: string
  /** Parts that people had written on both works. The text of `into` stays, and the other goes into the history. */
  inHistory: string[]
}

/** The fields that are parsed. A value that cannot be parsed in full is quoted verbatim in drafts. */
export const PARSED_FIELDS = ['maker', 'date'] as const
export type ParsedField = (typeof PARSED_FIELDS)[number]

/**
 * How to read an unparsed wording: it `means` other words (or nothing, if `text` is empty), it is a `name`, or drafts
 * `quote` it.
 */
const answerSchema = z.union([
  z.object({ kind: z.literal('means'), text: z.string().trim().max(500) }),
  z.object({ kind: z.enum(['name', 'quote']) }),
])
export type WordingAnswer = z.infer<typeof answerSchema>

/** A null `answer` withdraws the previous one. */
const answerRequestSchema = z.object({
  field: z.enum(PARSED_FIELDS),
  wording: z.string().min(1),
  answer: answerSchema.nullable(),
})
export type WordingAnswerRequest = z.infer<typeof answerRequestSchema>

/** Words in a maker or date that the parser did not understand. `works` counts the works that await an answer on them. */
export interface Wording extends WordingAnswerRequest {
  works: number
}

/** How a maker or date cell was parsed. `clause` completes "The work…", and is null if the cell is quoted verbatim. */
export interface ParseExample {
  field: ParsedField
  text: string
  clause: string | null
  works: number
}

export const recordCalls = {
  'records.read': takes(z.object({ work: z.string() })).returns<RecordDetails>(),
  /** Returns how many works changed. */
  'records.edit': takes(recordEditSchema).returns<number>(),
  /** Returns how many works were removed. */
  'works.remove': takes(worksSchema).returns<number>(),
  'works.merge': takes(worksSchema.extend({ into: z.string() })).returns<MergeReport>(),
  'wordings.list': takes(z.void()).returns<Wording[]>(),
  /** Previews how some cells with the wording would be parsed. Stores nothing. */
  'wordings.preview': takes(answerRequestSchema).returns<ParseExample[]>(),
  /** Stores the answer, and returns how many works have the wording. */
  'wordings.answer': takes(answerRequestSchema).returns<number>(),
  /** Checks that each picture's file still exists. */
  'pictures.survey': takes(z.void()).returns<PictureSurvey>(),
  'pictures.offerCrop': takes(pictureSchema).returns<CropSuggestion>(),
  'pictures.edit': takes(pictureEditSchema).returns(),
  'pictures.cropAll': takes(worksSchema).returns<Job<{ cropped: number; problems: string[] }>>(),
  /** Reads changed picture files again. With a folder, it first searches there for missing pictures. */
  'pictures.rescan': takes(z.object({ folder: z.string().optional() })).returns<Job<RescanReport>>(),
}
