// Files that version 0.1 wrote, on the tests' own small collections. test/platform/project tries each project format.
import { cpSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { describedProject, SAID } from '../support/described.ts'
import { openEngine, testFolder } from '../support/engine.ts'
import { ROOT } from '../support/folders.ts'
import { learnableProject } from '../support/learnable.ts'
import { withPack } from '../support/study.ts'

const stored = (path) => join(ROOT, 'test/support/release-0.1', path)

test('its settings and its library open whole', async () => {
  const folder = testFolder()
  cpSync(stored('home'), folder.path('home'), { recursive: true })
  const { ask } = openEngine(folder)
  expect(await ask('settings.read')).toMatchObject({ person: 'Ada', offline: true, contact: 'ada@example.org' })
  expect(await ask('library.sources')).toMatchObject([{ articles: 13 }])
  expect(await ask('lookup.name', { text: 'boticeli', top: 1 })).toMatchObject([{ title: 'Sandro Botticelli' }])
  expect((await ask('library.article', { title: 'Titian' })).text).toContain('was a Venetian painter')
})

test('its pack opens, and both its answers and new ones are merged', async () => {
  const { ask, folder } = openEngine()
  cpSync(stored('study/project'), folder.path('Study.docent'), { recursive: true })
  await ask('project.open', { folder: folder.path('Study.docent') })
  const merge = (path) => ask('judgements.import', { path })
  expect(await merge(stored('study/Ben.docent-answers'))).toMatchObject({ added: 2, problems: [] })

  const ben = await withPack({ person: 'Ben', path: stored('study/Ben.docent-pack') })
  const pairs = await ben.pairs()
  expect(pairs).toHaveLength(9)
  await ben.say(pairs[8].work, pairs[8].article, 'theme')
  expect(await merge(await ben.send())).toMatchObject({ added: 1, problems: [] })
})

test('its release gives the tables that were frozen in it', async () => {
  const { problems, scores } = await openEngine().ask('release.reproduce', { path: stored('study/release') })
  expect([problems, scores.map(({ retriever }) => retriever)]).toEqual([[], ['linked', 'bm25']])
})

test('its trained models give the answers that they gave in it', async () => {
  const { ask, run } = await learnableProject()
  for (const skill of ['attributes', 'ranker'])
    await run('trained.use', await ask('trained.add', { path: stored(`models/${skill}.docent-model`) }))
  const { figures } = await run('evaluate.attributes', {})
  expect(figures.map(({ value }) => value)).toEqual([1, 1, 1, 1, 1, expect.closeTo(0.0765, 1)])
  expect(await ask('articles.retrieve', { work: 'W9', retriever: 'ranker', top: 2 })).toMatchObject([
    { title: 'Titian', score: expect.closeTo(0.5, 3) },
    { title: 'Harvest', score: expect.closeTo(0.486, 3) },
  ])
})

test('its decoder and its filler write what they wrote in it, now with the record’s maker', async () => {
  const { ask, run } = await describedProject()
  for (const skill of ['writer', 'filler'])
    await run('trained.use', await ask('trained.add', { path: stored(`models/${skill}.docent-model`) }))
  const { sentences, models } = await ask('explain.write', { work: 'W19', writer: 'conditional' })
  const { content, form } = SAID['Claude Monet']
  expect(models.filler).toMatch(/^filler-/)
  expect(sentences.map(({ filled }) => filled?.text)).toEqual([content, form, undefined, undefined])
  expect(sentences[2].words.find(({ slot }) => slot).slot.filling).toMatchObject({
    text: 'Claude Monet',
    source: { kind: 'record' },
  })
}, 60_000)
