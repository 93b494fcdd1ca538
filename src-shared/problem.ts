/** What a client may want to react to, beyond showing the message. */
export type ProblemCode =
  | 'usage' // The request's arguments are wrong
  | 'holds-labels' // A file of judgements was given as a retriever's run
  | 'model-missing'
  | 'read-only' // The project is open for reading only
  | 'damaged' // A database is missing or corrupt, and a backup may help
  | 'storage' // A database could not be read or written
  | 'exists' // An output would replace a file

/** A failure that the user can act on. Its message names the file, the cause and the next step. */
export class Problem extends Error {
  override readonly name = 'Problem'
  readonly code: ProblemCode | undefined

  constructor(message: string, code?: ProblemCode) {
    super(message)
    this.code = code
  }
}

/** A picture file that is missing, damaged or unsupported. Across a process boundary it becomes a plain `Problem`. */
export class PictureProblem extends Problem {
  readonly path: string

  /** `reason` continues a sentence that starts with the path. */
  constructor(path: string, reason: string) {
    super(`${path} ${reason}`)
    this.path = path
  }
}

/** An error as plain data, to cross a process boundary. Only a bug has a `stack`; a `Problem` has none. */
export interface Failure {
  message: string
  code?: ProblemCode | undefined
  stack?: string | undefined
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error)
}

/** `fetch` says only "fetch failed", and keeps the reason in `cause`. */
export const causeOf = (error: unknown) => messageOf(error instanceof Error ? (error.cause ?? error) : error)

export function toFailure(error: unknown): Failure {
  if (error instanceof Problem) return { message: error.message, code: error.code }
  return { message: messageOf(error), stack: (error instanceof Error && error.stack) || messageOf(error) }
}

export function fromFailure({ message, code, stack }: Failure): Error {
  return stack === undefined ? new Problem(message, code) : Object.assign(new Error(message), { stack })
}
