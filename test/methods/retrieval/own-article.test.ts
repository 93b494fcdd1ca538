import { afterAll, expect, test } from 'vitest'
import { parseDate } from '#shared/records/dates/parse.ts'
import { parseMaker } from '#shared/records/makers/parse.ts'
import { openLibrary } from '#data/library/library.ts'
import { createSource } from '#data/library/sources.ts'
import { storeArticles } from '#data/library/store.ts'
import { linkRecord } from '#methods/retrieval/linker/linker.ts'
import { ProfileCache } from '#methods/retrieval/linker/profile-cache.ts'
import { recordQuery } from '#methods/retrieval/query.ts'

const library = openLibrary(':memory:')
const ARTICLES = Object.entries({
  Limekilns: 'Limekilns is a series of paintings by Ida Vale, made between 1890 and 1915.',
  Orchards: 'Orchards is a series of paintings by Ida Vale, made in 1888 and 1899.',
  'Orchards (Vale, Leeds)': 'Orchards is an 1888 painting by Ida Vale.',
  'Salt Marsh':
    'Salt Marsh is a 1901 painting by Ida Vale. It shows the estuary at Blakeney, like her Winter Salt Marsh.',
  'Low Tide': 'Low Tide is a 1901 painting by Ida Vale. A second version is in Leeds.',
  'Self-Portrait (Vale, Leeds)': 'Self-Portrait is a c.1902–1906 painting by Ida Vale.',
  'The Flood of 1852': 'The Flood of 1852 is a painting by Ida Vale. It was painted in 1895.',
  'The Launch': 'The Launch is a painting by Ida Vale of the events of 3 May 1860. Completed in 1896, it is in Hull.',
  'The Ferryman': 'The Ferryman (also known as Crossing and The Old Boat) is an 1897 painting by Ida Vale.',
  Gleaners: 'Gleaners is an 1898 painting by Ida Vale. It is popularly known as The Stubble Field.',
  Thaw: 'Thaw (Russian: Оттепель, Ottepel) is an 1893 painting by Ida Vale.',
  'The Siege of Narva': 'The Siege of Narva is a 1910 painting by Ida Vale.',
  'Black Circle': 'Black Circle is a 1915 painting by Ida Vale.',
  'The Sketcher': 'The Sketcher is a 1900 portrait of Ida Vale by Tom Ash.',
  'Pietà (Sarto)': 'Pietà is a 1524 painting by Andrea del Sarto.',
  'The Ropewalk': 'The Ropewalk is a 1650 painting by Jan Roos.',
  'The Weigh House': 'The Weigh House is a 1650 painting by Jan Roos. He made several copies of it.',
  'The Stoning': 'The Stoning is a painting by Michelangelo Merisi da Caravaggio.',
}).map(([title, text]) => ({ title, text, url: '' }))
storeArticles(library, createSource(library, 'articles.jsonl', '').id, ARTICLES)
afterAll(() => library.close())

function ownArticle(title: string, date: string, maker = 'Ida Vale') {
  const work = { title, maker: parseMaker(maker), date: parseDate(date), timeframe: '' }
  const links = linkRecord(new ProfileCache(library), { ...recordQuery(work), top: 10 })
  return links.find(({ relation }) => relation === 'correct')?.title
}

test('a series is Correct if it names the year, and no single work has the title', () => {
  expect(ownArticle('Limekilns', '1890')).toBe('Limekilns')
  expect(ownArticle('Limekilns', '1903')).toBeUndefined()
  expect(ownArticle('Limekilns', '')).toBeUndefined()
  expect(ownArticle('Orchards', '1899')).toBeUndefined()
})

test('the date may be a few years out only where there is no sign of another version', () => {
  expect(ownArticle('Salt Marsh', '1905')).toBe('Salt Marsh')
  expect(ownArticle('Salt Marsh', '1912')).toBeUndefined()
  expect(ownArticle('Low Tide', '1905')).toBeUndefined()
})

test('a stock title with several versions needs a year that the article names', () => {
  expect(ownArticle('Self-Portrait', '1902')).toBe('Self-Portrait (Vale, Leeds)')
  expect(ownArticle('Self-Portrait', '1904')).toBeUndefined()
})

test('an old work with a stock title may be one year out', () => {
  expect(ownArticle('Pietà', '1523', 'Andrea del Sarto')).toBe('Pietà (Sarto)')
  expect(ownArticle('Pietà', '1520', 'Andrea del Sarto')).toBeUndefined()
})

test('an old work may be many years out only if it has no other version', () => {
  expect(ownArticle('The Ropewalk', '1656', 'Jan Roos')).toBe('The Ropewalk')
  expect(ownArticle('The Weigh House', '1656', 'Jan Roos')).toBeUndefined()
  expect(ownArticle('The Weigh House', '1652', 'Jan Roos')).toBe('The Weigh House')
})

test('the date of the scene is not taken for that of the painting', () => {
  expect(ownArticle('The Flood of 1852', '1895')).toBe('The Flood of 1852')
  expect(ownArticle('The Launch', '1896')).toBe('The Launch')
})

test.each([
  ['The Old Boat', '1897', 'The Ferryman'],
  ['The Stubble Field', '1898', 'Gleaners'],
  ['Оттепель', '1893', 'Thaw'],
])('“%s” is another name that the opening gives', (title, date, article) => {
  expect(ownArticle(title, date)).toBe(article)
})

test('a longer title is Correct if the year agrees and the opening has what it adds', () => {
  expect(ownArticle('Salt Marsh at Blakeney', '1901')).toBe('Salt Marsh')
  expect(ownArticle('Salt Marsh at Blakeney', '1903')).toBeUndefined()
  expect(ownArticle('Salt Marsh at Morston', '1901')).toBeUndefined()
  expect(ownArticle('Winter Salt Marsh', '1901')).toBeUndefined()
  expect(ownArticle('Study for Salt Marsh', '1901')).toBeUndefined()
})

test('a half-translated title needs a shared name, or more than one common word', () => {
  expect(ownArticle('Осада Нарвы', '1910')).toBe('The Siege of Narva')
  expect(ownArticle('Осада Риги', '1910')).toBeUndefined()
  expect(ownArticle('Черный квадрат', '1915')).toBeUndefined()
})

test('neither the sitter nor a painter with the same first name is the maker', () => {
  expect(ownArticle('The Sketcher', '1900')).toBeUndefined()
  expect(ownArticle('The Stoning', '1545', 'Michelangelo')).toBeUndefined()
  expect(ownArticle('Pietà', '1524', 'Andrea del Castagno')).toBeUndefined()
})
