import { expect, test } from 'vitest'
import { siteFromUrl } from '#data/library/text/site.ts'
import { parseWikitext } from '#data/library/text/wikitext.ts'
import { extractQuotations } from '#methods/language/quotations.ts'
import { standsAlone } from '#methods/language/self-contained.ts'

test('an unknown template between words shows as a gap, and no draft quotes that sentence', () => {
  const markup = `{{Zork box|a=1}}
'''Ada Verel''' was a Dutch painter of ships and harbours.{{Zork note|12}} The town bought the panel for {{Zork money|40}} in the year 1871.`
  const { text } = parseWikitext(siteFromUrl('https://en.wikipedia.org/wiki/Ada_Verel'), 'Ada Verel', markup)
  expect(text).toBe(
    'Ada Verel was a Dutch painter of ships and harbours. The town bought the panel for ... in the year 1871.',
  )
  const quoted = extractQuotations({ title: 'Ada Verel', url: '', text }).filter((one) => standsAlone(one.text))
  expect(quoted.map((one) => one.text)).toEqual(['Ada Verel was a Dutch painter of ships and harbours.'])
})
