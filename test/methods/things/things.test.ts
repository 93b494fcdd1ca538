// Naming things, with a stand-in for the picture model in which a text or a picture is the sum of its words.
import { expect, onTestFinished, test, vi } from 'vitest'
import { seededRandom } from '#shared/random.ts'
import { foldedWords } from '#shared/text.ts'
import { toUnitVector } from '#shared/vectors.ts'
import { requireModel } from '#platform/ml/published/registry.ts'
import { openProject } from '#platform/project/project.ts'
import { readWork } from '#data/catalogue/works.ts'
import { detect } from '#methods/captions/detector.ts'
import { nounSenses } from '#methods/language/wordnet.ts'
import { gatherCandidates } from '#methods/retrieval/ranker/ranker.ts'
import { isNamedPerson } from '#methods/things/dictionary.ts'
import { toNounPhrase } from '#methods/things/noun-phrase.ts'
import { readQuestion } from '#methods/things/question.ts'
import { THING_REASON } from '#methods/things/work-things.ts'
import { Workspace } from '../../../src-main/engine/workspace.ts'
import { toJsonLines, writeCollection } from '../../support/collection.ts'
import { deskAt } from '../../support/desk.ts'
import { homeIn, sharedProject } from '../../support/engine.ts'
import { writeTinySiglip } from '../../support/tiny-model.ts'

const model = vi.hoisted(() => ({ shown: [], embedded: 0, vectorOf: undefined }))
vi.mock('#methods/captions/detector.ts', async (original) => ({ ...(await original()), detect: vi.fn() }))
vi.mock('#methods/embeddings/encoder.ts', () => ({
  openEncoder: ({ home }) => ({
    id: requireModel(home, 'encoder').id,
    side: 8,
    logitScale: 30,
    logit: (cosine) => 30 * cosine - 10,
    embedPictures: async (squares) => squares.map((_, index) => model.vectorOf(model.shown[index])),
    embedInBulk: async (squares) => squares.map((_, index) => model.vectorOf(model.shown[index])),
    batchSize: async () => 4,
    // Prompts and names are unlike any picture, so that only things are found.
    embedPrompts: async (texts) => new Map(texts.map((text) => [text, model.vectorOf('prompt')])),
    names: { read: (texts) => new Map(texts.map((text) => [text, model.vectorOf('prompt')])), version: () => 0 },
    async embedShortTexts(texts) {
      model.embedded += texts.length
      return texts.map(model.vectorOf)
    },
  }),
}))

const WIDTH = 256
const wordVectors = new Map()

function wordVector(word) {
  if (!wordVectors.has(word)) {
    const random = seededRandom(
      [...word].reduce((hash, letter) => Math.imul(hash, 131) + letter.charCodeAt(0), 7) >>> 0,
    )
    wordVectors.set(
      word,
      new Float32Array(WIDTH).map(() => random.between(-1, 1)),
    )
  }
  return wordVectors.get(word)
}

/** As in the real model, people's names lie together, and apart from all else. */
model.vectorOf = (text) => {
  const name = text.replace(/^a (?:photo|portrait) of an? /, '')
  const isName = name === 'zorblatt' || (nounSenses(name).length > 0 && nounSenses(name).every(isNamedPerson))
  const vector = wordVector(isName ? '(a name)' : '(any other)').map((value) => 0.3 * value)
  for (const word of foldedWords(name).map(wordVector)) for (let at = 0; at < WIDTH; at++) vector[at] += word[at]
  return toUnitVector(vector)
}

const SURNAMES = 'Aab Bex Cyr Dov Eke Fyn Gex Hox Ivo Jat Kez Lom Mub'.split(' ')
const TITLES = [
  ...['Lute', 'Goldfinch', 'Castle', 'Cougar', 'Puma', 'Dingo', 'GRUB', 'Lutes', 'Crane (bird)', 'Crane (album)'],
  ...[
    'Bibimbap',
    'Impressionism',
    'Ravensgarth Castle',
    'Zorblatt',
    'Albert Einstein',
    'Ernie Dingo',
    ...SURNAMES.map((surname) => `Ernie ${surname}`),
  ],
]
const ARTICLES = [
  { title: 'Lute', text: 'A lute is a plucked instrument with a rounded back.' },
  { title: 'Thistle', text: 'Thistle is an 1890 oil painting by Ada Verel.' },
]

