import { join } from 'node:path'
import Sqlite from 'better-sqlite3'
import { expect, test } from 'vitest'
import { citedArticles, plainText, sentencesOf } from '#shared/description.ts'
import { filledProject, openEngine } from '../../support/engine.ts'

const textOf = async (ask, work) => plainText(sentencesOf((await ask('describe.read', { work })).description))
const labelsOf = async (ask) =>
  (await ask('judgements.list')).map(({ article, label, by }) => `${article} ${label} ${by}`)
const judge = (ask, article, verdict, by = 'Ada') => ask('annotate.answer', { work: 'A1', article, verdict, by })

test('a draft needs no model, and draws on neither the earlier text nor other columns', async () => {
  const { ask } = await filledProject()
  const text = await textOf(ask, 'A1')
  expect(text).toMatch(/goddess standing on a shell.*crisp outlines.*tempera on canvas.*c\. 1485.*Uffizi/)
  expect(text).not.toMatch(/scallop|Grey\b/)
})

test('judgements steer the draft, but not the retriever', async () => {
  const { ask } = await filledProject()
  const retrieved = () => ask('articles.retrieve', { work: 'A1', retriever: 'linked', top: 5 })
  const before = await retrieved()
  expect(await textOf(ask, 'A1')).toContain('shell')
  await judge(ask, 'The Birth of Venus', 'incorrect')
  expect(await textOf(ask, 'A1')).not.toContain('shell')
  await judge(ask, 'The Birth of Venus (Cabanel)', 'correct')
  expect(await textOf(ask, 'A1')).toContain('lying on a wave')
  expect(await retrieved()).toEqual(before)
})

test('judgements stand without the library that they came from', async () => {
  const { ask } = await filledProject()
  await judge(ask, 'Titian', 'incorrect')
  await ask('library.remove', { name: 'articles' })
  expect((await ask('annotate.sheet', { work: 'A1', by: 'Ada' })).pairs).toMatchObject([
    {
      article: 'Titian',
      verdict: 'incorrect',
      url: 'https://example.org/Titian',
      text: expect.stringContaining('Venetian'),
    },
  ])
})

test('undo and redo survive a restart, and only ever add rows', async () => {
  const first = await filledProject()
  await judge(first.ask, 'Titian', 'theme')
  await judge(first.ask, 'Titian', 'author', 'Ben')
  await judge(first.ask, 'Titian', 'incorrect')
  await first.close()

  const { ask } = openEngine(first.folder)
  await ask('project.open', { folder: first.project })
  expect((await ask('project.undo', {})).place).toEqual({ work: 'A1', article: 'Titian', by: 'Ada' })
  await ask('project.undo', {})
  expect(await labelsOf(ask)).toEqual(['Titian theme Ada'])
  await ask('project.redo', {})
  expect(await labelsOf(ask)).toEqual(['Titian theme Ada', 'Titian author Ben'])
  await judge(ask, 'Harvest', 'incorrect')
  expect(await ask('project.redo', {})).toBeNull()

  const db = new Sqlite(join(first.project, 'project.db'))
  expect(db.prepare('SELECT count(*) FROM answers').pluck().get()).toBe(7)
  expect(() => db.exec('DELETE FROM answers')).toThrow('append only')
  db.close()
})

test('a person’s text outlasts new judgements and a redraft under way, and comes back after one', async () => {
  const { ask } = await filledProject()
  await textOf(ask, 'A1')
  const redrafting = ask('describe.redraft', { work: 'A1', discard: ['form'] })
  await ask('describe.edit', { work: 'A1', by: 'Ada', texts: { form: 'Thin and pale.' } })
  await redrafting
  await judge(ask, 'The Birth of Venus', 'incorrect')
  expect(await textOf(ask, 'A1')).toContain('Thin and pale.')
  expect(await textOf(ask, 'A1')).not.toContain('shell')
  expect((await ask('describe.redraft', { work: 'A1' })).standing.form.state).toBe('edited')
  expect((await ask('describe.redraft', { work: 'A1', discard: ['form'] })).standing.form.state).toBe('draft')
  await ask('project.undo', { kind: 'text' })
  expect((await ask('describe.read', { work: 'A1' })).standing.form).toMatchObject({ state: 'edited', by: 'Ada' })
})

test('a table of judgements names its bad rows, adds nothing twice, and is one step to undo', async () => {
  const { ask, folder } = await filledProject()
  const rows = [
    'Work;Article;Label;By',
    'A1;Titian;INCORRECT;Ada',
    'A2;Not here;Theme;Ben',
    'A9;Titian;Author;Ada',
    'A1;Venus;Maybe;Ada',
  ]
  const path = folder.write('labels.csv', rows.join('\n'))
  const problems = [
    expect.stringMatching(/line 5, has the label "Maybe"/),
    expect.stringMatching(/line 4, names the work A9/),
  ]
  expect(await ask('judgements.import', { path })).toEqual({ added: 2, unchanged: 0, problems })
  expect(await ask('judgements.import', { path })).toMatchObject({ added: 0, unchanged: 2 })
  await ask('project.undo', {})
  expect(await labelsOf(ask)).toEqual([])
})

test('each study of the sample is drafted from its own note, never from the original’s', async () => {
  const { ask } = openEngine()
  expect(await ask('project.openSample', {})).toMatchObject({ works: 12, ownLibrary: true })
  for (const work of await ask('works.find', {})) {
    const { description, articles } = await ask('describe.read', { work })
    const relationOf = ({ title }) => articles.find((article) => article.title === title).relation
    expect(citedArticles(description).map(relationOf), work).toEqual(expect.arrayContaining(['correct', 'author']))
    expect(articles[0].title).toMatch(/\(study after/)
    expect(articles.map(({ relation }) => relation)).toContain('ambiguation')
    expect(['content', 'context', 'label'].filter((part) => !description[part].length)).toEqual([])
  }
  await ask('project.close')
  expect(await ask('library.sources')).toEqual([])
})

test('a quoted sentence that is cut, saved and pasted elsewhere keeps its source', async () => {
  const { ask } = await filledProject()
  const [quoted] = (await ask('describe.read', { work: 'A1' })).description.content
  await ask('describe.edit', { work: 'A1', by: 'Ada', texts: { content: '' } })
  const { description } = await ask('describe.edit', { work: 'A1', by: 'Ada', texts: { form: quoted.text } })
  expect(description.form).toEqual([quoted])
})

test('a corrected record reaches the draft even when the library has gone', async () => {
  const { ask, run, folder } = await filledProject()
  await textOf(ask, 'A1')
  await ask('library.remove', { name: 'articles' })
  await run('import.start', { paths: [folder.write('fix.csv', 'id,artist\nA1,After Sandro Botticelli')] })
  expect(await textOf(ask, 'A1')).toContain('is after Sandro Botticelli')
})
