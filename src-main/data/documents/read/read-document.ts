// Reads one document into blocks, by what its content says that it is.
import { stat } from 'node:fs/promises'
import { extensionOf, isPictureFile } from '#shared/files.ts'
import { Problem } from '#shared/problem.ts'
import { formatCount } from '#shared/text.ts'
import { fileProblem } from '#platform/project/file-problem.ts'
import { sharp } from '#data/catalogue/pictures/imaging.ts'
import { readText } from '#data/formats/text-file.ts'
import { readMagicBytes } from '#data/library/formats/streams.ts'
import { setApparatusAside } from '../asides.ts'
import { type Block, requireWithinLimit } from '../block.ts'
import type { DocumentContents } from '../documents.ts'
import { withLanguages } from '../language.ts'
import type { PrintedPage } from '../layout/line.ts'
import { readPrintedPages } from '../layout/paragraphs.ts'
import { readHtml } from './html.ts'
import { readMarkdown } from './markdown.ts'
import { looksLikePage, type Ocr, SCAN_SIDE } from './ocr.ts'
import { hasPicture, readPageText, renderPage, withPdf } from './pdf.ts'
import { readPlainText } from './plain-text.ts'
import { readDoc, readDocx } from './word.ts'

type Contents = Omit<DocumentContents, 'blocks'> & { blocks: Block[] }

/** What the engine gives a reader. It keeps scanned pages, so that a job which is resumed does not read them again. */
export interface ReadingHost {
  onPage(done: number, total: number): Promise<void>
  readScannedPage(hash: string, number: number): Promise<PrintedPage | undefined>
  storeScannedPage(hash: string, page: PrintedPage): Promise<void>
}

type Reading = { path: string; hash: string; host: ReadingHost; ocr: Ocr }

/** A page with fewer letters may be a scan with a stamp on it. */
const MIN_PAGE_LETTERS = 80

async function scanPage({ hash, host, ocr }: Reading, number: number, render: () => Promise<Buffer>, isPlate: boolean) {
  const stored = await host.readScannedPage(hash, number)
  if (stored) return stored
  const picture = await render()
  const isSkipped = isPlate && !(await looksLikePage(picture))
  const page = isSkipped ? { number, width: 1, height: 1, lines: [] } : await ocr.readPage(picture, number)
  await host.storeScannedPage(hash, page)
  return page
}

const countLetters = ({ lines }: PrintedPage) => lines.reduce((sum, { text }) => sum + text.length, 0)

function readPdf(reading: Reading): Promise<Contents> {
  const { path, host } = reading
  return withPdf(path, async (pdf) => {
    requireWithinLimit(path, 'pages', pdf.numPages)
    const pages: PrintedPage[] = []
    const toScan: number[] = []
    for (let number = 1; number <= pdf.numPages; number++) {
      await host.onPage(number - 1, pdf.numPages)
      try {
        const page = await pdf.getPage(number)
        const printed = await readPageText(page)
        pages.push(printed)
        if (countLetters(printed) < MIN_PAGE_LETTERS && (await hasPicture(page))) toScan.push(number)
        page.cleanup()
      } catch {
        // Counted below. The other pages are still of use.
      }
    }
    requireWithinLimit(path, 'scannedPages', toScan.length)
    let scannedPages = 0
    for (const [done, number] of toScan.entries()) {
      await host.onPage(done, toScan.length)
      const page = await pdf.getPage(number)
      const scanned = await scanPage(
        reading,
        number,
        () => renderPage(pdf, page, SCAN_SIDE),
        toScan.length < pdf.numPages,
      )
      page.cleanup()
      const index = pages.findIndex((printed) => printed.number === number)
      if (countLetters(scanned) <= countLetters(pages[index] ?? scanned)) continue
      pages[index] = scanned
      scannedPages++
    }
    const damaged = pdf.numPages - pages.length
    const problems = damaged
      ? [`${path} has ${formatCount(damaged, 'damaged page')}. The rest were read. Find a better copy.`]
      : []
    return { blocks: readPrintedPages(pages), pages: pdf.numPages, scannedPages, problems }
  })
}

/** One page of a picture file, upright. A TIFF may have many. */
export const renderScan = (path: string, number: number, side: number) =>
  sharp(path, { page: number - 1, autoOrient: true, failOn: 'truncated' })
    .resize(side, side, { fit: 'inside', withoutEnlargement: true })
    .flatten({ background: 'white' })
    .jpeg({ quality: 92 })
    .toBuffer()

async function readScan(reading: Reading): Promise<Contents> {
  const { path, host } = reading
  const { pages: count = 1 } = await sharp(path).metadata()
  requireWithinLimit(path, 'scannedPages', count)
  const pages: PrintedPage[] = []
  for (let number = 1; number <= count; number++) {
    await host.onPage(number - 1, count)
    pages.push(await scanPage(reading, number, () => renderScan(path, number, SCAN_SIDE), false))
  }
  return { blocks: readPrintedPages(pages), pages: count, scannedPages: count, problems: [] }
}

function readTextDocument(path: string, bytes: number): Block[] {
  requireWithinLimit(path, 'textBytes', bytes)
  const text = readText(path).replaceAll('\0', '')
  const extension = extensionOf(path)
  if (text.startsWith('{\\rtf'))
    throw new Problem(`${path} is in Rich Text Format. Save it as DOCX or PDF, then add that.`)
  if (extension.includes('htm') || /^\s*<(?:!doctype|html|\?xml)/i.test(text.slice(0, 1000))) return readHtml(text)
  if (extension === 'md' || extension === 'markdown') return readMarkdown(text)
  if (extension === 'txt') return readPlainText(text)
  throw new Error('Its content is not of its kind.')
}

async function readByFormat(reading: Reading): Promise<Contents> {
  const { path } = reading
  const { size } = await stat(path)
  if (!size) throw new Problem(`${path} is empty. Find a whole copy.`)
  if (isPictureFile(path)) return readScan(reading)
  const magic = (await readMagicBytes(path)).toString('latin1')
  const isOle = magic === '\xd0\xcf\x11\xe0'
  if (magic === '%PDF' || extensionOf(path) === 'pdf') return readPdf(reading)
  const readBlocks = () => {
    if (magic === 'PK\x03\x04') return readDocx(path)
    return isOle ? readDoc(path) : readTextDocument(path, size)
  }
  const blocks = await readBlocks()
  const pages = Math.max(1, new Set(blocks.flatMap(({ page }) => page ?? [])).size)
  return { blocks, pages, scannedPages: 0, problems: [] }
}

export async function readDocument(reading: Reading): Promise<DocumentContents> {
  const { path } = reading
  const contents = await readByFormat(reading).catch((error: unknown) => {
    const explained = fileProblem(path, error)
    if (explained instanceof Problem) throw explained
    const isLocked = explained.name === 'PasswordException'
    const cause = isLocked ? 'is locked with a password' : 'is damaged, or is locked with a password'
    throw new Problem(
      `${path} ${cause}. Open it, save a copy${isLocked ? ' without the password' : ''}, then add that.`,
    )
  })
  if (!contents.blocks.some(({ text }) => text))
    throw new Problem(`${path} has no text that Docent could read. Check the file.`)
  return { ...contents, blocks: withLanguages(setApparatusAside(contents.blocks)) }
}
