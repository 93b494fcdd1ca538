// Normalises and compares the titles of works.
import { baseTitle } from '#shared/article.ts'
import { contentWords } from '../query.ts'
import { isCognate, isOneEditApart } from './person-names.ts'

const SAINT_VARIANTS = ['st', 'sts', 'ste', 'sainte', 'san', 'sant', 'santa', 'santo', 'sankt', 'sint', 'saints']

/** Maps each variant of a word to one standard form. */
const SYNONYMS = new Map([
  ...SAINT_VARIANTS.map((variant) => [variant, 'saint'] as const),
  ['virgin', 'madonna'],
  ['jesus', 'christ'],
  ['judgment', 'judgement'],
  ['lady', 'woman'],
  ['abduction', 'rape'],
  ['gray', 'grey'],
  ['harbor', 'harbour'],
  ['color', 'colour'],
  ['savior', 'saviour'],
  ['mt', 'mount'],
])

/** The words that tell one title from another: folded, in the singular, and without stop words. */
export function titleWords(title: string): string[] {
  return contentWords(title).map((word) => SYNONYMS.get(word) ?? word.replace(/(?<=\p{L}{3}[^sui])s$/u, ''))
}

/** Words of titles that a painter may use many times over, so that only the date can tell the works apart. */
const GENERIC_TITLE_WORDS = new Set(
  titleWords(`self portrait man woman young old girl boy madonna child saint holy family landscape still life flowers nude
    study head view untitled composition christ cross crucifixion annunciation adoration magi shepherds pieta bathers`),
)

export const distinctiveWords = (words: string[]) => words.filter((word) => !GENERIC_TITLE_WORDS.has(word))

/** A title, and the titles within it: `Madonna and Child (The Conestabile Madonna)` gives three. */
export function titleForms(title: string): string[] {
  const inBrackets = [...title.matchAll(/\(([^()]*\p{L}[^()]*)\)/gu)].flatMap(([, inner]) => inner ?? [])
  return [...new Set([title, baseTitle(title), ...inBrackets.filter((inner) => titleWords(inner).length > 1)])]
}

const isSpelledAlike = (a: string, b: string) => a === b || (Math.min(a.length, b.length) >= 7 && isOneEditApart(a, b))

/** Those of `words` that are also in `others`. Across languages, words need only sound alike. */
export function sharedWords(words: string[], others: string[], isTranslated = false): string[] {
  const isSame = isTranslated ? isCognate : isSpelledAlike
  return words.filter((word) => others.some((other) => isSame(word, other)))
}

/** The Dice coefficient of two titles' words, from 0 to 1. */
export function titleSimilarity(a: string[], b: string[], isTranslated = false): number {
  const countShared = (from: string[], to: string[]) => sharedWords(from, to, isTranslated).length
  return (countShared(a, b) + countShared(b, a)) / (a.length + b.length || 1)
}
