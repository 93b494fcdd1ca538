// Checks that a translation has its original's numbers, in figures or in words, and no others.
import { oneOf } from '#shared/patterns.ts'
import { fold } from '#shared/text.ts'
import type { RuleFinding } from '#app/describe/checks/check-input.ts'
import { wordingOf } from '../lang/wording.ts'
import type { PairInput } from './pairs.ts'

const ENGLISH_WORDS = String.raw`two\b, three\b|third\b, four(?:th)?\b, five\b|fifth\b, six(?:th)?\b, seven(?:th)?\b, eighth?\b, nine\b|ninth\b,
  ten(?:th)?\b, eleven, twel[vf], thirteen, fourteen, fifteen, sixteen, seventeen, eighteen, nineteen, twent, hundred, thousand`
/** The values of a list of number words, in its order. */
const WORD_VALUES = [...Array.from({ length: 19 }, (_, index) => index + 2), 100, 1000]

function numbersInWords(text: string, words: string): number[] {
  const folded = fold(text)
  const patterns = words.split(/,\s+/).map((word) => new RegExp(String.raw`\b${oneOf(word)}`))
  return WORD_VALUES.filter((_, index) => patterns[index]?.test(folded))
}

/** Unicode gives every script's digits in runs of ten, from zero. */
function toAsciiDigit(digit: string): string {
  const code = digit.codePointAt(0) ?? 0
  let zero = code
  while (/\p{Nd}/u.test(String.fromCodePoint(zero - 1))) zero--
  return String((code - zero) % 10)
}

/** `1,500`, `1.500` and `1 500` are one number. `1637–38` gives 1638 too. */
function numbersInFigures(text: string): number[] {
  const plain = text
    .replace(/\p{Nd}/gu, toAsciiDigit)
    .replace(/\b\d{1,3}(?:[,.\s٬]\d{3})+\b/g, (number) => number.replace(/\D/g, ''))
    .replace(/\b(\d\d)(\d\d)[–/-](\d\d)\b/g, '$1$2 $1$3')
    .replace(/\b(\d{3})(\d)[–/-](\d)\b/g, '$1$2 $1$3')
  return Array.from(plain.matchAll(/\d+/g), Number)
}

const ROMAN_VALUES: Partial<Record<string, number>> = { I: 1, V: 5, X: 10 }

/** Kings' numbers and centuries: `XIV`, `XVIIe`. A lone `I` is more often a word. */
function numbersInRoman(text: string): number[] {
  return Array.from(text.matchAll(/(?<!\p{L})([IVX]{2,}|[VX])(?:e|ème|ᵉ|º)?(?!\p{L})/gu), ([, numeral = '']) => {
    const values = [...numeral].map((letter) => ROMAN_VALUES[letter] ?? 0)
    return values.reduce((total, value, index) => total + (value < (values[index + 1] ?? 0) ? -value : value), 0)
  })
}

export function checkNumbers({ english: original, translated, span, language }: PairInput): RuleFinding[] {
  const words = wordingOf(language)?.numbers
  const inFigures = (text: string) => [...numbersInFigures(text), ...numbersInRoman(text)]
  // "The 1600s" may stay so, or become the 17th century.
  const english = original.replace(/\b(\d\d?)00s\b/g, (whole, hundreds: string) =>
    numbersInFigures(translated).includes(100 * Number(hundreds)) ? whole : String(Number(hundreds) + 1),
  )
  const spelt = numbersInWords(english, ENGLISH_WORDS)
  const kept = [...inFigures(translated), ...(words ? numbersInWords(translated, words) : [])]
  // In a language whose words for numbers are not known, only figures are missed.
  const lost = new Set([...(words ? [...inFigures(english), ...spelt] : numbersInFigures(english))]).difference(
    new Set(kept),
  )
  const added = new Set(inFigures(translated)).difference(new Set([...inFigures(english), ...spelt]))
  return [
    ...Array.from(lost, (number) => `The English has the number ${number}, and this does not.`),
    ...Array.from(added, (number) => `The English does not have the number ${number}.`),
  ].map((message) => ({ check: 'number', message, ...span }))
}
