// The verifier's inputs: what each model, the pixels and the written sources say for a claim. Each is scaled to about 1.
import { nounMeaning } from '#methods/language/wordnet.ts'
import type { Look, StatementScores } from './look.ts'
import type { ProposedClaim } from './proposals.ts'
import { colourShare, detectedPeople, GENRES, isStandard } from './standard-claims.ts'
import { PEOPLE } from './visible-things.ts'

type Features = Record<string, number>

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

const clip = (value: number, least: number, most: number) => Math.max(least, Math.min(most, value))

/** Clipped, since beyond this the captioner's certainty means nothing more. */
const yesSignal = ({ yes }: StatementScores) => clip(Math.log(yes / (1 - yes)), -4, 8) / 3

export const tellsSex = ({ kind, noun }: ProposedClaim) => kind === 'person' && PEOPLE[noun]?.opposite !== undefined

/** `detected` runs from -1, if DETR knows such things and sees none, to 1. It is 0 for things that DETR does not know. */
function detectorFeatures({ kind, noun, phrase, isPlural }: ProposedClaim, look: Look): Features {
  const { kinds } = nounMeaning(noun)
  const label = kind === 'person' ? 'person' : Object.entries(DETECTED_KINDS).find(([, word]) => kinds.has(word))?.[0]
  const confidences = look.objects
    .flatMap((object) => (object.label === label ? object.confidence : []))
    .sort((a, b) => b - a)
  const peopleCount = detectedPeople(look).length
  const count = COUNTS[phrase.split(' ')[0] ?? '']
  return {
    detected: label ? 2 * (confidences[Number(isPlural)] ?? 0) - 1 : 0,
    isMiscounted: Number(count !== undefined && count !== peopleCount),
    peopleCount: kind === 'person' && isPlural && count === undefined ? Math.log1p(peopleCount) : 0,
  }
}

/** From -1, if the main figure has none of the colour that the claim says is worn, to 1. */
function wornColourSignal({ kind, phrase }: ProposedClaim, { figurePalette }: Look): number {
  const share = kind === 'clothing' && figurePalette.length ? colourShare(phrase, figurePalette) : undefined
  return share === undefined ? 0 : 2 * Math.sqrt(share) - 1
}

/** A group's own intercept and signals: `isPose`, `isPose: fit`. */
const groupFeatures = (group: string, signals: Features) => [
  [group, 1] as const,
  ...Object.entries(signals).map(([name, value]) => [`${group}: ${name}`, value] as const),
]

function kindFlags(claim: ProposedClaim) {
  const { kind, noun } = claim
  const { category, kinds } = nounMeaning(noun)
  const isOutdoors = category === 'nature' || category === 'location' || kinds.has('tree')
  return {
    isGenre: kind === 'genre',
    tellsSex: tellsSex(claim),
    isClothing: kind === 'clothing',
    isPose: kind === 'pose',
    isRelation: kind === 'action' || kind === 'position',
    isScenery: isOutdoors && (kind === 'thing' || kind === 'background'),
    isVolunteered: claim.votes > 0,
  }
}

/** How much better a genre fits than the best other. It serves for a genre that the fitted pictures lack, too. */
function genreMargin({ kind, statement }: ProposedClaim, fit: number, { scores }: Look): number {
  const others = GENRES.filter((genre) => genre !== statement).map((genre) => scores[genre]?.fit ?? 0)
  return kind === 'genre' ? (fit - Math.max(0, ...others)) / 4 : 0
}

export function claimFeatures(claim: ProposedClaim, scores: StatementScores, look: Look): Features {
  const { kind, noun, phrase, statement, isInTitle } = claim
  const rival = claim.rival ? look.scores[claim.rival] : undefined
  const bestFit = Math.max(...Object.values(look.scores).map((other) => other?.fit ?? 0))
  const signals = {
    yes: yesSignal(scores),
    fit: scores.fit / 4,
    fitBelowBest: (bestFit - scores.fit) / 4,
    rivalFitMargin: rival ? clip(scores.fit - rival.fit, -3, 3) / 2 : 0,
  }
  // The models are good at some claims and poor at others. So each kind of claim, and each that is tried on every picture,
  // has weights of its own for their signals, which add to the general ones.
  const groups = Object.entries(kindFlags(claim)).flatMap(([name, isOfKind]) => (isOfKind ? name : []))
  const ownSignals = isStandard(statement) && kind !== 'genre' ? { yes: signals.yes, fit: signals.fit } : undefined
  const flags = {
    isPerson: kind === 'person',
    isAnyone: phrase === 'a figure' || phrase === 'people',
    isColourAlone: noun === 'clothes',
    isHolding: phrase.startsWith('holding'),
    isBackground: kind === 'background',
    isPlural: claim.isPlural,
    hasRival: rival !== undefined,
    isMotif: claim.isMotif,
    isInTitle,
    isOnlyInTitle: isInTitle && claim.nounVotes === 0,
    isAttribute: claim.isAttribute,
  }
  return {
    bias: 1,
    ...signals,
    partFit: scores.partFit / 4,
    rivalYesMargin: rival ? signals.yes - yesSignal(rival) : 0,
    genreMargin: genreMargin(claim, scores.fit, look),
    votes: Math.log1p(claim.votes),
    nounVotes: Math.log1p(claim.nounVotes),
    fluency: claim.fluency,
    ...detectorFeatures(claim, look),
    colourShare: wornColourSignal(claim, look),
    ...Object.fromEntries([
      ...Object.entries(flags).map(([name, flag]) => [name, Number(flag)] as const),
      ...groups.flatMap((group) => groupFeatures(group, signals)),
      ...(ownSignals ? groupFeatures(statement, ownSignals) : []),
    ]),
  }
}
