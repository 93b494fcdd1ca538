// Arranges the stated claims on a picture as one scene, in which nothing is said twice.
import type { HouseStyle } from '#shared/api/review.ts'
import type { ClaimKind } from '#methods/captions/claims.ts'
import type { VerifiedClaim } from '#methods/captions/verifier.ts'
import { ANYONE } from '#methods/captions/visible-things.ts'
import { nounMeaning } from '#methods/language/wordnet.ts'
import type { RatedFact } from '../../facts/fact.ts'
import { correctedPhrase, type ScenePhrases } from '../../lang/en/picture.ts'
import { inHouseSpelling } from '../../lang/en/spelling.ts'

export type ClaimFact = RatedFact & { claim: VerifiedClaim }
export type Scene = Record<keyof ScenePhrases, ClaimFact[]>

export const EMPTY_SCENE: Scene = {
  genre: [],
  main: [],
  traits: [],
  clothing: [],
  actions: [],
  place: [],
  things: [],
  background: [],
  backdrop: [],
}

/**
 * The models give several names to one stretch of water or one house, so a scene has one thing from each line. These are
 * WordNet's words for kinds of thing.
 */
const ONE_OF_EACH = [
  ['body_of_water'],
  ['natural_elevation'],
  ['shore', 'beach', 'coastline'],
  ['housing', 'building', 'town', 'village', 'city'],
  ['vessel'],
  ['bird'],
  ['lamb', 'sheep'],
  ['cattle'],
  ['cloud', 'sky'],
  ['seat'],
  ['headdress'],
  ['tree', 'forest'],
  ['flower', 'bouquet', 'blossom'],
  ['road', 'path'],
  ['container'],
  ['garment', 'dress', 'attire'],
  ['tract', 'field', 'meadow', 'farmland'],
]
const PLACES = [
  'tract',
  'field',
  'forest',
  'garden',
  'town',
  'village',
  'street',
  'beach',
  'room',
  'interior',
  'landscape',
  'courtyard',
  'cave',
  'wilderness',
  'studio',
  'terrace',
]
/** People are among these, and not with them. */
const SCENERY = ['tree', 'building', 'rock', 'natural_elevation', 'ruin']
const BACKDROPS = ['sky', 'background']
const TRAITS = ['beard', 'mustache', 'moustache', 'hair']
/** These add nothing to a colour, or to "a man". */
const PLAIN_GARMENTS = ['garment', 'clothing', 'outfit', 'attire', 'costume']

const isKindOf = ({ claim }: ClaimFact, kinds: string[]) =>
  kinds.some((kind) => nounMeaning(claim.noun).kinds.has(kind))

const isScenery = (fact: ClaimFact) => fact.claim.isPlural && isKindOf(fact, SCENERY)

function isSameThing(a: ClaimFact, b: ClaimFact): boolean {
  if (a.claim.noun === 'clothes' || b.claim.noun === 'clothes')
    return (
      [a, b].every((fact) => !isKindOf(fact, ['headdress', 'collar'])) &&
      [a, b].some((fact) => (fact === a ? b : a).claim.phrase.split(' ').includes(fact.claim.phrase))
    )
  const mentions = (one: ClaimFact, other: ClaimFact) =>
    ` ${one.claim.phrase}`.includes(` ${other.claim.noun.slice(0, 6)}`) || isKindOf(one, [other.claim.noun])
  return mentions(a, b) || mentions(b, a) || ONE_OF_EACH.some((kinds) => isKindOf(a, kinds) && isKindOf(b, kinds))
}

/** What a person accepted comes first. Then what is written, what the captioner dwelt on, and the more exact wording. */
function salience({ decidedBy, claim }: ClaimFact): number {
  const exactness =
    claim.phrase.split(' ').length + Number(claim.isPlural) * 1.5 + nounMeaning(claim.noun).kinds.size / 20
  return (
    (decidedBy ? 20 : 0) +
    (claim.isInTitle || claim.isAttribute ? 3 : 0) +
    claim.nounVotes / 2 +
    exactness +
    5 * claim.probability
  )
}

