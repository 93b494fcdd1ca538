// Finding a work in a photograph, and knowing when there is none.
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import Sqlite from 'better-sqlite3'
import { shuffled } from '#shared/random.ts'
import { startEngine } from '../../src-main/engine/engine.ts'
import { generate } from './large.ts'
import { copyOf, data, docent, env, KEPT, printTable, project, rowsOf, share, timed } from './setting.ts'

async function gallery() {
  const folder = await project('paintings', { name: 'gallery' })
  await docent('import', folder, data('photos/references.csv'))
  await docent('analyse', folder)
  return folder
}

/** Identifies pictures in one engine, as the window does. `around` may change the project for one of them. */
async function identified(folder, set, rows, around = (_, look) => look()) {
  const { ask, close } = startEngine(
    { name: 'a benchmark', isWindow: false, emit: () => {} },
    { ...process.env, ...env },
  )
  await ask('project.open', { folder, reading: true })
  const results = []
  for (const row of [rows[0], ...rows]) {
    const start = performance.now()
    const { works } = await around(row, () => ask('lookup.picture', { path: data(set, row.image) }))
    results.push({ ...row, works, seconds: (performance.now() - start) / 1000 })
  }
  await close()
  // The first only loads the models.
  return results.slice(1)
}

const truthsOf = ({ reference_ids: ids }) => (ids ? ids.split('|') : [])
const photographs = (source) => rowsOf('photos/queries.csv').filter(({ id }) => id.startsWith(source))

function line(name, results, isRight) {
  const seconds = results.map((result) => result.seconds).sort((a, b) => a - b)
  const wrong = results.flatMap((one) =>
    one.works.filter(({ id }) => !isRight(one, id)).map(({ id, confidence }) => `${one.id}→${id} ${confidence}`),
  )
  if (wrong.length) console.error(`${name}: ${wrong.join(', ')}`)
  return {
    Pictures: name,
    'Right first': share(results, (one) => isRight(one, one.works[0]?.id)),
    'Any wrong match': share(results, (one) => one.works.some(({ id }) => !isRight(one, id))),
    'Median s': seconds[seconds.length >> 1].toFixed(1),
    'Most s': seconds.at(-1).toFixed(1),
  }
}

/** The same photographs, among 100,000 generated works. */
export async function identifyAmongMany() {
  const folder = join(KEPT, 'many.docent')
  if (!existsSync(folder)) {
    await generate('many')
    await docent('import', folder, data('photos/references.csv'))
    // Analysing it would also guess the attributes of every generated work.
    const references = await project('photos', { table: 'references.csv', analysed: true })
    const cache = new Sqlite(join(folder, 'cache/cache.db'))
    cache.prepare('ATTACH ? AS theirs').run(join(references, 'cache/cache.db'))
    cache.exec('REPLACE INTO vectors SELECT * FROM theirs.vectors').close()
  }
  const some = photographs('mcv').filter((_, index) => index % 3 === 0)
  const paths = some.slice(0, 5).map(({ image }) => data('photos', image))
  const command = ['identify', ...paths, '--project', folder, '--no-things']
  // The first embeds the catalogue's makers.
  await docent(...command)
  const { megabytes } = await timed(...command)
  const results = await identified(folder, 'photos', some)
  const isRight = (photograph, id) => truthsOf(photograph).includes(id)
  printTable([{ ...line('`mcv`', results, isRight), 'Most MB': megabytes.toFixed(0) }])
}

export async function identify() {
  const folder = await gallery()
  const mcv = await identified(folder, 'photos', photographs('mcv'))
  const frames = await identified(folder, 'photos', photographs('est'))
  const isRight = (photograph, id) => truthsOf(photograph).includes(id)
  printTable([
    line('`mcv`', mcv, isRight),
    line(
      'Gallery frames with a known work',
      frames.filter((frame) => frame.reference_ids),
      isRight,
    ),
    line(
      'Gallery frames with none',
      frames.filter((frame) => !frame.reference_ids),
      isRight,
    ),
  ])
  const shown = frames.flatMap((frame) => truthsOf(frame).map((id) => frame.works.some((work) => work.id === id)))
  console.log(`Works in the gallery frames that are found: ${share(shown, Boolean)}`)
  const slowest = frames.reduce((a, b) => (b.seconds > a.seconds ? b : a))
  const { seconds } = await timed('identify', data('photos', slowest.image), '--project', folder, '--no-things')
  console.log(`The slowest frame as a command of its own, with the loading of the models: ${seconds.toFixed(1)} s`)
}

export async function strangers() {
  const folder = copyOf(await gallery(), 'gallery-less-one')
  const works = new Sqlite(join(folder, 'project.db'))
  const cache = new Sqlite(join(folder, 'cache/cache.db'))
  const hashOf = works.prepare('SELECT hash FROM pictures WHERE work = ?').pluck()
  const rename = cache.prepare('UPDATE vectors SET hash = ? WHERE hash = ?')
  const bereft = await identified(folder, 'photos', photographs('mcv'), (photograph, look) => {
    const hash = hashOf.get(photograph.reference_ids)
    rename.run('removed', hash)
    return look().finally(() => rename.run(hash, 'removed'))
  })
  printTable([line('`mcv`, without their own reference', bereft, () => false)])
}

export async function lookalikes() {
  const pictures = shuffled(rowsOf('semart/catalogue.csv'), 'lookalikes', ({ id }) => id).slice(0, 300)
  const results = await identified(await project('paintings', { analysed: true }), 'semart', pictures)
  // The sets share a few works, and nothing links them. So every match counts as wrong here, and is listed.
  printTable([line('`semart` against `paintings`', results, () => false)])
}

export async function duplicates() {
  const { seconds, lines } = await timed('duplicates', await project('paintings', { analysed: true }), '--json')
  const workOf = new Map(rowsOf('paintings/sources.csv').map(({ id, work }) => [id, work]))
  const copies = [...Map.groupBy(workOf.keys(), (id) => workOf.get(id)).values()]
  const known = copies.flatMap((ids) =>
    ids.flatMap((id, at) => ids.slice(0, at).map((other) => String([id, other].sort()))),
  )
  const found = lines().map(({ work, other }) => String([work, other].sort()))
  console.error(`Not listed as copies: ${found.filter((pair) => !known.includes(pair)).join(' ')}`)
  printTable([
    {
      'Known pairs found': share(known, (pair) => found.includes(pair)),
      'Found pairs that are known': share(found, (pair) => known.includes(pair)),
      Seconds: seconds.toFixed(0),
    },
  ])
}
