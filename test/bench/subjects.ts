// The subjects that Docent finds from a record alone, with no picture and no Theme label.
import { gatherClues, readRecordSubjects } from '#methods/subjects/from-record.ts'
import { findInIconclass } from '#methods/subjects/long-tail.ts'
import { toWorkSubject } from '#app/describe/subject.ts'
import { data, labelsOf, printFigures, printTable, rowsOf, share } from './setting.ts'

const PLAIN_TYPES = ['landscape', 'portrait', 'still-life']

function fromHandbook(record) {
  const [main, ...others] = readRecordSubjects(record).sure.map(({ entry }) => entry)
  return main && toWorkSubject(main, '', others)
}

const FINDERS = {
  'Title and type': fromHandbook,
  'Title alone': ({ title }) => fromHandbook({ title }),
  'Title and type, with Iconclass': (record) =>
    fromHandbook(record) ?? findInIconclass(data('iconclass'), record, gatherClues(record)),
}

/** An answer that has not been judged counts as wrong, and is printed. */
function scoreSemart(findSubject) {
  const rows = rowsOf('semart', 'catalogue.csv').filter(({ split }) => split === 'test')
  const marks = labelsOf('subjects-test').map((label) => {
    const name = findSubject(rows.find(({ id }) => id === label.work))?.name
    const mark = name ? ['right', 'broader', 'wrong'].find((list) => label[list].includes(name)) : 'none'
    if (!mark) console.error(`Not judged: ${label.work}, “${name}” for “${label.subject}”.`)
    return mark ?? 'wrong'
  })
  const plain = rows.filter(({ type }) => PLAIN_TYPES.includes(type))
  return {
    Right: share(marks, (mark) => mark === 'right' || mark === 'broader'),
    'Right and exact': share(marks, (mark) => mark === 'right'),
    Wrong: share(marks, (mark) => mark === 'wrong'),
    'Landscapes, portraits and still lifes with one': share(plain, findSubject),
  }
}

export function subjects() {
  printTable(Object.entries(FINDERS).map(([From, findSubject]) => ({ From, ...scoreSemart(findSubject) })))
  const rows = rowsOf('subjects', 'saints.csv')
  const hasSaint = ({ row, figure }) => fromHandbook(rows[row])?.figures.some(({ name }) => name === figure)
  printFigures({ 'The saint whom the title names is among the figures': share(labelsOf('saints'), hasSaint) })
}
