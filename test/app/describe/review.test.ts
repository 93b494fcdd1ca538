import { readFileSync } from 'node:fs'
import { parse } from 'csv-parse/sync'
import { expect, test } from 'vitest'
import { PARTS, plainText, sentencesOf } from '#shared/description.ts'
import { countWords } from '#shared/text.ts'
import { startDocent } from '../../support/cli.ts'
import { openDesk } from '../../support/desk.ts'
import { homeIn } from '../../support/engine.ts'

const ALL = ['A1', 'A2', 'A3']

test('each text is approved on its own, an edit reopens it, and nothing unseen is approved', async () => {
  const { ask, run, read, edit, approve, importing } = await openDesk()
  const queued = (kind) => run('review.queue', { works: ALL, kind })
  expect([await queued('all'), await queued('alt')]).toEqual([ALL, ['A1', 'A2']])
  await approve('A1', ['alt'])
  expect([await queued('all'), await queued('alt')]).toEqual([ALL, ['A2']])
  await approve('A1')
  expect(await ask('works.find', { filters: { values: { state: 'approved' } } })).toEqual(['A1'])

  await importing('id,date\nA1,c. 1486')
  const changed = await read()
  expect(plainText(changed.description.context)).toContain('c. 1486')
  expect(changed.standing).toMatchObject({
    context: { state: 'approved', by: 'Ben', isOutdated: true },
    alt: { isOutdated: true },
  })
  expect(await queued('outdated')).toEqual(['A1'])

  expect((await edit({ form: 'Thin and pale.' })).standing).toMatchObject({
    form: { state: 'edited' },
    content: { state: 'approved' },
  })
  await expect(ask('review.approve', { work: 'A1', by: 'Ben', seen: { form: 'Thick.' } })).rejects.toThrow(
    /nothing was approved/,
  )
  await approve('A1')
  expect([await queued('outdated'), await queued('all')]).toEqual([[], ['A2', 'A3']])
})

test('the label and the web description follow the topics within their lengths, until they are edited', async () => {
  const { ask, read, edit } = await openDesk()
  await ask('style.change', { labelLeast: 10, labelWords: 20, webWords: 40 })
  const { description } = await edit({ content: 'A goddess drifts ashore on a shell.' })
  expect(description.label[0].text).toBe('A goddess drifts ashore on a shell.')
  expect(countWords(plainText(description.label))).toBeLessThanOrEqual(20)
  expect(countWords(plainText(description.web))).toSatisfy((words) => words > 20 && words <= 40)

  await edit({ label: 'Look at the shell.' })
  await edit({ content: 'Something else.' })
  const [, untouched] = await ask('describe.history', { work: 'A1', part: 'label' })
  expect(plainText((await read()).description.label)).toBe('Look at the shell.')
  await ask('describe.restore', { work: 'A1', version: untouched.id, by: 'Ada' })
  expect((await read()).description.label).toEqual(description.label)
})

test('the museum’s own writing is preferred, and only from the columns that it marks', async () => {
  const { ask, read, accept, importing } = await openDesk()
  await importing(
    'id,remarks,mark,value\nA1,The panel was bought by the town in 1921. It has hung here since.,Signed at the lower left,9000000',
  )
  const said = async (work) => plainText(sentencesOf((await read(work)).description, PARTS))
  expect(await said()).not.toMatch(/1921|lower left|9000000|Grey\b/)
  expect((await ask('style.columns')).map(({ header }) => header)).toEqual(['lender', 'mark', 'remarks', 'value'])
  await expect(ask('style.change', { columns: { remark: 'notes' } })).rejects.toThrow(
    /no column "remark". Choose one of: lender/,
  )

  await ask('style.change', { columns: { remarks: 'notes', mark: 'inscription', description: 'notes' } })
  await ask('makers.writeNote', {
    maker: 'Sandro Botticelli',
    text: 'Botticelli ran a workshop near the river.',
    by: 'Ada',
  })
  // A column's sentence on owners may be meant for staff, so it waits for a person.
  expect(await said()).not.toContain('1921')
  await accept('bought by the town')
  const { context } = (await read()).description
  expect(context.find(({ source }) => source.title === 'remarks')).toMatchObject({
    text: 'The panel was bought by the town in 1921. It has hung here since.',
    source: { kind: 'record' },
  })
  expect(await said()).toMatch(/signed at the lower left.*near the river/)
  expect(await said()).not.toMatch(/Italian painter|scallop|9000000/)

  await ask('style.change', { factsOnly: true })
  expect(sentencesOf((await read()).description, PARTS).filter(({ source }) => source.kind === 'article')).toEqual([])
})

test('a sentence that is taken from an article is cited to it, and one that is reworded stays credited', async () => {
  const { ask, read, accept, edit } = await openDesk()
  await accept('Italian painter')
  await read()
  await edit({ context: '' })
  const offered = await ask('describe.candidates', { work: 'A1', topic: 'context' })
  const life = offered.find(({ source }) => source.title === 'Sandro Botticelli')
  expect((await edit({ context: life.text })).description.context).toEqual([life])
  await edit({ content: 'A goddess is standing on a shell at the edge of the sea.' })
  expect((await read()).description.content[0].source).toMatchObject({
    kind: 'person',
    from: { source: { title: 'The Birth of Venus' } },
  })
})

