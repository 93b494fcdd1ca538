import { expect, test } from 'vitest'
import { toKeywords } from '#shared/description.ts'
import { openDesk } from '../../support/desk.ts'

const keywordsOf = async ({ read }, work) => toKeywords((await read(work)).description.keywords)

test('the subject and its figures are keywords, with their notations', async () => {
  const desk = await openDesk()
  await desk.ask('records.edit', { works: ['A3'], fields: { title: 'The Flight into Egypt' } })
  const keywords = await keywordsOf(desk, 'A3')
  expect(keywords[0]).toEqual({ term: 'Flight into Egypt', notation: '73B64' })
  expect(keywords.map(({ term }) => term)).toContain('Virgin Mary')
})

test('typed keywords get notations, are searched in any language, and are exported once approved', async () => {
  const desk = await openDesk()
  const { ask, edit, approve, exported } = desk
  await edit({ keywords: 'horse, sickle [47I15], zorblat, Horse' }, 'A2')
  expect(await keywordsOf(desk, 'A2')).toEqual([
    { term: 'horse', notation: '46C13141' },
    { term: 'sickle', notation: '47I15' },
    { term: 'zorblat', notation: null },
  ])
  await ask('translations.edit', {
    work: 'A2',
    language: 'fr',
    by: 'Cy',
    texts: { keywords: 'cheval; faucille; zorblat' },
  })
  for (const search of ['sickle', 'faucille']) expect(await ask('works.find', { search })).toEqual(['A2'])
  expect((await exported('xmp')).words).toBe('')

  await approve('A2', ['keywords'])
  expect((await exported('xmp')).words).toMatch(/dc:subject>.*horse.*sickle[^]*iconclass\.org\/47I15/)
  expect((await exported('csv')).words).toContain('46C13141; 47I15')
  expect((await exported('linked-art')).words).toContain('sickle (47I15)')

  await edit({ keywords: 'horse' }, 'A2')
  await ask('translations.discard', { work: 'A2', language: 'fr', parts: ['keywords'] })
  for (const search of ['sickle', 'faucille']) expect(await ask('works.find', { search })).toEqual([])
})
