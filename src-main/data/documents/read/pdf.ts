// A PDF's pages, as lines of text or as pictures, through pdf.js. It runs none of a file's scripts, and fetches nothing.
import { readFile } from 'node:fs/promises'
import { createRequire } from 'node:module'
import { dirname } from 'node:path'
import { getDocument, OPS, type PDFDocumentProxy, type PDFPageProxy, Util } from 'pdfjs-dist/legacy/build/pdf.mjs'
import { itemAt } from '#shared/lists.ts'
import { commonest, isOnSameRow, type Line, type PrintedPage } from '../layout/line.ts'

/** pdf.js wants forward slashes, on Windows too. */
const DATA = dirname(createRequire(import.meta.url).resolve('pdfjs-dist/package.json')).replaceAll('\\', '/')

/** In ems. A wider gap between words may be a gutter. */
const MAX_WORD_GAP = 0.9
const MIN_WORD_GAP = 0.15

export async function withPdf<Result>(path: string, use: (pdf: PDFDocumentProxy) => Promise<Result>): Promise<Result> {
  const { buffer, byteOffset, length } = await readFile(path)
  const task = getDocument({
    data: new Uint8Array(buffer, byteOffset, length),
    cMapUrl: `${DATA}/cmaps/`,
    standardFontDataUrl: `${DATA}/standard_fonts/`,
    wasmUrl: `${DATA}/wasm/`,
    verbosity: 0,
  })
  try {
    return await use(await task.promise)
  } finally {
    await task.destroy()
  }
}

/** A small raised number or sign calls a note. One that opens a line is the note's own number, and stays. */
function isNoteCall(run: Line, beside: Line): boolean {
  const rise = (beside.baseline - run.baseline) / beside.size
  return run.size < 0.85 * beside.size && rise > 0.15 && rise < 0.7 && !/\p{L}/u.test(run.text)
}

function toLine(runs: Line[]): Line {
  const spaced = runs.map((run, index) => {
    const before = runs[index - 1]
    if (before && isNoteCall(run, before)) return ''
    return (before && run.left - before.right > MIN_WORD_GAP * run.size ? ' ' : '') + run.text
  })
  return {
    text: spaced.join('').trim(),
    left: itemAt(runs, 0).left,
    right: itemAt(runs, runs.length - 1).right,
    baseline: commonest(runs, ({ baseline }) => baseline) ?? 0,
    // Small capitals are set in a smaller size than their line's.
    size: Math.max(...runs.map(({ size }) => size)),
    font: commonest(runs, ({ font }) => font) ?? '',
  }
}

export async function readPageText(page: PDFPageProxy): Promise<PrintedPage> {
  const { width, height, transform } = page.getViewport({ scale: 1 })
  const lines: Line[][] = []
  for (const item of (await page.getTextContent()).items) {
    if (!('str' in item) || !item.str.trim()) continue
    const [across = 0, down = 0, , tall = 0, left = 0, baseline = 0] = Util.transform(
      transform,
      item.transform,
    ) as number[]
    // Turned text is a watermark, or a credit beside a picture.
    if (Math.abs(down) > 0.1 * Math.abs(across)) continue
    const size = Math.round(10 * Math.abs(tall)) / 10
    const run = { text: item.str, left, right: left + item.width, baseline, size, font: item.fontName }
    const line = lines.at(-1)
    const before = line?.at(-1)
    const gap = before ? (left - before.right) / Math.max(size, before.size) : NaN
    if (
      before &&
      (isOnSameRow(before, run) || isNoteCall(run, before) || isNoteCall(before, run)) &&
      gap < MAX_WORD_GAP &&
      gap > -1
    )
      line?.push(run)
    else lines.push([run])
  }
  return { number: page.pageNumber, width, height, lines: lines.map(toLine) }
}

const PICTURE_OPERATORS = [OPS.paintImageXObject, OPS.paintImageMaskXObject, OPS.paintInlineImageXObject]

export const hasPicture = async (page: PDFPageProxy) =>
  (await page.getOperatorList()).fnArray.some((operator) => PICTURE_OPERATORS.includes(operator))

interface CanvasFactory {
  create(width: number, height: number): { canvas: { encode(format: 'jpeg', quality: number): Promise<Buffer> } }
}

/** A JPEG whose longer side is `side` pixels. */
export async function renderPage(pdf: PDFDocumentProxy, page: PDFPageProxy, side: number): Promise<Buffer> {
  const { width, height } = page.getViewport({ scale: 1 })
  const viewport = page.getViewport({ scale: side / Math.max(width, height) })
  const { canvas } = (pdf.canvasFactory as CanvasFactory).create(Math.ceil(viewport.width), Math.ceil(viewport.height))
  await page.render({ canvas: canvas as never, viewport }).promise
  return canvas.encode('jpeg', 90)
}