test('each check points at its words', async () => {
  const { ask, read } = await openDesk()
  await Promise.all(ALL.map(read))
  async function flagged(part, text, work = 'A1') {
    const findings = await ask('review.check', { work, typed: { [part]: text } })
    return findings
      .filter((one) => one.part === part && one.level === 'warning')
      .map(({ check, start, end }) => `${check}: ${text.slice(start, end)}`)
  }
  expect((await ask('review.check', { work: 'A1' })).filter(({ level }) => level === 'warning')).toEqual([])
  expect(await flagged('context', 'It left  Florence.\n\nIt was in Lisbon in 1499.')).toEqual([
    'source: Lisbon',
    'source: 1499',
  ])
  expect(await flagged('context', 'Botticelli painted it in 1485.')).toEqual(['doubt: 1485'])
  expect(await flagged('context', 'Botticelli painted it around 1485.')).toEqual([])
  expect(await flagged('context', 'It was painted in 1445, in the city.')).toContain('life: 1445')
  expect(await flagged('context', 'The work is by Titian.', 'A3')).toEqual(['doubt: is by Titian'])
  expect(await flagged('content', 'A white woman stands on a shel.')).toEqual([
    'ethnicity: white woman',
    'spelling: shel',
  ])
  expect(await flagged('alt', 'An image of the birth of Venus, by Botticelli.')).toEqual([
    'alt: image of',
    'alt: the birth of Venus',
    'alt: Botticelli',
  ])
  expect(await flagged('alt', `${'A shell and a sea. '.repeat(5)}Too much.`)).toEqual(['length: Too much.'])
  expect(await flagged('label', 'Botticelli was born in the city.')).toEqual(['opening: born'])
  expect(await flagged('label', 'Venus is born from the sea.')).toEqual([])

  const content = (await read()).description.content.filter(({ source }) => source.kind === 'article')
  await ask('describe.edit', { work: 'A1', by: 'Ada', texts: { form: content[0].text } })
  await ask('annotate.answer', { work: 'A1', article: 'The Birth of Venus', verdict: 'incorrect', by: 'Ada' })
  expect(await flagged('form', content[0].text)).toEqual([`article: ${content[0].text}`])
})

test('only approved texts are published, as text, with their marks and credits and no private column', async () => {
  const { ask, run, folder, accept, edit, approve, importing } = await openDesk()
  const published = async (format, more) => {
    const path = folder.path(`out.${format}`)
    await run('publish.start', { works: ALL, format, path, ...more })
    return readFileSync(path, 'utf8')
  }
  await expect(published('csv')).rejects.toThrow(/no approved text/)
  const article = {
    title: 'Pieter Bruegel the Elder',
    url: 'https://en.wikipedia.org/wiki/Bruegel',
    text: 'Pieter Bruegel the Elder (c. 1525 – 1569) was a Netherlandish painter of peasants.',
  }
  await run('library.add', { paths: [folder.write('wiki.jsonl', JSON.stringify(article))] })
  await accept('painter of peasants', 'A2')
  await importing('id,room,remarks\nA2,Room 4,Insured for millions')
  await ask('style.change', { licence: 'CC0', columns: { room: 'public', remarks: 'notes' } })
  await edit({ content: '=1+1 <script>alert(1)</script>', alt: 'A "gold" field.' }, 'A2')
  await approve('A2', ['content', 'context', 'alt'])

  const csv = await published('csv')
  const json = await published('json')
  const html = await published('html')
  expect(parse(csv, { columns: true, bom: true })).toMatchObject([
    {
      id: 'A2',
      room: 'Room 4',
      content: "'=1+1 <script>alert(1)</script>",
      form: '',
      'content status': expect.stringMatching(/^Written by a person. Approved by Ben, 20/),
      'content licence': 'CC0',
      'context status': expect.stringMatching(/^Machine-written. Approved/),
      'context licence': 'CC BY-SA 4.0',
      'context credits':
        '“Pieter Bruegel the Elder”, Wikipedia https://en.wikipedia.org/wiki/Bruegel; licence: https://creativecommons.org/licenses/by-sa/4.0/',
    },
  ])
  expect(JSON.parse(json).works[0].texts.context).toMatchObject({ isMachineWritten: true, approvedBy: 'Ben' })
  expect(html).toMatch(
    /<img alt="A &#34;gold&#34; field." src="data:image\/jpeg.*Machine-written.*CC BY-SA 4.0.*Wikipedia’s contributors/s,
  )
  expect(html).not.toContain('<script')
  expect(csv + json + html).not.toMatch(/Insured|Mrs Grey/)
  expect(await published('csv', { unapproved: true })).toContain('Machine-written. Not approved.')
})

test('the command line takes a text from a note to a published file', async () => {
  const { folder, project, close } = await openDesk()
  await close()
  const docent = (command, ...args) => startDocent([command, project, ...args, '--json'], { env: homeIn(folder) }).ended
  await docent('note', 'Titian', 'Titian kept a busy workshop in Venice.', '--by', 'Ada')
  await docent('edit', 'A3', '--form', 'Painted in Padua.', '--by', 'Ada')
  expect((await docent('review', '--queue', 'warnings')).lines()).toMatchObject([{ work: 'A3', state: 'edited' }])
  const approved = await docent('approve', 'A3', '--by', 'Ben', '--text', 'form', 'context')
  expect(approved.stderr).toContain('“Padua” is not in the record')
  expect((await docent('history', 'A3', '--text', 'form')).lines().map(({ state }) => state)).toEqual([
    'approved',
    'edited',
    'draft',
  ])
  expect((await docent('export', 'json', folder.path('out.json'))).lines()).toMatchObject([{ works: 1, texts: 2 }])
  expect(readFileSync(folder.path('out.json'), 'utf8')).toContain('busy workshop')
})
