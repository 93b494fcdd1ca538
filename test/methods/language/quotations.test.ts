import { expect, test } from 'vitest'
import { extractQuotations } from '#methods/language/quotations.ts'
import { standsAlone } from '#methods/language/self-contained.ts'

test.each([
  'However, the river is shown in flood on the left.',
  'He moved to Paris in the spring of the year 1886.',
  'The colours of his later years are much darker than these.',
  'Claude Monet (French: [klod mɔnɛ]) was a French painter.',
  'Caravaggio made the technique a dominant element of his style.',
  'Tiepolo painted these scenes for a palace near Moscow.',
  'The panel measures , and hangs in the east wing of the house.',
  'Sommeraften) is a painting of two women on the beach.',
])('does not quote "%s"', (sentence) => {
  expect(standsAlone(sentence)).toBe(false)
})

test('a pronoun that may mean someone else is left as it is', () => {
  const text = 'Ida Vale was a painter. Vale’s mother was Ann Reed. She is known for ferries.'
  expect(extractQuotations({ title: 'Ida Vale', url: '', text }).at(-1).text).toBe('She is known for ferries.')
})

test.each([
  ['Ida Vale (Welsh: [ˈida]; 3 May 1801 – 9 June 1870) was a Welsh painter.', 'Ida Vale was a Welsh painter.'],
  ['Ida Vale (/veɪl/; c.\u20091801 – 1870) was a Welsh painter.', 'Ida Vale was a Welsh painter.'],
  ['Dame Ida Mary Vale, also spelt Vail or Veal, was a Welsh painter.', 'Ida Vale was a Welsh painter.'],
  ['Ida Vale was a Welsh painter. She is known for ferries.', 'Ida Vale is known for ferries.'],
  ['Ida Vale was a painter. Her style is loose.\nIt rained. Vale moved away.', 'Vale’s style is loose.'],
  ['Ida Vale is an oil painting by Ann Reed. It shows a ferry.', 'The work shows a ferry.'],
])('%j is quoted as %j', (text, quoted) => {
  const quotations = extractQuotations({ title: 'Ida Vale', url: '', text })
  expect(quotations.map((quotation) => quotation.text)).toContain(quoted)
  expect(quotations.find((quotation) => quotation.text === quoted).source.passage).toMatch(/Ida (Mary )?Vale/)
})
