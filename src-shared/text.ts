/** Letters that Unicode does not decompose into a base and an accent. */
const ASCII_EQUIVALENTS: Record<string, string> = {
  ß: 'ss',
  æ: 'ae',
  œ: 'oe',
  ø: 'o',
  ł: 'l',
  đ: 'd',
  ð: 'd',
  þ: 'th',
  ı: 'i',
}

/** Lower case without accents. Use it for comparing, never for display. */
export function fold(text: string): string {
  if (!/[^ -~]/.test(text)) return text.toLowerCase()
  return text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/\p{M}/gu, '')
    .replace(/[ßæœøłđðþı]/g, (letter) => ASCII_EQUIVALENTS[letter] ?? letter)
}

/** The folded words of a text, in order. */
export function foldedWords(text: string): string[] {
  return fold(text).match(/[\p{L}\p{N}]+/gu) ?? []
}

/** As a word processor counts them: `painter’s` and `1843–4` are one each. */
export function countWords(text: string): number {
  return text.split(/\s+/).filter((word) => /[\p{L}\p{N}]/u.test(word)).length
}

/** A form in which two spellings of one name are equal: `Saint-Rémy` and `saint remy`. */
export function toMatchKey(text: string): string {
  return foldedWords(text).join(' ')
}

/** One line, with single spaces and composed accents. */
export function normaliseSpace(text: string): string {
  return text
    .normalize('NFC')
    .replace(/[\u200b\ufeff]/g, '')
    .replace(/\s+/g, ' ')
    .trim()
}

export function capitalise(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1)
}

/** `1 work`, `2,481 works`. */
export function formatCount(n: number, singular: string, plural = `${singular}s`): string {
  return `${n.toLocaleString('en')} ${n === 1 ? singular : plural}`
}

/** `red, green and blue`. */
export function formatList(items: readonly string[], type: 'conjunction' | 'disjunction' = 'conjunction'): string {
  return new Intl.ListFormat('en-GB', { type }).format(items)
}

const FEW = 10

/** "A1, A2 and A3", or the first ten "and 25 more". */
export function formatFirstFew(items: string[]): string {
  return formatList(items.length > FEW + 1 ? [...items.slice(0, FEW), `${items.length - FEW} more`] : items)
}

export function formatFileSize(bytes: number): string {
  if (bytes >= 1e9) return `${(bytes / 1e9).toFixed(1)} GB`
  return bytes >= 1e6 ? `${Math.round(bytes / 1e6)} MB` : `${Math.ceil(bytes / 1e3)} kB`
}

export function formatPercent(share: number): string {
  return `${Math.round(100 * share)}%`
}

/** `40 s`, `12 min`, `7 hours`. */
export function formatDuration(seconds: number): string {
  if (seconds < 90) return `${Math.ceil(seconds)} s`
  return seconds < 7200 ? `${Math.round(seconds / 60)} min` : formatCount(Math.round(seconds / 3600), 'hour')
}

/** `29 Dec 2026, 12:01`, in the local time zone. */
export const formatDateTime = (moment: string | number) =>
  new Date(moment).toLocaleString('en-GB', { dateStyle: 'medium', timeStyle: 'short' })
