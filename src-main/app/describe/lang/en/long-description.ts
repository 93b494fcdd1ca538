// The sentences of a long description. Each says one or two things, so that a person can strike out a wrong one alone.
import type { PicturePoint } from '#shared/outline.ts'
import { capitalise, formatList } from '#shared/text.ts'
import type { Place, Shape } from '../../writers/sourced/layout.ts'

const SHAPES: Record<Shape, string> = { wide: 'wide ', upright: 'upright ', tall: 'tall, narrow ', even: '' }

/** `shown` is a noun phrase, such as `a landscape with a river`. */
export function overallView(shape: Shape, shown: string, { isPortrait }: { isPortrait: boolean }): string {
  const phrase = shown.replace(/^(?:The|An?|Two|Three) /, (word) => word.toLowerCase())
  return `This ${SHAPES[shape]}${isPortrait ? 'portrait' : 'picture'} shows ${phrase}.`
}

/** For what is only part of what there is to see. */
export const sceneWith = (parts: string[]) =>
  `a scene with ${formatList(parts.map((phrase) => (phrase === 'people' ? 'figures' : phrase)))}`

const ACROSS = { left: 'on the left', centre: 'in the centre', right: 'on the right' }

/** Left and right are the viewer's. */
function placePhrase({ across, down }: Place): string {
  if (!across) return down ? `spread across the ${down} part of the picture` : 'spread across the picture'
  if (!down) return ACROSS[across]
  return across === 'centre' ? `in the ${down} centre` : `at the ${down} ${across}`
}

const be = (isPlural: boolean) => (isPlural ? 'are' : 'is')

/** For a thing that has not been mentioned yet. */
export const thingInPlace = (phrase: string, place: Place, isPlural: boolean) =>
  `${capitalise(placePhrase(place))} ${be(isPlural)} ${phrase}.`

/** For the thing that the overall view named. "A vase of flowers" is then "the vase". */
export const mainThingInPlace = (phrase: string, place: Place, isPlural: boolean) =>
  `The ${phrase
    .replace(/ of .*/, '')
    .split(' ')
    .at(-1)} ${be(isPlural)} ${placePhrase(place)}.`

const PRONOUNS: Partial<Record<string, string>> = { woman: 'She', girl: 'She', man: 'He', boy: 'He' }

/** `predicates` are made by the five functions below. */
export function figureSentence(noun: string, predicates: string[]): string {
  const joint = predicates.some((predicate) => predicate.includes(' and ')) ? ', and ' : ' and '
  return `${PRONOUNS[noun] ?? `The ${noun}`} ${predicates.join(joint)}.`
}

export function isPlaced(place: Place, { fillsHeight }: { fillsHeight: boolean }): string {
  if (!fillsHeight) return `is ${placePhrase(place)}`
  return place.across ? `takes up most of the picture’s height ${ACROSS[place.across]}` : 'fills most of the picture'
}

export const isPosed = (poses: string[]) =>
  `is ${formatList(poses.map((pose) => (pose === 'sitting' ? 'seated' : pose)))}`
export const hasTraits = (traits: string[]) => `has ${formatList(traits)}`
export const isDressedIn = (colours: string[]) => `is dressed in ${formatList(colours)}`
export const wears = (garments: string[]) => `wears ${formatList(garments)}`

export const pairInPlaces = (first: Place, second: Place) =>
  `One figure is ${placePhrase(first)}, and another ${placePhrase(second)}.`

export const groupInPlace = (place: Place, { isSmall }: { isSmall: boolean }) =>
  `${isSmall ? 'Small' : 'Several'} figures are ${placePhrase(place)}.`

export const thingsSentence = (things: string[]) => `The scene includes ${formatList(things)}.`

export const backgroundSentence = (things: string[]) =>
  `In the background ${be(things.length > 1 || things.some((thing) => /[^s]s$/.test(thing)))} ${formatList(things)}.`

/** The models call a sky cloudy for a single cloud. */
export const backdropSentence = (backdrop: string) =>
  backdrop.endsWith('sky')
    ? `Above is ${backdrop.replace('cloudy sky', 'sky with clouds')}.`
    : `The scene has ${backdrop}.`

/** They are those that cover most, and a viewer may notice others first. */
export const coloursSentence = (colours: string[]) => `Its colours include ${formatList(colours)}.`

export function lightSentence([x, y]: PicturePoint): string {
  const side = (at: number, low: string, high: string) => (Math.abs(at - 0.5) < 1 / 6 ? [] : at < 0.5 ? low : high)
  const where = [side(y, 'top', 'bottom'), side(x, 'left', 'right')].flat().join(' ') || 'centre'
  return `The picture is lightest towards the ${where}.`
}
