// What a decoder may write. A small LSTM repeats itself, invents names and loses its grammar, and these rules bar that.
import { stemmer } from 'stemmer'
import { KIND_WORDS } from '#methods/article-profile/profile.ts'
import { hasMainClause } from '#methods/language/clauses.ts'
import { disagreesInNumber, runsOn, stutters } from '#methods/language/grammar.ts'
import { type TaggedWord, tagWords } from '#methods/language/parts-of-speech.ts'
import { dependsOnPrevious } from '#methods/language/self-contained.ts'
import { STOP_WORDS } from '#methods/retrieval/query.ts'
import { assignCandidates, type Eligible, mayFollow } from './eligibility.ts'
import { detokenize, maskOf, maskToken, slotOf } from './masking.ts'

export interface SentenceBounds {
  /** What could fill a slot. */
  candidates: Eligible[]
  /** The tokens of each sentence that the work has already. */
  earlier: string[][]
  /** If given, only words with these stems are written, and no comma. */
  stems?: Set<string> | undefined
}

const MIN_TOKENS = 6
/** A run of this many tokens is written only once in a sentence, and once for a work. */
const UNIQUE_RUN = { sentence: 3, work: 4 }

/** A capital or a digit that the tagger left in the training text would be a name or a number with no source. */
const isPlainWord = (token: string) => /^(?:[\p{Ll}-]{2,}|a|'s|[,.])$/u.test(token)
const isContentWord = (token: string) => /^[\p{L}<]/u.test(token) && !STOP_WORDS.has(token)
const runsOf = (tokens: string[], length: number) =>
  tokens.slice(length - 1).map((_, start) => tokens.slice(start, start + length).join(' '))

/** A decoder knows little of a person's mask but that it is a person, and would give a sitter or a saint the maker's life. */
const takesSubjectForMaker = (before: string[], token: string) =>
  KIND_WORDS.artist.test(token) &&
  before.some((other) => slotOf(other)?.type === 'person' && slotOf(other)?.role) &&
  !before.includes(maskToken('author'))

export function createSentenceRules({ candidates, earlier }: SentenceBounds) {
  const earlierUses = Map.groupBy(earlier.flat().filter(isContentWord), (token) => token)
  const earlierRuns = new Set(earlier.flatMap((tokens) => runsOf(tokens, UNIQUE_RUN.work)))
  const candidatesByMask = Map.groupBy(candidates, maskOf)

  function canFill(before: string[], mask: string): boolean {
    const eligible = (candidatesByMask.get(mask) ?? []).filter((candidate) => mayFollow(before, candidate))
    return new Set(eligible.map(({ text }) => text)).size > before.filter((token) => token === mask).length
  }

  function mayWrite(before: string[], token: string): boolean {
    const lastRun = (length: number) => [...before, token].slice(-length).join(' ')
    if (earlierRuns.has(lastRun(UNIQUE_RUN.work))) return false
    if (runsOf(before, UNIQUE_RUN.sentence).includes(lastRun(UNIQUE_RUN.sentence))) return false
    if (slotOf(token)) return canFill(before, token)
    if (takesSubjectForMaker(before, token)) return false
    return isPlainWord(token) && !(isContentWord(token) && before.some((other) => stemmer(other) === stemmer(token)))
  }

  /** With any names in its slots. Undefined if two slots need the same one. */
  function toWords(tokens: string[]): TaggedWord[] | undefined {
    const fillings = assignCandidates(tokens, candidates, () => 0)
    if (fillings.includes(undefined)) return undefined
    return tagWords(detokenize(tokens.map((token) => (slotOf(token) ? (fillings.shift()?.text ?? '') : token))))
  }

  const isSound = (words: TaggedWord[]) => !dependsOnPrevious(words) && !runsOn(words) && !stutters(words)

  /** Whether an opening may yet become a whole sentence. A noun is added, since a last "this" may be about to get one. */
  function mayGoOn(tokens: string[]): boolean {
    const words = toWords([...tokens, 'artwork'])
    return words !== undefined && isSound(words)
  }

  function isWhole(tokens: string[]): boolean {
    const words = tokens.length >= MIN_TOKENS ? toWords(tokens) : undefined
    return words !== undefined && isSound(words) && hasMainClause(words) && !disagreesInNumber(words)
  }

  return { mayWrite, mayGoOn, isWhole, countEarlierUses: (token: string) => earlierUses.get(token)?.length ?? 0 }
}
