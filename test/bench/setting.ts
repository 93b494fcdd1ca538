import { execFileSync, spawnSync } from 'node:child_process'
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { pathToFileURL } from 'node:url'
import { gunzipSync } from 'node:zlib'
import { resolveModelsFolder } from '#platform/project/home.ts'
import { allHashedPictures } from '#data/catalogue/pictures/pictures.ts'
import { readCsv } from '#data/formats/csv.ts'
import { readVector } from '#methods/embeddings/analysis-cache.ts'
import { startDocent } from '../support/cli.ts'
import { ROOT } from '../support/folders.ts'

/** Holds `data/` and `peers/`, which are not ours to publish. */
const SHARED = resolve(process.env.DOCENT_BENCH_DATA ?? join(ROOT, '../shared'))
/** Projects are kept here between runs, since analysing one takes minutes. */
export const KEPT = resolve(process.env.DOCENT_BENCH_FOLDER ?? join(ROOT, '.tools/bench'))

export const env = { DOCENT_HOME: join(KEPT, 'home'), DOCENT_MODELS: resolveModelsFolder(process.env) }
export const data = (...path) => join(SHARED, 'data', ...path)

export function rowsOf(...path) {
  const { headers, rows } = readCsv(data(...path), () => false)
  return rows.map(({ cells }) => Object.fromEntries(headers.map((header, at) => [header, cells[at]])))
}

export async function docent(...args) {
  const { code, stderr, lines } = await startDocent([...args, '--json', '--download'], { env }).ended
  if (code) throw new Error(stderr)
  return lines()
}

const PYTHON = process.env.DOCENT_BENCH_PYTHON ?? 'python3'
const OUTPUT = { encoding: 'utf8', maxBuffer: 1e9, stdio: ['ignore', 'pipe', 'pipe'] }

export const python = (...args) => execFileSync(PYTHON, args, OUTPUT)
export const peer = (script, ...args) => python(join(SHARED, 'peers', script), ...args)

const RELEASE = '532cb89'

/** The first release, with its own packages, to race against. */
export function releasedFile(path) {
  const folder = join(KEPT, RELEASE)
  if (!existsSync(folder)) {
    mkdirSync(folder, { recursive: true })
    execFileSync('tar', ['-xC', folder], {
      input: execFileSync('git', ['archive', RELEASE], { cwd: ROOT, maxBuffer: 1e9 }),
    })
    execFileSync('npm', ['ci', '--ignore-scripts', '--omit=dev'], { cwd: folder })
  }
  return join(folder, path)
}

export const importReleased = (path) => import(pathToFileURL(releasedFile(path)).href)

export const sharedArticles = () =>
  ['art', 'general'].flatMap((name) =>
    gunzipSync(readFileSync(data('wikipedia', `${name}.jsonl.gz`)))
      .toString()
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line)),
  )

/** An empty folder to be a user's. */
export function newHome(name) {
  const home = join(KEPT, name)
  rmSync(home, { recursive: true, force: true })
  mkdirSync(home, { recursive: true })
  return home
}

export async function library() {
  await docent('wiki', 'add', data('wikipedia/art.jsonl.gz'), data('wikipedia/general.jsonl.gz'))
  return join(env.DOCENT_HOME, 'library.db')
}

export async function project(set, { table = 'catalogue.csv', analysed = false, name = set } = {}) {
  const folder = join(KEPT, `${name}.docent`)
  if (!existsSync(folder)) await docent('init', folder)
  await docent('import', folder, data(set, table))
  if (analysed) await docent('analyse', folder)
  return folder
}

export const readAllVectors = (open, modelId) =>
  allHashedPictures(open.db).flatMap((picture) => {
    const vector = readVector(open, modelId, picture.hash)
    return vector ? { picture, vector } : []
  })

/** A project of its own to train in, made afresh as a copy of another. */
export function copyOf(folder, name) {
  const copy = join(KEPT, `${name}.docent`)
  rmSync(copy, { recursive: true, force: true })
  cpSync(folder, copy, { recursive: true })
  return copy
}

