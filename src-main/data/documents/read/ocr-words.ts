// Combines several readings of one scanned page. Each reading makes other mistakes, so they vote word by word.
import { itemAt } from '#shared/lists.ts'
import { sum } from '#shared/metrics/statistics.ts'
import { type Line, toRows } from '../layout/line.ts'

/** `size` and `baseline` are those of the word's line. */
export interface ScannedWord extends Line {
  /** Tesseract's, from 0 to 100. */
  confidence: number
}

/** Below this are specks, and the "words" that Tesseract finds in pictures. */
const MIN_CONFIDENCE = 35
/** In ems. A wider gap may be a gutter. */
const MAX_WORD_GAP = 1.3
/** Tesseract's row heights vary with the letters in the row. */
const MIN_HEADING_SCALE = 1.4

const lettersOf = ({ text }: ScannedWord) => text.toLowerCase().replace(/[^\p{L}\d]/gu, '')

function overlap(a: ScannedWord, b: ScannedWord): boolean {
  const shared = Math.min(a.right, b.right) - Math.max(a.left, b.left)
  return Math.abs(a.baseline - b.baseline) < 0.5 * a.size && shared > 0.4 * Math.min(a.right - a.left, b.right - b.left)
}

/** At each place, the word with the most confidence behind it. One that few readings saw is a speck. */
export function vote(readings: ScannedWord[][]): ScannedWord[] {
  const words = readings.flat()
  const bySpelling = Map.groupBy(words, lettersOf)
  const candidates = words.map((word) => {
    const agreeing = bySpelling.get(lettersOf(word))?.filter((other) => overlap(word, other)) ?? []
    return { word, support: sum(agreeing.map(({ confidence }) => (confidence / 100) ** 3)), votes: agreeing.length }
  })
  const chosen: ScannedWord[] = []
  for (const { word, votes } of candidates.sort(
    (a, b) => b.support - a.support || b.word.confidence - a.word.confidence,
  )) {
    const isSpeck = lettersOf(word).length < 3 && (word.confidence < MIN_CONFIDENCE || 3 * votes < readings.length)
    if (!isSpeck && !chosen.some((other) => overlap(word, other))) chosen.push(word)
  }
  return chosen
}

export function toLines(words: ScannedWord[]): Line[] {
  const sizes = words.map(({ size }) => size).sort((a, b) => a - b)
  const usual = sizes[sizes.length >> 1] ?? 0
  const runs: ScannedWord[][] = []
  for (const row of toRows(words))
    for (const [index, word] of row.entries()) {
      if (word.left - (row[index - 1]?.right ?? -Infinity) < MAX_WORD_GAP * word.size) runs.at(-1)?.push(word)
      else runs.push([word])
    }
  return runs.flatMap((run) => {
    // A speck in the margin is read as a mark.
    const kept = run.slice(run.findIndex(lettersOf), run.findLastIndex(lettersOf) + 1)
    if (sum(kept.map(({ confidence }) => confidence)) <= MIN_CONFIDENCE * kept.length) return []
    const { left, baseline } = itemAt(kept, 0)
    const size = Math.min(...kept.map((word) => word.size))
    return {
      text: kept.map(({ text }) => text).join(' '),
      left,
      right: itemAt(kept, kept.length - 1).right,
      baseline,
      size: Math.round(size > MIN_HEADING_SCALE * usual ? size : usual),
      font: '',
    }
  })
}
