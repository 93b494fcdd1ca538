// The sentences that give a picture's parts their places. A part is placed only if a stated claim and a detected box agree on it.
import type { DetectedObject } from '#shared/api/explain.ts'
import type { Sentence, SentenceSource } from '#shared/description.ts'
import { inBatches } from '#shared/lists.ts'
import type { Box } from '#shared/outline.ts'
import { formatPercent } from '#shared/text.ts'
import { ANYONE } from '#methods/captions/visible-things.ts'
import type { DraftEvidence, RatedFact } from '../../facts/fact.ts'
import * as wording from '../../lang/en/long-description.ts'
import { isColour } from '../../lang/en/picture.ts'
import { boxAround, findBoxes, middleOf, placeOf } from './layout.ts'
import { toSeenSentence } from './picture-sentences.ts'
import { type ClaimFact, phraseOf, type Scene } from './scene.ts'

const SURE_DETECTION = 0.9
/** A box this likely may be one more of the same, so it rules out "the dog is on the left". */
const POSSIBLE_DETECTION = 0.6
/** So many possible figures are a group, however unsure each is. */
const MIN_UNSURE_GROUP = 5
const MIN_FILLING_HEIGHT = 0.7
const MAX_SMALL_HEIGHT = 0.18
const PREDICATES_A_SENTENCE = 2

/** The sentences on one part of the picture, and how far across it that part is. */
export interface LocatedPart {
  sentences: Sentence[]
  across: number
}

function withBoxes(sentences: Sentence[], boxes: Box[]): Sentence[] {
  const passage = `Detected at ${boxes.map((box) => formatPercent(middleOf(box))).join(', ')} of the way across.`
  const source: SentenceSource = { kind: 'picture', title: null, passage }
  return sentences.map((sentence) => ({ ...sentence, sources: [...(sentence.sources ?? []), source] }))
}

const isSmall = (boxes: Box[]) => boxes.every(({ height }) => height < MAX_SMALL_HEIGHT)

function placeGroup(sure: Box[], possible: Box[]): string | undefined {
  const [first, second] = sure
  if (sure.length > 2 || possible.length >= MIN_UNSURE_GROUP)
    return wording.groupInPlace(placeOf(boxAround(possible)), { isSmall: isSmall(possible) })
  if (!first) return undefined
  const place = placeOf(first)
  if (second) return place.across === placeOf(second).across ? undefined : wording.pairInPlaces(place, placeOf(second))
  return isSmall(sure) ? wording.thingInPlace('a small figure', place, false) : undefined
}

/** Whether someone stands cannot be seen in a half-length, which fills the width of the picture's lower edge. */
const isHalfLength = ({ top, width, height }: Box) => top + height > 0.97 && width > 0.75

/** Something that is said of a lone figure, such as "wears a hat", and the facts that it rests on. */
interface Predicate {
  text: string
  facts: RatedFact[]
  box?: Box
}

function listPredicates(scene: Scene, box: Box | undefined, { style }: DraftEvidence): Predicate[] {
  const { pose: poses = [], thing: traits = [] } = Object.groupBy(scene.traits, ({ claim }) => claim.kind)
  const visiblePoses = poses.filter(
    ({ claim, decidedBy }) => decidedBy ?? !(claim.phrase === 'standing' && box && isHalfLength(box)),
  )
  const { true: colours = [], false: garments = [] } = Object.groupBy(
    scene.clothing,
    (fact) => `${isColour(phraseOf(fact, style))}`,
  )
  const say = (word: (phrases: string[]) => string, facts: ClaimFact[]) =>
    facts.length ? [{ text: word(facts.map((fact) => phraseOf(fact, style))), facts }] : []
  return [
    ...say(wording.isPosed, visiblePoses),
    ...say(wording.isPosed, scene.actions),
    ...say(wording.hasTraits, traits),
    ...say(wording.isDressedIn, colours),
    ...say(wording.wears, garments),
  ]
}

