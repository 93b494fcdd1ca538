import { sentencesOf, sourcesOf } from '#shared/description.ts'
import { parseDate } from '#shared/records/dates/parse.ts'
import { parseMaker } from '#shared/records/makers/parse.ts'
import { foldedWords } from '#shared/text.ts'
import { openLibrary, readArticle } from '#data/library/library.ts'
import { findNamesByCapitals } from '#methods/language/named-entities.ts'
import { findEntriesIn } from '#methods/subjects/mentions.ts'
import { data, docent, library, printTable, project, rowsOf, share, timed } from './setting.ts'

/** A sentence's capitals and numbers, its first word too if it was quoted. */
function namesAndNumbers({ text, source }) {
  const names = findNamesByCapitals(text).map(({ start, end }) => text.slice(start, end))
  const first = source.kind === 'article' && !text.startsWith('The work ') ? text.match(/^\p{L}+/u) : []
  return foldedWords([...first, ...names, ...(text.match(/\d+/g) ?? [])].join(' '))
}

function keepsDoubts(record, draft) {
  const maker = parseMaker(record.artist)
  const date = parseDate(record.date)
  // A draft regularises spaces and dashes, as in "c.1640-42", so only words are compared.
  const words = (text) => foldedWords(text).join(' ')
  const said = words(draft.context[0].text)
  const doubts = [maker.qualifier, date.qualifier && date.text].filter(Boolean)
  return doubts.length ? [doubts.every((doubt) => said.includes(words(doubt)))] : []
}

/** Each draft comes with its `record`. */
export async function sourcing(drafts) {
  const articles = openLibrary(await library())
  const sentences = drafts.flatMap((draft) => sentencesOf(draft).map((one) => ({ ...one, record: draft.record })))
  const quoted = sentences.filter(({ source }) => source.kind === 'article')
  function isSourced(sentence) {
    const passages = sourcesOf(sentence).map(({ passage }) => passage)
    // The style "Realism" is worded as "Realist".
    const adjectives = findEntriesIn(sentence.record.style ?? '', 'movement').map(({ adjective }) => adjective)
    // A catalogue's style may be written as one word: "PostImpressionism".
    const known = foldedWords([...Object.values(sentence.record), ...passages, ...adjectives].join(' ')).join('')
    const isKnown = namesAndNumbers(sentence).every((word) => known.includes(word))
    if (!isKnown) console.error(`${sentence.record.id}: ${sentence.text}`)
    return isKnown
  }
  return {
    'Has a wall label': share(drafts, ({ label }) => label.length),
    'Quotes an article': share(drafts, (draft) => sentencesOf(draft).some(({ source }) => source.kind === 'article')),
    'Passage is in its article': share(quoted, ({ source }) =>
      readArticle(articles, source.title).text.includes(source.passage),
    ),
    'Names and years are sourced': share(sentences, isSourced),
    'Record’s doubts survive': share(
      drafts.flatMap((draft) => keepsDoubts(draft.record, draft)),
      Boolean,
    ),
  }
}

async function measure(set) {
  await library()
  const records = rowsOf(set, 'catalogue.csv').filter(({ split }) => split === 'test')
  const drafts = await docent('describe', await project(set), ...records.flatMap(({ id }) => ['--work', id]))
  const recordOf = ({ work }) => ({ ...records.find(({ id }) => id === work), description: '' })
  return { Set: set, ...(await sourcing(drafts.map((draft) => ({ ...draft, record: recordOf(draft) })))) }
}

export async function drafts() {
  printTable([await measure('paintings'), await measure('semart')])
}

export async function topics() {
  const folder = await project('semart')
  await docent('import', folder, data('semart/topics.jsonl'))
  for (const { inUse, skill } of await docent('trained', 'list', folder))
    if (inUse && skill === 'topics') await docent('trained', 'roll-back', folder, skill)
  const { seconds, lines } = await timed('train', folder, 'topics', '--json', '--download')
  const [model] = lines()
  console.log(`${seconds.toFixed(0)} s on ${model.data.train} works`)
  for (const split of ['val', 'test'])
    printTable(
      model[split].map(({ name, n, before, after }) => ({
        [split]: name,
        n,
        Before: before.toFixed(3),
        After: after.toFixed(3),
      })),
    )
}
