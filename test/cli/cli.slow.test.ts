import { spawnSync } from 'node:child_process'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { startDocent } from '../support/cli.ts'
import { writeCollection } from '../support/collection.ts'
import { homeIn, testFolder } from '../support/engine.ts'
import { ROOT } from '../support/folders.ts'
import { writeTinySiglip } from '../support/tiny-model.ts'

function terminal(folder = testFolder()) {
  const docent = (...args) => startDocent(args, { env: homeIn(folder), cwd: folder.root }).ended
  const json = async (...args) => {
    const { code, stderr, lines } = await docent(...args, '--json')
    expect(code, stderr).toBe(0)
    return lines()
  }
  return { folder, docent, json }
}

test('the main job, with the JSON fields that scripts rely on', async () => {
  const { folder, docent, json } = terminal()
  await writeCollection(folder)
  writeTinySiglip(folder.path('tiny'))
  expect(await json('wiki', 'add', 'articles.jsonl')).toMatchObject([{ name: 'articles', articles: 13 }])
  await json('init', 'P.docent')
  expect(await json('import', 'P.docent', 'catalogue.csv')).toEqual([
    { added: 3, updated: 0, unchanged: 0, problems: [] },
  ])
  expect(await json('works', 'P.docent', '--search', 'titian')).toMatchObject([
    {
      id: 'A3',
      title: 'Untitled',
      maker: { text: 'Workshop of Titian', name: 'Titian', qualifier: 'workshop of' },
      date: { earliest: null },
    },
  ])

  expect(await docent('analyse', 'P.docent')).toMatchObject({
    code: 1,
    stdout: '',
    stderr: expect.stringContaining('--download'),
  })
  await json('models', 'add', 'tiny')
  expect(await json('analyse', 'P.docent')).toMatchObject([{ analysed: 3 }])
  expect(await json('articles', 'P.docent', '--work', 'A2', '--top', '1')).toMatchObject([
    { work: 'A2', articles: [{ title: 'Pieter Bruegel the Elder', relation: 'author', score: expect.any(Number) }] },
  ])

  await json('judge', 'P.docent', 'A2', 'Harvest', 'Theme', '--by', 'Ada')
  await json('edit', 'P.docent', 'A3', '--content', 'A blank panel.', '--by', 'Ada')
  const [first, second, third] = await json('describe', 'P.docent')
  expect([first, second]).toMatchObject([
    { work: 'A1', alt: expect.stringContaining('Venus') },
    { work: 'A2', alt: expect.any(String) },
  ])
  expect(second.content.at(-1).source).toMatchObject({
    kind: 'article',
    title: 'Harvest',
    passage: expect.stringContaining('ripe crop'),
  })
  expect(third.content).toMatchObject([{ text: 'A blank panel.', source: { kind: 'person' } }])

  const [found] = await json('identify', 'images/a2-back.png', '--project', 'P.docent')
  expect(found).toMatchObject({ image: 'images/a2-back.png', works: [{ id: 'A2' }] })
  expect(found.things[0]).toMatchObject({ title: expect.any(String), confidence: expect.any(Number) })
  const [{ things }] = await json('things', 'P.docent', 'A2', '--box', '0,0,0.5,0.5', '--ask', 'which bird?')
  expect(await json('things', 'P.docent', 'A2', '--accept', things[0].title, '--by', 'Ada')).toEqual([
    { work: 'A2', accepted: things[0].title },
  ])
  expect(Object.keys(found.attributes)).toEqual(['type', 'school', 'timeframe', 'author'])
  expect((await json('lookup', 'monet', 'claude'))[0]).toMatchObject({
    title: 'Claude Monet',
    summary: expect.stringContaining('French'),
  })
})

test('a study, from the plan to its release', async () => {
  const { folder, json, docent } = terminal()
  await writeCollection(folder)
  await json('wiki', 'add', 'articles.jsonl')
  await json('init', 'P')
  await json('import', 'P', 'catalogue.csv')
  await json(
    'campaign',
    'create',
    'P',
    'Study',
    '--search',
    'venus',
    '--person',
    'Ada',
    '--person',
    'Ben',
    '--top',
    '1',
  )
  const [{ path }] = await json('pack', 'write', 'P', 'Study', 'packs', '--person', 'Ben')
  await json('pack', 'open', path, 'B')
  const [{ work, article }] = await json('pairs', 'B', 'Study', '--by', 'Ben')
  await json('judge', 'B', work, article, 'theme', '--by', 'Ben')
  await json('pack', 'answers', 'B', 'ben.docent-answers')
  await json('pack', 'merge', 'P', 'ben.docent-answers')
  expect((await docent('evaluate', 'P', 'agreement')).stdout).toContain('No overlap')

  await json('judge', 'P', work, article, 'Correct', '--by', 'Ada')
  expect(await json('evaluate', 'P', 'agreement')).toMatchObject([
    { n: 1, raw: 0, kappa: 0, alpha: 0, ac1: expect.any(Number) },
  ])
  await json('adjudicate', 'P', work, article, 'correct', '--by', 'Lead')
  const scores = await json('evaluate', 'P', 'retrieval', '--retriever', 'linked', '--retriever', 'drqa')
  expect(scores).toMatchObject([
    { retriever: 'linked', n: 1, rows: { 0: { criterion: 'correct', n: 1 } } },
    { retriever: 'drqa' },
  ])
  await json('export', 'P', 'release', 'v1', '--retriever', 'linked', '--retriever', 'drqa')
  expect(await json('reproduce', 'v1')).toEqual(scores)
})

test('wrong usage exits with 2, and a failure with 1 and a plain message', async () => {
  const { docent } = terminal()
  for (const args of [
    ['paint'],
    ['works'],
    ['judge', 'P', 'A1', 'Titian', 'Maybe', '--by', 'Ada'],
    ['articles', 'P', '--top', '0'],
  ]) {
    expect(await docent(...args)).toMatchObject({ code: 2, stdout: '' })
  }
  const { code, stderr } = await docent('works', 'Nowhere.docent')
  expect(code).toBe(1)
  expect(stderr).toMatch(/^.*Nowhere.docent was not found\. Check the path.*\n$/)
})

test.runIf(process.platform === 'linux')('with no display, npm start says so and runs the demo', () => {
  const env = { ...process.env, ...homeIn(testFolder()), DISPLAY: '', WAYLAND_DISPLAY: '' }
  const { status, stdout, stderr } = spawnSync(process.execPath, [join(ROOT, 'build/run.mjs'), 'start'], {
    env,
    encoding: 'utf8',
  })
  expect(status).toBe(0)
  expect(stderr).toContain('no display')
  expect(stdout.match(/^ {2}Context /gm)).toHaveLength(12)
})
