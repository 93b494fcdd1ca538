// What a decoder may write. A small LSTM repeats itself, invents names and stops short, and these rules bar all three.
import { fold } from '#shared/text.ts'
import { hasMainClause } from '#methods/language/clauses.ts'
import { tagWords } from '#methods/language/parts-of-speech.ts'
import { dependsOnPrevious } from '#methods/language/self-contained.ts'
import { STOP_WORDS } from '#methods/retrieval/query.ts'
import { assignCandidates, type Eligible, mayFollow } from './eligibility.ts'
import { detokenize, maskOf, slotOf } from './masking.ts'

export interface SentenceBounds {
  /** What could fill a slot. */
  candidates: Eligible[]
  guide: string[]
  /** The tokens of each sentence that the work has already. */
  earlier: string[][]
}

const MIN_TOKENS = 6
/** A run of this many tokens is written only once for a work. */
const REPEATED_RUN = 4

const isContentWord = (token: string) => /^[\p{L}<]/u.test(token) && !STOP_WORDS.has(token)
const runsOf = (tokens: string[], length: number) =>
  tokens.slice(length - 1).map((_, start) => tokens.slice(start, start + length).join(' '))

export function createSentenceRules({ candidates, guide, earlier }: SentenceBounds) {
  const guideWords = new Set(guide)
  const earlierUses = Map.groupBy(earlier.flat().filter(isContentWord), (token) => token)
  const earlierRuns = new Set(earlier.flatMap((tokens) => runsOf(tokens, REPEATED_RUN)))
  const candidatesByMask = Map.groupBy(candidates, maskOf)
  const isInGuide = (token: string) => guideWords.has(fold(token))

  function canFill(before: string[], mask: string): boolean {
    const eligible = (candidatesByMask.get(mask) ?? []).filter((candidate) => mayFollow(before, candidate))
    return new Set(eligible.map(({ text }) => text)).size > before.filter((token) => token === mask).length
  }

  /** A capital or a digit that the tagger left in the training text is a name or a number with no source. */
  const isPlainWord = (token: string) =>
    /^(?:[\p{Ll}-]{2,}|a|'s|[,.])$/u.test(token) || (/^\p{L}{2,}$/u.test(token) && isInGuide(token))

  function mayWrite(before: string[], token: string): boolean {
    const tokens = [...before, token]
    const isAllowed = slotOf(token)
      ? canFill(before, token)
      : isPlainWord(token) && !(isContentWord(token) && before.includes(token))
    const pair = tokens.slice(-2)
    const repeatsPair = pair.some(isContentWord) && runsOf(before, 2).includes(pair.join(' '))
    const repeatsRun =
      runsOf(before, 3).includes(tokens.slice(-3).join(' ')) || earlierRuns.has(tokens.slice(-REPEATED_RUN).join(' '))
    return isAllowed && token !== before.at(-1) && !repeatsPair && !repeatsRun
  }

  /** Whether it has a main clause, and needs no sentence before it. */
  function isWhole(tokens: string[]): boolean {
    const fillings = assignCandidates(tokens, candidates, () => 0)
    if (tokens.length < MIN_TOKENS || fillings.includes(undefined)) return false
    const words = tagWords(detokenize(tokens.map((token) => (slotOf(token) ? (fillings.shift()?.text ?? '') : token))))
    return hasMainClause(words) && !dependsOnPrevious(words)
  }

  return { mayWrite, isWhole, isInGuide, countEarlierUses: (token: string) => earlierUses.get(token)?.length ?? 0 }
}
