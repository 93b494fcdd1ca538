// Typesets wall labels with Typst, which shapes every script, embeds its fonts and needs no display. A call blocks, so it has a thread.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { NodeCompiler, type NodeTypstDocument } from '@myriaddreamin/typst-ts-node-compiler'
import { serveThread } from '#platform/jobs/threads.ts'

export interface Line {
  text: string
  lang: string
  dir: 'ltr' | 'rtl'
}

export interface LabelDocument {
  title: string
  paper: 'a4' | 'us-letter'
  /** In millimetres and points. Null for the booklet. */
  size: { width: number; height: number; points: number } | null
  /** Each of `details` is a row of small fields, such as the date and the technique. */
  labels: { makers: Line[]; titles: Line[]; details: Line[][]; texts: Line[]; credit: Line }[]
  /** For the booklet: each label's JPEG, if it has one. */
  pictures: (Uint8Array | undefined)[]
}

export interface Fit {
  linesOver: number
  hasOverlongWord: boolean
  hasFonts: boolean
}

/** Latin, Greek, Cyrillic, Arabic and Hebrew. Typst looks among the computer's own fonts for any other script. */
const FONTS = [
  'source-sans-3/400Regular/SourceSans3_400Regular',
  'source-sans-3/400Regular_Italic/SourceSans3_400Regular_Italic',
  'source-sans-3/700Bold/SourceSans3_700Bold',
  'noto-sans-arabic/400Regular/NotoSansArabic_400Regular',
  'noto-sans-arabic/700Bold/NotoSansArabic_700Bold',
  'noto-sans-hebrew/400Regular/NotoSansHebrew_400Regular',
  'noto-sans-hebrew/700Bold/NotoSansHebrew_700Bold',
]
const fontBlobs = FONTS.map((name) =>
  readFileSync(fileURLToPath(import.meta.resolve(`@expo-google-fonts/${name}.ttf`))),
)
const compiler = NodeCompiler.create({ workspace: import.meta.dirname, fontArgs: [{ fontBlobs }] })

/** The texts go in as JSON, and never as markup. */
function compile({ pictures, ...document }: LabelDocument, { isFirstPageOnly = false } = {}): NodeTypstDocument {
  compiler.resetShadow()
  compiler.evictCache(1)
  const pictureFiles = pictures.map((jpeg, index) => {
    if (jpeg) compiler.mapShadow(join(import.meta.dirname, `${index}.jpg`), Buffer.from(jpeg))
    return jpeg ? `${index}.jpg` : null
  })
  const inputs = { document: JSON.stringify({ ...document, pictureFiles, isFirstPageOnly }) }
  const compiled = compiler.compile({ mainFilePath: join(import.meta.dirname, 'labels.typ'), inputs })
  if (compiled.result) return compiled.result
  throw new Error(`Typst failed: ${JSON.stringify(compiled.takeError()?.shortDiagnostics)}`)
}

/** Both standards forbid a letter that no font has, where a plain PDF would print an empty box. PDF/UA is for screen readers. */
const toPdf = (document: LabelDocument) =>
  compiler.pdf(compile(document), { pdfStandard: document.size ? 'a-2b' : 'ua-1' })

function hasFonts(document: LabelDocument): boolean {
  const compiled = compile(document)
  try {
    compiler.pdf(compiled, { pdfStandard: 'a-2b' })
    return true
  } catch {
    return false
  }
}

const tasks = {
  tryLabels(document: LabelDocument): Fit[] {
    const fits: Omit<Fit, 'hasFonts'>[] = compiler.query(compile(document), { selector: '<fit>', field: 'value' })
    const allHaveFonts = hasFonts(document)
    return fits.map((fit, index) => ({
      ...fit,
      hasFonts: allHaveFonts || hasFonts({ ...document, labels: document.labels.slice(index, index + 1) }),
    }))
  },
  toPdf: (document: LabelDocument): Uint8Array => toPdf(document),
  firstPageAsSvg: (document: LabelDocument) => compiler.plainSvg(compile(document, { isFirstPageOnly: true })),
}
export type TypesettingTasks = typeof tasks

serveThread(tasks)