function describeFigure(noun: string, predicates: Predicate[]): Sentence[] {
  return inBatches(predicates, PREDICATES_A_SENTENCE).flatMap((some) => {
    const text = wording.figureSentence(
      noun,
      some.map((predicate) => predicate.text),
    )
    const sentences = toSeenSentence(
      text,
      some.flatMap(({ facts }) => facts),
    )
    const boxes = some.flatMap(({ box }) => box ?? [])
    return boxes.length ? withBoxes(sentences, boxes) : sentences
  })
}

/** Whether the picture is of one figure, who can then be described. Nobody else may have been detected, unless it is a portrait. */
function showsLoneFigure({ main, genre }: Scene, { picture, subject }: DraftEvidence): boolean {
  const [entry] = subject.entries
  const count = (confidence: number) => findBoxes(picture?.look?.objects ?? [], 'person', confidence).length
  if (entry?.alt) return entry.kind === 'figure' && count(POSSIBLE_DETECTION) < 2
  const isOnePerson = main.length === 1 && main.every(({ claim }) => claim.kind === 'person' && !claim.isPlural)
  return isOnePerson && count(genre.length ? SURE_DETECTION : POSSIBLE_DETECTION) < 2
}

export function locatePeople(scene: Scene, facts: RatedFact[], evidence: DraftEvidence): LocatedPart {
  const objects = evidence.picture?.look?.objects ?? []
  const sure = findBoxes(objects, 'person', SURE_DETECTION)
  const possible = findBoxes(objects, 'person', POSSIBLE_DETECTION)
  // People come first, unless they are only part of a view.
  const across = possible.length && isSmall(possible) ? middleOf(boxAround(possible)) : -1
  const anyone = facts.find(({ claim, standing }) => claim?.kind === 'person' && standing === 'stated')
  const [person] = scene.main.filter(({ claim }) => claim.kind === 'person')
  if (!showsLoneFigure(scene, evidence)) {
    const placed = anyone && placeGroup(sure, possible)
    return { sentences: placed ? withBoxes(toSeenSentence(placed, [anyone]), possible) : [], across }
  }
  const [box] = sure
  const placed =
    anyone && box
      ? [
          {
            text: wording.isPlaced(placeOf(box), { fillsHeight: box.height >= MIN_FILLING_HEIGHT }),
            facts: [anyone],
            box,
          },
        ]
      : []
  const noun = person && !person.was ? person.claim.noun : ANYONE
  return { sentences: describeFigure(noun, [...placed, ...listPredicates(scene, box, evidence)]), across }
}

/** The detector's names for things, where they are not the claims' own. */
const DETECTOR_LABELS: Partial<Record<string, string>> = {
  ship: 'boat',
  sailboat: 'boat',
  lamb: 'sheep',
  cattle: 'cow',
}

const detectorLabelOf = ({ claim: { kind, noun, of } }: ClaimFact) =>
  kind === 'person' ? 'person' : (DETECTOR_LABELS[of ?? noun] ?? of ?? noun)

/** How many such things or people the detector may have seen. */
export const countPossible = (fact: ClaimFact, objects: DetectedObject[]) =>
  findBoxes(objects, detectorLabelOf(fact), POSSIBLE_DETECTION).length

export function locateThing(fact: ClaimFact, scene: Scene, { picture, style }: DraftEvidence): LocatedPart | undefined {
  const { isPlural, kind } = fact.claim
  // `locatePeople` places them.
  if (kind === 'person') return undefined
  const boxesAt = (confidence: number) => findBoxes(picture?.look?.objects ?? [], detectorLabelOf(fact), confidence)
  const boxes = boxesAt(POSSIBLE_DETECTION)
  if (fact.was || kind === 'position' || !boxesAt(SURE_DETECTION).length || isPlural !== boxes.length > 1)
    return undefined
  const word = scene.main.includes(fact) ? wording.mainThingInPlace : wording.thingInPlace
  const text = word(phraseOf(fact, style), placeOf(boxAround(boxes)), isPlural)
  return { sentences: withBoxes(toSeenSentence(text, [fact]), boxes), across: middleOf(boxAround(boxes)) }
}
