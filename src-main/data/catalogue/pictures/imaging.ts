// Decodes, resizes and encodes pictures. This is the only file that loads sharp.
import { createRequire } from 'node:module'
import type { default as SharpModule, Sharp, SharpOptions } from 'sharp'
import { type Box, boxInPixels, TILE_SIZE, WHOLE_PICTURE } from '#shared/outline.ts'
import { messageOf, PictureProblem, Problem } from '#shared/problem.ts'
import { resizeToSquare } from './bilinear.ts'
import { heicAsJpeg } from './heic.ts'

/** A path, or a file's bytes with the path that they came from. */
export type ImageSource = string | { path: string; bytes: Buffer }

const MAX_PIXELS = 4e9
const MAX_TIFF_PAGES = 32
/** HEIC is decoded whole, in memory. */
const MAX_HEIC_PIXELS = 110e6

let sharpModule: typeof SharpModule | undefined

/** sharp is slow to load, and a window that only shows cached thumbnails never needs it. */
function loadSharp(): typeof SharpModule {
  if (sharpModule) return sharpModule
  sharpModule = createRequire(import.meta.url)('sharp') as typeof SharpModule
  // Each picture is read once or twice, and libvips' cache would only hold files open.
  sharpModule.cache(false)
  return sharpModule
}

export const sharp = (input: string | Uint8Array | Uint8ClampedArray, options: SharpOptions = {}) =>
  loadSharp()(input, options)
export const imagingVersion = () => loadSharp().versions.vips

/** sharp's errors carry no code, so this is the one place that reads their text. */
function toPictureProblem(path: string, error: unknown): Problem {
  if (error instanceof Problem) return error
  const message = messageOf(error)
  if (/is missing|No such file/.test(message)) {
    return new PictureProblem(path, 'was not found. Check the path, and that its drive is connected.')
  }
  if (/pixel limit/.test(message)) return new PictureProblem(path, 'has over 4,000 megapixels. Save a smaller copy.')
  if (/unsupported image format|compression format|is empty/i.test(message)) {
    return new PictureProblem(path, 'is not a picture that Docent reads. Convert it to JPEG, PNG or TIFF.')
  }
  return new PictureProblem(path, `is damaged (${message.split('\n')[0]}). Replace it with a whole copy.`)
}

/** `failOn` tolerates a decoder's warnings, and refuses a file with missing data. */
const open = (input: string | Buffer, page = 0) =>
  sharp(input, { failOn: 'error', limitInputPixels: MAX_PIXELS, autoOrient: true, page })

/** A TIFF may hold a preview before its picture, or a pyramid of smaller copies after it. */
async function largestPage(input: string | Buffer): Promise<number> {
  const { pages = 1 } = await open(input).metadata()
  const areas: number[] = []
  for (let page = 0; page < Math.min(pages, MAX_TIFF_PAGES) && pages > 1; page++) {
    const { width, height } = await open(input, page).metadata()
    areas.push(width * height)
  }
  return Math.max(0, areas.indexOf(Math.max(...areas)))
}

/** sharp reads a HEIC file's header, and has no decoder for its pixels. */
async function openHeic(path: string, input: string | Buffer): Promise<Sharp> {
  const { compression, icc, width, height } = await open(input).metadata()
  if (compression !== 'hevc') return open(input)
  if (width * height > MAX_HEIC_PIXELS)
    throw new PictureProblem(path, 'is a HEIC of over 110 megapixels. Convert it to JPEG.')
  const encode = (pixels: Uint8Array, size: { width: number; height: number }) =>
    sharp(pixels, { raw: { ...size, channels: 4 } })
      .jpeg({ quality: 98, chromaSubsampling: '4:4:4' })
      .toBuffer()
  return open(await heicAsJpeg(input, icc, encode))
}

