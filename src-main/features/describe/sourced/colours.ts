import type { Swatch } from '#shared/api/recognise.ts'
import { toneOf } from '#shared/colour.ts'

/** What a painter would call a colour, in the plural where English has one. Hues are Oklab's. */
export function colourName(hex: string): string {
  const { lightness, chroma, hue } = toneOf(hex)
  if (lightness < 0.24 && chroma < 0.035) return 'near-black'
  // In the dark, a cool hue takes more chroma to be seen.
  if (lightness < 0.4 && chroma < 0.04 && hue > 215 && hue < 345) return 'dark greys'
  if (chroma < 0.018) return lightness > 0.88 ? 'white' : lightness < 0.4 ? 'dark greys' : 'greys'
  const shaded = (name: string) => (lightness < 0.4 ? `dark ${name}` : lightness > 0.76 ? `pale ${name}` : name)
  if (hue >= 345 || hue < (chroma > 0.1 ? 46 : 38))
    return lightness > 0.66 ? 'pinks' : chroma < 0.075 ? shaded('browns') : shaded('reds')
  if (hue < 108) {
    if (chroma > 0.115 && lightness > 0.56) return hue < 72 ? 'oranges' : 'yellows'
    if (lightness > 0.8) return chroma > 0.08 && hue > 80 ? 'yellows' : 'cream'
    if (chroma < 0.032 && lightness > 0.45) return 'warm greys'
    if (lightness > 0.58) return chroma < 0.06 ? 'beige' : 'ochres'
    return hue > (lightness < 0.45 ? 93 : 97) && chroma > 0.03 ? 'olive greens' : shaded('browns')
  }
  if (chroma < 0.032 && lightness > 0.4) return hue < 185 ? 'grey-greens' : hue < 290 ? 'blue-greys' : 'greys'
  if (hue < 175) return shaded('greens')
  if (hue < 215) return 'blue-greens'
  return shaded(hue < 290 ? 'blues' : 'violets')
}

/** Each named colour of a palette with its share, the widest first. Two shades of a hue count as one. */
export function namedColours(palette: Swatch[]): { name: string; share: number; chroma: number }[] {
  const named = palette.map(({ colour, share }) => ({ name: colourName(colour), share, chroma: toneOf(colour).chroma }))
  return Array.from(
    Map.groupBy(named, ({ name }) => name.replace(/^(?:dark|pale|warm|olive) /, '')),
    ([family, shades]) => ({
      name: shades.every(({ name }) => name === shades[0]!.name) ? shades[0]!.name : family,
      share: shades.reduce((sum, { share }) => sum + share, 0),
      chroma: Math.max(...shades.map(({ chroma }) => chroma)),
    }),
  ).sort((a, b) => b.share - a.share)
}
