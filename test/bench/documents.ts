// Reading and linking the museum's documents, on the nine publications.
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { diffArrays } from 'diff'
import { decodeHTML } from 'entities'
import { plainText } from '#shared/description.ts'
import { capitalise, countWords, foldedWords, toMatchKey } from '#shared/text.ts'
import { openProject } from '#platform/project/project.ts'
import { toCsv } from '#data/formats/csv.ts'
import { startEngine } from '../../src-main/engine/engine.ts'
import { launchWindow } from '../support/window.ts'
import { data, docent, env, KEPT, printFigures, printTable, rowsOf, share, timed } from './setting.ts'

const COOK = 'cook-national-gallery'
const COOK_HTML = data('documents', COOK, '45737-h.htm')
const SCANS = 'salon-des-refuses-1863-scans'
const works = () => rowsOf('documents', 'catalogue.csv')
const withProse = () => [...new Set(works().map(({ publication }) => publication))].filter((name) => name !== SCANS)

/** Chromium prints it justified and hyphenated, with a running head and page numbers. */
async function cookAsPdf() {
  const path = join(KEPT, 'handbook.pdf')
  if (existsSync(path)) return path
  const style = `<style>body { columns: 2; column-gap: 1.5em; margin: 0; font-size: 11pt; hyphens: auto }
    p { text-align: justify } .pagenum, img { display: none }</style>`
  const page = join(KEPT, 'handbook.html')
  writeFileSync(page, readFileSync(COOK_HTML, 'latin1').replace('</head>', `${style}</head>`), 'latin1')
  const { app } = await launchWindow(env)
  const pdf = await app.evaluate(async ({ BrowserWindow, session }, url) => {
    const window = new BrowserWindow({ show: false, webPreferences: { session: session.fromPartition('print') } })
    await window.loadURL(url)
    const margin = (text) => `<div style="font-size: 8px; width: 100%; text-align: center">${text}</div>`
    const templates = {
      headerTemplate: margin('A Popular Handbook'),
      footerTemplate: margin('<span class="pageNumber"></span>'),
    }
    const margins = { top: 0.9, bottom: 0.9, left: 0.7, right: 0.7 }
    const options = { pageSize: { width: 6.7, height: 8.5 }, margins, displayHeaderFooter: true, ...templates }
    return (await window.webContents.printToPDF(options)).toString('base64')
  }, pathToFileURL(page).href)
  await app.close()
  writeFileSync(path, Buffer.from(pdf, 'base64'))
  return path
}

