// Who painted it: before training, after it, and by each method with some painters withheld.
import { existsSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { stringify } from 'csv-stringify/sync'
import { calibrationError } from '#shared/metrics/classification.ts'
import { trialCells, trialMethodName, SERIES_NAMES, TRIAL_COLUMNS } from '#shared/metrics/recogniser-trials.ts'
import { sum } from '#shared/metrics/statistics.ts'
import { copyOf, data, docent, KEPT, library, printTable, project, rowsOf, share, timed, truthOf } from './setting.ts'

export async function judgedPaintings() {
  await library()
  const folder = await project('paintings', { analysed: true })
  await docent('judge', folder, '--from', data('paintings/judgements.csv'))
  return folder
}

/** From the files of the `test` pictures, and with the works whose painter has no article. */
async function identifyMakers(...flags) {
  const works = rowsOf('paintings/catalogue.csv').filter(({ split }) => split === 'test')
  const truth = truthOf('paintings')
  const found = await docent('identify', ...works.map(({ image }) => data('paintings', image)), '--no-things', ...flags)
  const answers = works.map((work, at) => {
    const { title, confidence, isLikely } = found[at].entities.find(({ relation }) => relation === 'author')
    const articles = truth(work, 'Author')
    return { confidence, isLikely, isKnown: articles.length > 0, isRight: [...articles, work.artist].includes(title) }
  })
  const { true: known, false: unknown } = Object.groupBy(answers, ({ isKnown }) => isKnown)
  return {
    Right: share(known, ({ isRight }) => isRight),
    'Right, and likely': share(known, ({ isRight, isLikely }) => isRight && isLikely),
    'Right, of the likely': share(
      answers.filter(({ isLikely }) => isLikely),
      ({ isRight }) => isRight,
    ),
    'No article, and a wrong one likely': share(unknown, ({ isRight, isLikely }) => isLikely && !isRight),
    'Calibration error': calibrationError(answers).toFixed(3),
  }
}

/** The catalogue has the `train` records only, and no pictures, so that it says nothing of the works that are asked about. */
export async function untrained() {
  await library()
  const folder = join(KEPT, 'train-records.docent')
  const records = rowsOf('paintings/catalogue.csv').filter(({ split }) => split === 'train')
  writeFileSync(
    join(KEPT, 'train-records.csv'),
    stringify(records, { header: true, columns: ['id', 'artist', 'title'] }),
  )
  if (!existsSync(folder)) await docent('init', folder)
  await docent('import', folder, join(KEPT, 'train-records.csv'))
  printTable([
    { With: 'No project', ...(await identifyMakers()) },
    { With: 'A catalogue', ...(await identifyMakers('--project', folder, '--no-works')) },
  ])
}

export async function recogniser() {
  const folder = copyOf(await judgedPaintings(), 'recogniser')
  const { seconds, megabytes, lines } = await timed('train', folder, 'recogniser', '--json')
  const [model] = lines()
  console.log(`${seconds.toFixed(0)} s, ${megabytes.toFixed(0)} MB, ${JSON.stringify(model.settings)}`)
  for (const split of ['val', 'test'])
    printTable(
      model[split].map(({ name, n, before, after }) => ({
        [split]: name,
        n,
        Before: (100 * before).toFixed(1),
        After: (100 * after).toFixed(1),
      })),
    )
  printTable([{ With: 'Training', ...(await identifyMakers('--project', folder, '--no-works')) }])
}

const cellsOf = (trial) =>
  Object.fromEntries(Object.values(TRIAL_COLUMNS).map((column, at) => [column, trialCells(trial)[at]]))

/** Three seeds withhold each painter once. Accuracies are over all their works, and the other figures are their mean. */
export async function recognition() {
  const folder = await judgedPaintings()
  const trials = []
  for (const seed of ['1', '2', '3']) trials.push(...(await docent('evaluate', folder, 'recognition', '--seed', seed)))
  const rows = Array.from(Map.groupBy(trials, ({ method }) => method).values(), (runs) => {
    const total = (key) => sum(runs.map((run) => run[key]))
    const pooled = (key, count) => sum(runs.map((run) => run[key] * run[count])) / total(count)
    const seen = pooled('seen', 'nSeen')
    const unseen = pooled('unseen', 'nUnseen')
    const free = 'valid' in runs[0] && { freeHm: total('freeHm') / runs.length, valid: total('valid') / runs.length }
    return {
      Method: trialMethodName(runs[0]),
      ...cellsOf({ seen, unseen, hm: (2 * seen * unseen) / (seen + unseen), ...free }),
      'Mean, by seed': runs.map(({ hm }) => (100 * hm).toFixed(1)).join(', '),
      n: `${total('nSeen')}, ${total('nUnseen')}`,
    }
  })
  printTable(rows)
}

export async function ablations() {
  const trials = await docent('evaluate', await judgedPaintings(), 'recognition', '--table')
  for (const [series, some] of Map.groupBy(trials, (trial) => trial.series)) {
    printTable(
      some.map((trial) => ({
        [SERIES_NAMES[series]]: `${trial.setting} ${trialMethodName(trial)}`,
        ...cellsOf(trial),
        Seconds: trial.seconds,
      })),
    )
  }
  console.log(
    `${trials[0].nSeen} works by seen painters, ${trials[0].nUnseen} by unseen, ${trials[0].entities} entities`,
  )
}
