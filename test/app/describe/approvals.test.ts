// An approval is of a text against its facts, and an untouched draft follows them.
import { cpSync } from 'node:fs'
import { join } from 'node:path'
import { parse } from 'csv-parse/sync'
import { expect, test } from 'vitest'
import { PARTS, plainText, sentencesOf } from '#shared/description.ts'
import { startDocent } from '../../support/cli.ts'
import { ARTICLES, painting, toJsonLines } from '../../support/collection.ts'
import { deskAt, openDesk } from '../../support/desk.ts'
import { homeIn, openEngine } from '../../support/engine.ts'
import { ROOT } from '../../support/folders.ts'

const NOTES =
  'id,notes\nA1,"The painting was commissioned for a shipowner in Bergen, during the artist’s summer there, by Mrs Hale, who was a friend."'
const all = async ({ read }, work = 'A1') => plainText(sentencesOf((await read(work)).description, PARTS))

async function withNotes() {
  const desk = await openDesk()
  await desk.importing(NOTES)
  await desk.ask('style.change', { columns: { notes: 'notes' } })
  return desk
}

test('a new maker and date hold every text back, and one approval publishes what is true now', async () => {
  const { ask, read, approve, importing, exported, lapsed } = await openDesk()
  await approve()
  await importing('id,artist,date\nA1,Copy after Sandro Botticelli,c. 1850')
  expect(await lapsed()).toEqual(PARTS)
  expect((await read()).standing.context).toMatchObject({
    changes: [
      'The maker was “BOTTICELLI, Sandro”, and is now “Copy after Sandro Botticelli”.',
      'The date was “c. 1485”, and is now “c. 1850”.',
    ],
    was: expect.stringContaining('is by Sandro Botticelli and dates from c. 1485'),
  })
  expect((await exported('html')).refusal).toMatch(/held back.*A1, Content, .*The maker was/s)
  expect(await ask('works.find', { filters: { values: { state: 'approved' } } })).toEqual([])
  const loose = await exported('json', { unapproved: true })
  expect(JSON.parse(loose.words).works.map(({ id }) => id)).toEqual(['A2', 'A3'])
  expect(loose.heldBack.map(({ work, part }) => `${work} ${part}`)).toEqual(PARTS.map((part) => `A1 ${part}`))

  await ask('project.undo', { kind: 'record' })
  expect(await lapsed()).toEqual([])
  await ask('project.redo', { kind: 'record' })
  await approve()
  const { words, heldBack } = await exported('html')
  expect([heldBack, words.includes('The work is by Sandro')]).toEqual([[], false])
  expect(words).toContain('is after Sandro Botticelli and dates from c. 1850')
})

test('a change lapses only the texts that use what changed', async () => {
  const { ask, run, folder, accept, approve, importing, lapsed } = await openDesk()
  await accept('Italian painter')
  await ask('style.change', { webWords: 20 })
  await approve()
  await importing('id,lender,school,description\nA1,Mr Green,Florentine,Another label.')
  await ask('annotate.answer', { work: 'A1', article: 'Venus', verdict: 'incorrect', by: 'Ada' })
  await ask('annotate.answer', { work: 'A1', article: 'The Birth of Venus', verdict: 'correct', by: 'Ada' })
  await ask('style.change', { licence: 'CC0', spelling: 'american', columns: { lender: 'notes' } })
  await run('library.add', { paths: [folder.write('same.jsonl', toJsonLines(ARTICLES.slice(0, 3)))] })
  expect(await lapsed()).toEqual([])

  await importing('id,technique\nA1,Oil on panel')
  expect(await lapsed()).toEqual(['form', 'context'])
  await approve()
  await ask('annotate.answer', { work: 'A1', article: 'Titian', verdict: 'author', by: 'Ada' })
  expect(await lapsed()).toSatisfy((parts) => parts.includes('context') && !parts.includes('content'))
})

