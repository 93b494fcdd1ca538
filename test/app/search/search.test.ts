// The collection answers from copies in memory, which must follow the database.
import { expect, onTestFinished, test } from 'vitest'
import { dot, toUnitVector } from '#shared/vectors.ts'
import { createInitialiser } from '#platform/ml/graph/arrays.ts'
import { openProject } from '#platform/project/project.ts'
import { storeVector } from '#methods/embeddings/analysis-cache.ts'
import { pictureKey, loadQuantisedVectors } from '#methods/embeddings/quantised-vectors.ts'
import { emptyProject, filledProject, openEngine } from '../../support/engine.ts'

const having = (ask, values) => ask('works.find', { filters: { values } })

test('filters follow an edit, its undoing and a text, also in an engine that only reads', async () => {
  const { ask, folder, project } = await filledProject()
  const reader = openEngine(folder)
  await reader.ask('project.open', { folder: project })
  const inBoth = (values) => Promise.all([having(ask, values), having(reader.ask, values)])

  expect(await inBoth({ school: 'Frisian' })).toEqual([[], []])
  await ask('records.edit', { works: ['A2'], fields: { school: 'Frisian' } })
  expect(await inBoth({ school: 'Frisian' })).toEqual([['A2'], ['A2']])
  await ask('project.undo', {})
  expect(await inBoth({ school: 'Frisian' })).toEqual([[], []])
  await ask('describe.edit', { work: 'A1', by: 'Ada', texts: { content: 'A shore.' } })
  expect(await inBoth({ state: 'edited' })).toEqual([['A1'], ['A1']])
})

test('an import of thousands is listed and counted in order, and is gone once undone', async () => {
  const { ask, run, folder } = await emptyProject()
  const ids = Array.from({ length: 5400 }, (_, n) => `w${n}`)
  const rows = ids.map((id, n) => `${id},Study ${n},${n % 3 ? 'Dutch' : 'French'}`)
  expect(await ask('works.find', {})).toEqual([])
  await run('import.start', { paths: [folder.write('many.csv', ['id,title,school', ...rows].join('\n'))] })

  expect(await ask('works.find', { search: 'study' })).toEqual(ids)
  expect((await ask('works.facets', { search: 'study' })).values.school).toEqual([
    { value: 'Dutch', works: 3600 },
    { value: 'French', works: 1800 },
  ])
  await ask('project.undo', {})
  expect(await ask('works.find', {})).toEqual([])
})

test('rough vectors give cosines to two places, take in new ones, and keep to one model', async () => {
  const { project: folder, close } = await emptyProject()
  await close()
  const project = openProject(folder, 'a test')
  onTestFinished(() => project.close())
  const { uniform } = createInitialiser(1)
  const vectors = Array.from({ length: 600 }, () => toUnitVector(uniform(1, 100).values))
  const hashOf = (at) => (at + 1).toString(16).padStart(13, '0')

  for (const [at, vector] of vectors.entries()) {
    storeVector(project, at ? 'ours' : 'another', hashOf(at), vector)
    if (at === 10) await loadQuantisedVectors(project.cache, 'ours')
  }
  const score = (await loadQuantisedVectors(project.cache, 'ours')).scorer(vectors[5])
  const [foreign, ...errors] = vectors.map((vector, at) =>
    Math.abs(score(pictureKey(hashOf(at))) - dot(vector, vectors[5])),
  )
  expect(foreign).toBe(Infinity)
  expect(Math.max(...errors)).toBeLessThan(0.005)

  // Most of these vectors have outlived their pictures.
  const byHash = new Map([100, 200, 300, 400].map((at) => [hashOf(at), [at]]))
  const nearest = (await loadQuantisedVectors(project.cache, 'ours')).nearest(
    vectors[5],
    3,
    (hash) => byHash.get(hash) ?? [],
  )
  const exact = [100, 200, 300, 400].map((picture) => ({ picture, cosine: dot(vectors[5], vectors[picture]) }))
  expect(nearest).toEqual(exact.sort((a, b) => b.cosine - a.cosine).slice(0, 3))
})
