// The writers of Explain Me the Painting, and its retrieval from a picture alone.
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { isSupported } from '#shared/api/explain.ts'
import { sentencesOf } from '#shared/description.ts'
import { bleu, cider, rougeL } from '#shared/metrics/captions.ts'
import { formatScoreTables } from '#shared/metrics/text-tables.ts'
import { formatWriterTable } from '#shared/metrics/writers.ts'
import { shuffled } from '#shared/random.ts'
import { foldedWords } from '#shared/text.ts'
import { formatTrainingReport } from '#shared/training-report.ts'
import { toFloats } from '#shared/vectors.ts'
import { standardModelEntry } from '#platform/ml/published/registry.ts'
import { defaultModelSetup } from '#platform/ml/runtime/model-setup.ts'
import { squarePixels } from '#data/catalogue/pictures/imaging.ts'
import { explainTasks } from '#methods/topic-decoder/model-tasks.ts'
import { judgedPaintings } from './recogniser.ts'
import { copyOf, data, docent, env, KEPT, library, printTable, project, python, rowsOf, timed } from './setting.ts'

const PEER = join(import.meta.dirname, 'writers.py')

async function train(folder, ...what) {
  const { seconds, megabytes, lines } = await timed('train', folder, ...what, '--json', '--download')
  console.log(`${formatTrainingReport(lines()[0])}\n${(seconds / 60).toFixed(1)} min, ${megabytes.toFixed(0)} MB\n`)
  return lines()[0]
}

async function evaluate(folder, ...options) {
  const scores = await docent('evaluate', folder, 'descriptions', ...options)
  console.log(formatWriterTable(scores).join('\n'))
  return scores
}

const SAMPLED_WORKS = 100
const MARKED_SENTENCES = 60

/** Prints how many of the conditional decoder's sentences pass the verifier, and a sample to mark for grammar. */
async function sampleSentences(folder) {
  const works = rowsOf('semart/catalogue.csv').filter(({ split }) => split === 'test')
  const chosen = shuffled(works, 'sentences', ({ id }) => id).slice(0, SAMPLED_WORKS)
  const written = await docent(
    'describe',
    folder,
    '--writer',
    'conditional',
    ...chosen.flatMap(({ id }) => ['--work', id]),
  )
  const sentences = written.flatMap((one) => sentencesOf(one).map((sentence) => ({ work: one.work, ...sentence })))
  const offers = written.map(({ supported }) => sentencesOf(supported))
  console.log(`${sentences.filter(isSupported).length} of ${sentences.length} freely written sentences are supported.`)
  console.log(`Swap offers ${offers.flat().length}, for ${offers.filter(({ length }) => length).length} works:`)
  for (const { text, source } of offers.flat()) console.log(`${text} [${source.title ?? source.kind}]`)
  console.log('To mark:')
  for (const { work, text } of shuffled(sentences, 'marks', ({ work, text }) => work + text).slice(0, MARKED_SENTENCES))
    console.log(`${work}\t${text}`)
}

/** The conditional decoder comes first, so it also pays for the names, the grids and the pre-training. */
export async function writers() {
  await library()
  const folder = copyOf(await project('semart', { analysed: true }), 'writers')
  await docent('import', folder, data('semart/topics.jsonl'))
  for (const skill of ['topics', 'attributes']) await docent('train', folder, skill)
  await train(folder, 'writer')
  await sampleSentences(folder)
  for (const decoder of ['baseline', 'parallel']) await train(folder, 'writer', '--decoder', decoder)
  for (const { writer, examples } of await evaluate(folder))
    for (const { work, text } of examples) console.log(writer, work, text)
  await evaluate(folder, '--writer', 'conditional', '--picture-only')
}

/** Each of the laptop preset's aids in turn, in a copy of the project that `writers` left. */
export async function decoderAids() {
  const folder = copyOf(join(KEPT, 'writers.docent'), 'aids')
  for (const without of [['articles', 'vectors', 'subject'], ['articles', 'vectors'], ['articles']]) {
    const { id } = await train(folder, 'writer', '--without', ...without)
    await docent('trained', 'use', folder, id)
    await evaluate(folder, '--writer', 'conditional')
  }
}

export const filler = () => train(copyOf(join(KEPT, 'writers.docent'), 'filler'), 'filler')

/** The paper's tables come from the project that `writers` left, since paintings has too few descriptions for a decoder. */
export async function pictures() {
  const semart = join(KEPT, 'writers.docent')
  const paintings = copyOf(await judgedPaintings(), 'pictures')
  await docent('judge', semart, '--from', data('semart/judgements.csv'))
  await docent('train', paintings, 'recogniser')
  for (const [folder, asked] of [
    [semart, '--retriever drqa --query picture --query picture+masked'],
    [paintings, '--retriever makers'],
  ])
    for (const score of await docent('evaluate', folder, 'retrieval', '--split', 'test', ...asked.split(' ')))
      console.log(formatScoreTables(score, 'drqa-picture'))
}

export async function captions() {
  const rows = rowsOf('semart/catalogue.csv').filter(({ split }) => split === 'test')
  const pairs = rows
    .slice(1)
    .map((row, at) => ({ hypothesis: foldedWords(rows[at].description), reference: foldedWords(row.description) }))
  const file = join(KEPT, 'captions.json')
  writeFileSync(file, JSON.stringify(pairs))
  const theirs = JSON.parse(python(PEER, 'captions', file))
  const gaps = [...bleu(pairs), rougeL(pairs), cider(pairs)].map((ours, at) => Math.abs(ours - theirs[at]))

  const folder = join(env.DOCENT_MODELS, standardModelEntry('backbone').name)
  const paths = rows.slice(0, 8).map((_, at) => join(KEPT, `square-${at}`))
  for (const [at, path] of paths.entries()) writeFileSync(path, await squarePixels(data('semart', rows[at].image), 448))
  python(PEER, 'grids', folder, ...paths)
  let gridGap = 0
  for (const path of paths) {
    const ours = await explainTasks.extractGrid(defaultModelSetup('cpu', folder), 'resnet', readFileSync(path))
    gridGap = toFloats(readFileSync(`${path}.grid`)).reduce(
      (gap, value, at) => Math.max(gap, Math.abs(value - ours[at])),
      gridGap,
    )
  }
  printTable([
    { Figure: 'BLEU-1 to 4, ROUGE-L and CIDEr', n: pairs.length, 'Largest gap': Math.max(...gaps).toExponential(0) },
    { Figure: 'ResNet’s grid', n: paths.length, 'Largest gap': gridGap.toExponential(0) },
  ])
}