test('a correction reaches every text that shares the sentence, however many saves it takes', async () => {
  const { read, said, edit, approve, exported, lapsed, ask } = await withNotes()
  await approve()
  const context = await said('context')
  await edit({ context: context.replace('Mrs Hale', 'a') })
  await edit({ context: context.replace('Mrs Hale', 'a donor') })
  expect(await lapsed()).toEqual(['label', 'web'])
  expect((await read()).standing.web.changes).toEqual(['A sentence that it shares was corrected in Context.'])
  await approve('A1', ['context'])
  for (const format of ['csv', 'json', 'html', 'xmp']) expect((await exported(format)).words).not.toContain('Hale')

  await approve()
  expect(await said('web')).toContain('by a donor, who')
  expect((await exported('json')).words).not.toContain('Hale')
  await edit({ label: (await read()).description.label[0].text })
  expect(await lapsed()).toEqual([])
  await edit({ web: (await said('web')).replace('shipowner', 'merchant') })
  expect(await lapsed()).toEqual(['context'])
  await ask('project.undo', { kind: 'text' })
  expect(await lapsed()).toEqual([])
})

test('a name that is taken out of the wall label leaves the drafts too, until that is undone', async () => {
  const { ask, read, said, edit, approve, exported } = await withNotes()
  await edit({ label: (await said('label')).replace('Mrs Hale', 'a donor') })
  expect((await read()).standing.context).toMatchObject({ state: 'draft', isOutdated: false })
  expect((await exported('json', { unapproved: true })).words).not.toContain('Hale')
  await ask('project.undo', { kind: 'text' })
  expect(await said('context')).toContain('Mrs Hale')
  await ask('project.redo', { kind: 'text' })
  await approve()
  expect((await exported('json')).words).toSatisfy((words) => words.includes('a donor') && !words.includes('Hale'))
})

test('a lapsed text takes the new wording of a note that was corrected', async () => {
  const { said, approve, importing, lapsed } = await withNotes()
  await approve()
  await importing(NOTES.replace('Mrs Hale', 'a donor'))
  expect(await lapsed()).toContain('context')
  await approve()
  expect([await lapsed(), await said('context')]).toEqual([[], expect.stringContaining('by a donor, who')])
})

test('a sentence that is pasted from another work’s article is credited to it', async () => {
  const { edit } = await openDesk()
  const { description } = await edit({ content: 'The painting shows three kings kneeling at a stable. I like kings.' })
  expect(description.content.map(({ source }) => source.title)).toEqual([
    'Adoration of the Magi (Titian, Milan)',
    'Ada',
  ])
})

test('claiming a sentence keeps the approvals that hold, and renews none that has lapsed', async () => {
  const { ask, read, said, edit, approve, importing } = await openDesk()
  const { description } = await edit({ content: (await said('content')).replace('a goddess', 'Venus') })
  const { text } = description.content.find(({ source }) => source.from)
  const claim = () => ask('describe.markOwnWords', { work: 'A1', by: 'Ada', sentences: [text] })
  await approve()
  const claimed = await claim()
  expect(claimed.description.web.find((sentence) => sentence.text === text).source.from).toBeUndefined()
  expect(claimed.standing.web).toMatchObject({ state: 'approved', by: 'Ben', isOutdated: false })
  await ask('project.undo', { kind: 'text' })
  await importing('id,date\nA1,1850')
  await claim()
  expect((await read()).standing.web.state).toBe('edited')
})

test.each([
  ['a column is made private', { columns: {} }, /Hale/],
  ['the style is facts only', { factsOnly: true }, /Uffizi|Italian painter|on a shell/],
])('when %s, neither a draft nor a second approval carries its words', async (_, style, barred) => {
  const { ask, read, approve, exported } = await withNotes()
  await read()
  expect((await exported('json', { unapproved: true })).words).toMatch(barred)
  await approve('A1', ['context'])
  await ask('style.change', style)
  expect((await exported('json', { unapproved: true })).words).not.toMatch(barred)
  await approve()
  expect((await exported('json')).words).toSatisfy((words) => words.includes('Tempera') && !barred.test(words))
})

test('a picture that is copied over is noticed by an export and by a check', async () => {
  const { run, folder, approve, exported, read } = await openDesk()
  await Promise.all([approve('A1'), approve('A3')])
  folder.write('images/a1.jpg', await painting('#000000', '#ffffff').jpeg().toBuffer())
  const { words, heldBack } = await exported('html')
  expect([words.includes('Venus'), heldBack[0].reason]).toEqual([false, 'The picture’s file has changed.'])
  expect((await run('project.check', {})).problems).toEqual([expect.stringContaining('a1.jpg is not the picture')])
  expect(await run('review.queue', { works: ['A1', 'A3'], kind: 'outdated' })).toEqual(['A1'])
  expect((await read()).standing.alt.changes).toEqual(['The picture has changed.'])
})