/** The share of items that pass, with their number: `94.1 (1,422)`. */
export function share(items, passes) {
  if (!items.length) return '-'
  return `${((100 * items.filter(passes).length) / items.length).toFixed(1)} (${items.length.toLocaleString('en')})`
}

export function tableOf(rows) {
  const lines = [Object.keys(rows[0]), Object.keys(rows[0]).map(() => '---'), ...rows.map(Object.values)]
  return lines.map((cells) => `| ${cells.join(' | ')} |\n`).join('')
}

export const printTable = (rows) => console.log(tableOf(rows))

export const printFigures = (figures) =>
  printTable(Object.entries(figures).map(([Figure, Value]) => ({ Figure, Value })))

/** A process or a thread may end while it is being measured. */
function unlessEnded(read, otherwise) {
  try {
    return read()
  } catch {
    return otherwise
  }
}

/** Sums one of Linux's figures, in kB, over a process and all below it. */
function summed(pid, file, figure) {
  const read = (path) => unlessEnded(() => readFileSync(path, 'utf8'), '')
  const childrenOf = (task) => read(`/proc/${pid}/task/${task}/children`).split(' ')
  const children = unlessEnded(() => readdirSync(`/proc/${pid}/task`), []).flatMap(childrenOf)
  const own = Number(figure.exec(read(`/proc/${pid}/${file}`))?.[1] ?? 0)
  return children.filter(Boolean).reduce((sum, child) => sum + summed(child, file, figure), own)
}

/** The peak resident memory and the proportional set size, in MB. */
const peakMemory = (pid) => summed(pid, 'status', /VmHWM:\s*(\d+)/) / 1e3
export const pss = (pid) => summed(pid, 'smaps_rollup', /^Pss:\s*(\d+)/m) * 1.024e-3

/** How long a command takes by the clock, from its start, and the most memory that it holds. */
export const timed = (...args) => timedIn(env.DOCENT_HOME, ...args)

export async function timedIn(home, ...args) {
  const start = performance.now()
  const { child, ended } = startDocent(args, { env: { ...env, DOCENT_HOME: home } })
  let megabytes = 0
  const watching = setInterval(() => (megabytes = Math.max(megabytes, peakMemory(child.pid))), 50)
  const { code, stderr, lines } = await ended.finally(() => clearInterval(watching))
  const cost = { seconds: (performance.now() - start) / 1000, megabytes }
  if (code) throw Object.assign(new Error(stderr), cost)
  return { ...cost, lines }
}

/** `peers/retrieve.py` on a set: its articles by work, and the seconds that it took to index. */
export function peerRun(method, set) {
  const { stdout, stderr } = spawnSync(
    PYTHON,
    [join(SHARED, 'peers/retrieve.py'), method, data(set, 'catalogue.csv')],
    OUTPUT,
  )
  if (!stdout) throw new Error(stderr)
  const lines = stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
  return { run: byWork(lines), seconds: Number(/in ([\d.]+) CPU/.exec(stderr)[1]) }
}

export const byWork = (lines) => new Map(lines.map(({ work, articles }) => [work, articles]))

/** For a set: the articles that have a label for a work. */
export function truthOf(set) {
  const judgements = Map.groupBy(rowsOf(set, 'judgements.csv'), ({ work }) => work)
  return (work, label) => (judgements.get(work.id) ?? []).flatMap((row) => (row.label === label ? row.article : []))
}

export function recall(run, works, truth, label, k) {
  const isFound = (work) =>
    run
      .get(work.id)
      .slice(0, k)
      .some(({ title }) => truth(work, label).includes(title))
  return share(
    works.filter((work) => truth(work, label).length),
    isFound,
  )
}

/** Our own labels on the shared data, which are model-labelled. `labels/README.md` says how each file was made. */
export const labelsOf = (name) =>
  readFileSync(join(import.meta.dirname, 'labels', `${name}.jsonl`), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
