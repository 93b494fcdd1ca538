import { SLOT_TYPES } from '#shared/description.ts'
import { isNonEmpty } from '#shared/lists.ts'
import { endsSentence, maskToken } from './masking.ts'

/** The ids of the first two tokens of every vocabulary. `END` also serves as the start token. */
export const END = 0
export const UNKNOWN = 1

/**
 * Keeps the words seen more than `maxRareCount` times, each in the case that it usually has in mid-sentence. The mask of
 * a role counts as a word.
 */
export function buildVocabulary(texts: string[][], maxRareCount: number): string[] {
  const occurrences = texts.flatMap((tokens) =>
    tokens.map((token, index) => ({ token, startsSentence: endsSentence(tokens[index - 1] ?? '.') })),
  )
  const specialTokens = ['<end>', '<unknown>', ...SLOT_TYPES.map(maskToken)]
  const byWord = Map.groupBy(occurrences, ({ token }) => token.toLowerCase())
  const words = [...byWord].flatMap(([lowerCase, uses]) => {
    if (uses.length <= maxRareCount || specialTokens.includes(lowerCase)) return []
    const midSentence = uses.filter(({ startsSentence }) => !startsSentence)
    const capitalised = midSentence.filter(({ token }) => token !== lowerCase)
    return isNonEmpty(capitalised) && capitalised.length > midSentence.length / 2 ? capitalised[0].token : lowerCase
  })
  return [...specialTokens, ...words]
}

function indexVocabulary(vocabulary: string[]) {
  const ids = new Map(vocabulary.map((word, id) => [word.toLowerCase(), id]))
  return (token: string) => ids.get(token.toLowerCase()) ?? UNKNOWN
}

/** A guide has only known words, and is padded with `END`. */
export function createGuideEncoder(vocabulary: string[], length: number): (words: string[]) => number[] {
  const idOf = indexVocabulary(vocabulary)
  return (words) => {
    const ids = words.map(idOf).filter((id) => id !== UNKNOWN)
    return Array.from({ length }, (_, index) => ids[index] ?? END)
  }
}

/** How often each word of the vocabulary occurs in these texts. */
export function countVocabulary(vocabulary: string[], texts: string[][]): number[] {
  const uses = Map.groupBy(texts.flat(), indexVocabulary(vocabulary))
  return vocabulary.map((_, id) => uses.get(id)?.length ?? 0)
}

/** A truncated text gets no `END`, so that the decoder does not learn to stop in mid-sentence. */
export function createTokenEncoder(vocabulary: string[], maxLength: number): (tokens: string[]) => number[] {
  const idOf = indexVocabulary(vocabulary)
  return (tokens) => [...tokens.map(idOf), END].slice(0, maxLength)
}
