// A writer is any method that produces a description. Docent's own, `sourced`, builds on the record and on articles.
// The others are the decoders of the paper Explain Me the Painting: each generates sentences with slots in place of names
// and dates. They are filled from the work's facts or, as in the paper, from articles that the picture alone retrieves.
import { z } from 'zod'
import type { ArticleCandidate } from '../article.ts'
import { type Sentence, type SlotFilling, type SlotRole, type SlotType, type Topic, TOPICS } from '../description.ts'
import type { Box } from '../outline.ts'
import type { Skill } from '../skills.ts'
import { SPLITS } from '../work.ts'
import type { AttributeScores } from './analyse.ts'
import { personSchema } from './annotate.ts'
import { takes } from './contract.ts'
import type { WorkTexts } from './describe.ts'
import type { Job } from './jobs.ts'
import type { ModelRole } from './models.ts'
import type { Finding } from './review.ts'

/** `baseline` takes no topic, `parallel` has a decoder for each topic, and `conditional` takes the topic as input. */
export const DECODERS = ['baseline', 'parallel', 'conditional'] as const
export type DecoderKind = (typeof DECODERS)[number]

export const WRITERS = ['sourced', ...DECODERS] as const
/** Baselines that a writer should beat: the nearest `train` picture's description, and the top article's opening. */
export const REFERENCE_WRITERS = ['nearest', 'article'] as const
export type Writer = (typeof WRITERS)[number] | (typeof REFERENCE_WRITERS)[number]

export const WRITER_NAMES: Record<Writer, string> = {
  sourced: 'Sourced writer',
  baseline: 'Baseline decoder',
  parallel: 'Parallel decoder',
  conditional: 'Conditional decoder',
  nearest: 'Nearest picture',
  article: 'Top article',
}

/** A decoder attends over a grid of feature vectors, one for each region of the picture. These nets can supply it. */
export const GRID_KINDS = ['siglip', 'resnet'] as const
export type GridKind = (typeof GRID_KINDS)[number]
/** The role of the published model that computes each kind of grid. */
export const GRID_MODELS: Record<GridKind, ModelRole> = { siglip: 'encoder', resnet: 'backbone' }

/** Hyperparameters: small enough for a laptop, or as published. */
export const DECODER_PRESET_NAMES = ['laptop', 'paper'] as const

/**
 * What the laptop preset adds to the paper's training: pre-training on the library's articles and on documents, word
 * vectors from the sentence encoder, and the work's subject and attributes as input.
 */
export const DECODER_AIDS = ['articles', 'vectors', 'subject'] as const

export const decoderOptionsSchema = z.object({
  decoder: z.enum(DECODERS),
  preset: z.enum(DECODER_PRESET_NAMES),
  grid: z.enum(GRID_KINDS),
  without: z.array(z.enum(DECODER_AIDS)),
})
export type DecoderOptions = z.infer<typeof decoderOptionsSchema>

export function withDecoderDefaults(options: {
  [Key in keyof DecoderOptions]?: DecoderOptions[Key] | undefined
}): DecoderOptions {
  const { decoder = 'conditional', preset = 'laptop', grid = preset === 'paper' ? 'resnet' : 'siglip' } = options
  return { decoder, preset, grid, without: preset === 'paper' ? [...DECODER_AIDS] : (options.without ?? []) }
}

/**
 * The published models that a project's trained decoders (the skill 'writer') and its filler need. 'tagger' is the
 * named-entity tagger. The object detector is optional, so it is not listed.
 */
export function modelsNeededToExplain(
  trained: { skill: Skill; settings: Record<string, unknown>; inUse: boolean }[],
): ModelRole[] {
  const needs = trained.flatMap(({ skill, settings, inUse }): ModelRole[] => {
    if (!inUse || (skill !== 'writer' && skill !== 'filler')) return []
    if (skill === 'filler') return ['tagger', 'filler']
    return ['tagger', GRID_MODELS[settings.grid === 'resnet' ? 'resnet' : 'siglip']]
  })
  return [...new Set(needs)]
}

export const noDecoderMessage = (decoder: DecoderKind) =>
  `No ${decoder} decoder is in use. Train one in Train, under Advanced, or with "docent train PROJECT writer --decoder ${decoder}".`

export const UNSOURCED_WARNING = 'Unsourced prose: a decoder wrote it, no source says it, and it may be false.'

