// Printed pages, as a PDF or OCR gives them. Lengths are in the page's own unit, from its top left corner.

/** A run of words on one baseline. A wide gap, such as that between columns, ends one. */
export interface Line {
  text: string
  left: number
  right: number
  baseline: number
  /** The size of its type. */
  size: number
  /** Any name by which two fonts differ. */
  font: string
}

export interface PrintedPage {
  /** From 1. */
  number: number
  width: number
  height: number
  lines: Line[]
}

export const isOnSameRow = (a: Line, b: Line) => Math.abs(a.baseline - b.baseline) < 0.45 * Math.max(a.size, b.size)

/** Lines by row, from the top, each row from the left. */
export function toRows<Item extends Line>(lines: Item[]): Item[][] {
  const rows: Item[][] = []
  for (const line of lines.toSorted((a, b) => a.baseline - b.baseline)) {
    const row = rows.at(-1)
    if (row?.[0] && isOnSameRow(row[0], line)) row.push(line)
    else rows.push([line])
  }
  return rows.map((row) => row.sort((a, b) => a.left - b.left))
}

/** The value that most of the letters have. */
export function commonest<Item extends { text: string }, Value>(items: Item[], valueOf: (item: Item) => Value) {
  const letters = new Map<Value, number>()
  for (const item of items) letters.set(valueOf(item), (letters.get(valueOf(item)) ?? 0) + item.text.length)
  return [...letters].sort(([, a], [, b]) => b - a)[0]?.[0]
}
