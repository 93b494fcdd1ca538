import { z } from 'zod'
import { parseLanguage } from '../languages.ts'
import { normaliseSpace } from '../text.ts'

/** One call of the engine: a schema that checks its input, and the type of its result. */
export interface Call<Input extends z.ZodType = z.ZodType, Result = unknown> {
  input: Input
  /** Never set at run time: it only carries the result's type. */
  result?: { type: Result }
}

export function takes<Input extends z.ZodType>(input: Input) {
  return { returns: <Result = void>(): Call<Input, Result> => ({ input }) }
}

export const singleLineSchema = (maxLength: number) =>
  z.string().transform(normaliseSpace).pipe(z.string().min(1).max(maxLength))

export const setNameSchema = singleLineSchema(100)

export const LANGUAGE_ADVICE = 'Give a language’s code or its English name, such as fr or French.'
export const languageSchema = z
  .string()
  .transform(parseLanguage)
  .pipe(z.string({ error: LANGUAGE_ADVICE }))

const fraction = z.number().min(0).max(1)
/** A rectangle within a picture, in fractions of the picture's width and height. */
export const boxSchema = z
  .object({ left: fraction, top: fraction, width: fraction.min(0.01), height: fraction.min(0.01) })
  .refine(
    ({ left, top, width, height }) => Math.max(left + width, top + height) <= 1 + 1e-9,
    'The box must lie inside the picture.',
  )

/** An output file. `replace` allows overwriting a file that this export did not write. */
export const outputSchema = z.object({ path: z.string().min(1), replace: z.boolean().optional() })
