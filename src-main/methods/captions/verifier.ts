// The verifier: a logistic regression that gives each claim its probability of being true of the picture.
// `npm run bench -- verifier` fits its weights on labelled claims.
import { sum } from '#shared/metrics/statistics.ts'
import fitted from '#models/verifier.json' with { type: 'json' }
import { nounMeaning } from '#methods/language/wordnet.ts'
import type { Look, StatementScores } from './look.ts'
import { type Expectations, proposeClaims, type ProposedClaim } from './proposals.ts'
import { colourShare, detectedPeople, GENRES, isStandard } from './standard-claims.ts'
import { ANYONE, PEOPLE } from './visible-things.ts'

export interface VerifiedClaim extends ProposedClaim {
  probability: number
  /** Whether it is probable enough to be stated without a person's say. */
  isSure: boolean
}

/** DETR's labels for things that old paintings have, each with WordNet's word for that kind of thing. */
const DETECTED_KINDS = {
  dog: 'dog',
  cat: 'cat',
  horse: 'horse',
  cow: 'cattle',
  sheep: 'sheep',
  bird: 'bird',
  boat: 'vessel',
  book: 'book',
  vase: 'jar',
  bottle: 'bottle',
  chair: 'chair',
  'dining table': 'table',
  bed: 'bed',
}
const COUNTS: Partial<Record<string, number>> = { two: 2, three: 3 }

/** From -1, if DETR knows such things and sees none, to 1. It is 0 for things that DETR does not know. */
function detectorSupport({ kind, noun, isPlural }: ProposedClaim, { objects }: Look): number {
  const label =
    kind === 'person'
      ? 'person'
      : Object.entries(DETECTED_KINDS).find(([, word]) => nounMeaning(noun).kinds.has(word))?.[0]
  if (!label) return 0
  const confidences = objects
    .flatMap((object) => (object.label === label ? object.confidence : []))
    .sort((a, b) => b - a)
  return 2 * (confidences[Number(isPlural)] ?? 0) - 1
}

/** Clipped, since beyond this the captioner's certainty means nothing more. */
const logOdds = ({ yes }: StatementScores) => Math.max(-4, Math.min(8, Math.log(yes / (1 - yes))))

export const tellsSex = ({ kind, noun }: ProposedClaim) => kind === 'person' && PEOPLE[noun]?.opposite !== undefined

/** Whether a claim is of a person's sex alone, and no written source gives it. */
export const guessesSex = (claim: ProposedClaim) =>
  tellsSex(claim) &&
  !claim.isInTitle &&
  !claim.rival?.endsWith(` ${claim.noun}`) &&
  claim.rival !== PEOPLE[claim.noun]?.plural

/** The verifier's inputs, each scaled to about 1. */
export function claimFeatures(claim: ProposedClaim, scores: StatementScores, look: Look) {
  const { kind, noun, phrase } = claim
  const rival = claim.rival ? look.scores[claim.rival] : undefined
  const bestFit = Math.max(...Object.values(look.scores).map((other) => other?.fit ?? 0))
  const { category, kinds } = nounMeaning(noun)
  const isThing = kind === 'thing' || kind === 'background'
  const count = COUNTS[phrase.split(' ')[0] ?? '']
  const peopleCount = detectedPeople(look).length
  const otherGenres = Object.entries(look.scores).filter(
    ([statement]) => GENRES.includes(statement) && statement !== claim.statement,
  )
  const wornShare =
    kind === 'clothing' && look.figurePalette.length ? colourShare(phrase, look.figurePalette) : undefined
  const support = detectorSupport(claim, look)
  const flags = {
    isGenre: kind === 'genre',
    isPerson: kind === 'person',
    isAnyone: phrase === 'a figure' || phrase === 'people',
    tellsSex: tellsSex(claim),
    isClothing: kind === 'clothing',
    isColourAlone: noun === 'clothes',
    isPose: kind === 'pose',
    isRelation: kind === 'action' || kind === 'position',
    isHolding: phrase.startsWith('holding'),
    isBackground: kind === 'background',
    isScenery: isThing && (category === 'nature' || category === 'location' || kinds.has('tree')),
    isPlural: claim.isPlural,
    hasRival: rival !== undefined,
    isMiscounted: count !== undefined && count !== peopleCount,
    isVolunteered: claim.votes > 0,
    isMotif: claim.isMotif,
    isInTitle: claim.isInTitle,
    isOnlyInTitle: claim.isInTitle && claim.nounVotes === 0,
    isAttribute: claim.isAttribute,
  }
  const signals = {
    yes: logOdds(scores) / 3,
    fit: scores.fit / 4,
    fitBelowBest: (bestFit - scores.fit) / 4,
    rivalFitMargin: rival ? Math.max(-3, Math.min(3, scores.fit - rival.fit)) / 2 : 0,
  }
  // The models are good at some kinds of claim and poor at others, so each kind weighs their signals in its own way.
  const groups = [
    ...(['isGenre', 'tellsSex', 'isClothing', 'isPose', 'isRelation', 'isScenery', 'isVolunteered'] as const).filter(
      (flag) => flags[flag],
    ),
  ]
  const groupSignals = groups.flatMap((group) => [
    [group, 1] as const,
    ...Object.entries(signals).map(([name, value]) => [`${group}: ${name}`, value] as const),
  ])
  return {
    bias: 1,
    ...signals,
    partFit: scores.partFit / 4,
    rivalYesMargin: rival ? (logOdds(scores) - logOdds(rival)) / 3 : 0,
    votes: Math.log1p(claim.votes),
    nounVotes: Math.log1p(claim.nounVotes),
    fluency: claim.fluency,
    detected: support,
    genreMargin:
      kind === 'genre' ? (scores.fit - Math.max(0, ...otherGenres.map(([, other]) => other?.fit ?? 0))) / 4 : 0,
    colourShare: wornShare === undefined ? 0 : 2 * Math.sqrt(wornShare) - 1,
    peopleCount: kind === 'person' && claim.isPlural && count === undefined ? Math.log1p(peopleCount) : 0,
    ...Object.fromEntries(Object.entries(flags).map(([name, flag]) => [name, Number(flag)])),
    ...Object.fromEntries(groupSignals),
    ...(isStandard(claim.statement) &&
      kind !== 'genre' && {
        [claim.statement]: 1,
        [`${claim.statement}: yes`]: signals.yes,
        [`${claim.statement}: fit`]: signals.fit,
      }),
  }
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
  // "A young woman" and "holding a girl" tell a sex too.
  const unsureSexes = claims.filter((claim) => guessesSex(claim) && !claim.isSure)
  const tellsUnsureSex = ({ noun, isPlural }: ProposedClaim) =>
    unsureSexes.some((sex) => sex.noun === noun && sex.isPlural === isPlural)
  return claims.map((claim) => ({ ...claim, isSure: claim.isSure && !tellsUnsureSex(claim) }))
}
