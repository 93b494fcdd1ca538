import { shuffled } from '#shared/random.ts'
import { showValue } from '#shared/trainings.ts'
import { makeFolder } from '../support/folders.ts'
import { copyOf, docent, printTable, project, rowsOf, timed } from './setting.ts'

const SIZES = [30, 100, 300]

const row = (Model, figures, side) => ({
  Model,
  ...Object.fromEntries(figures.map((figure) => [`${figure.key} (${figure.n})`, showValue(figure, figure[side])])),
})

async function train(folder, skill) {
  const { seconds, megabytes, lines } = await timed('train', folder, skill, '--json')
  const [model] = lines()
  console.log(`train ${skill} on ${model.data.train} works: ${seconds.toFixed(0)} s, ${megabytes.toFixed(0)} MB\n`)
  return model
}

/** Only some works of `train` and `val` keep their records. */
async function withFewer(analysed, works) {
  const [folder, files, rows] = [copyOf(analysed, 'fewer'), makeFolder(), rowsOf('semart/catalogue.csv')]
  const usable = rows.filter(({ split }) => split !== 'test')
  const blanked = shuffled(usable, 'fewer', ({ id }) => id).slice(works)
  const table = ['id,artist,date,type,school,timeframe', ...blanked.map(({ id }) => `${id},,,,,`)]
  await docent('import', folder, files.write('blanks.csv', table.join('\n')))
  files.remove()
  const [{ test }] = await docent('train', folder, 'attributes')
  const cells = test.filter(({ key }) => key !== 'author')
  const moved = (figure) => [figure.key, `${showValue(figure, figure.before)} to ${showValue(figure, figure.after)}`]
  return { 'Works with a record': works, ...Object.fromEntries(cells.map(moved)) }
}

export async function attributes() {
  const analysed = await project('semart', { analysed: true })
  const { test } = await train(copyOf(analysed, 'attributes'), 'attributes')
  printTable([row('Zero-shot', test, 'before'), row('Trained', test, 'after')])
  const curve = []
  for (const works of SIZES) curve.push(await withFewer(analysed, works))
  printTable(curve)
}

export async function encoder() {
  const folder = copyOf(await project('semart', { analysed: true }), 'encoder')
  await train(folder, 'attributes')
  const model = await train(folder, 'encoder')
  for (const split of ['val', 'test'])
    printTable([row(`Frozen, ${split}`, model[split], 'before'), row(`Tuned, ${split}`, model[split], 'after')])
}
