import { ATTRIBUTES } from '#shared/api/recognise.ts'
import { makeFolder } from '../support/folders.ts'
import { data, docent, printTable, rowsOf, share } from './setting.ts'

const COLUMNS = { type: 'type', school: 'school', timeframe: 'timeframe', author: 'artist' }

/** The choices come from the `train` records alone, and a painter needs three works there. */
export async function attributes() {
  const works = rowsOf('semart/catalogue.csv')
  const train = works.filter(({ split }) => split === 'train')
  const painters = Map.groupBy(train, ({ artist }) => artist)
  const records = train.map((work) => ({ ...work, artist: painters.get(work.artist).length >= 3 ? work.artist : '' }))

  const folder = makeFolder()
  const columns = ['id', ...Object.values(COLUMNS)]
  const table = [columns, ...records.map((record) => columns.map((column) => record[column]))]
  await docent('init', folder.path('P.docent'))
  await docent(
    'import',
    folder.path('P.docent'),
    folder.write('train.tsv', table.map((row) => row.join('\t')).join('\n')),
  )
  const tested = works.filter(({ split }) => split === 'test')
  const found = await docent(
    'identify',
    ...tested.map(({ image }) => data('semart', image)),
    '--project',
    folder.path('P.docent'),
  )
  folder.remove()

  const accuracy = (attribute) => {
    const column = COLUMNS[attribute]
    const known = new Set(records.map((record) => record[column]))
    const cases = tested.map((work, at) => [work[column], found[at].attributes[attribute][0].value])
    return share(
      cases.filter(([truth]) => known.has(truth)),
      ([truth, guess]) => truth === guess,
    )
  }
  printTable([Object.fromEntries(ATTRIBUTES.map((attribute) => [attribute, accuracy(attribute)]))])
}
