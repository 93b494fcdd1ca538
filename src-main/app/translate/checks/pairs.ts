// Pairs the sentences of a translation with the English ones, so that a doubt cannot be "kept" by another sentence.
import { plainText, type Sentence } from '#shared/description.ts'
import { type PositionedSentence, type RuleFinding, withPositions } from '#app/describe/checks/check-input.ts'
import type { Term } from '../terms.ts'
import { translatedFrom } from '../translate-text.ts'

export interface Pair {
  english: string
  translated: string
  /** Where `translated` is in the whole translation. */
  span: Pick<RuleFinding, 'start' | 'end'>
}

/** One pair, and all that it is checked against. */
export interface PairInput extends Pair {
  language: string
  terms: Term[]
}

function toPair(english: Sentence[], translated: PositionedSentence[]): Pair {
  const last = translated.at(-1)
  const span = { start: translated[0]?.start ?? 0, end: last ? last.start + last.text.length : 0 }
  return { english: plainText(english), translated: plainText(translated), span }
}

/** A sentence that the model translated knows its original. All the others are paired as one. */
export function pairSentences(original: Sentence[], translation: Sentence[]): Pair[] {
  const positioned = withPositions(translation)
  const byOriginal = Map.groupBy(positioned, (sentence) =>
    original.find(({ text }) => text === translatedFrom(sentence)?.text),
  )
  const unpaired = original.filter((english) => !byOriginal.has(english))
  const own = byOriginal.get(undefined) ?? []
  // A person who joins two sentences, or splits one, leaves one side with nothing.
  if (Boolean(unpaired.length) !== Boolean(own.length)) return [toPair(original, positioned)]
  const pairs = original.flatMap((english) =>
    byOriginal.has(english) ? toPair([english], byOriginal.get(english) ?? []) : [],
  )
  return own.length ? [...pairs, toPair(unpaired, own)] : pairs
}
