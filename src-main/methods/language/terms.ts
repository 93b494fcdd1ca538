// Lists of words and phrases, and whether a text has one of them.

/** Terms are separated by commas. One that ends in `-` also matches longer words. */
export const toTerms = (list: string) => list.split(',').map((term) => term.trim())

/** `words` are folded. */
export function hasTerm(words: string[], terms: string[]): boolean {
  const spaced = ` ${words.join(' ')} `
  return terms.some((term) => spaced.includes(term.endsWith('-') ? ` ${term.slice(0, -1)}` : ` ${term} `))
}
