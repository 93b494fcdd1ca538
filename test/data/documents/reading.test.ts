import { readFileSync } from 'node:fs'
import sharp from 'sharp'
import { expect, onTestFinished, test, vi } from 'vitest'
import { createOcr } from '#data/documents/read/ocr.ts'
import { renderPage, withPdf } from '#data/documents/read/pdf.ts'
import { readDocument } from '#data/documents/read/read-document.ts'
import { testFolder } from '../../support/engine.ts'
import { pdfOf, printed } from '../../support/pdf.ts'

const host = { async onPage() {}, async readScannedPage() {}, async storeScannedPage() {} }
const read = (name, contents, more) =>
  readDocument({ path: testFolder().write(name, contents), hash: '', host, ...more })
const outline = ({ blocks }) => blocks.map(({ kind, text }) => `${kind}: ${text}`)

test('two columns read in order, without running heads, and a paragraph runs on past a footnote and a page', async () => {
  const margins = (number) => `${printed(['Dutch Pictures'], 250, 810, 8)} ${printed([String(number)], 295, 30, 8)}`
  // The right column is drawn first.
  const first = [
    printed(['horizon, where a storm is gathering over', 'the well-known towers of the town and the'], 310, 700),
    printed(['The Mill at Evening'], 60, 740, 18),
    printed(
      [
        'A mill stands on the bank of a wide river,',
        'and its sails catch the light. In the back-',
        'ground some boats drift towards the low',
      ],
      60,
      700,
    ),
    printed(['1 The mill was pulled down in 1817.'], 310, 640, 7),
  ]
  const second = [
    printed(['fields beyond them. The background is thinly painted, as it is in most of these.'], 60, 740),
  ]
  const contents = await read(
    'a.pdf',
    pdfOf([first, second].map((parts, index) => [...parts, margins(index + 1)].join(' '))),
  )
  expect(outline(contents)).toEqual([
    'heading: The Mill at Evening',
    'text: A mill stands on the bank of a wide river, and its sails catch the light. In the background some boats drift towards ' +
      'the low horizon, where a storm is gathering over the well-known towers of the town and the fields beyond them. ' +
      'The background is thinly painted, as it is in most of these.',
    'aside: 1 The mill was pulled down in 1817.',
  ])
  expect(contents.blocks[1].boxes.map(({ page, left }) => [page, left > 0.5])).toEqual([
    [1, false],
    [1, true],
    [2, false],
  ])
})

const ENTRY = [
  'heading: The Mill',
  'text: A mill stands on the bank of a wide river, and its sails catch the last of the light.',
  'heading: Bibliography',
  'aside: Smith 1901, p. 4.',
]

test.each([
  [
    'a.md',
    '---\ntitle: "*The Mill*"\n---\n\nA mill stands on the bank of a [wide river](x),[^1] and its sails\ncatch the last of the light.\n\n## Bibliography\n\nSmith 1901, p. 4.',
  ],
  [
    'a.html',
    '<title>x</title><nav>Home</nav><h1>The Mill</h1><p>A mill stands on the bank of a wide river,<sup>1</sup> and its sails<br>catch the last of the light.<script>alert(1)</script><h2>Bibliography</h2><p>Smith 1901, p. 4.',
  ],
  [
    'a.txt',
    '\ufeffThe Mill\r\n\r\nA mill stands on the bank of a wide river, and its sails\r\ncatch the last of the light.\r\n\r\nBibliography\r\nSmith 1901, p. 4.\r\n',
  ],
  ['a.docx', readFileSync(new URL('../../support/entry.docx', import.meta.url))],
])('%s gives the same entry', async (name, contents) => {
  expect(outline(await read(name, contents))).toEqual(ENTRY)
})

const LOCK = `/ID [<00> <00>] /Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <${'1'.repeat(64)}> /U <${'2'.repeat(64)}> >>`

test.each([
  ['locked.pdf', pdfOf([printed(['A secret.'], 60, 700)], LOCK), 'is locked with a password'],
  ['torn.pdf', '%PDF-1.4 and no more', 'is damaged'],
  ['torn.docx', 'PK\x03\x04 and no more', 'is damaged'],
  ['empty.md', '', 'is empty'],
  ['blank.pdf', pdfOf(['']), 'has no text'],
  ['long.txt', Buffer.alloc(31e6, 'a'), 'is past the limit of 30 MB'],
])('%s is refused by name', async (name, contents, cause) => {
  await expect(read(name, contents)).rejects.toThrow(`${name} ${cause}`)
})

test('a scan is read in its own language, and a page that was read before is not read again', async () => {
  const lines = [
    'Le moulin se dresse au bord de la grande riviere, dans la lumiere du soir.',
    'Les bateaux descendent lentement vers la mer, et les nuages passent sur',
    'les tours de la ville que le peintre habitait depuis son enfance.',
  ]
  const source = testFolder().write('a.pdf', pdfOf([printed(lines, 60, 700, 13)]))
  const jpeg = await withPdf(source, async (pdf) => renderPage(pdf, await pdf.getPage(1), 1500))
  const scan = await sharp(jpeg).png().toBuffer()
  const ocr = createOcr()
  onTestFinished(ocr.close)
  const pages = new Map()
  const keeping = {
    ...host,
    readScannedPage: async (_, number) => pages.get(number),
    storeScannedPage: async (_, page) => pages.set(page.number, page),
  }
  const contents = await read('scan.png', scan, { ocr, host: keeping })
  expect(contents).toMatchObject({
    scannedPages: 1,
    blocks: [{ language: 'fra', text: expect.stringContaining('descendent lentement vers la mer') }],
  })
  const unused = { readPage: vi.fn() }
  expect([await read('scan.png', scan, { ocr: unused, host: keeping }), unused.readPage.mock.calls]).toEqual([
    contents,
    [],
  ])
}, 60_000)
