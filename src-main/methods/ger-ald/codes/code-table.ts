// The table of entity codes, and the collision handling that makes every code unique.
import { Problem } from '#shared/problem.ts'
import { seededRandom } from '#shared/random.ts'

/** Pads a code that is shorter than the code length. No real token has this id. */
export const END_TOKEN = 0

export interface CodeTable {
  /** The tokens in one code, not the number of rows. The key is hashed into checkpoints' names. */
  length: number
  /** [entities, code length] */
  tokens: Uint16Array | Uint32Array
}

/** Rows of the code table. `end` is exclusive. */
export type RowRange = [first: number, end: number]

export const countCodes = ({ length, tokens }: CodeTable) => tokens.length / length

export const codeAt = ({ length, tokens }: CodeTable, entity: number) =>
  tokens.subarray(entity * length, (entity + 1) * length)

export const MASKED_LOGIT = -1e4

/** Masks for the logits of a code's first token, and of its later ones. Each leaves the tokens that these rows have there. */
export function tokenMasks(table: CodeTable, [first, end]: RowRange, vocabulary: number) {
  const masks = [0, 1].map(() => new Float32Array(vocabulary).fill(MASKED_LOGIT))
  for (let row = first; row < end; row++)
    for (const [position, token] of codeAt(table, row).entries()) masks[Math.min(position, 1)]![token] = 0
  return masks
}

/** After this many random last tokens collide, the vocabulary is scanned in order. */
const MAX_RANDOM_DRAWS = 24

/**
 * Assigns unique codes greedily, in entity order. The first `length - 1` of an entity's preferred tokens are its code's
 * prefix. The remaining ones are tried in the last position, and random tokens after those.
 */
export function assignCodes(
  entityCount: number,
  { length, vocabulary, seed }: { length: number; vocabulary: readonly number[]; seed: number },
  preferredTokensOf: (entity: number) => number[],
): CodeTable {
  if (entityCount > vocabulary.length ** length) {
    const capacity = `Codes of length ${length} can tell ${(vocabulary.length ** length).toLocaleString('en')} entities apart`
    throw new Problem(`${capacity}, and there are ${entityCount.toLocaleString('en')}. Choose a greater length.`)
  }
  const random = seededRandom(seed)
  const takenCodes = new Set<string>()
  const exhaustedPrefixes = new Set<string>()
  const keyOf = (code: number[]) => String.fromCharCode(...code)
  const isUnused = (code: number[]) => !takenCodes.has(keyOf(code))

  function withRandomEnding(prefix: number[]): number[] | undefined {
    if (exhaustedPrefixes.has(keyOf(prefix))) return undefined
    for (let draw = 0; draw < MAX_RANDOM_DRAWS; draw++) {
      const code = [...prefix, random.pick(vocabulary)]
      if (isUnused(code)) return code
    }
    const last = vocabulary.find((token) => isUnused([...prefix, token]))
    if (last !== undefined) return [...prefix, last]
    exhaustedPrefixes.add(keyOf(prefix))
    return undefined
  }

  function codeFor(preferred: number[]): number[] {
    const prefix = preferred.slice(0, length - 1)
    const candidates =
      preferred.length < length ? [preferred] : preferred.slice(length - 1).map((token) => [...prefix, token])
    let code = candidates.find((candidate) => candidate.length && isUnused(candidate)) ?? withRandomEnding(prefix)
    // If every code with this prefix is taken, keep an ever shorter part of the prefix and draw the rest at random.
    for (let attempt = 0; !code; attempt++) {
      const keptLength = Math.min(prefix.length, length - 2 - Math.floor(attempt / MAX_RANDOM_DRAWS))
      const redrawn = prefix.slice(0, Math.max(0, keptLength))
      while (redrawn.length < length - 1) redrawn.push(random.pick(vocabulary))
      code = withRandomEnding(redrawn)
    }
    return code
  }

  const tokens = new Uint16Array(entityCount * length)
  for (let entity = 0; entity < entityCount; entity++) {
    const code = codeFor(preferredTokensOf(entity))
    takenCodes.add(keyOf(code))
    tokens.set(code, entity * length)
  }
  return { length, tokens }
}

const ATOMIC_CODE_SPACE = { length: 2, vocabulary: Array.from({ length: 4096 }, (_, index) => index + 1) }

/** GER-ATOMIC: random codes that share no structure with the entities' names. */
export function atomicCodes(entityCount: number, seed: number): CodeTable {
  const random = seededRandom(~seed)
  const randomToken = () => random.pick(ATOMIC_CODE_SPACE.vocabulary)
  return assignCodes(entityCount, { ...ATOMIC_CODE_SPACE, seed }, () => [randomToken(), randomToken()])
}