/** Whether a decoder's sentence passed the verifier. It then has the sources of the facts that support it. */
export const isSupported = ({ source }: Sentence) => source.kind !== 'model'

export interface DetectedObject {
  label: string
  confidence: number
  box: Box
}

export interface DecodedWord {
  /** The decoder's token: a word, or a mask such as `<person>`. */
  text: string
  /** The attention weights over the grid's cells, row by row. They sum to 1. */
  attention: number[]
  slot?: { type: SlotType; role?: SlotRole; filling: SlotFilling | null }
}

export interface DecodedSentence {
  /** The requested topic. The baseline decoder takes none, so the topic classifier labels its sentences. */
  topic: Topic
  words: DecodedWord[]
  /** Null if the sentence was dropped because a slot could not be filled. */
  filled: Sentence | null
}

/** A decoder's description of a picture, with the result of each stage of the pipeline. */
export interface Explanation {
  work: string
  writer: DecoderKind
  /** The ids of the trained models. With no filler, a slot takes the commonest candidate. */
  models: { decoder: string; filler: string | null }
  /** `facts` are those of the record and its linked sources. With `picture`, the record is not read. */
  filledFrom: 'facts' | 'picture'
  attributes: AttributeScores
  objects: DetectedObject[]
  /** The search text that retrieved `articles`. Empty if they are the work's linked articles. */
  query: string
  articles: ArticleCandidate[]
  sentences: DecodedSentence[]
  /** The filled sentences. See `isSupported`. */
  description: Record<Topic, Sentence[]>
}

export interface CheckedExplanation extends Explanation {
  /** The sentences that the facts support: any of `description`, and those written in the words of one source. */
  supported: Record<Topic, Sentence[]>
  /** What the texts would get if they were adopted. */
  findings: Finding[]
}

export type CountedShare = { n: number; right: number }

/** All metrics but CIDEr range from 0 to 1. */
export interface WriterScore {
  writer: Writer
  /** The number of works scored. */
  n: number
  /** BLEU-1 to BLEU-4. */
  bleu: number[]
  rouge: number
  cider: number
  meteor: number
  /** The mean cosine similarity between the embeddings of the written text and the catalogue's description. */
  similarity: number
  /** The share of sentences that the topic classifier assigns to the requested topic, averaged over topics. */
  onTopic: number
  /** The share of sentences that are distinct, ignoring the words put in their slots. */
  distinct: number
  /** The share of sentences dropped for an empty slot. */
  dropped: number
  /** The number of filled slots, and the share whose filling is in the work's description or record. Null if none. */
  slots: CountedShare | null
  /** The names and years in the text, and the share that are in the work's record, sources or description. */
  names: CountedShare | null
  /** The maker's slots that were filled, and the share that hold the record's maker. */
  makers: CountedShare | null
  /** The writer's unedited text for each of the first few works. */
  examples: { work: string; text: string }[]
}

/** With `pictureOnly`, a decoder works as in the paper, and as it does for a work with no record. */
const pictureOnlySchema = z.object({ pictureOnly: z.boolean().optional() })
const explainRequestSchema = pictureOnlySchema.extend({ work: z.string(), writer: z.enum(DECODERS) })
export type ExplainRequest = z.infer<typeof explainRequestSchema>

const writerEvaluationSchema = pictureOnlySchema.extend({
  split: z.enum(SPLITS).default('test'),
  /** By default, every writer except the decoders that are not in use. */
  writers: z.array(z.enum([...WRITERS, ...REFERENCE_WRITERS])).optional(),
})
export type WriterEvaluationRequest = z.infer<typeof writerEvaluationSchema>

export const explainCalls = {
  /** A decoder's texts, which are not stored. */
  'explain.write': takes(explainRequestSchema).returns<CheckedExplanation>(),
  /** The supported sentences of the best decoder in use, for Swap. Empty if there is none, or it lacks a model. */
  'explain.suggest': takes(z.object({ work: z.string(), topic: z.enum(TOPICS) })).returns<Sentence[]>(),
  /** Replaces a topic's text with a decoder's sentences. It is recorded as a person's edit, and can be undone. */
  'explain.adopt': takes(explainRequestSchema.extend({ topic: z.enum(TOPICS), by: personSchema })).returns<WorkTexts>(),
  'evaluate.descriptions': takes(writerEvaluationSchema).returns<Job<WriterScore[]>>(),
}
