import { renameSync } from 'node:fs'
import { expect, test, vi } from 'vitest'
import { PARTS, plainText, sentencesOf } from '#shared/description.ts'
import { PUBLICATION_FORMATS } from '#shared/api/publish.ts'
import { openEntailmentModel } from '#methods/language/entailment.ts'
import { openDesk } from '../../support/desk.ts'

vi.mock('#methods/language/entailment.ts', () => ({ openEntailmentModel: vi.fn() }))

const QUOTE = { mayQuote: true }
const SHOWN = 'The painting shows the goddess drifting ashore while two winds scatter roses over the water.'
const VENUS = `# The Birth of Venus\n\nSandro Botticelli, about 1485\n\n${SHOWN}`

async function deskWith(files, terms) {
  const desk = await openDesk()
  const add = (more, given) =>
    desk.run('documents.add', {
      paths: Object.entries(more).map(([name, text]) => desk.folder.write(name, text)),
      terms: given,
    })
  const passages = (work = 'A1') => desk.ask('documents.passages', { work })
  return {
    ...desk,
    add,
    added: await add(files, terms),
    passages,
    proseOn: async (work, about = 'work') =>
      plainText((await passages(work)).filter((passage) => passage.about === about)),
    drafted: async (work = 'A1') => plainText(sentencesOf((await desk.read(work)).description, PARTS)),
  }
}

test('an entry runs until the next one, and has neither its painter’s life nor a comparison', async () => {
  const { proseOn, drafted } = await deskWith(
    {
      'guide.md': `## The Birth of Venus\n\nSandro Botticelli\n\nBotticelli was born in Florence, where he was a pupil of Filippo Lippi.
\n${SHOWN}\n\nCompare the later picture in the Louvre, where a swan draws her chariot. The swan is painted in silver.
\nA nymph waits on the right with a flowered cloak.\n\n## The Birth of Venus\n\nAlexandre Cabanel\n\nThe painting shows a woman lying on a wave, under five cupids.
\n## Harvest, The\n\nBRUEGEL, Pieter\n\nThe picture shows reapers who rest under a pear tree at noon.`,
    },
    QUOTE,
  )
  expect(await proseOn('A1')).toSatisfy(
    (text) => text.startsWith(SHOWN) && text.includes('nymph') && !/swan|cupids|Lippi|reapers/.test(text),
  )
  expect(await proseOn('A1', 'maker')).toContain('Lippi')
  expect(await proseOn('A2')).toContain('reapers')
  expect(await drafted()).toSatisfy((text) => text.includes(SHOWN) && !/swan|cupids/.test(text))
})

test('a number in a file’s name, a folder’s or a figure’s finds a work that is imported later', async () => {
  const { importing, proseOn, ask } = await deskWith({
    '1975.10 letter.txt': 'The heron was added when the rest had dried.',
    'files/1975.1/note.txt': 'The bridge has since been pulled down.',
    'wall.html':
      '<img src="img/NG-77.jpg"><p>This picture shows a ferry crossing at dawn.</p><img src="door.jpg"><p>The shop is open daily.</p>',
  })
  await importing('id,object number,title\nx,1975.1,Bridge\ny,1975.10,Marsh\nz,NG77,Ferry')
  const prose = await Promise.all(['1975.1', '1975.10', 'NG77'].map((work) => proseOn(work)))
  expect(prose).toEqual([
    'The bridge has since been pulled down.',
    'The heron was added when the rest had dried.',
    'This picture shows a ferry crossing at dawn.',
  ])
  expect(await ask('works.find', { search: 'heron' })).toEqual(['1975.10'])
  expect(await ask('documents.search', { query: 'pulled "down' })).toMatchObject([
    { document: 'note.txt', works: ['1975.1'] },
  ])
})

test('a doubtful link is in no draft until a person confirms it, and undo takes that back', async () => {
  const { ask, drafted } = await deskWith(
    { 'a.md': '# The Harvest\n\nThe picture shows reapers who rest under a pear tree at noon.' },
    QUOTE,
  )
  const [{ work, passages }] = (await ask('documents.doubts')).links
  expect([work, await drafted('A2')]).toEqual(['A2', expect.not.stringContaining('reapers')])
  await ask('documents.decide', { work, passages: passages.map(({ id }) => id), about: 'sure', by: 'Ada' })
  expect([(await ask('documents.doubts')).total, await drafted('A2')]).toEqual([0, expect.stringContaining('reapers')])
  await ask('project.undo', { kind: 'link' })
  expect([(await ask('documents.doubts')).total, await drafted('A2')]).toEqual([
    1,
    expect.not.stringContaining('reapers'),
  ])
})

