// The subjects that Docent finds from a record alone, and from a picture alone.
import { MIN_SHOWN_CONFIDENCE } from '#shared/api/recognition.ts'
import { findEntryByArticle } from '#data/handbook/handbook.ts'
import { gatherClues, readRecordSubjects } from '#methods/subjects/from-record.ts'
import { findInIconclass } from '#methods/subjects/long-tail.ts'
import { toWorkSubject } from '#app/describe/subject.ts'
import { data, docent, labelsOf, library, printFigures, printTable, rowsOf, share } from './setting.ts'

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

const testRows = () => rowsOf('semart', 'catalogue.csv').filter(({ split }) => split === 'test')
const isRight = (mark) => mark === 'right' || mark === 'broader'

/** An answer that has not been judged counts as wrong, and is printed. */
function markOf(label, name) {
  const mark = name ? ['right', 'broader', 'wrong'].find((list) => label[list].includes(name)) : 'none'
  if (!mark) console.error(`Not judged: ${label.work}, “${name}” for “${label.subject}”.`)
  return mark ?? 'wrong'
}

function scoreSemart(findSubject) {
  const rows = testRows()
  const marks = labelsOf('subjects-test').map((label) =>
    markOf(label, findSubject(rows.find(({ id }) => id === label.work))?.name),
  )
  const plain = rows.filter(({ type }) => PLAIN_TYPES.includes(type))
  return {
    Right: share(marks, isRight),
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

/** Look up's first subject, with no project. */
export async function subjectsSeen() {
  await library()
  const labels = labelsOf('subjects-test')
  const plain = testRows().filter(({ type }) => PLAIN_TYPES.includes(type))
  const ids = [...labels.map(({ work }) => work), ...plain.map(({ id }) => id)]
  const found = await docent('identify', ...ids.map((id) => data('semart', 'images', `${id}.jpg`)), '--no-things')
  const firsts = found.map(({ entities }) => entities.find(({ relation }) => relation === 'theme'))
  const answers = labels.map((label, at) => {
    const { title, isLikely } = firsts[at] ?? {}
    return { isLikely, mark: markOf(label, title && (findEntryByArticle(title)?.name ?? title)) }
  })
  const isStory = (answer) =>
    answer?.confidence >= MIN_SHOWN_CONFIDENCE && findEntryByArticle(answer.title) !== undefined
  printFigures({
    Right: share(answers, ({ mark }) => isRight(mark)),
    'Right and exact': share(answers, ({ mark }) => mark === 'right'),
    'No answer': share(answers, ({ mark }) => mark === 'none'),
    'Right, of the likely': share(
      answers.filter(({ isLikely }) => isLikely),
      ({ mark }) => isRight(mark),
    ),
    'Landscapes, portraits and still lifes given a story or a figure first': share(
      firsts.slice(labels.length),
      isStory,
    ),
  })
}
