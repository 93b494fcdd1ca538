// Puts a page's lines in reading order. A gutter is a vertical line that has text side by side; lines that cross it,
// such as a title, divide the page into bands, and each band is read column by column.
import { itemAt } from '#shared/lists.ts'
import { commonest, type Line, toRows } from './line.ts'

/** Lines that are read from the top down. */
export type Column = Line[]

/** In ems. Narrower text beside a gutter is a list's numbers or a table's cells. */
const MIN_COLUMN_WIDTH = 7
const MAX_GUTTERS_TRIED = 40

type Band = { left: Line[]; right: Line[]; isSplit: boolean }

const span = (lines: Line[], from: (line: Line) => number, to: (line: Line) => number) =>
  [Math.min(...lines.map(from)), Math.max(...lines.map(to))] as const

function isSideBySide(left: Line[], right: Line[]): boolean {
  const isWide = (line: Line) => line.right - line.left >= MIN_COLUMN_WIDTH * line.size
  if (!left.some(isWide) || !right.some(isWide) || left.length + right.length < 3) return false
  const heightOf = (lines: Line[]) =>
    span(
      lines,
      (line) => line.baseline - line.size,
      (line) => line.baseline,
    )
  const [leftTop, leftBottom] = heightOf(left)
  const [rightTop, rightBottom] = heightOf(right)
  return leftTop < rightBottom && rightTop < leftBottom
}

function toBands(rows: Line[][], gutter: number): Band[] {
  const crosses = (row: Line[]) => row.some(({ left, right }) => left < gutter && right > gutter)
  const runs: Line[][] = []
  for (const [index, row] of rows.entries()) {
    const previous = rows[index - 1]
    if (previous && !crosses(row) && !crosses(previous)) runs.at(-1)?.push(...row)
    else runs.push([...row])
  }
  return runs.map((run) => {
    const left = run.filter((line) => line.left < gutter)
    const right = run.filter((line) => line.left >= gutter)
    return { left, right, isSplit: !crosses(run) && isSideBySide(left, right) }
  })
}

/** Just left of where lines begin. */
function listGutters(lines: Line[]): number[] {
  const starts = Map.groupBy(lines, ({ left }) => Math.floor(left))
  return [...starts]
    .sort(([, a], [, b]) => b.length - a.length)
    .slice(0, MAX_GUTTERS_TRIED)
    .map(([left, [line]]) => left - (line?.size ?? 0) / 4)
}

function joinRow(row: Line[]): Line {
  const size = commonest(row, (line) => line.size) ?? 0
  const text = row.map((line) => line.text).join(' ')
  return { ...itemAt(row, 0), text, size, right: Math.max(...row.map(({ right }) => right)) }
}

export function toColumns(lines: Line[]): Column[] {
  const rows = toRows(lines)
  const countSplit = (bands: Band[]) =>
    bands.reduce((count, { left, right, isSplit }) => count + (isSplit ? left.length + right.length : 0), 0)
  const [bands = []] = listGutters(lines)
    .map((gutter) => toBands(rows, gutter))
    .sort((a, b) => countSplit(b) - countSplit(a))
  if (!countSplit(bands)) return rows.length ? [rows.map(joinRow)] : []

  const regions: Line[][] = []
  for (const [index, { left, right, isSplit }] of bands.entries()) {
    if (isSplit) regions.push(left, right)
    else if (bands[index - 1]?.isSplit === false) regions.at(-1)?.push(...left, ...right)
    else regions.push([...left, ...right])
  }
  return regions.flatMap(toColumns)
}
