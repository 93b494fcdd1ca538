import type { z } from 'zod'

/** One call of the engine: a schema that checks its input, and the type of its result. */
export interface Call<Input extends z.ZodType = z.ZodType, Result = unknown> {
  input: Input
  /** Never set: it carries the type. */
  result?: { type: Result }
}

export function takes<Input extends z.ZodType>(input: Input) {
  return { returns: <Result = void>(): Call<Input, Result> => ({ input }) }
}
