import { z } from 'zod'
import { type Label, LABELS } from '../labels.ts'
import { takes } from './contract.ts'

/** A person's label on a pair. It keeps enough of the article to stand without the library. */
export interface Judgement {
  work: string
  article: string
  url: string
  passage: string
  label: Label
  by: string
}

/** An article to judge against a work, with the annotator's own label if they gave one. */
export interface Pair {
  article: string
  url: string
  text: string
  label: Label | null
}

export interface AnnotatorProgress {
  labels: number
  works: number
  lastWork: string | null
}

export const personSchema = z.string().trim().min(1).max(200)

export const annotateCalls = {
  'annotate.pairs': takes(z.object({ work: z.string(), by: personSchema })).returns<Pair[]>(),
  'annotate.progress': takes(z.object({ by: personSchema })).returns<AnnotatorProgress>(),
  'judgements.add': takes(
    z.object({ work: z.string(), article: z.string(), label: z.enum(LABELS), by: personSchema }),
  ).returns(),
  'judgements.import': takes(z.object({ path: z.string(), by: personSchema.optional() })).returns<{
    added: number
    unchanged: number
    problems: string[]
  }>(),
  'judgements.list': takes(z.void()).returns<Judgement[]>(),
}
