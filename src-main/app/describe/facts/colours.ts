// The one fact that is measured in a picture's pixels: its colours and light.
import type { Swatch } from '#shared/api/analyse.ts'
import type { HouseStyle } from '#shared/api/review.ts'
import { colourName, toOklch } from '#shared/colour.ts'
import { groupBy } from '#shared/lists.ts'
import { formatPercent } from '#shared/text.ts'
import { colourSentence } from '../lang/en/picture.ts'
import { inHouseSpelling } from '../lang/en/spelling.ts'
import { type PictureEvidence, type RatedFact, toFact } from './fact.ts'

const DRAB = ['browns', 'near-black', 'greys', 'beige']
const MIN_MAIN_SALIENCE = 0.1
/** Thresholds in Oklab. A range is the gap in lightness between the darkest and the lightest tenth. */
const MAX_GREY_CHROMA = 0.012
const MIN_VIVID_CHROMA = 0.12
const MAX_DARK_LIGHTNESS = 0.36
const MIN_CONTRASTED_RANGE = 0.45

/** How noticeable a colour is: its share of the picture, weighted up by its chroma. */
const colourSalience = ({ share, chroma }: { share: number; chroma: number }) =>
  share * (0.6 + 8 * Math.min(chroma, 0.15))

/** A palette's named colours, the most salient first. Shades of one hue, such as dark and pale blues, are merged. */
function namedColours(palette: Swatch[]): { name: string; share: number; chroma: number }[] {
  const named = palette.map(({ colour, share }) => ({
    name: colourName(colour),
    share,
    chroma: toOklch(colour).chroma,
  }))
  return Array.from(
    groupBy(named, ({ name }) => name.slice(name.lastIndexOf(' ') + 1)),
    ([family, shades]) => ({
      name: shades.every(({ name }) => name === shades[0].name) ? shades[0].name : family,
      share: shades.reduce((sum, { share }) => sum + share, 0),
      chroma: Math.max(...shades.map(({ chroma }) => chroma)),
    }),
  ).sort((a, b) => colourSalience(b) - colourSalience(a))
}

export const isColourless = (palette: Swatch[]) =>
  palette.length > 0 && palette.every(({ colour }) => toOklch(colour).chroma < MAX_GREY_CHROMA)

/** Colours are stated only where they matter. A black-and-white photograph says nothing of a painting's. */
export function colourFacts(
  { palette, tones }: PictureEvidence,
  style: HouseStyle,
  { isAbstract }: { isAbstract: boolean },
): RatedFact[] {
  if (!tones || !palette.length || isColourless(palette)) return []
  const colours = namedColours(palette)
  const main = colours.filter((colour, index) => index === 0 || colourSalience(colour) >= MIN_MAIN_SALIENCE).slice(0, 3)
  const isVivid = main.some(({ chroma, share }) => chroma >= MIN_VIVID_CHROMA && share >= 0.15)
  const isChiaroscuro = tones.lightness < MAX_DARK_LIGHTNESS && tones.range > MIN_CONTRASTED_RANGE
  // Old varnish makes most old paintings brown, which is no help in telling one from another.
  const isDrab = !isAbstract && DRAB.includes(main[0]?.name.split(' ').at(-1) ?? '')
  const names = main.map(({ name }) => name)
  const shares = colours.map(({ name, share }) => `${name} ${formatPercent(share)}`).join(', ')
  const source = { kind: 'picture', title: null, passage: inHouseSpelling(`Measured: ${shares}.`, style) } as const
  const fact = toFact(
    { text: inHouseSpelling(colourSentence(names, { isVivid, isChiaroscuro }), style), source },
    'colour',
    { colours: { names, isDrab } },
  )
  return [
    isAbstract || isVivid || isChiaroscuro
      ? fact
      : { ...fact, standing: 'suggested', reason: 'Its colours are not remarkable.' },
  ]
}
