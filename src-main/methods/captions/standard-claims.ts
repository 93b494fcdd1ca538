// Claims that are tried on every picture of a kind, since the captioner seldom volunteers them. Being so common, each has
// weights of its own in the verifier.
import type { Swatch } from '#shared/api/analyse.ts'
import type { DetectedObject } from '#shared/api/explain.ts'
import { colourName } from '#shared/colour.ts'
import { sum } from '#shared/metrics/statistics.ts'
import { type Claim, toClaim } from './claims.ts'

const SURE_DETECTION = 0.85

/** The people whom the detector is sure of, the largest first. */
export const detectedPeople = ({ objects }: { objects: DetectedObject[] }) =>
  objects
    .filter(({ label, confidence }) => label === 'person' && confidence >= SURE_DETECTION)
    .sort((a, b) => b.box.width * b.box.height - a.box.width * a.box.height)

/** Below this share of the picture's height, people are only part of a view. */
const MIN_PROMINENT_HEIGHT = 0.3
export const hasProminentPerson = (impressions: { objects: DetectedObject[] }) =>
  detectedPeople(impressions).some(({ box }) => box.height >= MIN_PROMINENT_HEIGHT)

export const hasMainFigure = (claims: Claim[]) =>
  claims.some(({ kind, isMain, isPlural }) => kind === 'person' && isMain && !isPlural)

/** A word for a colour of clothes, and the palette's names that count as it. */
const CLOTHES_COLOURS = {
  black: ['black'],
  white: ['white', 'cream'],
  red: ['red'],
  blue: ['blue'],
  green: ['green'],
  brown: ['brown'],
  gray: ['grey'],
  pink: ['pink'],
  yellow: ['yellow', 'ochre'],
}

/** How much of a palette has the first colour that a phrase names. Undefined if it names none. */
export function colourShare(phrase: string, palette: Swatch[]): number | undefined {
  const names = Object.entries(CLOTHES_COLOURS).find(([word]) => phrase.split(' ').includes(word))?.[1]
  return (
    names &&
    sum(
      palette.filter(({ colour }) => names.some((name) => colourName(colour).includes(name))).map(({ share }) => share),
    )
  )
}

const pose = (phrase: string, rival: string): Claim => ({
  ...toClaim(phrase, 'pose'),
  noun: 'pose',
  statement: `someone ${phrase}`,
  rival: `someone ${rival}`,
})
const worn = (phrase: string): Claim => ({ ...toClaim(phrase, 'clothing'), statement: `someone wearing ${phrase}` })
const people = (phrase: string): Claim => ({ ...toClaim(phrase, 'person'), noun: 'figure', isPlural: true })
const things = (...phrases: string[]) => phrases.map((phrase) => toClaim(phrase))

export const GENRES = ['a portrait', 'a landscape', 'a still life', 'an abstract composition']

function listByKind() {
  return {
    always: GENRES.map((genre) => toClaim(genre, 'genre')),
    outdoors: things('a cloudy sky', 'a blue sky', 'trees', 'buildings'),
    views: things('a river', 'the sea', 'mountains', 'hills', 'a field', 'a path', 'boats', 'snow', 'rocks'),
    people: [
      ...things('a dark background', 'a gold background'),
      { ...toClaim('a landscape', 'background'), statement: 'a landscape in the background' },
    ],
    groups: [people('two figures'), people('a crowd'), toClaim('angels', 'person')],
    oneFigure: [
      pose('sitting', 'standing'),
      pose('standing', 'sitting'),
      pose('reclining', 'sitting'),
      pose('shown in profile', 'facing the viewer'),
      ...things('a beard', 'a moustache', 'dark hair'),
      ...['a hat', 'a white collar'].map(worn),
    ],
  }
}

let byKind: ReturnType<typeof listByKind> | undefined

export const isStandard = (statement: string) =>
  Object.values((byKind ??= listByKind())).some((claims) => claims.some((claim) => claim.statement === statement))

const MIN_CLOTHES_SHARE = 0.3

export function standardClaims(
  captionerClaims: Claim[],
  impressions: { objects: DetectedObject[]; figurePalette: Swatch[] },
): Claim[] {
  byKind ??= listByKind()
  const isOfOneFigure = hasMainFigure(captionerClaims)
  const isOfPeople = isOfOneFigure || hasProminentPerson(impressions)
  // "In black" is safer than "in a black coat", which may be a cloak.
  const colours = Object.keys(CLOTHES_COLOURS).filter(
    (colour) =>
      (colourShare(colour, impressions.figurePalette) ?? 0) >= MIN_CLOTHES_SHARE ||
      captionerClaims.some(({ kind, phrase }) => kind === 'clothing' && phrase.split(' ').includes(colour)),
  )
  return [
    ...byKind.always,
    ...byKind.outdoors,
    ...(isOfPeople ? byKind.people : byKind.views),
    ...(detectedPeople(impressions).length > 1 ? byKind.groups : []),
    ...(isOfOneFigure ? [...byKind.oneFigure, ...colours.map((colour) => ({ ...worn(colour), noun: 'clothes' }))] : []),
  ]
}
