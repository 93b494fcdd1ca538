import type { Swatch } from '#shared/api/recognise.ts'
import { type Lab, toHex, toLab } from '#shared/colour.ts'
import type { Project } from '../../project/project.ts'
import type { ReadPicture } from '../catalogue/pictures.ts'
import { measuredOnce } from './measured.ts'

const SWATCHES = 6
const ROUNDS = 8
/** Without this weight on hue, the swatches of most paintings would be six shades of one colour. */
const HUE_WEIGHT = 6

interface Pixel {
  rgb: Uint8Array
  lab: Lab
}

const distance = (p: Lab, q: Lab) => (p[0] - q[0]) ** 2 + HUE_WEIGHT * ((p[1] - q[1]) ** 2 + (p[2] - q[2]) ** 2)

function mean(points: ArrayLike<number>[]): Lab {
  const along = (axis: number) => points.reduce((sum, point) => sum + point[axis]!, 0) / points.length
  return [along(0), along(1), along(2)]
}

function nearest(centres: Lab[], lab: Lab): Lab {
  return centres.reduce((best, centre) => (distance(centre, lab) < distance(best, lab) ? centre : best))
}

/** The main colours of sRGB pixels, the widest first: k-means, started from the colours farthest apart. */
export function findPalette(bytes: Uint8Array): Swatch[] {
  const pixels = Array.from({ length: bytes.length / 3 }, (_, at): Pixel => {
    const rgb = bytes.subarray(3 * at, 3 * at + 3)
    return { rgb, lab: toLab(rgb) }
  })
  let centres = [mean(pixels.map((pixel) => pixel.lab))]
  while (centres.length < SWATCHES) {
    const gaps = pixels.map(({ lab }) => distance(nearest(centres, lab), lab))
    centres.push(pixels[gaps.indexOf(Math.max(...gaps))]!.lab)
  }
  let clusters: Pixel[][] = []
  for (let round = 0; round < ROUNDS; round++) {
    clusters = [...Map.groupBy(pixels, ({ lab }) => nearest(centres, lab)).values()]
    centres = clusters.map((cluster) => mean(cluster.map((pixel) => pixel.lab)))
  }
  return clusters
    .sort((a, b) => b.length - a.length)
    .map((cluster) => ({ colour: toHex(mean(cluster.map(({ rgb }) => rgb))), share: cluster.length / pixels.length }))
}

/** It is empty while the picture is out of reach. */
export async function paletteOf(project: Project, picture: ReadPicture): Promise<Swatch[]> {
  return (await measuredOnce(project, picture, 'palettes', findPalette)) ?? []
}
