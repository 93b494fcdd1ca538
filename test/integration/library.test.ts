import { gzipSync } from 'node:zlib'
import { expect, onTestFinished, test } from 'vitest'
import { openLibrary } from '../../src-main/features/wiki/library.ts'
import { addSource, listSources } from '../../src-main/features/wiki/sources.ts'
import { ARTICLES, toJsonLines } from '../support/collection.ts'
import { filledProject, openEngine, testFolder } from '../support/engine.ts'

const found = async (ask, text) => (await ask('lookup.name', { text, top: 1 }))[0]?.title

test('reads gzip, names its bad lines, and forgets a removed source', async () => {
  const { ask, run, folder } = openEngine()
  const path = folder.write('art.jsonl.gz', gzipSync(`\ufeff${toJsonLines(ARTICLES)}{"title":"Lonely"}\r\n{oops\n`))
  const problems = [expect.stringMatching(/line 14, has no "text"/), expect.stringMatching(/line 15, is not JSON/)]
  expect(await run('library.add', { paths: [path] })).toEqual([{ name: 'art', articles: 13, skipped: 2, problems }])
  expect(await found(ask, 'titian')).toBe('Titian')
  await ask('library.remove', { name: 'art' })
  expect(await found(ask, 'titian')).toBeUndefined()
})

test('a new edition replaces the old one, but only once it is whole', async () => {
  const { ask, run, folder } = openEngine()
  const add = (content) => run('library.add', { paths: [folder.write('art.jsonl', content)] })
  await add(toJsonLines(ARTICLES))
  await expect(add('title,text\nA,B\n')).rejects.toThrow(/art.jsonl, line 1, is not JSON. Docent reads JSON Lines/)
  await expect(add(gzipSync(toJsonLines(ARTICLES)).subarray(0, 300))).rejects.toThrow(/ends too early/)
  expect(await found(ask, 'titian')).toBe('Titian')
  await add(toJsonLines(ARTICLES.slice(0, 2)))
  expect(await ask('library.sources')).toMatchObject([{ name: 'art', articles: 2, complete: true }])
})

test('an interrupted read goes on from its last batch', async () => {
  const library = openLibrary(':memory:')
  onTestFinished(() => library.close())
  const articles = Array.from({ length: 1200 }, (_, n) => ({ title: `Number ${n}`, text: 'Text.' }))
  const path = testFolder().write('many.jsonl', toJsonLines(articles))
  await expect(addSource(library, path, () => Promise.reject(new Error('stop')))).rejects.toThrow('stop')
  expect(listSources(library)).toMatchObject([{ articles: 500, complete: false }])
  let batches = 0
  expect(await addSource(library, path, async () => void batches++)).toMatchObject({ articles: 1200 })
  expect(batches).toBe(1)
})

test('two sources with the same titles give as many results as one', async () => {
  const { ask, run, folder } = await filledProject()
  const titles = async () =>
    (await ask('articles.retrieve', { work: 'A1', retriever: 'bm25', top: 4 })).map(({ title }) => title)
  const before = await titles()
  await run('library.add', { paths: [folder.write('again.jsonl', toJsonLines(ARTICLES))] })
  expect((await titles()).sort()).toEqual(before.sort())
})
