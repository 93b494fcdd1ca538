// The one file that touches the image library.
import sharp, { type Sharp } from 'sharp'
import { type Box, WHOLE } from '#shared/outline.ts'
import { messageOf, Problem } from '#shared/problem.ts'

/** A path, or a file's bytes with the path that they came from. */
export type ImageSource = string | { path: string; bytes: Buffer }

const MOST_PIXELS = 1e9

// Each picture is read once or twice, and libvips' cache would only hold files open.
sharp.cache(false)

function explain(path: string, error: unknown): Problem {
  const message = messageOf(error)
  if (/is missing|No such file/.test(message)) {
    return new Problem(`${path} was not found. Check the path, and that its drive is connected.`)
  }
  if (/pixel limit/.test(message)) return new Problem(`${path} has over 1,000 megapixels. Save a smaller copy.`)
  if (/unsupported image format|compression format|is empty/i.test(message)) {
    return new Problem(`${path} is not a picture that Docent reads. Convert it to JPEG, PNG or TIFF.`)
  }
  return new Problem(`${path} is damaged (${message.split('\n')[0]}). Replace it with a whole copy.`)
}

/** Opens a picture upright and without transparency. A warning in its header is harmless; missing data is not. */
async function using<Result>(source: ImageSource, work: (image: Sharp) => Promise<Result>): Promise<Result> {
  const [path, input] = typeof source === 'string' ? [source, source] : [source.path, source.bytes]
  try {
    const image = sharp(input, { failOn: 'error', limitInputPixels: MOST_PIXELS, autoOrient: true })
    return await work(image.flatten({ background: '#fff' }))
  } catch (error) {
    throw explain(path, error)
  }
}

async function cropped(image: Sharp, box = WHOLE): Promise<Sharp> {
  if (box.width * box.height === 1) return image
  const { width, height } = (await image.metadata()).autoOrient
  const pixels = (share: number, of: number, least: number) => Math.max(least, Math.floor(share * of))
  const corner = { left: pixels(box.left, width, 0), top: pixels(box.top, height, 0) }
  return image.extract({ ...corner, width: pixels(box.width, width, 1), height: pixels(box.height, height, 1) })
}

const within = (side: number) => ({ width: side, height: side, fit: 'inside', withoutEnlargement: true }) as const

export function measure(source: ImageSource): Promise<{ width: number; height: number; format: string }> {
  return using(source, async (image) => {
    const { autoOrient, format } = await image.metadata()
    return { ...autoOrient, format }
  })
}

/** An sRGB JPEG whose longer side is at most `side` pixels. */
export function toJpeg(source: ImageSource, side: number, quality: number, box?: Box): Promise<Buffer> {
  return using(source, async (image) => (await cropped(image, box)).resize(within(side)).jpeg({ quality }).toBuffer())
}

/** Bytes by row, one for each channel. */
export interface Raster {
  width: number
  height: number
  channels: number
  bytes: Uint8Array
}

/** The sRGB pixels of a picture, or of a part of it, with at most `side` on the longer side. */
export function rasterOf(source: ImageSource, side: number, box?: Box): Promise<Raster> {
  return using(source, async (image) => {
    const fitted = (await cropped(image, box)).resize(within(side)).toColourspace('srgb')
    const { data, info } = await fitted.raw({ depth: 'uchar' }).toBuffer({ resolveWithObject: true })
    return { width: info.width, height: info.height, channels: info.channels, bytes: data }
  })
}

/** The picture squeezed to a square, as sRGB bytes: [side, side, 3]. The filter is bilinear, as in SigLIP's training. */
export function squarePixels(source: ImageSource, side: number, box?: Box): Promise<Uint8Array> {
  const size = { width: side, height: side, fit: 'fill', kernel: 'linear', fastShrinkOnLoad: false } as const
  return using(source, async (image) =>
    (await cropped(image, box)).resize(size).toColourspace('srgb').raw({ depth: 'uchar' }).toBuffer(),
  )
}