/** As a collection system might hold them: `Man, Portrait of a` by `PIOMBO, Sebastiano del`. */
function respell({ title, artist, ...row }) {
  const spelt = title
    .toLowerCase()
    .replace(/\s*\(.*?\)/g, '')
    .replace(/\bst\. /g, 'saint ')
    .replace(/\bmadonna\b/g, 'virgin')
    .replace(/^an? (\w+)'s portrait/, 'portrait of a $1')
    .replace(/ and /g, ' & ')
    .replace(/^(the|an?) (.*)/, '$2, $1')
    .normalize('NFD')
    .replace(/\p{M}/gu, '')
  const [, given, surname] = /^((?:\p{Lu}\S+ )+(?:\p{Ll}{2,3} )*)(\p{Lu}\S+)$/u.exec(artist) ?? []
  const isPlainName = surname && !/\b(?:of|to|by|After|School)\b/.test(artist)
  return {
    ...row,
    title: capitalise(spelt),
    artist: isPlainName ? `${surname.toUpperCase()}, ${given.trim()}` : artist,
  }
}

async function documentsProject(name, rows, paths) {
  const folder = join(KEPT, `${name}.docent`)
  rmSync(folder, { recursive: true, force: true })
  const table = join(KEPT, `${name}.csv`)
  const records = rows.map((row) => ({ ...row, image: row.image && data('documents', row.image) }))
  writeFileSync(table, toCsv(Object.keys(records[0]), records.map(Object.values)))
  await docent('init', folder)
  await docent('import', folder, table)
  return { folder, cost: await timed('documents', 'add', folder, ...paths, '--quote', '--json') }
}

export const allPublications = (name) =>
  documentsProject(
    name,
    works(),
    withProse().map((folder) => data('documents', folder)),
  )

/** An identifier such as `cook12` would give away the number of its entry. */
const toLetters = (id) => id.replace(/\d/g, (digit) => 'qrstuvwxyz'[digit])

const RUN = 4
const runsOf = (text) => foldedWords(text).map((_, at, words) => words.slice(at, at + RUN).join(' '))

/** For each work, whether a passage is in a section that `links.csv` gives it. A section ends at the next heading or figure. */
function readTruth() {
  const files = new Map()
  function sectionTest({ file, line }) {
    if (!line) return (passage) => file.endsWith(`/${passage.document}`)
    if (!files.has(file)) files.set(file, readFileSync(data('documents', file), 'utf8').split('\n'))
    const lines = files.get(file).slice(line - 1)
    const isWhole = line === '1'
    const next = file.startsWith(COOK) ? /^<h[23]/ : /^#|q-figure/
    const end = isWhole ? -1 : lines.findIndex((text, at) => at > 0 && next.test(text))
    const source = lines.slice(0, end < 0 ? undefined : end).join('\n')
    const words = ` ${toMatchKey(decodeHTML(source.replace(/<[^>]*>|\]\([^ ]*\)|\[\^\w+\]/g, ' ')))} `
    return ({ text }) => {
      const own = runsOf(text).slice(0, Math.max(1, foldedWords(text).length - RUN + 1))
      return 2 * own.filter((run) => words.includes(` ${run} `)).length >= own.length
    }
  }
  const links = Map.groupBy(
    rowsOf('documents', 'links.csv').map((link) => ({ ...link, has: sectionTest(link) })),
    ({ id }) => id,
  )
  return (work, relations) =>
    (links.get(work) ?? []).filter(({ relation }) => !relations || relations.includes(relation))
}

async function scoreLinks(folder, publications) {
  const truth = readTruth()
  const listed = await docent('documents', 'passages', folder)
  const lines = new Map(works().map(({ id }, at) => [id, listed[at].passages]))
  const misses = []
  const rows = publications.map((publication) => {
    const ids = works().flatMap((work) => (work.publication === publication ? work.id : []))
    const isIn = (id, passage, relations) => truth(id, relations).some(({ has }) => passage && has(passage))
    const first = ids
      .filter((id) => truth(id, ['entry', 'label', 'essay']).length)
      .map((id) => ({ id, passage: lines.get(id)[0] }))
    const prose = ids.flatMap((id) =>
      lines
        .get(id)
        .flatMap((passage) => (passage.about === 'work' && countWords(passage.text) > 15 ? { id, passage } : [])),
    )
    const isFirst = ({ id, passage }) => isIn(id, passage, ['entry', 'label', 'essay'])
    const isOwn = ({ id, passage }) => isIn(id, passage)
    misses.push(
      ...first.filter((item) => !isFirst(item)).map((item) => ({ first: true, ...item })),
      ...prose.filter((item) => !isOwn(item)),
    )
    return {
      Publication: publication,
      'First passage': share(first, isFirst),
      'Passages in the work’s section': share(prose, isOwn),
    }
  })
  writeFileSync(`${folder}.misses.jsonl`, misses.map((miss) => JSON.stringify(miss)).join('\n'))
  const mean = (column) => (rows.reduce((sum, row) => sum + (parseFloat(row[column]) || 0), 0) / rows.length).toFixed(1)
  const means = Object.keys(rows[0]).map((column, at) => [column, at ? mean(column) : 'Mean'])
  printTable(rows.length > 1 ? [...rows, Object.fromEntries(means)] : rows)
}

export async function documents() {
  const paths = withProse().map((name) => data('documents', name))
  const unnumbered = works().map((row) => ({ ...respell(row), id: toLetters(row.id), number: '' }))
  const catalogues = {
    'as given': works(),
    're-spelt': works().map(respell),
    're-spelt, with no accession numbers': unnumbered,
  }
  for (const [at, [name, rows]] of Object.entries(catalogues).entries()) {
    console.log(`The catalogue ${name}\n`)
    await scoreLinks((await documentsProject(`documents-${at}`, rows, paths)).folder, withProse())
  }
  console.log('Cook’s handbook as a PDF in two columns, and the catalogue re-spelt\n')
  const { folder, cost } = await documentsProject('documents-pdf', works().map(respell), [await cookAsPdf()])
  await scoreLinks(folder, [COOK])
  printFigures({ Pages: cost.lines()[0].pages, Seconds: cost.seconds.toFixed(1), MB: cost.megabytes.toFixed(0) })
}

function textOf(folder, like) {
  const project = openProject(folder, null)
  const query =
    "SELECT text FROM passages JOIN documents ON documents.id = document WHERE path LIKE ? AND kind != 'aside' ORDER BY passages.id"
  const passages = project.db.prepare(query).all(like)
  project.close()
  return passages
}

/** Accents count, and case does not. */
const wordsOf = (text) => text.toLowerCase().match(/[\p{L}\d]+/gu)

async function scans() {
  const { folder, cost } = await documentsProject('documents-scans', works(), [data('documents', SCANS)])
  const words = ['11', '41'].flatMap((page) => {
    const truth = readFileSync(join(import.meta.dirname, 'labels', `salon-page-${page}.txt`), 'utf8')
    const changes = diffArrays(wordsOf(truth), wordsOf(plainText(textOf(folder, `%-${page}.jpg`))))
    return changes.flatMap(({ added, removed, value }) => (added ? [] : value.map(() => !removed)))
  })
  printFigures({ 'Words of the scans that are right': share(words, Boolean), Seconds: cost.seconds.toFixed(1) })
}

/** A paragraph is in order if the PDF has its opening and its end, in that order, after the paragraph before. */
async function readingOrder() {
  const { folder } = await documentsProject('documents-order', works(), [COOK_HTML, await cookAsPdf()])
  const printed = foldedWords(plainText(textOf(folder, '%.pdf')))
    .join('')
    .replace(/\d/g, '')
  const paragraphs = textOf(folder, '%.htm')
    .map(({ text }) => foldedWords(text).join('').replace(/\d/g, ''))
    .filter(({ length }) => length > 200)
  let position = 0
  const found = paragraphs.map((letters) => {
    const at = printed.indexOf(letters, position)
    if (at >= 0 && (position === 0 || at - position < 50_000)) position = at
    return at >= 0 && at === position
  })
  printFigures({ 'Paragraphs of the PDF that are whole and in order': share(found, Boolean) })
}

/** Each document is one of Cook's entries, as text. */
async function manyDocuments(count) {
  const entries = readFileSync(COOK_HTML, 'latin1')
    .split(/(?=<h3>\d)/)
    .slice(1, -1)
  const source = join(KEPT, 'many-documents')
  rmSync(source, { recursive: true, force: true })
  mkdirSync(source)
  for (let at = 0; at < count; at++)
    writeFileSync(join(source, `letter-${at}.html`), `${entries[at % entries.length]}<p>Copy ${at}.</p>`)
  const { folder, cost } = await documentsProject('documents-many', works(), [source])
  const { ask, close } = startEngine({ name: 'the benchmark', isWindow: false, emit() {} }, { ...process.env, ...env })
  await ask('project.open', { folder })
  await ask('works.find', { search: 'a' })
  const times = []
  for (const words of ['the', 'picture', 'virgin child', 'ruskin', 'lands', 'shepherd asleep', 'ven', 'of the'])
    for (const [call, input] of [
      ['documents.search', { query: words }],
      ['works.find', { search: words }],
    ]) {
      const start = performance.now()
      await ask(call, input)
      times.push(performance.now() - start)
    }
  await close()
  return {
    Documents: count,
    Seconds: cost.seconds.toFixed(1),
    MB: cost.megabytes.toFixed(0),
    'Slowest search, ms': Math.max(...times).toFixed(0),
  }
}

export async function reading() {
  await readingOrder()
  await scans()
  printTable([await manyDocuments(500), await manyDocuments(5000)])
}