test('a conflict that is not among the few shown supports nothing either', async () => {
  const places = ['a villa', 'a chapel', 'a palace', 'a convent', 'a guild', 'a hospital']
  const entry = places.map((place) => `The painting was painted by Domenico Ghirlandaio for ${place}.`)
  const { ask } = await deskWith({ 'A1.md': entry.join(' ') }, QUOTE)
  expect((await ask('facts.read', { work: 'A1' })).facts.filter(({ isConflict }) => isConflict)).toHaveLength(4)
  openEntailmentModel.mockReturnValue(async (premise, sentence) => ({
    entailment: Number(premise.includes(sentence)),
    contradiction: 0,
  }))
  const checked = await ask('review.support', { work: 'A1', typed: { context: entry.at(-1) } })
  expect(checked.find(({ part }) => part === 'context').verdict).toBe('not found')
})

test('a sentence with a slur waits for a person, and one with a word that has other senses does not', async () => {
  const dike = 'The painting shows a dike along the shore, where the goddess lands.'
  const { ask } = await deskWith({ 'A1.md': `The painting shows two negroes beside the goddess. ${dike}` }, QUOTE)
  const { facts } = await ask('facts.read', { work: 'A1' })
  expect(facts.filter(({ source }) => source.kind === 'document').map(({ standing }) => standing)).toEqual([
    'suggested',
    'stated',
  ])
})

test('old attributions and dates are conflicts, and neither they, prices, addresses nor French are drafted', async () => {
  const { ask, drafted } = await deskWith(
    {
      'A1.md': `The painting was painted by Domenico Ghirlandaio for a villa. The picture was completed in 1620 after a long delay.
\nThe picture was bought for £450 in 1857 by the first director. The painting hung for years at 12 Cheyne Road in the dining room. The picture was lent by Mrs Grey for the summer.
\nLe tableau montre la déesse qui arrive sur le rivage, poussée par les vents, tandis que des roses tombent dans la mer et que la nymphe lui tend un manteau de fleurs pour la couvrir.`,
      'A1 label.md': SHOWN,
    },
    QUOTE,
  )
  const { facts } = await ask('facts.read', { work: 'A1' })
  expect(facts.filter(({ isConflict }) => isConflict).map(({ reason }) => reason)).toEqual([
    expect.stringContaining('Sandro Botticelli'),
    expect.stringContaining('c. 1485'),
  ])
  const french = facts.find(({ text }) => text.includes('déesse'))
  expect(french).toMatchObject({ standing: 'rejected', reason: 'It is in French.' })
  await expect(ask('facts.decide', { work: 'A1', fact: french.id, standing: 'stated', by: 'Ada' })).rejects.toThrow(
    'cannot be drafted',
  )
  expect(facts.filter(({ text, standing }) => /450|Cheyne|Grey/.test(text) && standing !== 'rejected')).toEqual([])
  expect(await drafted()).toSatisfy(
    (text) => text.includes(SHOWN) && !/Ghirlandaio|1620|450|Cheyne|Grey|déesse/.test(text),
  )
})

test('a letter is only suggested, and a wall label under a maker’s line is drafted whole', async () => {
  const label = 'A company of reapers steps out of the corn. A dog watches from the bank.'
  const { importing, said, factWith } = await deskWith(
    {
      'A1/letter.txt': '3 May 1974\n\nDear Miss Hart,\n\nThe painting hangs in the bedroom at Thornfield House.',
      'labels.txt': `Pieter Bruegel\nFlemish, 1525–1569\nThe Harvest, 1565\nOil on panel\n\n${label}`,
    },
    QUOTE,
  )
  await importing('id,title,artist\nB1,The Harvest,Vincent van Gogh')
  expect([(await factWith('Thornfield')).standing, await factWith('3 May')]).toEqual(['suggested', undefined])
  expect([await said('label', 'A2'), await said('label', 'B1')]).toEqual([
    expect.stringContaining(label),
    expect.not.stringContaining('reapers'),
  ])
})

test('a document is private unless it is said to be quotable, and its words reach no export even if pasted and approved', async () => {
  const { added, proseOn, drafted, edit, approve, exported, ask } = await deskWith({ 'secret.md': VENUS })
  expect(added).toMatchObject([{ mayQuote: false, works: 1 }])
  expect([await proseOn('A1'), await drafted()]).toEqual([
    expect.stringContaining(SHOWN),
    expect.not.stringContaining('roses'),
  ])
  await edit({
    content:
      'Look how two winds scatter roses over the water, as the goddess drifting ashore while two winds scatter roses looks on.',
  })
  expect((await ask('review.check', { work: 'A1' })).map(({ check }) => check)).toContain('document')
  await approve()
  for (const format of Object.keys(PUBLICATION_FORMATS))
    expect((await exported(format, { unapproved: format !== 'return' })).words, format).not.toMatch(/roses|secret\.md/)
})

