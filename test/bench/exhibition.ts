// Long descriptions and translations of works drawn from both sets. Each benchmark writes its texts for marking.
import { existsSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { plainText, sourcesOf } from '#shared/description.ts'
import { mean } from '#shared/metrics/statistics.ts'
import { shuffled } from '#shared/random.ts'
import { countWords } from '#shared/text.ts'
import { toCsv } from '#data/formats/csv.ts'
import { toJsonLines } from '../support/collection.ts'
import { allPublications } from './documents.ts'
import { copyOf, data, docent, KEPT, library, printFigures, printTable, rowsOf, share } from './setting.ts'

const WORKS = 40
/** The verifier was fitted on this museum's pictures. */
const ART_INSTITUTE = 'klv4de/ArtWall'

/** Each draw is a stretch of one shuffled list, so no work is in two. */
const DRAWS = { exhibition: [0, WORKS], long: [2 * WORKS, 3 * WORKS], tuning: [WORKS, 140] }

function drawRecords(split, draw) {
  const fitted = rowsOf('paintings', 'sources.csv').filter((row) => row.source_repo === ART_INSTITUTE)
  const records = ['paintings', 'semart'].flatMap((set) =>
    rowsOf(set, 'catalogue.csv')
      .filter((row) => row.split === split && !fitted.some(({ id }) => id === row.id))
      .map(({ description: _, ...row }) => ({ ...row, image: data(set, row.image) })),
  )
  return shuffled(records, 'exhibition', ({ id }) => id).slice(...DRAWS[draw])
}

/** A project of the drawn works, each with a look at its picture. */
async function lookedAt(split, draw) {
  const folder = join(KEPT, `${draw}-${split}.docent`)
  const records = drawRecords(split, draw)
  if (!existsSync(folder)) {
    const table = join(KEPT, `${draw}-${split}.csv`)
    const headers = [...new Set(records.flatMap(Object.keys))]
    const rows = records.map((record) => headers.map((header) => record[header] ?? ''))
    writeFileSync(table, toCsv(headers, rows))
    await library()
    await docent('init', folder)
    await docent('import', folder, table)
    await docent('analyse', folder)
  }
  return { folder, records, drafts: await docent('describe', folder, '--look') }
}

const wordsIn = (sentences) => countWords(plainText(sentences))

async function describeAtLength(split) {
  const { records, drafts } = await lookedAt(split, split === 'val' ? 'tuning' : 'long')
  const lines = drafts.map(({ work, long }) => {
    const { image, title } = records.find(({ id }) => id === work)
    return { work, image, title, sentences: long.map(({ text }) => text) }
  })
  writeFileSync(join(KEPT, `long-${split}.jsonl`), toJsonLines(lines))
  const written = drafts.filter(({ long }) => long.length)
  printFigures({
    'Works with a long description': share(drafts, ({ long }) => long.length),
    'Mean words': mean(written.map(({ long }) => wordsIn(long))).toFixed(0),
    'With a part placed by a detected box': share(written, ({ long }) =>
      long.flatMap(sourcesOf).some(({ passage }) => passage.startsWith('Detected')),
    ),
    'Works with keywords': share(drafts, ({ keywords }) => keywords.length),
    'Keywords with a notation': share(
      drafts.flatMap(({ keywords }) => keywords),
      ({ notation }) => notation,
    ),
  })
}

export const longDescriptions = () => describeAtLength('test')
export const longDescriptionsVal = () => describeAtLength('val')

const LANGUAGES = ['fr', 'de']
/** So many of the labels are quoted from the shared documents, whose prose is harder and has more doubts. */
const DOCUMENTED = 10

/** The first works that have a label: some with pictures, and some with entries in the documents. */
async function drawLabelled(split) {
  const { folder, drafts } = await lookedAt(split, 'exhibition')
  const publications = join(KEPT, 'support.docent')
  if (!existsSync(publications)) await allPublications('support')
  const documented = copyOf(publications, 'translations-documents')
  const entries = rowsOf('documents', 'links.csv').filter(({ relation }) => relation === 'entry')
  const candidates = shuffled([...new Set(entries.map(({ id }) => id))], `exhibition ${split}`, (id) => id).slice(
    0,
    3 * DOCUMENTED,
  )
  const fromDocuments = await docent('describe', documented, ...candidates.flatMap((id) => ['--work', id]))
  const withLabels = (all, count) =>
    all
      .filter(({ label }) => label.length)
      .slice(0, count)
      .map(({ work }) => work)
  return [
    [copyOf(folder, 'translations'), withLabels(drafts, WORKS - DOCUMENTED)],
    [documented, withLabels(fromDocuments, DOCUMENTED)],
  ]
}

async function translateLabels(split) {
  await docent('models', 'download', 'SmolLM3-3B')
  const labels = []
  const seconds = {}
  for (const [folder, works] of await drawLabelled(split))
    for (const language of LANGUAGES) {
      const start = performance.now()
      labels.push(
        ...(await docent(
          'describe',
          folder,
          '--language',
          language,
          '--text',
          'label',
          ...works.flatMap((id) => ['--work', id]),
        )),
      )
      seconds[language] = (seconds[language] ?? 0) + (performance.now() - start) / 1000
    }
  const lines = labels.map(({ work, language, label, heading, standing, findings }) => ({
    work,
    language,
    title: [standing.title.original, heading.title],
    sentences: label.map(({ text, composed }) => ({ english: composed.from[0].text, text, by: composed.model })),
    warnings: findings
      .filter(({ level, check }) => level === 'warning' && check !== 'spelling')
      .map(({ part, check, message }) => ({ part, check, message })),
  }))
  writeFileSync(join(KEPT, `translations-${split}.jsonl`), toJsonLines(lines))
  printTable(
    Array.from(
      Map.groupBy(lines, ({ language }) => language),
      ([language, some]) => ({
        Language: language,
        'Seconds a label, with its heading': (seconds[language] / some.length).toFixed(1),
        'Sentences from the handbook': share(
          some.flatMap(({ sentences }) => sentences),
          ({ by }) => by.includes('handbook'),
        ),
        'Labels with a warning': share(some, ({ warnings }) => warnings.some(({ part }) => part === 'label')),
      }),
    ),
  )
}

export const translations = () => translateLabels('test')
export const translationsVal = () => translateLabels('val')
