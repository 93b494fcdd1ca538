// What every reader of documents returns, and the limits that they share.
import type { PageBox } from '#shared/api/documents.ts'
import { Problem } from '#shared/problem.ts'

/** A paragraph or a heading, in reading order. */
export interface Block {
  /** A `caption` stands for a figure. An `aside` is a note or a reference: it can be searched, but is never drafted from. */
  kind: 'heading' | 'text' | 'caption' | 'aside'
  text: string
  /** Of a heading. A lower number is a larger section, and 0 is the document's title. */
  level?: number
  /** The page that it begins on. Null in a document without pages. */
  page: number | null
  /** Where it is printed: one box for each column that it runs through. */
  boxes?: PageBox[]
}

/** The level of a heading that is known only by its shape or its bold type. */
export const LOWEST_LEVEL = 9

const LIMITS = {
  fileBytes: [500e6, '500 MB'],
  textBytes: [30e6, '30 MB of text'],
  pages: [5000, '5,000 pages'],
  scannedPages: [1000, '1,000 scanned pages'],
} as const

export function requireWithinLimit(path: string, name: keyof typeof LIMITS, amount: number): void {
  const [limit, wording] = LIMITS[name]
  if (amount > limit) throw new Problem(`${path} is past the limit of ${wording}. Split it in parts, then add those.`)
}

const MAX_HEADING_WORDS = 16

export const isInCapitals = (text: string) => text === text.toUpperCase() && /\p{Lu}{3}/u.test(text)
export const endsSentence = (text: string) => /[.!?:;…]["'”’)\]]*$/.test(text)

/** For a format that does not mark its headings. */
export function hasHeadingShape(text: string): boolean {
  if (text.split(' ').length > MAX_HEADING_WORDS || !/^[\p{Lu}\d]/u.test(text)) return false
  return isInCapitals(text.replace(/\b\d+\w?/g, '')) || !(endsSentence(text) || /[,—]$/.test(text))
}
