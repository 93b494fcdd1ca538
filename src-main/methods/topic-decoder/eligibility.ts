// Which candidates may fill a slot. The decoder's search asks before it writes a mask, and the filler when it fills one.
import { zip } from '#shared/lists.ts'
import { softmax } from '#shared/vectors.ts'
import { type EntityMention, maskOf, maskToken, slotOf } from './masking.ts'

export interface Eligible extends EntityMention {
  /**
   * The tokens, in lower case, that must come just before the slot. They give a name the part that it has in its source:
   * someone's teacher follows `pupil of`, and never `son of`.
   */
  cue?: string[]
  /** Whether the name is from the maker's life, so that the sentence must have named the maker first. */
  isOnMaker?: boolean
}

export const slotPositions = (maskedTokens: string[]) =>
  maskedTokens.flatMap((token, position) => (slotOf(token) ? position : []))

/** Whether a candidate may come after these tokens. */
export function mayFollow(before: string[], { cue = [], isOnMaker }: Eligible): boolean {
  const hasCue = cue.every((token, index) => before.at(index - cue.length)?.toLowerCase() === token)
  return hasCue && (!isOnMaker || before.includes(maskToken('author')))
}

const fitsSlot = (maskedTokens: string[], position: number, candidate: Eligible) =>
  maskedTokens[position] === maskOf(candidate) && mayFollow(maskedTokens.slice(0, position), candidate)

export const fitsSomeSlot = (maskedTokens: string[], candidate: Eligible) =>
  slotPositions(maskedTokens).some((position) => fitsSlot(maskedTokens, position, candidate))

/** Whether any slot has more than one candidate. */
export const hasChoice = (maskedTokens: string[], candidates: Eligible[]) =>
  slotPositions(maskedTokens).some(
    (position) => candidates.filter((candidate) => fitsSlot(maskedTokens, position, candidate)).length > 1,
  )

/** Returns the logit of a candidate for a slot. */
export type SlotScorer = (slotIndex: number, candidateIndex: number) => number

/** Assigns greedily, the most probable pair first. Only the maker (`author`) may fill two slots of a sentence. */
export function assignCandidates<Candidate extends Eligible>(
  maskedTokens: string[],
  candidates: Candidate[],
  score: SlotScorer,
): (Candidate | undefined)[] {
  const positions = slotPositions(maskedTokens)
  const pairs = positions.flatMap((position, slotIndex) => {
    const eligible = [...candidates.entries()].filter(([, candidate]) => fitsSlot(maskedTokens, position, candidate))
    const probabilities = softmax(eligible.map(([index]) => score(slotIndex, index)))
    return zip(eligible, probabilities).map(([[, candidate], probability]) => ({ slotIndex, candidate, probability }))
  })
  const assigned = positions.map((): Candidate | undefined => undefined)
  const isUsed = ({ text }: Candidate) => assigned.some((other) => other?.text === text)
  for (const { slotIndex, candidate } of pairs.sort((a, b) => b.probability - a.probability))
    if (candidate.type === 'author' || !isUsed(candidate)) assigned[slotIndex] ??= candidate
  return assigned
}
