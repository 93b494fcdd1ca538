import { type Sentence } from '#shared/description.ts'
import { sentences } from '#shared/sentences.ts'
import { tidy, words } from '#shared/text.ts'

/** The share of two sentences' words that they must have in common, for one to be a rewording of the other. */
const REWORDED = 0.5

function likeness(a: string, b: string): number {
  const [first, second] = [a, b].map((text) => new Set(words(text).filter((word) => word.length > 3))) as [
    Set<string>,
    Set<string>,
  ]
  // Against the shorter, so that a sentence cut in two keeps its source in both halves.
  return first.intersection(second).size / Math.max(3, Math.min(first.size, second.size))
}

function personal(text: string, known: Sentence[], by: string): Sentence {
  const sourced = known.flatMap((one) =>
    one.source.kind === 'person' && !one.source.from ? [] : { one, share: likeness(text, one.text) },
  )
  const nearest = sourced.filter(({ share }) => share >= REWORDED).sort((a, b) => b.share - a.share)[0]?.one
  const from = nearest?.source.from ?? nearest
  return { text, source: { kind: 'person', title: by, passage: '', ...(from && { from }) } }
}

/**
 * Gives typed text its sources. A sentence that is word for word one of those `known` keeps its source, even under
 * another topic. Any other is the person's own, and remembers what it was reworded from.
 */
export function resource(text: string, known: Sentence[], by: string): Sentence[] {
  const byText = new Map(known.toReversed().map((sentence) => [tidy(sentence.text), sentence]))
  const pieces = sentences(tidy(text))
  const result: Sentence[] = []
  while (pieces.length) {
    // A known sentence may span several pieces: a title such as "Fine Wind. Clear Morning" has a stop in it.
    const span = [1, 2, 3, 4].find((length) => byText.has(pieces.slice(0, length).join(' '))) ?? 1
    const taken = pieces.splice(0, span).join(' ')
    result.push(byText.get(taken) ?? personal(taken, [...byText.values()], by))
  }
  return result
}
