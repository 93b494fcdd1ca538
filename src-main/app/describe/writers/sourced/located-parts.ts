// The sentences that give a picture's parts their places. A part is placed only if a stated claim and a detected box agree on it.
import type { Sentence, SentenceSource } from '#shared/description.ts'
import type { Box } from '#shared/outline.ts'
import { formatPercent } from '#shared/text.ts'
import { ANYONE } from '#methods/captions/visible-things.ts'
import type { DraftEvidence, RatedFact } from '../../facts/fact.ts'
import * as wording from '../../lang/en/long-description.ts'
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

/** `who` is how to refer to the picture's one figure, if it has only one. */
function placePeople(sure: Box[], possible: Box[], who: string | undefined): string | undefined {
  const [first, second] = sure
  if (sure.length > 2 || (!who && possible.length >= MIN_UNSURE_GROUP))
    return wording.groupInPlace(placeOf(boxAround(possible)), { isSmall: isSmall(possible) })
  if (!first) return undefined
  const place = placeOf(first)
  if (second)
    return !who && place.across !== placeOf(second).across ? wording.pairInPlaces(place, placeOf(second)) : undefined
  if (isSmall(sure)) return wording.thingInPlace('a small figure', place, false)
  // That one of several figures is in the middle goes without saying.
  if (!who) return place.across && place.across !== 'centre' ? wording.oneOfSeveralInPlace(place) : undefined
  return wording.figureInPlace(who, place, { fillsHeight: first.height >= MIN_FILLING_HEIGHT })
}

/** Whether someone stands cannot be seen in a half-length, which fills the width of the picture's lower edge. */
const isHalfLength = ({ top, width, height }: Box) => top + height > 0.97 && width > 0.75

export function locatePeople(
  scene: Scene,
  facts: RatedFact[],
  { picture, subject, style }: DraftEvidence,
): LocatedPart {
  const objects = picture?.look?.objects ?? []
  const sure = findBoxes(objects, 'person', SURE_DETECTION)
  const possible = findBoxes(objects, 'person', POSSIBLE_DETECTION)
  const anyone = facts.find(({ claim, standing }) => claim?.kind === 'person' && standing === 'stated')
  const [entry] = subject.entries
  const [person] = scene.main.filter(({ claim }) => claim.kind === 'person')
  const isAlone = entry?.alt
    ? entry.kind === 'figure' && possible.length < 2
    : scene.main.length === 1 && person && !person.claim.isPlural
  const who = wording.referTo(isAlone && person && !person.was ? person.claim.noun : ANYONE)
  const placed = anyone && placePeople(sure, possible, isAlone ? who : undefined)

  const say = (word: (who: string, phrases: string[]) => string, among: ClaimFact[]) =>
    isAlone
      ? toSeenSentence(
          word(
            who,
            among.map((fact) => phraseOf(fact, style)),
          ),
          among,
        )
      : []
  const { pose: poses = [], thing: traits = [] } = Object.groupBy(scene.traits, ({ claim }) => claim.kind)
  const visiblePoses = poses.filter(
    ({ claim, decidedBy }) => decidedBy ?? !(claim.phrase === 'standing' && sure.some(isHalfLength)),
  )
  const sentences = [
    ...(placed ? withBoxes(toSeenSentence(placed, [anyone]), possible) : []),
    ...say(wording.poseSentence, visiblePoses),
    ...say(wording.poseSentence, scene.actions),
    ...say(wording.traitSentence, traits),
    ...say(wording.clothingSentence, scene.clothing),
  ]
  // People come first, unless they are only part of a view.
  return { sentences, across: possible.length && isSmall(possible) ? middleOf(boxAround(possible)) : -1 }
}

/** The detector's names for things, where they are not the claims' own. */
const DETECTOR_LABELS: Partial<Record<string, string>> = {
  ship: 'boat',
  sailboat: 'boat',
  lamb: 'sheep',
  cattle: 'cow',
}

export function locateThing(fact: ClaimFact, scene: Scene, { picture, style }: DraftEvidence): LocatedPart | undefined {
  const { noun, isPlural, kind } = fact.claim
  const boxesAt = (confidence: number) =>
    findBoxes(picture?.look?.objects ?? [], DETECTOR_LABELS[noun] ?? noun, confidence)
  const boxes = boxesAt(POSSIBLE_DETECTION)
  if (fact.was || kind === 'position' || !boxesAt(SURE_DETECTION).length || isPlural !== boxes.length > 1)
    return undefined
  const word = scene.main.includes(fact) ? wording.mainThingInPlace : wording.thingInPlace
  const text = word(phraseOf(fact, style), placeOf(boxAround(boxes)), isPlural)
  return { sentences: withBoxes(toSeenSentence(text, [fact]), boxes), across: middleOf(boxAround(boxes)) }
}
