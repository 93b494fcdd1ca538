// Plain text to blocks, whether a paragraph is one line or is wrapped. A form feed begins a page.
import { normaliseSpace } from '#shared/text.ts'
import { type Block, hasHeadingShape, LOWEST_LEVEL } from '../block.ts'
import { createLineJoiner } from '../layout/join-lines.ts'

/** Text with longer lines has not been wrapped, and text with only shorter ones is a list. */
const WRAPPED_WIDTH = { least: 45, most: 130 }
/** A wrapped line, with the next line's first word, comes this near the width. */
const MIN_FULL_SHARE = 0.85

export function readPlainText(text: string): Block[] {
  const pages = text.split('\f').map((page) => page.split('\n').map(normaliseSpace))
  const lengths = pages.flatMap((lines) => lines.flatMap(({ length }) => length || [])).sort((a, b) => a - b)
  const width = lengths[Math.floor(0.9 * lengths.length)] ?? 0
  const isWrapped = width >= WRAPPED_WIDTH.least && width <= WRAPPED_WIDTH.most
  const joinLines = createLineJoiner(pages.flat())

  function continues(line: string, previous: string): boolean {
    const [firstWord = ''] = line.split(' ')
    const isFull = previous.length + 1 + firstWord.length >= MIN_FULL_SHARE * width
    return previous !== '' && isWrapped && (isFull || /^\p{Ll}/u.test(line))
  }

  return pages.flatMap((lines, pageIndex) => {
    const paragraphs: string[][] = []
    for (const [index, line] of lines.entries()) {
      if (!line) continue
      if (continues(line, lines[index - 1] ?? '')) paragraphs.at(-1)?.push(line)
      else paragraphs.push([line])
    }
    const page = pages.length > 1 ? pageIndex + 1 : null
    return paragraphs
      .map(joinLines)
      .filter((paragraph) => /[\p{L}\d]/u.test(paragraph))
      .map((paragraph): Block => {
        const block = { text: paragraph, page }
        return hasHeadingShape(paragraph)
          ? { kind: 'heading', level: LOWEST_LEVEL, ...block }
          : { kind: 'text', ...block }
      })
  })
}
