// Takes the running heads, footers and page numbers off a document's pages.
import { foldedWords } from '#shared/text.ts'
import { type Line, type PrintedPage, toRows } from './line.ts'

/** As a share of the page's height. */
const MARGIN = 0.14

const isPageNumber = ({ text }: Line) =>
  /^\W*(?:page |p\. ?)?(?:\d{1,4}|[ivxl]{1,6})(?: ?(?:of|\/) ?\d+)?\W*$/i.test(text)
const withoutNumbers = (row: Line[]) =>
  row.flatMap(({ text }) => foldedWords(text).filter((word) => Number.isNaN(Number(word)))).join(' ')

/**
 * A row at the page's edge is suspect if it has a page number or recurs. Where most rows at one height are suspect, the
 * rest go too, since a head may name each page's own entry.
 */
function findAtEdge(pages: PrintedPage[], edge: 'top' | 'bottom'): Line[] {
  const rows = pages.flatMap(({ lines, height }) => {
    const row = toRows(lines).at(edge === 'top' ? 0 : -1) ?? []
    const position = (row[0]?.baseline ?? NaN) / height
    const isInMargin = edge === 'top' ? position < MARGIN : position > 1 - MARGIN
    return isInMargin ? { row, key: withoutNumbers(row), height: Math.round(200 * position) } : []
  })
  const byKey = Map.groupBy(rows, ({ key }) => key)
  const minRepeats = Math.min(3, Math.max(2, pages.length))
  const isSuspect = ({ row, key }: (typeof rows)[number]) =>
    row.some(isPageNumber) || (byKey.get(key)?.length ?? 0) >= minRepeats
  return [...Map.groupBy(rows, ({ height }) => height).values()].flatMap((atOneHeight) => {
    const suspects = atOneHeight.filter(isSuspect)
    const bareNumbers = suspects.filter(({ row }) => row.every(isPageNumber))
    const isHead = atOneHeight.length > 1 && 2 * suspects.length > atOneHeight.length
    return (isHead ? atOneHeight : bareNumbers).flatMap(({ row }) => row)
  })
}

export function withoutRunningHeads(pages: PrintedPage[]): PrintedPage[] {
  const heads = new Set([...findAtEdge(pages, 'top'), ...findAtEdge(pages, 'bottom')])
  return pages.map((page) => ({ ...page, lines: page.lines.filter((line) => !heads.has(line)) }))
}