test('a draft follows the library, and a colleague who merely lacks it sees the stored one', async () => {
  const desk = await openDesk()
  const { ask, run, folder, approve, lapsed } = desk
  await approve('A1', ['context'])
  const corrected = { ...ARTICLES[0], text: ARTICLES[0].text.replace('goddess', 'young woman') }
  await run('library.add', { paths: [folder.write('newer.jsonl', toJsonLines([corrected]))] })
  expect([await desk.said('content'), await lapsed()]).toEqual([expect.stringContaining('young woman'), []])

  await ask('project.close')
  const colleague = deskAt(openEngine())
  await colleague.ask('project.open', { folder: desk.project })
  expect((await colleague.read()).lacks).toEqual(['“The Birth of Venus”'])
  await colleague.approve('A1', ['label'])
  expect([await colleague.said('label'), await colleague.lapsed()]).toEqual([
    expect.stringContaining('young woman'),
    [],
  ])
  await colleague.close()

  await ask('project.open', { folder: desk.project })
  for (const { name } of await ask('library.sources')) await ask('library.remove', { name })
  expect(await all(desk)).not.toMatch(/young woman|Uffizi/)
  expect([await lapsed(), (await desk.read()).lacks]).toEqual([['context', 'label'], []])
})

test('an empty text is not approved, and is drafted once there is something to say', async () => {
  const { ask, read, said, approve, importing } = await openDesk()
  expect((await approve('A3')).standing.form.state).toBe('draft')
  expect(await ask('works.find', { filters: { values: { state: 'approved' } } })).toEqual(['A3'])
  await importing('id,technique\nA3,Oil on copper')
  expect([await said('form', 'A3'), (await read('A3')).standing.context.isOutdated]).toEqual([
    expect.stringMatching(/copper/i),
    false,
  ])
})

test('drafts keep to the house spelling, and quotations to their own', async () => {
  const { ask, said } = await openDesk()
  expect(await said('form', 'A2')).toContain('colour')
  await ask('style.change', { spelling: 'american' })
  expect(await said('form', 'A2')).toSatisfy((form) => form.includes('color') && !form.includes('colour'))
  expect(await said('form', 'A1')).toContain('crisp outlines and pale colours')
})

test('a page keeps a web description of its own, and every format gives the licence’s address', async () => {
  const { run, folder, accept, edit, approve, exported } = await openDesk()
  const article = { ...ARTICLES[2], url: 'https://en.wikipedia.org/wiki/Sandro_Botticelli' }
  await run('library.add', { paths: [folder.write('wiki.jsonl', toJsonLines([article]))] })
  await accept('Italian painter')
  await edit({ web: 'Come and see the shell.' })
  await approve()
  expect((await exported('html')).words).toContain('<h3>Web description</h3><p>Come and see the shell.')
  for (const format of ['csv', 'xlsx', 'json', 'return', 'iiif', 'linked-art', 'paper'])
    expect((await exported(format)).words, format).toContain('https://creativecommons.org/licenses/by-sa/4.0/')
  const [{ credits }] = parse((await exported('return')).words, { columns: true, bom: true })
  expect(credits.split('\n').map((line) => line.split(':')[0])).toEqual(PARTS)
})

test('a typed sentence is the person’s unless it was edited or pasted, and they may say that it is', async () => {
  const { ask, edit, factWith } = await openDesk()
  const credit = async (texts) => (await edit(texts)).description[Object.keys(texts)[0]].at(-1).source
  expect(await credit({ alt: 'An Italian painter worked this in Florence.' })).toEqual({
    kind: 'person',
    title: 'Ada',
    passage: '',
  })
  expect(
    (await credit({ label: 'Here a pale goddess is on her shell, and the sea has an edge.' })).from,
  ).toBeUndefined()
  const pasted = 'We know that he was an Italian painter who worked in Florence.'
  expect((await credit({ form: pasted })).from.source.title).toBe('Sandro Botticelli')
  const edited = (await factWith('on a shell')).text.replace('a goddess', 'Venus')
  expect((await credit({ content: edited })).from.source.title).toBe('The Birth of Venus')

  const { description } = await ask('describe.markOwnWords', { work: 'A1', by: 'Ada', sentences: [pasted] })
  expect([description.form[0].source.from, description.content[0].source.from?.source.kind]).toEqual([
    undefined,
    'article',
  ])
})