test('exports credit a document, and an approval lapses while it is private, unlinked or removed', async () => {
  const terms = { mayQuote: true, credit: 'The Friends, 1990', licence: 'CC BY-NC 4.0' }
  const { added, add, approve, lapsed, exported, ask, passages } = await deskWith({ 'draft 3.md': VENUS }, terms)
  const ids = added.map(({ id }) => id)
  await approve()
  expect((await exported('html')).words).toSatisfy(
    (words) => /roses.*The Friends, 1990.*CC BY-NC 4.0/s.test(words) && !words.includes('draft 3'),
  )

  const expectLapse = async () =>
    expect([await lapsed(), (await exported('json')).words.includes('roses')]).toEqual([
      ['content', 'label', 'web', 'long'],
      false,
    ])
  await ask('documents.setTerms', { ids, terms: { mayQuote: false } })
  await expectLapse()
  await ask('documents.setTerms', { ids, terms })
  await ask('documents.decide', { work: 'A1', passages: [(await passages())[0].id], about: 'nothing', by: 'Ada' })
  await expectLapse()
  await ask('project.undo', { kind: 'link' })
  await ask('documents.remove', { ids })
  await expectLapse()
  await add({ 'draft 3.md': VENUS }, terms)
  expect(await lapsed()).toEqual([])
})

test('a bad file is named while the rest finish, and one that is moved or revised is not added twice', async () => {
  const { added, add, folder, run, ask, proseOn } = await deskWith({ 'torn.pdf': '%PDF', 'a.md': VENUS }, QUOTE)
  expect(added.map(({ problems }) => problems)).toEqual([[expect.stringContaining('torn.pdf is damaged')], []])
  renameSync(folder.path('a.md'), folder.path('b.md'))
  await run('documents.add', { paths: [folder.path('b.md')] })
  await add({ 'b.md': VENUS.replace('roses', 'violets') })
  expect(await ask('documents.list')).toMatchObject([{ name: 'b.md', mayQuote: true }])
  expect(await proseOn('A1')).toSatisfy((text) => text.includes('violets') && !text.includes('roses'))
})

test('what is given to import is sorted into documents and the rest, and a table in a text file stays a table', async () => {
  const { ask, folder } = await openDesk()
  const paths = [
    folder.write('t.txt', 'title\tartist\nMill\tHals'),
    folder.write('n.txt', 'The title, it seems, is old.'),
    folder.write('box/a.pdf', ''),
  ]
  expect(
    await ask('documents.sort', { paths: [paths[0], paths[1], folder.path('box'), folder.path('images')] }),
  ).toEqual({
    documents: [paths[1], folder.path('box')],
    edited: [],
    others: [paths[0], folder.path('images')],
  })
})

test('rules catch the name, year and doubt that a credulous model lets pass, by a private document too', async () => {
  const text = `${SHOWN} The picture hung in the villa of Lorenzo at Castello until 1815. The nymph is probably a portrait of a bride.`
  const { ask } = await deskWith({ 'A1.md': text })
  openEntailmentModel.mockReturnValue(async (premise, sentence) => {
    const isDenied = sentence.includes('no winds')
    return {
      entailment: isDenied || (sentence.includes('bride') && !premise.includes('bride')) ? 0 : 0.9,
      contradiction: Number(isDenied),
    }
  })
  const typed = [
    'Two winds scatter roses as the goddess drifts ashore.',
    'The goddess drifts ashore, and no winds scatter roses over the water.',
    'The picture hung in the villa of Cosimo at Castello.',
    'The picture hung in the villa at Castello until 1851.',
    'The nymph is a portrait of a bride.',
    'The nymph may be a portrait of a bride.',
  ]
  const checked = (await ask('review.support', { work: 'A1', typed: { alt: typed.join(' ') } })).filter(
    ({ part }) => part === 'alt',
  )
  expect(checked.map(({ verdict, reason }) => `${verdict} ${/“(.*)”/.exec(reason)?.[1] ?? ''}`.trim())).toEqual([
    'supported',
    'contradicted',
    'not found Cosimo',
    'not found 1851',
    'not found probably',
    'supported',
  ])
  expect(checked[1].source).toMatchObject({ kind: 'document', title: 'A1.md', passage: expect.stringContaining(SHOWN) })
})
