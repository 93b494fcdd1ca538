// The verifier: a logistic regression that gives each claim its probability of being true of the picture.
// `npm run bench -- verifier` fits its weights on labelled claims.
import { sum } from '#shared/metrics/statistics.ts'
import fitted from '#models/verifier.json' with { type: 'json' }
import { claimFeatures, tellsSex } from './claim-features.ts'
import type { Look } from './look.ts'
import { type Expectations, proposeClaims, type ProposedClaim } from './proposals.ts'
import { PEOPLE } from './visible-things.ts'

export interface VerifiedClaim extends ProposedClaim {
  probability: number
  /** Whether it is probable enough to be stated without a person's say. */
  isSure: boolean
}

/** Whether a claim is of a person's sex, and no written source gives it. One whose rival differs only in age is on age. */
export function guessesSex(claim: ProposedClaim): boolean {
  const { noun, rival, isInTitle } = claim
  const hasRivalOfSameSex = rival !== undefined && (rival.endsWith(` ${noun}`) || rival === PEOPLE[noun]?.plural)
  return tellsSex(claim) && !isInTitle && !hasRivalOfSameSex
}

export interface Verifier {
  weights: Partial<Record<string, number>>
  /** The least probability at which a claim is stated, and the least for a person's sex that no written source gives. */
  threshold: number
  sexThreshold: number
}

/** Claims that the look has not scored are left out. */
export function verifyClaims(look: Look, expected: Expectations, verifier: Verifier = fitted): VerifiedClaim[] {
  const claims = proposeClaims(look, expected).flatMap((claim) => {
    const scores = look.scores[claim.statement]
    if (!scores) return []
    const terms = Object.entries(claimFeatures(claim, scores, look)).map(
      ([name, value]) => value * (verifier.weights[name] ?? 0),
    )
    const probability = 1 / (1 + Math.exp(-sum(terms)))
    const threshold = guessesSex(claim) ? verifier.sexThreshold : verifier.threshold
    return { ...claim, probability, isSure: probability >= threshold }
  })
  return claims.map((claim) => ({ ...claim, isSure: claim.isSure && !tellsUnsureSex(claim, claims) }))
}

/** If "a woman" is unsure, so are "a young woman" and "holding a woman". */
export const tellsUnsureSex = ({ noun, isPlural }: ProposedClaim, claims: VerifiedClaim[]) =>
  claims.some((claim) => claim.noun === noun && claim.isPlural === isPlural && guessesSex(claim) && !claim.isSure)