test('a text’s maker and date are checked against the record, whatever else has those words', async () => {
  const { ask, read } = await openDesk()
  async function flagged(text, work = 'A1') {
    await read(work)
    const findings = await ask('review.check', { work, typed: { form: text } })
    return findings
      .filter(({ part, check }) => part === 'form' && ['record', 'doubt'].includes(check))
      .map(({ start, end }) => text.slice(start, end))
  }
  expect(await flagged('The work dates from 1510.')).toEqual(['1510'])
  expect(await flagged('Rembrandt painted this work in 1565.', 'A2')).toEqual(['Rembrandt'])
  expect(await flagged('It was painted by Claude Monet in 1899.', 'A2')).toEqual(['Claude Monet', '1899'])
  expect(await flagged('Painted in 1565 by Pieter Bruegel, it was bought by Rudolf in 1594.', 'A2')).toEqual([])
  expect(await flagged('He painted it in 1565, and Rubens painted a copy in 1610.', 'A2')).toEqual([])
  expect(await flagged('It was painted by Titian after a long illness.', 'A3')).toEqual(['painted by Titian'])
  expect(await flagged('The work is by a follower of Titian.', 'A3')).toEqual([])
  expect(await flagged('It was painted by Titian’s workshop.', 'A3')).toEqual([])
})

test.each([true, false])('approvals of format 4 stand unless their facts changed (reading: %s)', async (reading) => {
  const desk = deskAt(openEngine())
  cpSync(join(ROOT, 'test/support/old-approvals'), desk.folder.path('Old.docent'), { recursive: true })
  await desk.ask('project.open', { folder: desk.folder.path('Old.docent'), reading })
  const works = ['same', 'labelled', 'credit', 'maker', 'title', 'picture', 'medium', 'donor', 'misread']
  const { heldBack, words } = await desk.exported('json', { works })
  const reasons = (work) => [...new Set(heldBack.filter((one) => one.work === work).map(({ reason }) => reason))]
  expect(Object.fromEntries(works.map((work) => [work, reasons(work)]))).toEqual({
    same: [],
    labelled: [],
    credit: [],
    maker: ['The maker was “Rembrandt”, and is now “Copy after Rembrandt”. The date was “1642”, and is now “c. 1850”.'],
    title: ['The title was “Girl”, and is now “Young Woman”.'],
    picture: ['The picture has changed.'],
    medium: ['The technique was “Oil on canvas”, and is now “Gouache on paper”.'],
    donor: ['A sentence that it shares was corrected in Context.'],
    misread: ['It no longer agreed with the record or its sources.'],
  })
  expect(words).not.toMatch(/Hale|is by Rembrandt/)
  const { texts } = JSON.parse(words).works.find(({ id }) => id === 'credit')
  expect([texts.alt, texts.context]).toMatchObject([
    { mark: 'Written by a person', credits: [] },
    { credits: [{ title: 'Raphael' }] },
  ])
  expect((await desk.read('labelled')).standing.alt.state).toBe('draft')
})

test('the command line names what is held back before it writes, and shows what changed', async () => {
  const { folder, project, close, approve, importing, edit, said } = await openDesk()
  await edit({ content: (await said('content')).replace('a goddess', 'Venus') })
  await Promise.all([approve('A1'), approve('A2')])
  await importing('id,date\nA2,1566')
  await close()
  const docent = (command, ...args) => startDocent([command, project, ...args, '--json'], { env: homeIn(folder) }).ended
  const done = await docent('export', 'csv', folder.path('out.csv'))
  expect(done.stderr).toMatch(/Held back: A2, .*Context.*The date was “1565”, and is now “1566”/)
  expect(done.lines()[0].heldBack).toContainEqual({
    work: 'A2',
    part: 'context',
    reason: expect.stringContaining('1566'),
  })
  expect((await docent('review', '--queue', 'outdated')).lines()).toMatchObject([
    { work: 'A2', lapsed: expect.any(Array) },
  ])
  const [mine] = (await docent('edit', 'A1', '--mine', '--text', 'content', '--by', 'Ada')).lines()
  expect(mine.content.find(({ text }) => text.includes('Venus standing')).source).toEqual({
    kind: 'person',
    title: 'Ada',
    passage: '',
  })
})
