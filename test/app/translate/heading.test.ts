import { expect, test } from 'vitest'
import { parseDate } from '#shared/records/dates/parse.ts'
import { parseMaker } from '#shared/records/makers/parse.ts'
import { translateMakerAndDate } from '#app/translate/heading.ts'

test.each([
  ['Attributed to CRANACH, Lucas the Elder', 'ca. 1520-25', 'fr', 'Attribué à Lucas Cranach l’Ancien', 'vers 1520-25'],
  ['Workshop of Titian', '1550s', 'de', 'Titian (Werkstatt)', '1550er Jahre'],
  ['Titian', 'Late 1700s', 'fr', 'Titian', 'fin du XVIIIe siècle'],
  ['Titian', '17th century', 'es', 'Titian', 'siglo XVII'],
  ['Titian', 'Mid-1900s', 'it', 'Titian', 'metà del XX secolo'],
  ['Titian', 'early 1550s', 'fr', 'Titian', 'early 1550s'],
  ['Titian', 'probably 1550s', 'fr', 'Titian', 'probably 1550s'],
  ['Titian', '1550s (?)', 'fr', 'Titian', '1550s (?)'],
  ['Circle of Titian', 'c. 1550', 'cy', 'Circle of Titian', 'c. 1550'],
])('%s, %s, in %s keeps its qualifiers', (maker, date, language, ...expected) => {
  const work = { title: '', technique: '', maker: parseMaker(maker), date: parseDate(date) }
  expect(Object.values(translateMakerAndDate(work, language))).toEqual(expected)
})
