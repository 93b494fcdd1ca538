import { z } from 'zod'
import { SPLITS } from '../work.ts'
import { takes } from './contract.ts'
import type { Job } from './jobs.ts'

/**
 * What the recogniser can be asked of a picture: which work it is (`correct`), who painted it (`author`), and what it
 * shows (`theme`). Each question is named after the label that an article which answers it would get.
 */
export const QUESTIONS = ['correct', 'author', 'theme'] as const
export type EntityQuestion = (typeof QUESTIONS)[number]

export const QUESTION_NAMES: Record<EntityQuestion, string> = { correct: 'Work', author: 'Maker', theme: 'Subject' }

export function byQuestion<Value>(valueFor: (question: EntityQuestion) => Value): Record<EntityQuestion, Value> {
  return Object.fromEntries(QUESTIONS.map((question) => [question, valueFor(question)])) as Record<
    EntityQuestion,
    Value
  >
}

/**
 * A code is the token sequence that a decoder generates for an entity: distinctive tokens of its name (`ald`), random
 * tokens (`atomic`), its path through hierarchical k-means clusters (`hkc`), or its whole name (`caption`).
 */
export const CODE_KINDS = ['ald', 'atomic', 'hkc', 'caption'] as const

/** A decoder is named by its kind of code. `both` averages the decoder's and the dual encoder's scores. */
export const RECOGNITION_METHODS = [...CODE_KINDS, 'dual', 'both'] as const
export type RecognitionMethod = (typeof RECOGNITION_METHODS)[number]

export const METHOD_NAMES: Record<RecognitionMethod, string> = {
  ald: 'ALD codes',
  atomic: 'ATOMIC codes',
  hkc: 'HKC codes',
  caption: 'CAPTION codes',
  dual: 'Dual encoder',
  both: 'Codes and dual encoder',
}

/** Which of a name's tokens an ALD code takes first. */
export const TOKEN_SELECTIONS = ['rarest', 'frequent', 'random'] as const
export type TokenSelection = (typeof TOKEN_SELECTIONS)[number]

export const DECODER_SIZES = ['small', 'base', 'large'] as const

/** The options for training a recogniser. */
export const recogniserRecipeSchema = z.object({
  codes: z.enum(CODE_KINDS),
  /** The number of tokens in an ALD code. */
  length: z.int().min(1).max(8),
  selection: z.enum(TOKEN_SELECTIONS),
  size: z.enum(DECODER_SIZES),
  /** The maximum number of captioned pictures per entity in the pre-training set. */
  captions: z.int().min(1),
  /** Whether the decoder also sees each quarter of the picture. */
  patches: z.boolean(),
  tuneEncoder: z.boolean(),
})
export type RecogniserRecipe = z.infer<typeof recogniserRecipeSchema>

/** An entity that a picture resembles. */
export interface RecognisedEntity {
  title: string
  /** The question that the entity answers. The name is a JSON field, shared with retrieved articles. */
  relation: EntityQuestion
  /** The probability that it is right, allowing for the true answer not being among the entities. */
  confidence: number
  /** Whether the confidence is above a threshold that wrong answers seldom reach. */
  isLikely: boolean
  reason: string
  /** The tokens that the decoder generated. */
  code?: string[]
}

/** Resemblances below this confidence are hidden by default. */
export const MIN_SHOWN_CONFIDENCE = 0.15

/** A command cannot leave names to be prepared in the background, so it waits for this many: a minute or two, once. */
export const NAMES_BY_DEFAULT = 10_000

/** Describes the recogniser that produced a result. */
export interface RecogniserInfo {
  /** The id of the trained recogniser, if any. */
  trained: string | null
  method: RecognitionMethod
  /** How many entities it chose among. `unprepared` counts those whose names are not embedded yet. */
  entities: number
  unprepared: number
}

/**
 * What an experiment varies. `distractors` are extra entities to choose among, `data` is the pictures per entity, and
 * `size` is the decoder's: these three are Table 6 of the GER-ALD paper. `selection` and `length` are an ALD code's.
 */
export const ABLATIONS = ['method', 'distractors', 'data', 'size', 'selection', 'length'] as const
export type Ablation = (typeof ABLATIONS)[number]

/** Top-1 accuracy on "who painted it" for one method at one setting. */
export interface AblationResult {
  /** What was varied, and its value. */
  series: Ablation
  setting: string
  method: RecognitionMethod | 'zero-shot' | 'captioner'
  entities: number
  /** The number of test works: in all, by painters seen in training, and by painters withheld from it. */
  n: number
  nSeen: number
  nUnseen: number
  seen: number
  unseen: number
  /** The harmonic mean of the `seen` and `unseen` accuracies. */
  hm: number
  /** With unconstrained ("free") beam search: the fraction of beams that are real codes, and `hm`. */
  valid?: number
  freeHm?: number
  seconds: number
}

const ablationSchema = z.object({
  /** Whether to run every ablation, not only the comparison of methods. */
  table: z.boolean().default(false),
  /** Whether to include the captioner baseline, which takes seconds per work. */
  captioner: z.boolean().default(false),
  split: z.enum(SPLITS).exclude(['train']).default('test'),
  seed: z.int().min(1).max(1e9).optional(),
  epochs: z.int().min(1).max(1000).optional(),
})
export type AblationRequest = z.infer<typeof ablationSchema>

export const recognitionCalls = {
  /** What a work's picture resembles, whatever its record says. Null until the picture has been analysed. */
  'recognise.work': takes(z.object({ work: z.string() })).returns<RecognisedEntity[] | null>(),
  /** Trains and scores each method from scratch. Results of finished experiments are cached. */
  'evaluate.recognition': takes(ablationSchema).returns<Job<AblationResult[]>>(),
}
