import { cpSync, existsSync, readdirSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import Sqlite from 'better-sqlite3'
import { expect, test } from 'vitest'
import { openDatabase } from '#platform/project/database.ts'
import { emptyProject, filledProject, openEngine, testFolder } from '../../support/engine.ts'
import { ROOT } from '../../support/folders.ts'

const JUDGEMENT = { work: 'A1', article: 'Titian', verdict: 'incorrect', by: 'Ada' }

test('a second engine says who holds the project, reads it, and writes once it is free', async () => {
  const first = await filledProject()
  const { ask } = openEngine(first.folder)
  expect((await ask('project.open', { folder: first.project })).readOnly).toMatch(/is open in a test \(process \d+/)
  expect((await ask('describe.read', { work: 'A1' })).standing.content.state).toBe('draft')
  await expect(ask('annotate.answer', JUDGEMENT)).rejects.toMatchObject({ code: 'read-only' })
  await first.close()
  await ask('project.open', { folder: first.project })
  await ask('annotate.answer', JUDGEMENT)
  expect(await ask('judgements.list')).toHaveLength(1)
})

test('no blank project appears where one is missing, damaged or in the way', async () => {
  const { ask, folder, project } = await emptyProject()
  await expect(ask('project.open', { folder: folder.path('Moved.docent') })).rejects.toThrow(
    /Moved.docent was not found/,
  )
  expect(existsSync(folder.path('Moved.docent'))).toBe(false)
  folder.write('Bad.docent/project.db', 'not a database, but long enough to be taken for one')
  await expect(ask('project.open', { folder: folder.path('Bad.docent') })).rejects.toThrow(/project.db is damaged/)
  folder.write('Bad.docent/project.db', '')
  await expect(ask('project.open', { folder: folder.path('Bad.docent') })).rejects.toThrow(/project.db is empty/)
  await expect(ask('project.create', { folder: project })).rejects.toThrow(/already a project/)
  await expect(ask('project.create', { folder: folder.root })).rejects.toThrow(/not an empty folder/)
  expect((await ask('project.current')).folder).toBe(project)
})

test('input that breaks the contract is refused', async () => {
  const { ask } = await filledProject()
  await expect(ask('annotate.answer', { ...JUDGEMENT, verdict: 'maybe' })).rejects.toMatchObject({ code: 'usage' })
  await expect(ask('constructor')).rejects.toThrow(/no call/)
})

test('deleting the cache loses nothing', async () => {
  const { ask, project } = await filledProject()
  const before = await ask('describe.read', { work: 'A1' })
  await ask('project.close')
  rmSync(join(project, 'cache'), { recursive: true })
  await ask('project.open', { folder: project })
  const [{ picture }] = await ask('works.cards', { ids: ['A1'] })
  expect(existsSync(await ask('pictures.file', { hash: picture.hash, size: 'thumbnail' }))).toBe(true)
  expect(await ask('describe.read', { work: 'A1' })).toEqual(before)
})

test('a migration is backed up first and is all or nothing, and a newer format is refused', () => {
  const folder = testFolder()
  const open = () => openDatabase(folder.path('p.db'), { migrations: folder.path('steps'), isIrreplaceable: true })
  const rowsOf = (db) => [db.prepare('SELECT * FROM t').all(), db.close()][0]
  folder.write('steps/001-a.sql', 'CREATE TABLE t (a); INSERT INTO t VALUES (1);')
  open().close()
  folder.write('steps/002-b.sql', 'ALTER TABLE t ADD b DEFAULT 2; NOT SQL;')
  expect(open).toThrow(/syntax/)
  folder.write('steps/002-b.sql', 'ALTER TABLE t ADD b DEFAULT 2;')
  expect(rowsOf(open())).toEqual([{ a: 1, b: 2 }])
  expect(rowsOf(new Sqlite(folder.path('backups/format-1.db')))).toEqual([{ a: 1 }])
  rmSync(folder.path('steps/002-b.sql'))
  expect(open).toThrow(/newer release/)
})

const FORMATS = join(ROOT, 'test/support/formats')

test.each(readdirSync(FORMATS))(
  'a project of format %s opens whole, without its library or pictures',
  async (format) => {
    const { ask, run, folder } = openEngine()
    cpSync(join(FORMATS, format), folder.path('Old.docent'), { recursive: true })
    await ask('project.open', { folder: folder.path('Old.docent') })
    expect(await ask('works.find', { search: 'venus' })).toEqual(['A1'])
    expect(await ask('judgements.list')).toMatchObject([{ article: 'The Birth of Venus', label: 'correct', by: 'Ada' }])
    expect(await ask('campaigns.status', { campaign: 'Study' })).toMatchObject({
      pairs: 3,
      team: [{ labelled: 1, skipped: 1 }],
    })
    expect((await ask('annotate.sheet', { campaign: 'Study', work: 'A1', by: 'Ada' })).pairs[0].text).not.toBe('')
    expect(await ask('articles.retrieve', { work: 'A1', retriever: 'mine', top: 1 })).toMatchObject([
      { title: 'Titian' },
    ])
    expect(await ask('makers.list', { search: 'titian' })).toMatchObject([{ confirmedBy: 'Ada' }])
    const { description } = await ask('describe.read', { work: 'A1' })
    expect(description.form[0].text).toBe('Thin and pale.')
    expect(description.content[0].source).toMatchObject({
      title: 'The Birth of Venus',
      passage: expect.stringContaining('shell'),
    })
    expect(await ask('translations.languages')).toEqual(format < 8 ? [] : ['fr'])
    const { path } = await run('publish.start', {
      format: 'json',
      works: ['A1'],
      unapproved: true,
      path: folder.path('a.json'),
    })
    expect(JSON.parse(readFileSync(path, 'utf8')).works[0].texts.form).toMatchObject({
      text: 'Thin and pale.',
      language: 'en',
    })
    expect((await ask('project.undo', { kind: 'text' })).summary).toBe('Edit of “The Birth of Venus”')
    expect((await ask('describe.read', { work: 'A1' })).standing.form.state).toBe('draft')
    await ask('project.redo', {})
    expect((await ask('describe.read', { work: 'A1' })).description).toEqual(description)
    if (format < 2) return
    expect(await ask('trained.list')).toMatchObject([{ skill: 'ranker', test: [{ key: 'ndcg', after: 0.75 }] }])
    expect(await ask('works.read', { ids: ['A2'] })).toMatchObject([{ school: 'Flemish' }])
    if (format < 3) return
    expect((await ask('describe.read', { work: 'A3' })).standing.context).toMatchObject({
      state: 'approved',
      by: 'Ben',
      isOutdated: false,
    })
    expect(await ask('makers.readNote', { maker: 'Titian' })).toBe('Titian kept a busy workshop in Venice.')
    expect(await ask('style.read')).toMatchObject({ licence: 'CC0', columns: { lender: 'public' } })
    if (format < 4) return
    expect(await ask('records.read', { work: 'A2' })).toMatchObject({
      fields: { dimensions: '119 x 162 cm' },
      edits: { dimensions: '' },
    })
    expect(await ask('publish.count', { format: 'return', works: ['A3'] })).toEqual({
      works: 0,
      texts: 0,
      heldBack: [],
    })
    await ask('project.undo', { kind: 'record' })
    expect(await ask('works.read', { ids: ['A2'] })).toMatchObject([{ dimensions: '' }])
    if (format < 6) return
    const { subject, subjectSetBy, facts } = await ask('facts.read', { work: 'A2' })
    expect([subject, subjectSetBy]).toEqual([null, 'Ada'])
    expect(facts.filter(({ source }) => source.title === 'Note on this work')).toMatchObject([
      { text: 'Reapers rest under a pear tree.', was: 'Reapers rest under an apple tree.', decidedBy: 'Ben' },
      { text: 'A ship sails across the distant bay.', standing: 'rejected', decidedBy: 'Ben' },
    ])
    await ask('project.undo', { kind: 'note' })
    expect(await ask('works.readNote', { work: 'A2' })).toBe('')
    if (format < 7) return
    expect(await ask('documents.list')).toMatchObject([{ name: 'entry.md', mayQuote: true, credit: 'The Friends' }])
    expect(await ask('documents.passages', { work: 'A2' })).toMatchObject([{ reason: 'Ada linked it.' }])
    if (format < 8) return
    expect(await ask('sets.read', { name: 'Room 2' })).toMatchObject({ name: 'Room 2', works: ['A3', 'A1'] })
    expect((await ask('translations.read', { work: 'A3', language: 'fr' })).texts.context).toMatchObject({
      state: 'approved',
      sentences: [{ text: 'Une œuvre de l’atelier.' }],
      isOutdated: false,
    })
    expect(await ask('works.find', { search: 'sickle' })).toEqual(['A2'])
    expect(await ask('comments.list', { works: ['A3'] })).toMatchObject([{ by: 'Eve', text: 'Which Titian?' }])
  },
)

test.each([true, false])(
  'subject and Iconclass columns that format 5 only kept become fields (reading: %s)',
  async (reading) => {
    const { ask, folder } = openEngine()
    cpSync(join(FORMATS, '5'), folder.path('Old.docent'), { recursive: true })
    const db = new Sqlite(folder.path('Old.docent/project.db'))
    const addCell = db.prepare('UPDATE works SET cells = json_set(cells, ?, ?) WHERE id = ?')
    addCell.run('$.Subjects', 'lions; Saint Jerome', 'A2')
    addCell.run('$.ICONCLASS', '73B641', 'A3')
    db.close()

    await ask('project.open', { folder: folder.path('Old.docent'), reading })
    expect(await ask('works.read', { ids: ['A1', 'A2', 'A3'] })).toMatchObject([
      { subject: '', iconclass: '' },
      { subject: 'lions; Saint Jerome', iconclass: '' },
      { subject: '', iconclass: '73B641' },
    ])
    const { subject, standing } = await ask('describe.read', { work: 'A3' })
    expect([subject.name, standing.context]).toMatchObject([
      'Flight into Egypt',
      { state: 'approved', isOutdated: false },
    ])
  },
)

test('a project of an older format can be read without being changed', async () => {
  const { ask, folder } = openEngine()
  cpSync(join(FORMATS, '1'), folder.path('Old.docent'), { recursive: true })
  await ask('project.open', { folder: folder.path('Old.docent'), reading: true })
  expect([await ask('works.find', { search: 'venus' }), await ask('trained.list')]).toEqual([['A1'], []])
  expect(readFileSync(folder.path('Old.docent/project.db'))).toEqual(readFileSync(join(FORMATS, '1/project.db')))
})
