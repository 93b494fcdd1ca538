import { readFileSync } from 'node:fs'
import { getDocument } from 'pdfjs-dist/legacy/build/pdf.mjs'
import { expect, test } from 'vitest'
import { exhibitionDesk, FRENCH, LABELS, SHELL } from '../../support/exhibition.ts'

/** Each page's words, and its smallest and commonest type in points. */
async function readPages(path) {
  const task = getDocument({ data: new Uint8Array(readFileSync(path)) })
  const pdf = await task.promise
  const pages = []
  for (let number = 1; number <= pdf.numPages; number++) {
    const { items } = await (await pdf.getPage(number)).getTextContent()
    const text = items.map(({ str, hasEOL }) => (hasEOL ? `${str} ` : str)).join('')
    pages.push({
      text: text.replace(/\s+/g, ' '),
      sizes: items.filter(({ str }) => str.trim()).map(({ height }) => height),
    })
  }
  await task.destroy()
  return pages
}

async function labelDesk(options) {
  const desk = await exhibitionDesk(options)
  async function print(more) {
    const report = await desk.exported('wall-labels', more)
    const pages = report.path ? await readPages(report.path) : []
    return { ...report, pages, text: pages.map(({ text }) => text).join(' ') }
  }
  return { ...desk, print }
}

test('a label has its heading with the qualifiers, its text as typed, and a last line only where one is owed', async () => {
  const { print } = await labelDesk()
  const venus = await print({ works: ['A1'] })
  expect(venus.text).toMatch(
    /^Sandro Botticelli The Birth of Venus c\. 1485 · Tempera on canvas · A1 The painting shows/,
  )
  expect(venus.text).toMatch(
    /owner\. Machine-written, edited by a person\. Adapted from “The Birth of Venus”, example\.org/,
  )
  expect(venus.words).toContain('/FontFile2')
  expect((await print({ works: ['A3'] })).text.trim()).toBe(`Workshop of Titian Untitled A3 ${LABELS.A3}`)
})

test('the report names a label that went out with a year that no source has', async () => {
  const { print, edit, approve } = await labelDesk()
  expect(String((await print({ works: ['A2'] })).remarks)).not.toContain('warning')
  await edit({ label: 'Reapers rest under a pear tree, as they did in 1899.' }, 'A2')
  await approve('A2', ['label'])
  expect((await print({ works: ['A2'] })).remarks).toContain('1 text has a warning in Checks: A2 (Wall label).')
})

test('a label in two languages is held back until both are approved', async () => {
  const { print } = await labelDesk()
  const { text, works, heldBack } = await print({ languages: ['fr', 'en'] })
  expect(text).toMatch(/La Naissance de Vénus The Birth of Venus vers 1485/)
  expect(text).toContain(`${FRENCH.label} ${SHELL}`)
  expect([works, heldBack.map(({ work, language }) => `${work} ${language}`)]).toEqual([1, ['A2 fr', 'A3 fr']])
  expect((await print({ languages: ['ar'] })).words).toContain('NotoSansArabic')
  await expect(print({ languages: ['en', 'fr', 'ar'] })).rejects.toThrow(/one language or two/)
})

test('a text that does not fit is reported and never cut, and the booklet runs it on in large print', async () => {
  const { edit, approve, print } = await labelDesk()
  await edit({ label: `${'Reapers rest under a pear tree. '.repeat(90)}The end.` }, 'A2')
  await approve('A2', ['label'])
  const small = await print({ layout: 'small' })
  expect(small.heldBack).toMatchObject([{ work: 'A2', reason: expect.stringMatching(/\d+ lines too long/) }])
  expect(small.text).not.toContain('Reapers')

  const { pages, text, heldBack } = await print({ works: ['A2'], layout: 'booklet' })
  expect([pages.length > 1, text.match(/Reapers/g).length, text.includes('The end.'), heldBack]).toEqual([
    true,
    90,
    true,
    [],
  ])
  expect(Math.min(...pages.flatMap(({ sizes }) => sizes))).toBeGreaterThanOrEqual(14)
})

test('a letter that no font has holds its label back, and an unapproved label says so on the paper', async () => {
  const { edit, print } = await labelDesk({ isApproved: false })
  await edit({ label: 'A letter \u{10FFFD} of nobody’s.' }, 'A3')
  expect((await print()).refusal).toBeDefined()
  const { text, heldBack } = await print({ unapproved: true })
  expect(text.match(/NOT APPROVED/g)).toHaveLength(2)
  expect(heldBack).toMatchObject([{ work: 'A3', reason: expect.stringContaining('No font') }])
})