/** The main person or people, and perhaps a companion. */
function choosePeople(people: ClaimFact[], peopleCount: number): ClaimFact[] {
  const isAlike = (a: VerifiedClaim, b: VerifiedClaim) => a.noun === b.noun && a.isPlural === b.isPlural
  function rank(fact: ClaimFact): number {
    const { claim, decidedBy } = fact
    const votes = Math.max(...people.map((other) => (isAlike(other.claim, claim) ? other.claim.mainVotes : 0)))
    const fitsCount = claim.isPlural ? peopleCount > 2 || claim.phrase.startsWith('two') : peopleCount < 2
    // "A figure" is claimed whenever anyone is, so it must not outvote "a woman".
    return (
      (claim.noun === ANYONE ? votes / 3 : votes + 1) +
      (fitsCount ? Math.max(3, claim.isPlural ? peopleCount : 0) : 0) +
      (claim.isInTitle ? 5 : 0) +
      (decidedBy ? 20 : 0) +
      salience(fact) / 10
    )
  }
  const [first, ...rest] = people.toSorted((a, b) => rank(b) - rank(a))
  const isCompanion = ({ claim }: ClaimFact) => ![ANYONE, first?.claim.noun].includes(claim.noun) && claim.nounVotes > 1
  const second = peopleCount > 1 && first?.claim.noun !== ANYONE ? rest.find(isCompanion) : undefined
  return [first, second].filter((person) => person !== undefined)
}

export interface SceneOptions {
  /** How many people the detector is sure of, and whether one of them is large. */
  peopleCount: number
  hasProminentPerson: boolean
  /** Whether a written source says who is there. The claims then add only to one lone figure, and to the setting. */
  figures?: 'one' | 'several'
  /** The ids of facts that other words have covered. */
  covered: string[]
}

