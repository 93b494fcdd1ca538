// Word files to blocks: DOCX through mammoth's HTML, and the older DOC as plain text.
import mammoth from 'mammoth'
import WordExtractor from 'word-extractor'
import yauzl from 'yauzl'
import { type Block, requireWithinLimit } from '../block.ts'
import { readHtml } from './html.ts'
import { readPlainText } from './plain-text.ts'

/** Word's XML is several times as long as its text. */
const XML_BYTES_PER_TEXT_BYTE = 4

export async function readDocx(path: string): Promise<Block[]> {
  let xmlBytes = 0
  for await (const { fileName, uncompressedSize } of (await yauzl.openPromise(path)).eachEntry())
    if (fileName.endsWith('.xml')) xmlBytes += uncompressedSize
  requireWithinLimit(path, 'textBytes', xmlBytes / XML_BYTES_PER_TEXT_BYTE)
  const options = {
    styleMap: ["p[style-name='Title'] => h1:fresh", "p[style-name='Caption'] => figcaption:fresh"],
    convertImage: mammoth.images.imgElement(async () => ({ src: '' })),
  }
  return readHtml((await mammoth.convertToHtml({ path }, options)).value)
}

export async function readDoc(path: string): Promise<Block[]> {
  const document = await new WordExtractor().extract(path)
  // Its types lack the option that keeps curly quotation marks.
  const textOf = (part: 'getBody' | 'getFootnotes' | 'getEndnotes') =>
    (document[part] as (options: object) => string).call(document, { filterUnicode: false })
  // Each of its lines is a paragraph, however short.
  const read = (text: string) => readPlainText(text.replaceAll('\f', '').replaceAll('\n', '\n\n'))
  const notes = `${textOf('getFootnotes')}\n${textOf('getEndnotes')}`
  return [...read(textOf('getBody')), ...read(notes).map(({ text, page }): Block => ({ kind: 'aside', text, page }))]
}