async function fill({ folder, run }) {
  const { catalogue } = await writeCollection(folder)
  await run('import.start', { paths: [catalogue] })
  const files = [
    folder.write('things.jsonl', toJsonLines(ARTICLES)),
    folder.write('enwiki-titles.txt', TITLES.join('\n')),
  ]
  await run('library.add', { paths: files })
  await run('models.add', { folder: writeTinySiglip(folder.path('tiny')) })
  await run('things.prepare')
}

async function prepared() {
  const desk = deskAt(await sharedProject('things', fill))
  function name(shown, question) {
    model.shown = [shown]
    return desk.ask('things.name', { picture: { work: 'A1' }, question })
  }
  const titles = async (...query) => (await name(...query)).things.map(({ title }) => title)
  return { ...desk, name, titles }
}

test(
  'a thing is named by a title from the dictionary, by one outside it, and by one of several words',
  { timeout: 60_000 },
  async () => {
    const { name, titles } = await prepared()
    expect(await name('lute')).toMatchObject({
      isPrepared: true,
      things: { 0: { title: 'Lute', isLikely: true, summary: ARTICLES[0].text } },
    })
    expect((await titles('bibimbap'))[0]).toBe('Bibimbap')
    expect((await titles('ravensgarth castle'))[0]).toBe('Ravensgarth Castle')
    // The library has no title for it.
    expect((await titles('harpsichord'))[0]).toBe('Harpsichord')
    expect((await name('qqq')).things.filter(({ isLikely }) => isLikely)).toEqual([])
  },
)

test('of several titles for a name, the thing’s is chosen, and synonyms make one answer', async () => {
  const { titles } = await prepared()
  expect((await titles('crane'))[0]).toBe('Crane (bird)')
  expect(await titles('grub')).toSatisfy(([first]) => first === 'Grub')
  expect(await titles('lute lutes')).not.toContain('Lutes')
  expect(await titles('thistle')).not.toContain('Thistle')
  expect(await titles('negro peach')).toSatisfy((found) => found.includes('Peach') && !found.includes('Negro peach'))
  expect(await titles('puma puma cougar')).toSatisfy(([first, ...rest]) => first === 'Cougar' && !rest.includes('Puma'))
})

test('nobody is named, and beside a person no single building is', async () => {
  const { titles } = await prepared()
  expect(await titles('ernie dingo')).toSatisfy((found) => found[0] === 'Dingo' && !found.includes('Ernie Dingo'))
  expect(await titles('zorblatt')).not.toContain('Zorblatt')
  expect(await titles('woman ravensgarth castle')).toSatisfy(
    (found) => found.includes('Castle') && !found.includes('Ravensgarth Castle'),
  )
  expect(await titles('lute', 'Who is this?')).toEqual([])
})

test('a question picks the lesser of two things', async () => {
  const { titles } = await prepared()
  const shown = 'lute lute lute goldfinch goldfinch'
  expect((await titles(shown))[0]).toBe('Lute')
  expect((await titles(shown, 'which bird?'))[0]).toBe('Goldfinch')
})

test.each([
  ['What building?', { asks: 'thing', kind: 'building' }],
  ['what breed of dog is on the left', { asks: 'thing', kind: 'dog', side: 'left' }],
  ['Which musical instrument is she playing?', { asks: 'thing', kind: 'musical instrument' }],
  ['which church is in this painting?', { asks: 'thing', kind: 'church' }],
  ['what is on the table?', { asks: 'thing' }],
  ['"?*', { asks: 'thing' }],
  ['who painted it?', { asks: 'author' }],
  ['Which painting is this?', { asks: 'correct' }],
  ['Who is it by?', { asks: 'author' }],
  ['Who is in this painting?', { asks: 'theme' }],
  ['who is standing by the window', { asks: 'theme' }],
])('the question “%s” is understood', (question, reading) => {
  expect(readQuestion(question)).toEqual(reading)
})

test(
  'after a change of library the old terms serve, and only the new ones are embedded',
  { timeout: 60_000 },
  async () => {
    const { run, folder, name, titles } = await prepared()
    await run('library.add', {
      paths: [
        folder.write('dewiki-titles.txt', 'Other\nMore'),
        folder.write('more.jsonl', toJsonLines([{ title: 'Theorbo', text: 'The theorbo is a long lute.' }])),
      ],
    })
    expect(await name('lute')).toMatchObject({ isPrepared: false, things: { 0: { title: 'Lute' } } })
    model.embedded = 0
    await run('things.prepare')
    expect(model.embedded).toSatisfy((count) => count > 0 && count < 10)
    expect((await titles('theorbo'))[0]).toBe('Theorbo')
  },
)

