// The handbook as a translation memory. A small model words a sentence better after it has seen its rarer words translated.
import { asDraftedLanguage } from '#shared/languages.ts'
import { sum } from '#shared/metrics/statistics.ts'
import { foldedWords } from '#shared/text.ts'
import { loadHandbookTranslation } from '#data/handbook/translations.ts'
import { inHouseSpelling } from '#app/describe/lang/en/spelling.ts'

export interface Precedent {
  english: string
  translation: string
}

const MAX_PRECEDENTS = 2
/** A word that more of the handbook's sentences have is one that any model knows. */
const MAX_SENTENCES_WITH_WORD = 150
/** In summed inverse document frequency: two uncommon words. */
const MIN_SCORE = 8

const toKey = (english: string) => inHouseSpelling(english, { spelling: 'american' })
const wordsOf = (english: string) => new Set(foldedWords(toKey(english)))

export async function openPrecedents(language: string) {
  const drafted = asDraftedLanguage(language)
  const pairs = drafted ? await loadHandbookTranslation(drafted) : []
  const precedents = pairs.map(([english, translation]) => ({ english, translation, words: wordsOf(english) }))
  const byEnglish = new Map(precedents.map((precedent) => [toKey(precedent.english), precedent.translation]))
  const occurrences = Map.groupBy(
    precedents.flatMap(({ words }) => [...words]),
    (word) => word,
  )

  function weigh(word: string): number {
    const count = occurrences.get(word)?.length ?? Infinity
    return count > MAX_SENTENCES_WITH_WORD ? 0 : Math.log(precedents.length / count)
  }

  /** Each is chosen for the words that those before it lack. The closest comes last. */
  function findSimilar(english: string): Precedent[] {
    let wanted = wordsOf(english)
    const found: Precedent[] = []
    while (found.length < MAX_PRECEDENTS) {
      const scores = precedents.map(({ words }) => sum([...wanted.intersection(words)].map(weigh)))
      const best = precedents[scores.indexOf(Math.max(MIN_SCORE, ...scores))]
      if (!best) break
      found.unshift(best)
      wanted = wanted.difference(best.words)
    }
    return found
  }

  return { findExact: (english: string) => byEnglish.get(toKey(english)), findSimilar }
}
export type Precedents = Awaited<ReturnType<typeof openPrecedents>>
