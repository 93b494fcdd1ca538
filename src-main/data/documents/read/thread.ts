// Documents are read in a thread, since a long one would hold up the engine, and its libraries are slow to load.
import { isPictureFile } from '#shared/files.ts'
import { serveThread } from '#platform/jobs/threads.ts'
import { sharp } from '#data/catalogue/pictures/imaging.ts'
import { createOcr, looksLikePage } from './ocr.ts'
import { renderPage, withPdf } from './pdf.ts'
import { readDocument, type ReadingHost, renderScan } from './read-document.ts'

/** In pixels. A smaller picture cannot hold a page of legible text. */
const MIN_SCAN_SIDE = 700
const SHOWN_SIDE = 1700

const ocr = createOcr()

const tasks = {
  read: (path: string, hash: string) => readDocument({ path, hash, host, ocr }),

  /** Whether a picture that was found in a folder is a scan. */
  async isScan(path: string): Promise<boolean> {
    const { width, height } = await sharp(path).metadata()
    return Math.max(width, height) >= MIN_SCAN_SIDE && looksLikePage(await renderScan(path, 1, MIN_SCAN_SIDE))
  },

  /** A JPEG of one page. */
  showPage(path: string, number: number): Promise<Uint8Array> {
    if (isPictureFile(path)) return renderScan(path, number, SHOWN_SIDE)
    return withPdf(path, async (pdf) => renderPage(pdf, await pdf.getPage(number), SHOWN_SIDE))
  },
}
export type DocumentThreadTasks = typeof tasks

const host: ReadingHost = serveThread<ReadingHost>(tasks)
