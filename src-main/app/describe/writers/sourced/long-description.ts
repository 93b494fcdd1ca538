// The long description, for those who cannot see the picture: the overall view, then its people, then its other parts from
// left to right, then what lies behind them, and last its colours.
import type { Sentence } from '#shared/description.ts'
import { surnameOf } from '#shared/records/makers/maker.ts'
import { foldedWords, toMatchKey } from '#shared/text.ts'
import { detectedPeople, hasProminentPerson } from '#methods/captions/standard-claims.ts'
import { ANYONE } from '#methods/captions/visible-things.ts'
import { type DraftEvidence, type PictureEvidence, type RatedFact, toSentence } from '../../facts/fact.ts'
import { handbookSentence } from '../../facts/from-handbook.ts'
import * as wording from '../../lang/en/long-description.ts'
import { scenePhrase } from '../../lang/en/picture.ts'
import { inHouseSpelling } from '../../lang/en/spelling.ts'
import { shapeOf } from './layout.ts'
import { countPossible, locatePeople, locateThing } from './located-parts.ts'
import { sceneOf, toSeenSentence } from './picture-sentences.ts'
import { type ClaimFact, EMPTY_SCENE, phraseOf, phrasesOf, type Scene } from './scene.ts'

const MAX_WRITTEN_SENTENCES = 4
const MIN_WRITTEN_INTEREST = 0.3
/** In Oklab. In a pale or an even picture, nobody would notice where it is lightest. */
const MAX_LIGHTNESS_FOR_LIGHT = 0.6
const MIN_RANGE_FOR_LIGHT = 0.3

/** A listener cannot check a detail against the picture, so it must be surer than a stated fact need be. */
const MIN_DETAIL_PROBABILITY = 0.93

/** A genre can open the description alone, so beside it the main thing is a detail too. */
function withoutUnsureDetails(scene: Scene): Scene {
  const isSure = ({ claim, decidedBy }: ClaimFact) => decidedBy ?? claim.probability >= MIN_DETAIL_PROBABILITY
  const sure = Object.fromEntries(Object.entries(scene).map(([part, facts]) => [part, facts.filter(isSure)])) as Scene
  const isMainNeeded = !scene.genre.length || scene.main.some(({ claim }) => claim.kind === 'person')
  return { ...sure, genre: scene.genre, main: isMainNeeded ? scene.main : sure.main }
}

/** The models say "a bird" of two. So the main thing is only said to be in the scene, unless the detector agrees on its number. */
function isPartOfView({ main: [first], genre }: Scene, { look }: PictureEvidence): boolean {
  if (!first || first.decidedBy || genre.length) return false
  const { kind, isPlural } = first.claim
  if (!isPlural) return countPossible(first, look?.objects ?? []) !== 1
  return kind === 'person' && !(look && detectedPeople(look).length > 2 && hasProminentPerson(look))
}

function describeOverall(scene: Scene, picture: PictureEvidence, evidence: DraftEvidence): Sentence[] {
  const { subject, style } = evidence
  const shape = shapeOf(picture.size)
  const [main] = subject.entries
  if (main?.alt) {
    const { source } = handbookSentence(main, `${main.alt}.`, style)
    return toSeenSentence(
      wording.overallView(shape, inHouseSpelling(main.alt, style), { isPortrait: false }),
      [],
      [source],
    )
  }
  const phrases = phrasesOf({ ...EMPTY_SCENE, genre: scene.genre, main: scene.main }, style)
  const shown = isPartOfView(scene, picture) ? wording.sceneWith(phrases.main) : scenePhrase(phrases)
  const isPortrait = scene.genre[0]?.claim.phrase === 'a portrait'
  return toSeenSentence(wording.overallView(shape, shown, { isPortrait }), [...scene.genre, ...scene.main])
}

/** What the museum, or the work's own article, says that the picture shows. A sentence that names the maker is on its making. */
function quoteWritten(facts: RatedFact[], { work }: DraftEvidence): Sentence[] {
  const surname = toMatchKey(surnameOf(work.maker))
  return facts
    .filter(({ aspect, standing, source }) => aspect === 'shown' && standing === 'stated' && source.kind !== 'picture')
    .filter(({ interest }) => interest >= MIN_WRITTEN_INTEREST)
    .filter(({ text, decidedBy }) => decidedBy ?? !foldedWords(text).includes(surname))
    .slice(0, MAX_WRITTEN_SENTENCES)
    .map(toSentence)
}

function describeColours(facts: RatedFact[], { tones }: PictureEvidence, { style }: DraftEvidence): Sentence[] {
  const fact = facts.find(({ colours }) => colours)
  if (!fact?.colours || fact.standing === 'rejected') return []
  if (fact.was) return [toSentence(fact)]
  const lights = tones && tones.lightness < MAX_LIGHTNESS_FOR_LIGHT && tones.range > MIN_RANGE_FOR_LIGHT && tones.lights
  const texts = [wording.coloursSentence(fact.colours.names), ...(lights ? [wording.lightSentence(lights)] : [])]
  return texts.map((text) => ({ text: inHouseSpelling(text, style), source: fact.source, aspect: 'colour' }))
}

export function writeLongDescription(facts: RatedFact[], evidence: DraftEvidence): Sentence[] {
  const { picture, style } = evidence
  if (!picture) return []
  const scene = withoutUnsureDetails(sceneOf(facts, evidence))
  const opening = [...describeOverall(scene, picture, evidence), ...quoteWritten(facts, evidence)]
  // Colours alone describe nothing.
  if (!opening.length) return []

  const things = [...scene.place, ...scene.things].filter(({ claim }) => claim.noun !== ANYONE)
  const located = new Map([...scene.main, ...things].map((fact) => [fact, locateThing(fact, scene, evidence)]))
  const parts = [locatePeople(scene, facts, evidence), ...located.values()].filter((part) => part !== undefined)
  const list = (word: (phrases: string[]) => string, among: ClaimFact[]) =>
    toSeenSentence(word(among.map((fact) => phraseOf(fact, style))), among)
  return [
    ...opening,
    ...parts.sort((a, b) => a.across - b.across).flatMap(({ sentences }) => sentences),
    ...list(
      wording.thingsSentence,
      things.filter((fact) => !located.get(fact)),
    ),
    ...list(wording.backgroundSentence, scene.background),
    ...scene.backdrop.flatMap((fact) => toSeenSentence(wording.backdropSentence(phraseOf(fact, style)), [fact])),
    ...describeColours(facts, picture, evidence),
  ]
}