export function arrangeScene(
  facts: RatedFact[],
  { peopleCount, hasProminentPerson, figures, covered }: SceneOptions,
): Scene {
  const stated = facts
    .filter((fact): fact is ClaimFact => fact.claim !== undefined && fact.standing === 'stated')
    .sort((a, b) => salience(b) - salience(a))
  const ofKind = (kind: ClaimKind) => stated.filter(({ claim }) => claim.kind === kind)
  const withNoun = (among: ClaimFact[], nouns: string[]) => among.filter(({ claim }) => nouns.includes(claim.noun))
  const mostProbable = (among: ClaimFact[]) => among.toSorted((a, b) => b.interest - a.interest).slice(0, 1)
  const mostMainVotes = (among: ClaimFact[]) => Math.max(0, ...among.map(({ claim }) => claim.mainVotes))

  const used = stated.filter(({ id }) => covered.includes(id))
  function take(candidates: ClaimFact[], maxCount: number): ClaimFact[] {
    const taken: ClaimFact[] = []
    for (const fact of candidates)
      if (taken.length < maxCount && ![...used, ...taken].some((other) => isSameThing(fact, other))) taken.push(fact)
    used.push(...taken)
    return taken
  }

  const things = ofKind('thing').filter(({ claim }) => ![...BACKDROPS, ...TRAITS].includes(claim.noun))
  const [genre] = mostProbable(ofKind('genre'))
  const people = choosePeople(ofKind('person'), peopleCount)
  const isView = genre !== undefined && genre.claim.phrase !== 'a portrait' && !hasProminentPerson
  const isOfPeople =
    figures !== undefined ||
    (people.length > 0 && !isView && (hasProminentPerson || mostMainVotes(ofKind('person')) > mostMainVotes(things)))
  const background = () =>
    take(
      ofKind('background').filter(({ claim }) => ![...BACKDROPS, ...TRAITS].includes(claim.noun)),
      2,
    )
  const backdrop = mostProbable(withNoun(ofKind('thing'), BACKDROPS))
  used.push(...withNoun(backdrop, ['sky']))

  if (!isOfPeople) {
    // "A rocky landscape" is a better name for the genre.
    const [landscape] = take(withNoun(things, ['landscape']), 1)
    const heading = [landscape ?? genre]
      .filter((fact) => fact !== undefined)
      .filter(({ claim }) => claim.phrase !== 'a portrait')
    const place = things.length > 1 ? take(withNoun(things, ['table']), 1) : []
    // The votes for "shapes" count for "geometric shapes" too, which is then the more salient.
    const votesOf = ({ claim }: ClaimFact) => mostMainVotes(withNoun(things, [claim.noun]))
    const [mainThing] = take(
      things.toSorted((a, b) => votesOf(b) - votesOf(a)),
      1,
    )
    const [position] = ofKind('position').filter(
      ({ claim }) => claim.of === mainThing?.claim.noun && claim.noun !== 'table',
    )
    used.push(...(position ? [position] : []))
    const main = [position ?? mainThing].filter((fact) => fact !== undefined)
    const behind = background()
    const rest = [...take(things, 4), ...(mainThing ? people.slice(0, 1) : [])]
    return { ...EMPTY_SCENE, genre: heading, main, place, things: rest, background: behind, backdrop }
  }

  const isOneFigure = figures ? figures === 'one' : people.length === 1 && !people[0]?.claim.isPlural
  const ofOneFigure = (claims: ClaimFact[]) => (isOneFigure ? claims : [])
  const doings = ofKind('action').filter(({ claim }) =>
    isOneFigure
      ? claim.statement.startsWith('someone')
      : !figures && people.length === 1 && claim.statement.startsWith('people'),
  )
  const isHolding = ({ claim }: ClaimFact) => claim.phrase.startsWith('holding')
  const posture = take(
    doings.filter((fact) => !isHolding(fact)),
    1,
  )
  const actions = [...posture, ...take(doings.filter(isHolding), 1)]
  const poses = Object.groupBy(ofKind('pose'), ({ claim }) => (claim.phrase.endsWith('profile') ? 'profile' : 'body'))
  const pose = posture.length ? [] : mostProbable(poses.body ?? [])
  const garments = ofKind('clothing').filter(
    ({ claim, decidedBy }) => decidedBy ?? !PLAIN_GARMENTS.includes(claim.noun),
  )
  const clothing = take(ofOneFigure(garments), 3)
  const setting = take(
    things.filter((fact) => isKindOf(fact, PLACES)),
    1,
  )
  const behind = background()
  const place = setting.length ? setting : take(things.filter(isScenery), 2)
  const bystanders = figures ? withNoun(ofKind('person'), ['angel', 'cherub']) : []
  // Whoever sits has a seat, and what is worn is not "with" anyone.
  const isImplied = (fact: ClaimFact) =>
    !fact.decidedBy &&
    !fact.claim.isAttribute &&
    (isKindOf(fact, ['seat', 'clothing', ...PLACES]) || fact.claim.noun === 'water')
  return {
    genre: genre?.claim.phrase === 'a portrait' && isOneFigure && !figures ? [genre] : [],
    main: figures
      ? []
      : people.filter((person, index) => !index || !actions.some((action) => isSameThing(action, person))),
    traits: ofOneFigure([
      ...pose,
      ...(figures ? [] : mostProbable(withNoun(ofKind('thing'), TRAITS))),
      ...(poses.profile ?? []),
    ]),
    clothing,
    actions,
    place,
    things: take([...bystanders, ...things.filter((fact) => !isImplied(fact))], 3),
    background: behind,
    backdrop,
  }
}

export function phraseOf({ claim: { kind, phrase, statement }, text, was }: ClaimFact, style: HouseStyle): string {
  return was ? correctedPhrase(kind, text) : inHouseSpelling(kind === 'position' ? statement : phrase, style)
}

export function phrasesOf(scene: Scene, style: HouseStyle): ScenePhrases {
  const phrases = Object.entries(scene).map(([role, facts]) => [role, facts.map((fact) => phraseOf(fact, style))])
  return Object.fromEntries(phrases) as ScenePhrases
}

/** The scene without its least important claim. Undefined when only its core is left. */
export function withoutLastDetail(scene: Scene): Scene | undefined {
  const parts = ['things', 'clothing', 'actions', 'place', 'traits', 'background', 'backdrop'] as const
  const part = parts.find((name) => scene[name].length > 1) ?? parts.findLast((name) => scene[name].length > 0)
  return part && { ...scene, [part]: scene[part].slice(0, -1) }
}
