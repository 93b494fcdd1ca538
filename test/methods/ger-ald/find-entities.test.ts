import { expect, test } from 'vitest'
import { openLibrary } from '#data/library/library.ts'
import { createSource } from '#data/library/sources.ts'
import { storeArticles } from '#data/library/store.ts'
import { findLibraryEntities } from '#methods/ger-ald/find-entities.ts'

function entitiesIn(title, text) {
  const library = openLibrary(':memory:')
  storeArticles(library, createSource(library, 'articles.jsonl', '').id, [{ title, text, url: '' }])
  const entities = findLibraryEntities(library)
  library.close()
  return entities
}

test.each([
  ['Ida Vale', 'Ida Vale (1801 – 1870) was a Welsh painter of ferries.', ['author']],
  ['Night Ferry', 'Night Ferry is an 1840 oil painting by Ida Vale.', ['correct']],
  ['Habakkuk', 'Habakkuk was a prophet of the Hebrew Bible.', ['theme']],
  ['Codex Vale', 'Codex Vale is a Greek manuscript of the New Testament.', []],
  ['Ann Reed', 'Ann Reed (born 1950) is an American gospel singer.', []],
  ['Ferry', 'A ferry is a boat that carries people across water.', []],
])('%s answers the questions that its opening fits', (title, text, questions) => {
  expect(entitiesIn(title, text).map(({ question }) => question)).toEqual(questions)
})

test('a painter’s fame grows with the articles that have the name', () => {
  const library = openLibrary(':memory:')
  const articles = [
    ['Ida Vale', 'Ida Vale (1801 – 1870) was a Welsh painter.'],
    ['Émile Roux', 'Émile Roux (1790 – 1850) was a French painter, who taught Ida Vale.'],
    ['Ferry', 'Ida Vale liked ferries, and so did Roux.'],
  ].map(([title, text]) => ({ title, text, url: '' }))
  storeArticles(library, createSource(library, 'articles.jsonl', '').id, articles)
  expect(findLibraryEntities(library)).toMatchObject([
    { title: 'Ida Vale', fame: 4 },
    { title: 'Émile Roux', fame: 2 },
  ])
  library.close()
})

test('a painting is named with its painter, since its title alone says little', () => {
  const [entity] = entitiesIn('Night Ferry (Vale)', 'Night Ferry is an oil painting by the Welsh artist Ida van Vale.')
  expect(entity.prompt).toBe('Night Ferry by Ida van Vale, a painting')
})