/** Opens a picture upright and without transparency. `headerOnly` skips the slow decoding of a HEIC. */
async function withImage<Result>(
  source: ImageSource,
  use: (image: Sharp) => Promise<Result>,
  { headerOnly = false } = {},
) {
  const [path, input] = typeof source === 'string' ? [source, source] : [source.path, source.bytes]
  try {
    const decodesHeic = !headerOnly && /\.(?:hei[cf]|hif)$/i.test(path)
    const page = /\.p?tiff?$/i.test(path) ? await largestPage(input) : 0
    const image = decodesHeic ? await openHeic(path, input) : open(input, page)
    return await use(image.flatten({ background: '#fff' }))
  } catch (error) {
    throw toPictureProblem(path, error)
  }
}

async function cropped(image: Sharp, box = WHOLE_PICTURE): Promise<Sharp> {
  if (box.width * box.height === 1) return image
  const { width, height } = (await image.metadata()).autoOrient
  return image.extract(boxInPixels(box, { width, height }))
}

const fitInside = (side: number) => ({ width: side, height: side, fit: 'inside', withoutEnlargement: true }) as const

const readMetadata = (source: ImageSource) => withImage(source, (image) => image.metadata(), { headerOnly: true })

export async function readImageInfo(source: ImageSource): Promise<{ width: number; height: number; format: string }> {
  const { autoOrient, format } = await readMetadata(source)
  return { ...autoOrient, format }
}

export const readEmbeddedXmp = async (source: ImageSource) => (await readMetadata(source)).xmp

/** Writes a Deep Zoom pyramid, as `STEM_files/LEVEL/COLUMN_ROW.jpeg`. The picture streams through, and is never in memory. */
export function writeTiles(source: ImageSource, stem: string, box?: Box): Promise<unknown> {
  return withImage(source, async (image) =>
    (await cropped(image, box)).jpeg({ quality: 88 }).tile({ size: TILE_SIZE, layout: 'dz' }).toFile(`${stem}.dz`),
  )
}

/** An sRGB JPEG whose longer side is at most `side` pixels. */
export function toJpeg(source: ImageSource, side: number, quality: number, box?: Box): Promise<Buffer> {
  return withImage(source, async (image) =>
    (await cropped(image, box)).resize(fitInside(side)).jpeg({ quality }).toBuffer(),
  )
}

/** A square of one CSS colour. */
export const plainJpeg = (background: string) =>
  loadSharp()({ create: { width: 224, height: 224, channels: 3, background } })
    .jpeg()
    .toBuffer()

export const jpegDataUrl = (jpeg: Buffer) => `data:image/jpeg;base64,${jpeg.toString('base64')}`

/** The whole picture as a `data:` URL, for the window to draw a box on. */
export const previewDataUrl = async (source: ImageSource) => jpegDataUrl(await toJpeg(source, 1400, 88))

/** Raw pixels in row-major order, one byte for each channel. */
export interface Raster {
  width: number
  height: number
  channels: number
  bytes: Uint8Array
}

async function asRaster(image: Sharp): Promise<Raster> {
  const { data, info } = await image.toColourspace('srgb').raw({ depth: 'uchar' }).toBuffer({ resolveWithObject: true })
  return { width: info.width, height: info.height, channels: info.channels, bytes: data }
}

/** The sRGB pixels of a picture, or of a part of it, with at most `side` on the longer side. */
export function readRaster(source: ImageSource, side: number, box?: Box): Promise<Raster> {
  return withImage(source, async (image) => asRaster((await cropped(image, box)).resize(fitInside(side))))
}

/** The picture stretched to a square, as sRGB bytes: [side, side, 3]. libvips only does a first reduction; bilinear.ts says why. */
export function squarePixels(source: ImageSource, side: number, box?: Box): Promise<Uint8Array> {
  return withImage(source, async (image) => {
    const reduced = (await cropped(image, box)).resize({ ...fitInside(3 * side), fit: 'fill' })
    const { bytes, width, height } = await asRaster(reduced)
    return resizeToSquare(bytes, width, height, side)
  })
}
