import { z } from 'zod'
import { type Label, type Verdict, VERDICTS } from '../labels.ts'
import { singleLineSchema, takes } from './contract.ts'

/** A person's current label on a pair, with enough of the article to be read without the library. */
export interface ListedJudgement {
  work: string
  article: string
  url: string
  passage: string
  label: Label
  by: string
  note: string
  /** Total time spent on the pair. */
  seconds: number
}

/** An article to judge against a work, with the annotator's own judgement so far. */
export interface PairToJudge {
  article: string
  url: string
  text: string
  verdict: Verdict | null
  note: string
  /** Its ranks, its predicted label and colleagues' labels, as sentences. Empty when judging is blind. */
  hints: string[]
}

/** All that a person has to judge on one work. */
export interface JudgingSheet {
  work: string
  pairs: PairToJudge[]
  /** Whether the person has recorded that the work has no article of its own. */
  hasNoArticle: boolean
}

/** Progress through a list of pairs. A skipped pair does not count as labelled. */
export interface PairCounts {
  pairs: number
  labelled: number
  skipped: number
}

/** How many labels a person has given, and on how many works. */
export interface AnnotatorProgress {
  labels: number
  works: number
  lastWork: string | null
}

/** A maker in the catalogue, and the article about them. */
export interface MakerLink {
  maker: string
  works: number
  /** Null if there is no article. */
  article: string | null
  /** Null while `article` is only the linker's proposal. */
  confirmedBy: string | null
  /** The article's opening. */
  summary: string
}

export const personSchema = singleLineSchema(200)
export const titleSchema = singleLineSchema(1000)
export const noteSchema = z.string().trim().max(10_000)

const annotatorSchema = z.object({ by: personSchema, campaign: z.string().optional() })

const judgementRequestSchema = annotatorSchema.extend({
  work: z.string(),
  /** A title or a URL. Empty for a judgement on the work itself. */
  article: z.string().max(1000),
  /** For an article that is in no library. */
  url: z.string().max(4000).optional(),
  /** If omitted, the stored verdict is kept. Null withdraws it. */
  verdict: z.enum(VERDICTS).nullable().optional(),
  note: noteSchema.optional(),
  /** Articles that `article` replaces. They are labelled Incorrect in the same step. */
  replaces: z.array(titleSchema).default([]),
  /** Time spent since this person's last judgement on the pair. */
  seconds: z.number().nonnegative().default(0),
  /** Stores an adjudicator's ruling, which sets the final label whatever the judges said. */
  isRuling: z.boolean().default(false),
})
export type JudgementRequest = z.infer<typeof judgementRequestSchema>

export const annotateCalls = {
  /** A person's works in the campaign's current round, in order. */
  'annotate.queue': takes(annotatorSchema.required()).returns<(PairCounts & { work: string })[]>(),
  'annotate.sheet': takes(annotatorSchema.extend({ work: z.string() })).returns<JudgingSheet>(),
  /** Finds an article by title or URL. In a pack's project, an article that the pack lacks has no text. */
  'annotate.find': takes(
    z.object({ text: titleSchema, campaign: z.string().optional() }),
  ).returns<PairToJudge | null>(),
  /** Stores a judgement. */
  'annotate.answer': takes(judgementRequestSchema).returns(),
  'annotate.progress': takes(z.object({ by: personSchema })).returns<AnnotatorProgress>(),
  /** The current labels of every round but pilots, without skips. */
  'judgements.list': takes(z.void()).returns<ListedJudgement[]>(),

  /** Makers with the most works come first. */
  'makers.list': takes(
    z.object({ search: z.string().max(200).default(''), top: z.int().positive().optional() }),
  ).returns<MakerLink[]>(),
  /** A null article says that there is none. With the article left out, the linker decides again. */
  'makers.confirm': takes(
    z.object({ maker: singleLineSchema(500), article: titleSchema.nullable().optional(), by: personSchema }),
  ).returns(),
}
