import { expect, test } from 'vitest'
import { plainText } from '#shared/description.ts'
import { toJsonLines, writeCollection } from '../../support/collection.ts'
import { deskAt } from '../../support/desk.ts'
import { sharedProject } from '../../support/engine.ts'

const CATALOGUE = `id,title,artist,date,subject,iconclass,image
flight,The Flight into Egypt,Ida Vale,1850,,,images/a1.jpg
termed,Evening,Ida Vale,1851,lions; Saint Jerome,,
coded,Morning,Ida Vale,1852,,73B641,
bare,Noon,Ida Vale,1853,,,
`

/** A project with no library and no model. */
async function openCollection() {
  const desk = deskAt(
    await sharedProject('subjects', async ({ folder, run }) => {
      await writeCollection(folder)
      await run('import.start', { paths: [folder.write('subjects.csv', CATALOGUE)] })
    }),
  )
  const { ask } = desk
  return {
    ...desk,
    subjectOf: async (work) => (await ask('facts.read', { work })).subject?.name,
    setSubject: (work, name) => ask('subject.set', { work, name, by: 'Ada' }),
    label: (work, article, verdict) => ask('annotate.answer', { work, article, verdict, by: 'Ben' }),
    labels: async () => (await ask('judgements.list')).map(({ article, label, by }) => `${article} ${label} ${by}`),
  }
}

test('with no model and no library, a Flight into Egypt tells its story and names its figures', async () => {
  const { ask, read } = await openCollection()
  const { subject, description } = await read('flight')
  expect(subject).toMatchObject({ name: 'Flight into Egypt', notation: '73B64' })
  expect(subject.figures.map(({ article }) => article)).toContain('Saint Joseph')
  for (const part of ['content', 'label', 'web'])
    expect(description[part][0], part).toMatchObject({
      text: expect.stringMatching(/Herod.*Joseph.*Egypt/),
      source: { kind: 'handbook', title: 'Flight into Egypt' },
    })
  expect(plainText(description.alt)).toMatch(/Mary.*Joseph.*Jesus/)
  // The heading has the maker and the date, and only a look can tell that this picture has the donkey.
  expect(plainText(description.label)).not.toMatch(/Vale|1850|donkey/)
  expect((await ask('review.check', { work: 'flight' })).filter(({ level }) => level === 'warning')).toEqual([])
})

test('the catalogue’s subject and Iconclass columns give a subject, and a work without one is not padded', async () => {
  const { read, subjectOf } = await openCollection()
  expect([await subjectOf('termed'), await subjectOf('coded')]).toEqual(['Saint Jerome', 'Flight into Egypt'])
  expect(await read('bare')).toMatchObject({
    subject: null,
    description: { content: [], label: [] },
    wouldHelp: ['articles', 'note'],
  })
})

test('a Theme label gives a subject, and an Incorrect one takes the title’s away', async () => {
  const { run, folder, said, subjectOf, label } = await openCollection()
  const articles = ['Jerome', 'Flight into Egypt'].map((title) => ({
    title,
    text: `On ${title}.`,
    url: 'https://example.org',
  }))
  await run('library.add', { paths: [folder.write('themes.jsonl', toJsonLines(articles))] })
  await label('bare', 'Jerome', 'theme')
  expect([await subjectOf('bare'), await said('label', 'bare')]).toEqual([
    'Saint Jerome',
    expect.stringContaining('Latin'),
  ])
  await label('flight', 'Flight into Egypt', 'incorrect')
  expect([await subjectOf('flight'), await said('web', 'flight')]).toEqual([
    undefined,
    expect.not.stringContaining('Herod'),
  ])
})

test('setting a subject labels its article Theme, and the label goes with it', async () => {
  const { ask, said, subjectOf, setSubject, labels } = await openCollection()
  await setSubject('bare', 'San Girolamo')
  expect(await ask('facts.read', { work: 'bare' })).toMatchObject({
    subject: { name: 'Saint Jerome' },
    subjectSetBy: 'Ada',
  })
  expect(await labels()).toEqual(['Jerome theme Ada'])

  await setSubject('bare', 'The Flight into Egypt')
  expect(await labels()).toEqual(['Flight into Egypt theme Ada'])
  expect(await said('label', 'bare')).toSatisfy((text) => text.includes('Herod') && !text.includes('Jerome'))

  expect((await ask('project.undo', {})).summary).toBe('Subject of “Noon”')
  expect([await subjectOf('bare'), await labels()]).toEqual(['Saint Jerome', ['Jerome theme Ada']])
  await setSubject('bare', null)
  expect([await subjectOf('bare'), await labels()]).toEqual([undefined, []])
})

test('saying that a work has no subject holds back the approved texts that tell its story', async () => {
  const { approve, exported, subjectOf, setSubject } = await openCollection()
  await approve('flight')
  await setSubject('flight', '')
  expect(await subjectOf('flight')).toBeUndefined()
  const { words, heldBack } = await exported('json', { works: ['flight'] })
  expect(words).not.toMatch(/Herod|Joseph/)
  expect(heldBack.map(({ part }) => part)).toEqual(['content', 'alt', 'label', 'web', 'long', 'keywords'])

  await setSubject('flight', null)
  expect(await exported('json', { works: ['flight'] })).toMatchObject({
    words: expect.stringContaining('Herod'),
    heldBack: [],
  })
})

test('a subject is found by the start of any of its names, and a name that fits none is refused', async () => {
  const { ask, setSubject, labels } = await openCollection()
  expect((await ask('subject.search', { query: 'flucht nach ag' }))[0].name).toBe('Flight into Egypt')
  await expect(setSubject('bare', 'Flight')).rejects.toThrow(/Did you mean .*"Flight into Egypt"/)
  expect(await labels()).toEqual([])
})

test('an article on the story that the title names is not quoted once a person says that there is no subject', async () => {
  const { ask, run, folder, said, setSubject } = await openCollection()
  const text = 'The Flight into Egypt is a story recounted in the Gospel of Matthew and in later legends.'
  await run('library.add', {
    paths: [folder.write('flight.jsonl', toJsonLines([{ title: 'Flight into Egypt', text }]))],
  })
  const { facts } = await ask('facts.read', { work: 'flight' })
  expect(facts.map((fact) => fact.text)).toContain(text)
  await setSubject('flight', '')
  expect(await said('web', 'flight')).not.toMatch(/Matthew|Herod/)
})
