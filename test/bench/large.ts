// Collections of 100,000 works and of a million records, in the real window.
import { spawn } from 'node:child_process'
import { createHash } from 'node:crypto'
import { once } from 'node:events'
import { existsSync, linkSync, mkdirSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { stringify } from 'csv-stringify/sync'
import { chromium } from 'playwright-core'
import { dot, toUnitVector } from '#shared/vectors.ts'
import { locateModel, standardModelEntry } from '#platform/ml/published/registry.ts'
import { openProject } from '#platform/project/project.ts'
import { pictureFile } from '#data/catalogue/pictures/picture-cache.ts'
import { storeVector } from '#methods/embeddings/analysis-cache.ts'
import { ROOT } from '../support/folders.ts'
import { launchWindow } from '../support/window.ts'
import { watchKeys } from './judging.ts'
import { readAllVectors, data, docent, env, KEPT, library, printFigures, pss, rowsOf } from './setting.ts'

const WORKS = 100_000
const REAL = 200
const SEARCHES = ['portrait', 'the', 's', 'virgin child', 'oil on canvas', 'rembr', 'w77777', 'landscape with']
const SCENES = ['a ship in a storm', 'flowers in a vase', 'a woman reading', 'snow', 'horses', 'a city street']
const idOf = (role) => locateModel({ modelsFolder: env.DOCENT_MODELS }, standardModelEntry(role)).id
const hashOf = (id) => createHash('sha256').update(id).digest('hex')

async function imported(name, rows) {
  const [folder, table] = ['docent', 'csv'].map((extension) => join(KEPT, `${name}.${extension}`))
  await docent('init', folder)
  writeFileSync(table, stringify(rows, { header: true }))
  await docent('import', folder, table)
  return folder
}

const realRecords = () => [...rowsOf('paintings/catalogue.csv'), ...rowsOf('semart/catalogue.csv')]
const drawn = (n, at) => createHash('sha256').update(`${n} ${at}`).digest().readUInt32LE()

/** Real records, each field from another work. */
function mixedRecords(
  count,
  fields = ['title', 'artist', 'date', 'type', 'school', 'style', 'technique', 'description'],
) {
  const records = realRecords()
  const recordOf = (n) => fields.map((field, at) => [field, records[drawn(n, at) % records.length][field] ?? ''])
  return Array.from({ length: count }, (_, n) => ({ id: `w${n}`, ...Object.fromEntries(recordOf(n)) }))
}

/** Each work has a real thumbnail, and a vector between three real ones. */
export async function generate(name = 'large') {
  const few = realRecords()
    .slice(0, REAL)
    .map(({ id, image }) => ({ id, title: id, image: data('paintings', image) }))
  const small = await imported(`${name}-few`, few)
  await docent('analyse', small)
  const rows = mixedRecords(WORKS)

  const source = openProject(small, null)
  const project = openProject(await imported(name, rows), 'a benchmark')
  const model = idOf('encoder')
  const real = readAllVectors(source, idOf('encoder'))
  const thumbnails = await Promise.all(real.map(({ picture }) => pictureFile(source, picture, 'thumbnail')))
  const insert = project.db.prepare(
    'INSERT INTO pictures (work, position, path, stamp, hash, width, height, file) VALUES (?, 0, ?, ?, ?, ?, ?, ?)',
  )
  const predict = project.cache.prepare("INSERT INTO predictions VALUES (?, ?, '', 'null')")
  function between(pictures, n) {
    const [first, second, third] = [n, drawn(n, 'a'), drawn(n, 'b')].map((at) => pictures[at % REAL].vector)
    return toUnitVector(first.map((own, at) => 2 * own + second[at] + third[at]))
  }
  for (const db of [project.db, project.cache]) db.exec('BEGIN')
  for (const [n, { id }] of rows.entries()) {
    const { picture } = real[n % REAL]
    const hash = hashOf(id)
    const { path, stamp, width, height } = picture
    insert.run(id, path, stamp, hash, width, height, JSON.stringify({ ...picture.file, hash }))
    storeVector(project, model, hash, between(real, n))
    predict.run(model, hash)
    const thumbnail = join(project.folder, 'cache/thumbnails', hash.slice(0, 2), `${hash}.jpg`)
    mkdirSync(dirname(thumbnail), { recursive: true })
    linkSync(thumbnails[n % REAL], thumbnail)
  }
  // Analysis stores the second model's vectors after the first's.
  const spotter = idOf('spotter')
  const spotted = readAllVectors(source, spotter)
  for (const [n, { id }] of rows.entries()) storeVector(project, spotter, hashOf(id), between(spotted, n))
  for (const db of [project.db, project.cache]) db.exec('COMMIT')
  for (const one of [source, project]) one.close()
}

/** In the page: scrolls at so many pixels a second, and gives the time between frames. */
async function scrollGaps(speed) {
  const grid = document.querySelector('.grid')
  const gaps = []
  for (let last = await new Promise(requestAnimationFrame); gaps.length < 300;) {
    const now = await new Promise(requestAnimationFrame)
    grid.scrollTop += (speed * (now - last)) / 1000
    gaps.push(now - last)
    last = now
  }
  return gaps
}

function dropped(gaps) {
  const due = gaps.reduce((sum, gap) => sum + Math.max(1, Math.round(gap / (1000 / 60))), 0)
  return `${due - gaps.length} of ${due}`
}

function spread(times) {
  const sorted = times.toSorted((a, b) => a - b)
  return `${sorted[sorted.length >> 1].toFixed(0)} / ${sorted.at(-1).toFixed(0)} (${times.length})`
}

/** How many of the works that an exact comparison puts first were given. */
function agreement(folder, answers) {
  const project = openProject(folder, null)
  const stored = readAllVectors(project, idOf('encoder'))
  project.close()
  const hits = [...answers].flatMap(([work, given]) => {
    const query = stored.find(({ picture }) => picture.work === work).vector
    const cosines = new Map(stored.map(({ picture, vector }) => [picture.work, dot(query, vector)]))
    const least = [...cosines.values()].sort((a, b) => b - a)[given.length]
    return given.map((id) => cosines.get(id) >= least)
  })
  return `${hits.filter(Boolean).length} of ${hits.length}`
}

/** From the start of the process to the first picture on the screen. Playwright joins afterwards, since it slows a start. */
async function launchTime(folder) {
  const start = Date.now()
  const flags = ['--remote-debugging-port=0', ...(process.getuid() ? [] : ['--no-sandbox'])]
  const child = spawn(process.env.DOCENT_ELECTRON, [...flags, ROOT, folder], { env: { ...process.env, ...env } })
  let printed = ''
  child.stderr.on('data', (text) => (printed += text))
  await sleep(5000)
  const browser = await chromium.connectOverCDP(/ws:\S+/.exec(printed)[0])
  const [page] = browser.contexts()[0].pages()
  const painted = await page.evaluate(() => {
    const times = [...document.querySelectorAll('[data-drawn]')].map(({ dataset }) => Number(dataset.drawn))
    return performance.timeOrigin + Math.min(...times)
  })
  child.kill()
  await once(child, 'close')
  return painted - start
}

export async function large() {
  const folder = join(KEPT, 'large.docent')
  await library()
  if (!existsSync(folder)) await generate()

  const launches = []
  for (let n = 0; n < 6; n++) launches.push(await launchTime(folder))
  // The first fills the caches of compiled code.
  launches.shift()

  const { app, page, ask, show, quit } = await launchWindow(env, [folder])
  /** From the page's question until it has all the answers. */
  const timeOf = (...calls) =>
    page.evaluate(async (all) => {
      const start = performance.now()
      const replies = await Promise.all(all.map((call) => window.docent.ask(...call)))
      const [answer] = replies.map(({ json }) => JSON.parse(json))
      return { milliseconds: performance.now() - start, answer: answer.slice(0, 60) }
    }, calls)
  async function timeEach(items, callsOf) {
    const results = []
    for (const item of items) results.push(await timeOf(...callsOf(item)))
    return {
      times: spread(results.map(({ milliseconds }) => milliseconds)),
      answers: results.map(({ answer }) => answer),
    }
  }
  const withFacets = (query) => ['works.find', 'works.facets'].map((name) => [name, query])
  await ask('settings.change', { person: 'Ada' })
  await page.reload()
  await page.getByRole('heading', { name: 'School' }).waitFor()
  await page.waitForTimeout(6000)

  const chosen = [{ school: 'French' }, { state: 'none' }, { type: 'portrait', school: 'Dutch' }, {}]
  const filters = chosen.flatMap((values) => [null, [1600, 1899]].map((years) => ({ values, years })))
  const works = Array.from({ length: 10 }, (_, n) => `w${9973 * n}`)
  const searching = await timeEach(SEARCHES, (search) => withFacets({ search }))
  const filtering = await timeEach(filters, (one) => withFacets({ filters: one }))
  const similar = await timeEach(works, (work) => [['works.similar', { work, top: 60 }]])
  const slow = await page.evaluate(scrollGaps, 500)
  const fast = await page.evaluate(scrollGaps, 2000)
  await page.waitForTimeout(2000)

  await show('Annotate')
  await page.locator('[aria-current=true][title]').waitFor()
  await page.evaluate(watchKeys)
  for (let n = 0; n < 40; n++) {
    await page.keyboard.press(String(1 + (n % 5)))
    await page.waitForTimeout(300)
  }
  const keys = await page.evaluate(() => window.delays)
  const megabytes = pss(app.process().pid)

  const first = await timeOf(['works.showing', { search: 'a dog' }])
  const showing = await timeEach(SCENES, (search) => [['works.showing', { search }]])
  await quit()

  printFigures({
    'Launch to the first picture, ms': spread(launches),
    'Search with its facets, ms': searching.times,
    'Filter with its facets, ms': filtering.times,
    'Similar works, ms': similar.times,
    'Similar works that an exact comparison gives too': agreement(
      folder,
      new Map(works.map((work, at) => [work, similar.answers[at]])),
    ),
    'Search of the pictures, ms': showing.times,
    'The first such search, which loads the model, ms': first.milliseconds.toFixed(0),
    'A label, from the key to the next pair, ms': spread(keys),
    'Frames dropped at 500 and 2,000 px a second': `${dropped(slow)}, ${dropped(fast)}`,
    'PSS of all processes after all but the search of pictures, MB': megabytes.toFixed(0),
  })
}

/** Records with no description, as a large museum's export has them. Only the first screenful has pictures. */
export async function million() {
  const folder = join(KEPT, 'million.docent')
  if (!existsSync(folder))
    await imported('million', mixedRecords(1e6, ['title', 'artist', 'date', 'type', 'school', 'technique']))
  const illustrated = realRecords()
    .slice(0, 24)
    .map(({ image }, n) => ({ id: `w${n}`, image: data('paintings', image) }))
  writeFileSync(join(KEPT, 'million-pictures.csv'), stringify(illustrated, { header: true }))
  await docent('import', folder, join(KEPT, 'million-pictures.csv'))

  const launches = []
  for (let n = 0; n < 4; n++) launches.push(await launchTime(folder))
  const { page, quit } = await launchWindow(env, [folder])
  await page.getByRole('heading', { name: 'School' }).waitFor()
  await page.waitForTimeout(3000)
  const searches = []
  for (const search of SEARCHES) {
    const milliseconds = await page.evaluate(
      async (query) => {
        const start = performance.now()
        await Promise.all(['works.find', 'works.facets'].map((call) => window.docent.ask(call, query)))
        return performance.now() - start
      },
      { search },
    )
    searches.push(milliseconds)
  }
  await quit()
  // The first launch fills the caches.
  printFigures({
    'Launch to the first picture, ms': spread(launches.slice(1)),
    'Search with its facets, ms': spread(searches),
  })
}
