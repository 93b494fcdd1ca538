// Reads the text in a picture of a page, with Tesseract. Its languages come with Docent, so it needs no network.
import { createRequire } from 'node:module'
import { dirname, join } from 'node:path'
import { createWorker, OEM, PSM, type Worker } from 'tesseract.js'
import { plainText } from '#shared/description.ts'
import { itemAt } from '#shared/lists.ts'
import { sharp } from '#data/catalogue/pictures/imaging.ts'
import { detectLanguage, ENGLISH, SCANNED_LANGUAGES } from '../language.ts'
import { toColumns } from '../layout/columns.ts'
import type { PrintedPage } from '../layout/line.ts'
import { type ScannedWord, toLines, vote } from './ocr-words.ts'

/** In pixels: an A4 page at about 250 to the inch. */
export const SCAN_SIDE = 2900
const MIN_PAPER_SHARE = 0.6
/** In points, as on A4, so that sizes of type are near those of the pages that have text. */
const PAGE_HEIGHT = 842

/** How a page is shown to Tesseract: stretched across, scaled, and blurred by so many pixels. */
type View = { stretch: number; scale: number; blur: number }
const AS_SCANNED: View = { stretch: 1, scale: 1, blur: 0 }
/** A page is read again in these ways if more than `MAX_DOUBTFUL_SHARE` of its words are under `SURE_CONFIDENCE`. */
const OTHER_VIEWS: View[] = [
  { stretch: 1.25, scale: 1, blur: 0 },
  { stretch: 1.3, scale: 0.8, blur: 1.5 },
  { stretch: 1, scale: 0.7, blur: 0 },
  { stretch: 1.1, scale: 1, blur: 2 },
]
const SURE_CONFIDENCE = 80
const MAX_DOUBTFUL_SHARE = 0.08

/** Whether most of a picture is one light tone, as paper is. A painting is not worth the seconds that OCR takes. */
export async function looksLikePage(picture: Buffer): Promise<boolean> {
  const greys = await sharp(picture).resize(600, 600, { fit: 'inside' }).greyscale().raw().toBuffer()
  const paper = itemAt(greys.toSorted(), Math.floor(0.7 * greys.length))
  return paper > 140 && greys.filter((grey) => Math.abs(grey - paper) < 24).length > MIN_PAPER_SHARE * greys.length
}

async function startTesseract(language: string): Promise<Worker> {
  const data = dirname(createRequire(import.meta.url).resolve(`@tesseract.js-data/${language}`))
  // With no handler, a failure would be thrown where nothing can catch it. The call's promise is rejected too.
  const options = { langPath: join(data, '4.0.0_best_int'), cacheMethod: 'none', errorHandler() {} }
  const worker = await createWorker(language, OEM.LSTM_ONLY, options)
  // The path is in Tesseract's own file system. Its remarks would otherwise go to the terminal.
  await worker.setParameters({ debug_file: '/dev/null' })
  return worker
}

async function recognise(worker: Worker, picture: Buffer, { stretch, scale, blur }: View, layout: PSM) {
  const { width, height } = await sharp(picture).metadata()
  const size = { width: Math.round(width * scale * stretch), height: Math.round(height * scale), fit: 'fill' } as const
  const image = sharp(picture).greyscale().resize(size)
  await worker.setParameters({ tessedit_pageseg_mode: layout })
  const { data } = await worker.recognize(
    await (blur ? image.blur(blur) : image).png().toBuffer(),
    {},
    { blocks: true },
  )
  const points = PAGE_HEIGHT / size.height
  const lines = (data.blocks ?? []).flatMap(({ paragraphs }) => paragraphs.flatMap((paragraph) => paragraph.lines))
  return lines.flatMap(({ words, baseline, rowAttributes }) =>
    words.map(({ text, confidence, bbox }, index): ScannedWord => ({
      text,
      confidence,
      left: (bbox.x0 * points) / stretch,
      // A word's box may reach over the next word.
      right: (Math.min(bbox.x1, words[index + 1]?.bbox.x0 ?? Infinity) * points) / stretch,
      baseline: (points * (baseline.y0 + baseline.y1)) / 2,
      size: points * rowAttributes.rowHeight,
      font: '',
    })),
  )
}

/** It reads a page in the language of the one before, and again if the words prove to be in another. */
export function createOcr() {
  let language = ENGLISH
  let tesseract: Promise<Worker> | undefined
  const close = async () => void (await (await tesseract)?.terminate())

  async function readPage(picture: Buffer, number: number): Promise<PrintedPage> {
    const read = async (view: View, layout: PSM) =>
      recognise(await (tesseract ??= startTesseract(language)), picture, view, layout)
    let words = await read(AS_SCANNED, PSM.AUTO)
    const found = detectLanguage(plainText(words))
    if (found && found !== language && SCANNED_LANGUAGES.includes(found)) {
      await close()
      tesseract = undefined
      language = found
      words = await read(AS_SCANNED, PSM.AUTO)
    }
    const readings = [words]
    if (words.filter(({ confidence }) => confidence < SURE_CONFIDENCE).length > MAX_DOUBTFUL_SHARE * words.length) {
      // Tesseract's own search for columns loses words on a speckled page.
      const layout = toColumns(toLines(words)).length > 1 ? PSM.AUTO : PSM.SINGLE_BLOCK
      for (const view of OTHER_VIEWS) readings.push(await read(view, layout))
    }
    const { width, height } = await sharp(picture).metadata()
    return { number, width: (PAGE_HEIGHT * width) / height, height: PAGE_HEIGHT, lines: toLines(vote(readings)) }
  }
  return { readPage, close }
}
export type Ocr = ReturnType<typeof createOcr>
