// Seeded properties of the parsers: what was written is read back, and damage gives a named refusal, never a crash.
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { Problem } from '#shared/problem.ts'
import { parseDate } from '#shared/records/dates/parse.ts'
import { makerLine } from '#shared/records/makers/maker.ts'
import { parseMaker } from '#shared/records/makers/parse.ts'
import { normaliseSpace } from '#shared/text.ts'
import { toCsv } from '#data/formats/csv.ts'
import { toManifest } from '#data/formats/iiif.ts'
import { toLinkedArt } from '#data/formats/linked-art/write.ts'
import { toXlsx } from '#data/formats/xlsx.ts'
import { escapeXml } from '#data/formats/xml.ts'
import { toXmp } from '#data/formats/xmp.ts'
import { chooseColumns } from '#app/import/columns/choose-columns.ts'
import { openCatalogue } from '#app/import/open-catalogue.ts'
import { testFolder } from '../../support/engine.ts'

const SIGNS = [...`,;|"'\\<>&={}[]:-+@ \t1.0é北`, '\n', 'NaN', '_x000D_', '</a>', 'Ada', '😀']
const text = fc.array(fc.constantFrom(...SIGNS), { maxLength: 12 }).map((signs) => `T${signs.join('')}t`)
const works = fc.array(fc.record({ id: text, title: text }), { minLength: 1, maxLength: 4 })

const published = (work) => ({
  ...work,
  maker: parseMaker('Ada Verel'),
  date: parseDate('1871'),
  technique: '',
  dimensions: '',
  columns: {},
  texts: [],
})
const cellsOf = (all) => all.map(({ id, title }) => [id, title])
const quoted = (all, separator, end) =>
  [['id', 'title'], ...cellsOf(all)]
    .map((row) => row.map((cell) => `"${cell.replaceAll('"', '""')}"`).join(separator))
    .join(end)
const xml = (all, make) => all.map(({ id, title }) => make(escapeXml(id), escapeXml(title))).join('')

const WRITERS = {
  'a.csv': (all) => toCsv(['id', 'title'], cellsOf(all)),
  'semicolons.csv': (all) => quoted(all, ';', '\r\n'),
  'wide.tsv': (all) => Buffer.from(`\ufeff${quoted(all, '\t', '\r')}`, 'utf16le'),
  'a.xlsx': (all) => toXlsx('', ['id', 'title'], cellsOf(all)),
  'list.json': (all) => JSON.stringify(all, null, 1),
  'wrapped.json': (all) => JSON.stringify({ note: '] {', data: all }),
  'lines.json': (all) => all.map((work) => JSON.stringify(work)).join('\n'),
  'iiif.json': (all) =>
    JSON.stringify(all.map((work) => toManifest(published(work), 'https://example.org', { width: 1, height: 1 }))),
  'linked.json': (all) => JSON.stringify(all.map((work) => toLinkedArt(published(work), 'https://example.org'))),
  'axiell.xml': (all) =>
    `<adlibXML>${xml(all, (id, title) => `<record><object_number>${id}</object_number><title>${title}</title></record>`)}</adlibXML>`,
  'lido.xml': (all) =>
    `<lidoWrap>${xml(
      all,
      (id, title) =>
        `<lido><lidoRecID>${id}</lidoRecID><objectIdentificationWrap>` +
        `<titleSet><appellationValue>${title}</appellationValue></titleSet></objectIdentificationWrap></lido>`,
    )}</lidoWrap>`,
  'a.xmp': ([work]) => toXmp(published(work)),
}

async function read(path) {
  const table = await openCatalogue(path)
  const { id, title } = chooseColumns(table, {})
  return (await Array.fromAsync(table.rows)).map(({ cells }) =>
    [id, title].map((header) => normaliseSpace(cells[table.headers.indexOf(header)] ?? '')),
  )
}

test.each(Object.keys(WRITERS))('%s reads back whatever was written', async (name) => {
  const folder = testFolder()
  const property = fc.asyncProperty(works, async (all) => {
    const expected = cellsOf(name === 'a.xmp' ? all.slice(0, 1) : all).map((row) => row.map(normaliseSpace))
    expect(await read(folder.write(name, await WRITERS[name](all)))).toEqual(expected)
  })
  await fc.assert(property, { seed: 10, numRuns: 100 })
})

