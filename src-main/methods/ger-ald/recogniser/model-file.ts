// The layout of a trained recogniser's file. Its keys are stored, so renaming one would break existing models.
import { z } from 'zod'
import { CODE_KINDS, QUESTIONS, RECOGNITION_METHODS } from '#shared/api/recognition.ts'
import { createModelReader, type ModelContents, type ModelFileLayout } from '#platform/ml/train/model-file.ts'
import { gerDecoderShapes } from '../decoder.ts'

const size = z.int().positive()

const calibrationSchema = z.object({
  /** The logistic regression's weights, one for each of `confidenceFeatures`. */
  weights: z.array(z.number()).length(3),
  /** The confidence threshold at which an answer is called likely. */
  likely: z.number(),
})
export type Calibration = z.infer<typeof calibrationSchema>

/** Fitted on `val`. */
const calibrationByQuestionSchema = z.record(
  z.enum(QUESTIONS),
  calibrationSchema.extend({
    /** The logit bias that is added to each entity that has training pictures. */
    lean: z.number(),
  }),
)
export type RecogniserCalibration = z.infer<typeof calibrationByQuestionSchema>

const notesSchema = z.object({
  /** In the order of the code table: by question, then by code. */
  entities: z.array(
    z.object({
      title: z.string(),
      question: z.enum(QUESTIONS),
      prompt: z.string(),
      fame: z.number().positive().optional(),
    }),
  ),
  /** The entities that have training pictures, as [index in `entities`, number of pictures]. */
  pictured: z.array(z.tuple([z.int().nonnegative(), size])),
  codes: z.enum(CODE_KINDS),
  /** The text of each of the decoder's tokens, by id. */
  tokens: z.array(z.string()),
  /** See `GerDecoderSizes`. `sight` is a picture token's width, `sights` their number, and `length` a code's. */
  sizes: z.object({
    width: size.max(2048),
    layers: size.max(48),
    heads: size,
    sight: size,
    sights: size,
    questions: size.min(QUESTIONS.length).max(QUESTIONS.length),
    vocabulary: size,
    length: size,
  }),
  /** How much of a picture token, at its end, is texture. */
  textureWidth: z.int().nonnegative().default(0),
  /** The method that scored highest on `val`. */
  best: z.enum(RECOGNITION_METHODS),
  /** Each method's calibration. */
  choices: z.partialRecord(z.enum(RECOGNITION_METHODS), calibrationByQuestionSchema),
  /** The `shortPictureHash` of each training picture, so that evaluation can leave those works out. */
  marks: z.array(z.string()),
})

/**
 * Its arrays are `centre` and `spread`, which standardise a picture's tokens; the `texture.*`; the code `table`; the `decoder.*`; the
 * tuned `dual.*` encoder; and, if the image tower was fine-tuned, its `lora.*` adapters.
 */
export type RecogniserModel = ModelContents<z.infer<typeof notesSchema>>

export const shortPictureHash = ({ hash }: { hash: string }) => hash.slice(0, 12)

export const RECOGNISER_LAYOUT: ModelFileLayout<RecogniserModel['notes']> = {
  notes: notesSchema.refine(
    ({ entities, pictured, best, choices, sizes }) =>
      pictured.every(([entity]) => entity < entities.length) && best in choices && sizes.width % sizes.heads === 0,
  ),
  shapes: ({ notes: { entities, pictured, sizes, textureWidth } }) => ({
    centre: [sizes.sights, sizes.sight - textureWidth],
    spread: [sizes.sights, 1],
    ...(textureWidth && { 'texture.centre': [textureWidth], 'texture.whitening': [textureWidth, textureWidth] }),
    table: [entities.length, sizes.length],
    'dual.scale': [1],
    'dual.pictured.weight': [pictured.length, sizes.sight],
    'dual.pictured.bias': [pictured.length],
    ...Object.fromEntries(Object.entries(gerDecoderShapes(sizes)).map(([name, shape]) => [`decoder.${name}`, shape])),
  }),
}

export const readRecogniserModel = createModelReader(RECOGNISER_LAYOUT)
