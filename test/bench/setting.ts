import { execFileSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { readCsv } from '../../src-main/features/exchange/csv.ts'
import { modelsFolderOf } from '../../src-main/project/home.ts'
import { startDocent } from '../support/cli.ts'
import { ROOT } from '../support/folders.ts'

/** Holds `data/` and `peers/`, which are not ours to publish. */
const SHARED = resolve(process.env.DOCENT_BENCH_DATA ?? join(ROOT, '../shared'))
/** Projects are kept here between runs, since analysing one takes minutes. */
const KEPT = resolve(process.env.DOCENT_BENCH_FOLDER ?? join(ROOT, '.tools/bench'))

export const env = { DOCENT_HOME: join(KEPT, 'home'), DOCENT_MODELS: modelsFolderOf(process.env) }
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

export function python(...args) {
  const options = { encoding: 'utf8', maxBuffer: 1e9, stdio: ['ignore', 'pipe', 'pipe'] }
  return execFileSync(process.env.DOCENT_BENCH_PYTHON ?? 'python3', args, options)
}
export const peer = (script, ...args) => python(join(SHARED, 'peers', script), ...args)

export async function library() {
  await docent('wiki', 'add', data('wikipedia/art.jsonl.gz'), data('wikipedia/general.jsonl.gz'))
  return join(env.DOCENT_HOME, 'library.db')
}

export async function project(set, { table = 'catalogue.csv', analysed = false } = {}) {
  const folder = join(KEPT, `${set}.docent`)
  if (!existsSync(folder)) await docent('init', folder)
  await docent('import', folder, data(set, table))
  if (analysed) await docent('analyse', folder)
  return folder
}

/** The share of items that pass, with their number: `94.1 (1,422)`. */
export function share(items, passes) {
  if (!items.length) return '-'
  return `${((100 * items.filter(passes).length) / items.length).toFixed(1)} (${items.length.toLocaleString('en')})`
}

export function printTable(rows) {
  const line = (cells) => console.log(`| ${cells.join(' | ')} |`)
  line(Object.keys(rows[0]))
  line(Object.keys(rows[0]).map(() => '---'))
  for (const row of rows) line(Object.values(row))
  console.log()
}
