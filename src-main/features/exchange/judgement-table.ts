import { type Label, LABELS, parseLabel } from '#shared/labels.ts'
import { Problem } from '#shared/problem.ts'
import { capitalise, listOf, tidy } from '#shared/text.ts'
import { headerNamed } from './columns.ts'
import { readCsv } from './csv.ts'

const COLUMNS = ['work', 'article', 'label', 'by']

interface JudgementRow {
  line: number
  work: string
  article: string
  label: Label
  by: string
}

/** Reads a table of `work,article,label,by`. `by` fills in for a row that names nobody. */
export function readJudgementTable(path: string, by: string | undefined) {
  const table = readCsv(path, (header) => headerNamed(COLUMNS, header) !== undefined)
  const positions = COLUMNS.map((name) => table.headers.indexOf(headerNamed(table.headers, name) ?? ''))
  const lacking = COLUMNS.filter((name, at) => positions[at] === -1 && !(name === 'by' && by))
  if (lacking.length) {
    throw new Problem(`${path} has no column "${lacking[0]}". Give it the columns ${listOf(COLUMNS)}.`)
  }

  const rows: JudgementRow[] = []
  const problems = [...table.problems]
  for (const { line, cells } of table.rows) {
    const [work = '', article = '', typed = '', named = ''] = positions.map((at) => tidy(cells[at] ?? ''))
    const label = parseLabel(typed)
    const person = named || by
    if (!work || !article || !person)
      problems.push(`${path}, line ${line}, lacks its work, article or name. Fill it in.`)
    else if (label) rows.push({ line, work, article, label, by: person })
    else {
      const allowed = listOf(LABELS.map(capitalise), 'disjunction')
      problems.push(`${path}, line ${line}, has the label "${typed}". Use ${allowed}.`)
    }
  }
  return { rows, problems }
}
