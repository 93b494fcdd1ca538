// Oklab (Björn Ottosson, 2020), in which equal distances look about equally different.
export type Lab = [lightness: number, a: number, b: number]

function linear(byte: number): number {
  const value = byte / 255
  return value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4
}

export function toLab(rgb: ArrayLike<number>): Lab {
  const [r = 0, g = 0, b = 0] = Array.from(rgb, linear)
  const l = Math.cbrt(0.4122214708 * r + 0.5363325363 * g + 0.0514459929 * b)
  const m = Math.cbrt(0.2119034982 * r + 0.6806995451 * g + 0.1073969566 * b)
  const s = Math.cbrt(0.0883024619 * r + 0.2817188376 * g + 0.6299787005 * b)
  return [
    0.2104542553 * l + 0.793617785 * m - 0.0040720468 * s,
    1.9779984951 * l - 2.428592205 * m + 0.4505937099 * s,
    0.0259040371 * l + 0.7827717662 * m - 0.808675766 * s,
  ]
}

export function toHex(rgb: number[]): string {
  return `#${rgb.map((value) => Math.round(value).toString(16).padStart(2, '0')).join('')}`
}

/** Lightness from 0 to 1, chroma from 0 to about 0.3, and hue in degrees. */
export function toneOf(hex: string): { lightness: number; chroma: number; hue: number } {
  const [lightness, a, b] = toLab([1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16)))
  return { lightness, chroma: Math.hypot(a, b), hue: ((Math.atan2(b, a) * 180) / Math.PI + 360) % 360 }
}