test('what the detector finds is outlined once, from left to right, but no person is', async () => {
  const { ask } = await prepared()
  const at = (label, left, confidence) => ({ label, confidence, box: { left, top: 0.1, width: 0.2, height: 0.2 } })
  detect.mockResolvedValue([at('person', 0.3, 1), at('bird', 0.7, 0.9), at('kite', 0.71, 0.8), at('remote', 0.1, 0.7)])
  model.shown = ['goldfinch', 'lute']
  expect(await ask('things.outline', { picture: { work: 'A1' } })).toMatchObject([
    { title: 'Lute', box: { left: 0.1 } },
    { title: 'Goldfinch', box: { left: 0.7 } },
  ])
})

test('a picture’s things join a pool, and may be the ranker’s candidates and features', async () => {
  const { ask, run, close, folder, project } = await prepared()
  model.shown = Array(8).fill('lute')
  await run('analyse.start', {})
  await run('retrievers.buildIndex', { retriever: 'depicted' })
  const [lute] = await ask('articles.retrieve', { work: 'A1', retriever: 'depicted', top: 3 })
  expect(lute).toMatchObject({ title: 'Lute', relation: 'theme', reason: THING_REASON })
  await close()

  const workspace = new Workspace(homeIn(folder), () => {})
  onTestFinished(() => workspace.close())
  workspace.switchTo(openProject(project, 'a test'))
  async function thingFeature(withThings) {
    const work = readWork(workspace.project.db, 'A1')
    const candidates = await gatherCandidates(workspace.context, work, [], { topK: 10, withThings })
    return candidates.find(({ candidate }) => candidate.title === 'Lute')?.pictureFeatures[1]
  }
  expect([await thingFeature(true), await thingFeature(false)]).toEqual([lute.score, undefined])
})

test('an accepted thing is a fact, a keyword and a Theme label, which go together', async () => {
  const { ask, said, decide, factWith } = await prepared()
  const traces = async () => [
    (await said('content', 'A2')).includes('a lute'),
    (await said('keywords', 'A2')).split('; ').includes('lute'),
    (await ask('judgements.list')).some(
      ({ work, article, label }) => `${work} ${article} ${label}` === 'A2 Lute theme',
    ),
  ]
  expect(await ask('things.accept', { work: 'A2', title: 'lute', by: 'Ada' })).toBe('Lute')
  expect(await traces()).toEqual([true, true, true])
  expect(await factWith('plucked instrument', 'A2')).toBeUndefined()
  for (const [correction, isKept] of [
    ['a lute with a broken string', true],
    ['a flute', false],
  ]) {
    await decide('A lute', { standing: 'stated', correction }, 'A2')
    expect(await traces()).toEqual([isKept, isKept, isKept])
    await ask('project.undo', {})
  }
  await decide('A lute', { standing: 'stated', correction: 'A lute, broken', by: 'Ben' }, 'A2')
  await decide('A lute', { standing: 'rejected', by: 'Ben' }, 'A2')
  expect(await traces()).toEqual([false, false, false])
  await ask('project.undo', {})
  await ask('project.undo', {})
  expect(await traces()).toEqual([true, true, true])
  await ask('project.undo', {})
  expect(await traces()).toEqual([false, false, false])

  for (const title of ['Thistle', 'Impressionism', 'Albert Einstein', 'Nosuchthing'])
    await expect(ask('things.accept', { work: 'A2', title, by: 'Ada' })).rejects.toThrow(`a thing called "${title}"`)
})

test.each([
  ['Crane (bird)', 'a crane'],
  ['European goldfinch', 'a European goldfinch'],
  ['Bernese Mountain Dog', 'a Bernese mountain dog'],
  ['Oud', 'an oud'],
  ['Rouen Cathedral', 'Rouen Cathedral'],
  ['Wine', 'wine'],
])('a sentence names %s as “%s”', (title, phrase) => {
  expect(toNounPhrase(title).phrase).toBe(phrase)
})
