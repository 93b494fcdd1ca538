import { expect, test } from 'vitest'
import { colourName } from '#shared/colour.ts'
import { findPalette } from '#methods/attributes/palette.ts'
import { findTones } from '#methods/attributes/tones.ts'

test('a palette holds the picture’s colours, by area', () => {
  const pixels = Uint8Array.from([...Array(30).fill([200, 30, 30]), ...Array(10).fill([40, 140, 60])].flat())
  const palette = findPalette(pixels)
  expect(palette).toEqual([
    { colour: '#c81e1e', share: 0.75 },
    { colour: '#288c3c', share: 0.25 },
  ])
  expect(palette.map(({ colour }) => colourName(colour))).toEqual(['reds', 'greens'])
})

test('light is placed where it gathers, and an even picture has no such place', () => {
  const greys = (lightAt) =>
    Uint8Array.from({ length: 40 * 40 * 3 }, (_, at) => lightAt(Math.floor(at / 3) % 40, Math.floor(at / 120)))
  const lit = findTones(greys((x, y) => (x < 16 && y < 16 ? 240 : 20)))
  expect(lit.lights.map((share) => share < 0.38)).toEqual([true, true])
  expect(findTones(greys(() => 128))).toMatchObject({ range: 0, lights: null, darks: null, detail: null })
})
