export interface Random {
  between(low: number, high: number): number
  chance(probability: number): boolean
  pick<T>(choices: readonly T[]): T
}

/** The same seed gives the same sequence everywhere, so a study never changes between runs. */
export function seeded(seed: number): Random {
  let step = 0
  const next = () => hash(step++, seed)
  return {
    between: (low, high) => low + (high - low) * next(),
    chance: (probability) => next() < probability,
    pick: (choices) => choices[Math.floor(next() * choices.length)]!,
  }
}

/** Scrambles two integers into a number from 0 up to 1. */
export function hash(a: number, b: number): number {
  let bits = Math.imul(a, 0x27d4eb2d) ^ Math.imul(b + 1, 0x165667b1)
  bits = Math.imul(bits ^ (bits >>> 15), 0x85ebca6b)
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35)
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32
}

/** Smooth noise from 0 to 1, with features about one unit wide. */
export function noise(x: number, y: number): number {
  const column = Math.floor(x)
  const row = Math.floor(y)
  const across = fade(0, 1, x - column)
  const down = fade(0, 1, y - row)
  const top = hash(column, row) * (1 - across) + hash(column + 1, row) * across
  const bottom = hash(column, row + 1) * (1 - across) + hash(column + 1, row + 1) * across
  return top * (1 - down) + bottom * down
}

/** Noise with detail at four scales, for cloud, fog and stone. Mostly between 0.25 and 0.75. */
export function clouds(x: number, y: number): number {
  const broad = 0.5 * noise(x, y) + 0.26 * noise(x * 2.1 + 7, y * 2.1 + 3)
  return broad + 0.15 * noise(x * 4.3 + 1, y * 4.3 + 9) + 0.09 * noise(x * 8.9 + 5, y * 8.9 + 2)
}

/** Eases from 0 at `from` to 1 at `to`, in either direction. */
export function fade(from: number, to: number, value: number): number {
  const t = Math.min(1, Math.max(0, (value - from) / (to - from)))
  return t * t * (3 - 2 * t)
}

/** 1 at no offset from a centre, dying away over about one unit. */
export function glow(dx: number, dy: number): number {
  return Math.exp(-dx * dx - dy * dy)
}
