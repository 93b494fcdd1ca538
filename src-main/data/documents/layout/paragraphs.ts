// Printed pages to blocks. A paragraph may run on into the next column or page, past the footnotes between.
import type { PageBox } from '#shared/api/documents.ts'
import { itemAt, type NonEmpty } from '#shared/lists.ts'
import { normaliseSpace } from '#shared/text.ts'
import { type Block, endsSentence, hasHeadingShape, isInCapitals, LOWEST_LEVEL } from '../block.ts'
import { type Column, toColumns } from './columns.ts'
import { createLineJoiner } from './join-lines.ts'
import { commonest, type Line, type PrintedPage } from './line.ts'
import { withoutRunningHeads } from './running-heads.ts'

/** The lines of a paragraph that are in one column. */
interface Piece {
  page: PrintedPage
  lines: NonEmpty<Line>
  isFirstInColumn: boolean
  isFootnote: boolean
}

type Body = { size: number; font: string; leading: number }

/** Type that differs by less than this share is of one size. */
const SIZE_TOLERANCE = 0.08
const MAX_HEADING_LENGTH = 200

const isSameSize = (a: number, b: number) => Math.abs(a - b) <= SIZE_TOLERANCE * Math.max(a, b)
const lastLine = ({ lines }: Piece) => itemAt(lines, lines.length - 1)
const opensNote = ({ text }: Line) => /^(?:\[?\d{1,3}[\].]?|[*†‡]) ?\S/.test(text)
const opensItem = ({ text }: Line) => /^(?:\d{1,4}[.,]? ?[—–] |[•▪] )/.test(text)

function startsParagraph(column: Column, index: number, body: Body): boolean {
  const line = itemAt(column, index)
  const previous = itemAt(column, index - 1)
  const next = column[index + 1]
  const { size } = line
  const gap = line.baseline - previous.baseline
  if (!isSameSize(size, previous.size) || gap > 1.25 * body.leading * size || opensItem(line)) return true
  if (/^\p{Ll}/u.test(line.text) || size > (1 + SIZE_TOLERANCE) * body.size) return false
  // A line ends early if the next one's first word would have fitted on it.
  const right = Math.max(...column.slice(Math.max(0, index - 4), index + 3).map((near) => near.right))
  const wordWidth = ((line.text.indexOf(' ') + 1 || line.text.length) / line.text.length) * (line.right - line.left)
  const endsEarly = previous.right + wordWidth + 1.5 * size < right
  const isIndented = line.left > previous.left + 0.7 * size && (!next || next.left < line.left - 0.7 * size)
  const endsHeading = previous.font !== line.font && isInCapitals(previous.text) && !isInCapitals(line.text)
  return endsEarly || endsHeading || (isIndented && endsSentence(previous.text))
}

function toPieces(page: PrintedPage, column: Column, body: Body): Piece[] {
  const pieces: Piece[] = []
  const lastInBodyType = column.findLastIndex(({ size }) => size > (1 - SIZE_TOLERANCE) * body.size)
  for (const [index, line] of column.entries()) {
    const current = pieces.at(-1)
    if (current && !startsParagraph(column, index, body)) current.lines.push(line)
    else {
      const isFootnote = index > lastInBodyType && (opensNote(line) || Boolean(current?.isFootnote))
      pieces.push({ page, lines: [line], isFirstInColumn: index === 0, isFootnote })
    }
  }
  return pieces
}

function runsOn(before: Piece, piece: Piece, body: Body): boolean {
  const last = lastLine(before)
  const [first] = piece.lines
  if (!isSameSize(last.size, first.size) || opensItem(first)) return false
  if (/^\p{Ll}/u.test(first.text)) return piece.isFirstInColumn || !endsSentence(last.text)
  const isProse = before.lines.length > 1 || !hasHeadingShape(last.text) || last.size > 1.1 * body.size
  return (
    piece.isFirstInColumn && isProse && !endsSentence(last.text) && isInCapitals(last.text) === isInCapitals(first.text)
  )
}

function boxOf(piece: Piece): PageBox {
  const { page, lines } = piece
  const left = Math.min(...lines.map((line) => line.left))
  const right = Math.max(...lines.map((line) => line.right))
  const top = lines[0].baseline - lines[0].size
  const bottom = lastLine(piece).baseline + 0.3 * lastLine(piece).size
  const share = (length: number, whole: number) => Number((length / whole).toFixed(4))
  return {
    page: page.number,
    left: share(left, page.width),
    top: share(top, page.height),
    width: share(right - left, page.width),
    height: share(bottom - top, page.height),
  }
}

function measureBody(columns: Column[]): Body {
  const lines = columns.flat()
  const size = commonest(lines, (line) => line.size) ?? 1
  const leadings = columns
    .flatMap((column) =>
      column.slice(1).map((line, index) => (line.baseline - itemAt(column, index).baseline) / line.size),
    )
    .filter((leading) => leading > 0.8)
    .sort((a, b) => a - b)
  // Most gaps are within a paragraph, unless the paragraphs are very short.
  const leading = Math.min(2.4, leadings[Math.floor(leadings.length / 3)] ?? 1.2)
  return { size, font: commonest(lines, (line) => line.font) ?? '', leading }
}

/** Larger type is a larger section. */
function headingLevel(text: string, lines: Line[], body: Body): number | undefined {
  const scale = itemAt(lines, 0).size / body.size
  if (text.length > MAX_HEADING_LENGTH) return undefined
  if (scale > 1 + SIZE_TOLERANCE) return Math.max(1, Math.min(LOWEST_LEVEL - 1, Math.round(LOWEST_LEVEL / scale)))
  const standsOut = isInCapitals(text) || lines.every(({ font }) => font !== body.font)
  return standsOut && lines.length < 3 && hasHeadingShape(text) ? LOWEST_LEVEL : undefined
}

export function readPrintedPages(printedPages: PrintedPage[]): Block[] {
  const pages = withoutRunningHeads(printedPages).map((page) => ({ page, columns: toColumns(page.lines) }))
  const allColumns = pages.flatMap(({ columns }) => columns)
  const body = measureBody(allColumns)
  const joinLines = createLineJoiner(allColumns.flat().map(({ text }) => text))

  const paragraphs: NonEmpty<Piece>[] = []
  let running: Piece[] = []
  for (const { page, columns } of pages)
    for (const piece of columns.flatMap((column) => toPieces(page, column, body))) {
      const before = running.at(-1)
      if (piece.isFootnote) paragraphs.push([piece])
      else if (before && runsOn(before, piece, body)) running.push(piece)
      else running = itemAt(paragraphs, paragraphs.push([piece]) - 1)
    }

  return paragraphs.map((pieces): Block => {
    const lines = pieces.flatMap((piece) => piece.lines)
    const text = normaliseSpace(joinLines(lines.map((line) => line.text)))
    const block = { text, page: pieces[0].page.number, boxes: pieces.map(boxOf) }
    if (pieces[0].isFootnote) return { kind: 'aside', ...block }
    const level = headingLevel(text, lines, body)
    return level ? { kind: 'heading', level, ...block } : { kind: 'text', ...block }
  })
}