test.each(Object.keys(WRITERS))('%s, cut or changed anywhere, gives rows or a refusal that names it', async (name) => {
  const folder = testFolder()
  const property = fc.asyncProperty(works, fc.nat(), fc.option(fc.nat(255), { freq: 4 }), async (all, place, byte) => {
    const bytes = Buffer.from(await WRITERS[name](all))
    const at = place % bytes.length
    const result = await read(
      folder.write(name, byte === null ? bytes.subarray(0, at) : bytes.fill(byte, at, at + 1)),
    ).catch((error) => error)
    if (!Array.isArray(result) && !(result instanceof Problem && result.message.includes(name))) throw result
  })
  await fc.assert(property, { seed: 10, numRuns: 150 })
})

test('a year is found however it is dressed', async () => {
  const dresses = fc.constantFrom(
    '#',
    'c. #',
    'ca.#',
    'um #',
    'vers #',
    '# ca.',
    '?#',
    '[#]',
    'June #',
    '#-06-18',
    '18.06.#',
    'dated #',
    ' # ',
  )
  const property = fc.property(fc.integer({ min: 1000, max: 2030 }), dresses, (year, dress) => {
    expect(parseDate(dress.replace('#', year))).toMatchObject({ earliest: year, latest: year })
  })
  await fc.assert(property, { seed: 10, numRuns: 1000 })
})

test('a century is the same in six languages', async () => {
  const roman = fc.constantFrom([14, 'XIV'], [15, 'XV'], [17, 'XVII'], [19, 'XIX'], [20, 'XX'])
  const forms = fc.constantFrom(
    '#th century',
    '#. Jahrhundert',
    '#. Jh.',
    '%e siècle',
    '#e siècle',
    '#de eeuw',
    'sec. %',
    '% secolo',
    'siglo %',
    's. %',
  )
  const property = fc.property(roman, forms, ([n, numeral], form) => {
    expect(parseDate(form.replace('#', n).replace('%', numeral))).toMatchObject({
      earliest: 100 * n - 99,
      latest: 100 * n,
    })
  })
  await fc.assert(property, { seed: 10, numRuns: 300 })
})

test('a maker’s name and doubt survive any order, case and remark', async () => {
  const name = fc.tuple(
    fc.constantFrom('Ada', 'Jean-Luc', 'Éva Marie'),
    fc.constantFrom('Verel', 'Dürer', 'Burne-Jones'),
  )
  const order = fc.constantFrom(
    (a, b) => `${a} ${b}`,
    (a, b) => `${b}, ${a}`,
    (a, b) => `${b.toUpperCase()}, ${a}`,
  )
  const doubt = fc.constantFrom(
    ['#', null],
    ['After #', 'after'],
    ['#, workshop of', 'workshop of'],
    ['# (zugeschrieben)', 'attributed to'],
    ["d'après #", 'after'],
    ['bottega di #', 'workshop of'],
  )
  const property = fc.property(
    name,
    order,
    fc.constantFrom('', ' (Dutch, 1840–1901)', ', 1840-1901'),
    doubt,
    ([given, family], write, remark, [form, qualifier]) => {
      const text = form.replace('#', write(given, family) + remark)
      expect(parseMaker(text.normalize('NFD'))).toMatchObject({ name: `${given} ${family}`, qualifier })
    },
  )
  await fc.assert(property, { seed: 10, numRuns: 1000 })
})

test('no text makes a date or a maker crash, or lose what was typed', async () => {
  const property = fc.property(
    fc.oneof(
      fc.string({ unit: 'binary' }),
      text.map((one) => one.repeat(300)),
    ),
    (typed) => {
      expect([parseDate(typed).text, parseMaker(typed).text]).toEqual([normaliseSpace(typed), normaliseSpace(typed)])
      expect(makerLine(parseMaker(typed))).not.toBe('')
    },
  )
  await fc.assert(property, { seed: 10, numRuns: 1000 })
})
