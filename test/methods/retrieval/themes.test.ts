import { afterAll, expect, test } from 'vitest'
import { parseDate } from '#shared/records/dates/parse.ts'
import { parseMaker } from '#shared/records/makers/parse.ts'
import { openLibrary } from '#data/library/library.ts'
import { createSource } from '#data/library/sources.ts'
import { storeArticles } from '#data/library/store.ts'
import { linkRecord } from '#methods/retrieval/linker/linker.ts'
import { ProfileCache } from '#methods/retrieval/linker/profile-cache.ts'
import { FALLBACK_SEARCH_SCORE, type QueryRecord, recordQuery } from '#methods/retrieval/query.ts'

const library = openLibrary(':memory:')
const ARTICLES = Object.entries({
  'Baptism of Jesus': 'The baptism of Jesus is an event of the Gospels.',
  'John the Baptist': 'John the Baptist was a prophet of the New Testament.',
  Jerome: 'Jerome was a Church Father.',
  Apollo: 'Apollo is a Greek god.',
  Satyr: 'In Greek mythology, a satyr is a spirit of the woods.',
  'Edith Marsh': 'Dame Edith Marsh (1850 – 1920) was an English actress.',
  Delft: 'Delft is a city in the Netherlands.',
  Leeds: 'Leeds is a city in England.',
  Seine: 'The Seine is a river in France. It flows past Argenteuil.',
  'River Thames': 'The River Thames is a river in England.',
  Equestrianism: 'Equestrianism is the skill of riding.',
  Impressionism: 'Impressionism was an art movement.',
  Tempera: 'Tempera is a painting medium, used in Europe until 1500.',
  'Ida Vale': 'Ida Vale (1860 – 1930) was a British painter.',
  'The Hermit': 'The Hermit is a 1901 painting by Ida Vale. It shows Saint Jerome. It is now in a gallery in Leeds.',
}).map(([title, text]) => ({ title, text, url: '' }))
storeArticles(library, createSource(library, 'articles.jsonl', '').id, ARTICLES)
afterAll(() => library.close())

function link(title: string, fields: Partial<QueryRecord> = {}) {
  const work = { title, maker: parseMaker(''), date: parseDate('1901'), timeframe: '', ...fields }
  return linkRecord(new ProfileCache(library), { ...recordQuery(work), top: 10 })
}
const themes = (title: string, fields?: Partial<QueryRecord>) =>
  link(title, fields).filter(({ relation }) => relation === 'theme')
const titlesOf = (articles: { title: string }[]) => articles.map(({ title }) => title)
/** The themes that a draft may quote. */
const quoted = (title: string, fields?: Partial<QueryRecord>) =>
  titlesOf(themes(title, fields).filter(({ score }) => score >= 0.6))

test.each([
  ['The Baptism of Christ', 'Baptism of Jesus'],
  ['Die Taufe Christi', 'Baptism of Jesus'],
  ['Landscape with Saint Jerome', 'Jerome'],
  ['Portrait of Dame Edith Marsh', 'Edith Marsh'],
  ['Edith Marsh in her garden', 'Edith Marsh'],
  ['View of Delft', 'Delft'],
])('“%s” surely shows %s, and nothing else', (title, article) => {
  expect(quoted(title)).toEqual([article])
})

test.each([
  ['The Temple of Apollo', 'Apollo'],
  ['The Daughter of Edith Marsh', 'Edith Marsh'],
  ['Edith Marsh’s House', 'Edith Marsh'],
  ['A Girl from Delft', 'Delft'],
  ['Satyr', 'Satyr'],
  ['The Baptism of Christ', 'John the Baptist'],
  ['Barges on the Thames', 'River Thames'],
  ['Equestrian Portrait', 'Equestrianism'],
  ['An Officer on Horseback', 'Equestrianism'],
])('“%s” leads to %s, which is not quoted', (title, article) => {
  expect(titlesOf(themes(title))).toContain(article)
  expect(quoted(title)).not.toContain(article)
})

test('the subject, style and technique fields lead to their articles, none of which is quoted', () => {
  const fields = { subject: 'lion; Saint Jerome; Delft', style: 'Impressionism', technique: 'tempera on panel' }
  expect(titlesOf(themes('Untitled', fields))).toEqual(['Jerome', 'Delft', 'Impressionism', 'Tempera'])
  expect(quoted('Untitled', fields)).toEqual([])
})

test('the place where a work hangs is not its theme', () => {
  expect(titlesOf(themes('The Hermit', { maker: parseMaker('Ida Vale') }))).toEqual(['Jerome'])
})

test('a guess has no label, says where it comes from, and scores too little to reach a draft', () => {
  const guess = { relation: null, score: FALLBACK_SEARCH_SCORE }
  expect(link('Saints in a Cave', { maker: parseMaker('Ida Vale') })).toContainEqual(
    expect.objectContaining({ ...guess, title: 'Jerome', reason: 'Only a guess: the article “The Hermit” names it.' }),
  )
  expect(link('Regatta at Argenteuil')).toContainEqual(expect.objectContaining({ ...guess, title: 'Seine' }))
})
