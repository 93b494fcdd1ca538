// The layouts of the model files of a trained decoder and a trained filler.
import { z } from 'zod'
import { type DecoderKind, DECODERS, GRID_KINDS } from '#shared/api/explain.ts'
import { type Topic, TOPICS } from '#shared/description.ts'
import { Problem } from '#shared/problem.ts'
import { flatten, mapValues } from '#platform/ml/graph/arrays.ts'
import { createModelReader, type ModelContents, type ModelFileLayout } from '#platform/ml/train/model-file.ts'
import { initAttentionLstm } from './nets/attention-lstm.ts'

const sizeUpTo = (max: number) => z.int().min(0).max(max)

const decoderNotesSchema = z.object({
  decoder: z.enum(DECODERS),
  /** The topics that had training text. The baseline decoder treats all text as `content`. */
  topics: z.array(z.enum(TOPICS)).min(1),
  /** A grid is a picture's feature map. `model` is the id of the published model that made the grids. */
  grid: z.object({ kind: z.enum(GRID_KINDS), model: z.string(), cells: sizeUpTo(4096) }),
  /** See `AttentionLstmSizes`. */
  sizes: z.object({
    words: sizeUpTo(100_000),
    channels: sizeUpTo(4096),
    narrowed: sizeUpTo(1024),
    attention: sizeUpTo(1024),
    width: sizeUpTo(1024),
    topics: sizeUpTo(TOPICS.length),
    guide: sizeUpTo(100).default(0),
    isTied: z.boolean().default(false),
  }),
  /** The paper's decoder writes a topic's whole text, with masks of types. The other kind also has masks of roles. */
  writes: z.enum(['texts', 'sentences']).default('texts'),
  /** The maximum length of what it writes at once, in tokens. */
  length: sizeUpTo(500),
  vocabulary: z.array(z.string()),
  /** How often each word of the vocabulary occurs in the museum's texts. Only the search for sentences reads it. */
  counts: z.array(z.int().min(0)).default([]),
})
export type DecoderNotes = z.infer<typeof decoderNotesSchema>
export type DecoderModel = ModelContents<DecoderNotes>

/** The parallel decoder has a sub-decoder for each topic. The other kinds have a single one, named `all`. */
export const subDecoderName = (decoder: DecoderKind, topic: Topic): Topic | 'all' =>
  decoder === 'parallel' ? topic : 'all'

export const DECODER_LAYOUT: ModelFileLayout<DecoderNotes> = {
  notes: decoderNotesSchema.refine(({ sizes, vocabulary }) => sizes.words === vocabulary.length),
  shapes({ notes: { decoder, topics, sizes } }) {
    const anySeed = 1
    const net = initAttentionLstm(sizes, anySeed)
    const subDecoders = Object.fromEntries(topics.map((topic) => [subDecoderName(decoder, topic), net]))
    return mapValues(flatten(subDecoders), ({ shape }) => shape)
  },
}

/** `model` is the id of the published BERT that the filler's LoRA weights adapt. */
export const FILLER_LAYOUT: ModelFileLayout<{ model: string }> = {
  notes: z.object({ model: z.string() }),
  // The weights of the masked-LM score and of the log frequency: see nets/filler.ts.
  shapes: () => ({ 'pointer.liking': [1], 'pointer.commonness': [1] }),
}

/** Each kind has its own reader, because a reader caches only the last file that it opened. */
export const decoderReaders = Object.fromEntries(
  DECODERS.map((name) => [name, createModelReader(DECODER_LAYOUT)]),
) as Record<DecoderKind, (path: string) => DecoderModel>
export const readFiller = createModelReader(FILLER_LAYOUT)

/** A trained model works only with the published model that it was trained on. */
export function requireSameBaseModel(id: string, baseId: string, activeBaseId: string): void {
  if (baseId === activeBaseId) return
  throw new Problem(
    `${id} was trained on ${baseId}, and ${activeBaseId} is in use. Change back in Library, or roll it back.`,
  )
}
