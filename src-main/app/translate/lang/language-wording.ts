import type { MakerWording } from '#shared/records/makers/maker.ts'

/** A `hedge` is "probably" or "is said to". A `hand` is a workshop, a follower or a copy. */
export type DoubtKind = 'hedge' | 'attribution' | 'approximation' | 'hand'

/** The words of the small line at the foot of a wall label. */
export interface LabelTerms {
  machine: string
  mixed: string
  machineTranslated: string
  adaptedFrom: string
  notApproved: string
}

/** Patterns are lists for `oneOf`, and are matched against the start of a word in folded text. */
export interface LanguageWording {
  maker: MakerWording
  epithets: Record<'the Elder' | 'the Younger', string>
  /** What precedes a year in a heading. */
  dates: Record<'circa' | 'before' | 'after', string>
  decade(year: number): string
  /** What precedes a century. */
  centuryParts: Record<'early' | 'mid' | 'late', string>
  /** It is given the century's number both ways. */
  century(roman: string, number: number): string
  doubts: Record<DoubtKind, string>
  /** How the cardinal and the ordinal begin, for each number from 2 to 20, and then for 100 and 1,000. */
  numbers: string
  terms: LabelTerms
  /** Translations of the prompt's `EXAMPLES`. */
  examples: string[]
}
