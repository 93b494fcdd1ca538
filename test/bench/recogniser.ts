import { calibrationError } from '#shared/metrics/classification.ts'
import { trialCells, trialMethodName, SERIES_NAMES, TRIAL_COLUMNS } from '#shared/metrics/recogniser-trials.ts'
import { copyOf, data, docent, library, printTable, project, rowsOf, share, timed, truthOf } from './setting.ts'

export async function judgedPaintings() {
  await library()
  const folder = await project('paintings', { analysed: true })
  await docent('judge', folder, '--from', data('paintings/judgements.csv'))
  return folder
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

  // Again from the pictures' files, and with the works whose painter has no article.
  const works = rowsOf('paintings/catalogue.csv').filter(({ split }) => split === 'test')
  const truth = truthOf('paintings')
  const found = await docent(
    'identify',
    ...works.map(({ image }) => data('paintings', image)),
    '--project',
    folder,
    '--no-works',
    '--no-things',
  )
  const answers = works.map((work, at) => {
    const { title, confidence, isLikely } = found[at].entities.find(({ relation }) => relation === 'author')
    return {
      confidence,
      isLikely,
      isKnown: truth(work, 'Author').length > 0,
      isRight: truth(work, 'Author').includes(title),
    }
  })
  printTable([
    {
      'Right, where the painter has an article': share(
        answers.filter(({ isKnown }) => isKnown),
        ({ isRight }) => isRight,
      ),
      'Likely, where not': share(
        answers.filter(({ isKnown }) => !isKnown),
        ({ isLikely }) => isLikely,
      ),
      'Right, of the likely': share(
        answers.filter(({ isLikely }) => isLikely),
        ({ isRight }) => isRight,
      ),
      'Calibration error': calibrationError(answers).toFixed(3),
    },
  ])
}

export async function recognition() {
  const trials = await docent('evaluate', await judgedPaintings(), 'recognition', '--table', '--captioner')
  for (const [series, some] of Map.groupBy(trials, (trial) => trial.series)) {
    const rowOf = (trial) =>
      Object.fromEntries(Object.values(TRIAL_COLUMNS).map((column, at) => [column, trialCells(trial)[at]]))
    printTable(
      some.map((trial) => ({
        [SERIES_NAMES[series]]: `${trial.setting} ${trialMethodName(trial)}`,
        ...rowOf(trial),
        Seconds: trial.seconds,
      })),
    )
  }
  console.log(
    `${trials[0].nSeen} works by seen painters, ${trials[0].nUnseen} by unseen, ${trials[0].entities} entities`,
  )
}
