// The scores of each writer (a method of describing a work) as a table, for the window and the command line.
import { type CountedShare, WRITER_NAMES, type WriterScore } from '../api/explain.ts'
import { itemAt, zip } from '../lists.ts'

const formatScore = (share: number) => (100 * share).toFixed(1)

const formatCounted = (share: CountedShare | null) =>
  share ? `${formatScore(share.right)} (${share.n.toLocaleString('en')})` : '–'

/** `WriterScore` defines each measure. */
const COLUMNS: Record<string, (score: WriterScore) => string> = {
  Writer: ({ writer }) => WRITER_NAMES[writer],
  n: ({ n }) => n.toLocaleString('en'),
  'BLEU-1': ({ bleu }) => formatScore(itemAt(bleu, 0)),
  'BLEU-2': ({ bleu }) => formatScore(itemAt(bleu, 1)),
  'BLEU-3': ({ bleu }) => formatScore(itemAt(bleu, 2)),
  'BLEU-4': ({ bleu }) => formatScore(itemAt(bleu, 3)),
  'ROUGE-L': ({ rouge }) => formatScore(rouge),
  CIDEr: ({ cider }) => formatScore(cider),
  METEOR: ({ meteor }) => formatScore(meteor),
  Similarity: ({ similarity }) => formatScore(similarity),
  'On topic': ({ onTopic }) => formatScore(onTopic),
  Distinct: ({ distinct }) => formatScore(distinct),
  Dropped: ({ dropped }) => formatScore(dropped),
  'Slots (n)': ({ slots }) => formatCounted(slots),
  'Names (n)': ({ names }) => formatCounted(names),
  'Makers (n)': ({ makers }) => formatCounted(makers),
}

export const WRITER_HEADINGS = Object.keys(COLUMNS)
export const writerScoreCells = (score: WriterScore) => Object.values(COLUMNS).map((cell) => cell(score))

export const WRITER_TABLE_FOOTNOTE =
  'All figures are times 100. METEOR matches words and stems, without synonyms. The nearest picture and the top ' +
  'article do not read the record. A writer that cannot be asked for a topic is on it a third of the time. A name is ' +
  'right if it is in the work’s record, sources or description.'

/** A line of headings, then one for each writer. */
export function formatWriterTable(scores: WriterScore[]): string[] {
  const rows = [WRITER_HEADINGS, ...scores.map(writerScoreCells)]
  const widths = WRITER_HEADINGS.map((_, column) => Math.max(...rows.map((row) => itemAt(row, column).length)))
  return rows.map((row) =>
    zip(row, widths)
      .map(([cell, width], column) => (column === 0 ? cell.padEnd(width) : cell.padStart(width)))
      .join('  '),
  )
}
