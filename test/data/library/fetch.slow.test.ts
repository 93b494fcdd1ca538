import { renameSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { pauseAfterRequestTo, requireContact } from '#data/library/fetch/etiquette.ts'
import { startDocent } from '../../support/cli.ts'
import { emptyProject, homeIn, openEngine, testFolder } from '../../support/engine.ts'
import { canvas } from '../../support/gallery.ts'
import { CLEAN_TEXT } from '../../support/wiki-pages.ts'
import { MISHAPS, serveWikimedia } from '../../support/wikimedia.ts'

const COLLECTION = { shelf: 'collection' }
const isForText = ({ prop = '' }) => prop.includes('revisions')

async function setUp(rows = ['secret-1,red sail,"VEREL, Ada",1871,£9000']) {
  const wiki = await serveWikimedia({ pictures: { 'The Red Sail': await canvas(1).jpeg().toBuffer() } })
  const engine = await emptyProject({ env: wiki.env })
  await engine.run('import.start', {
    paths: [engine.folder.write('works.csv', ['id,title,artist,date,value', ...rows].join('\n'))],
  })
  return { wiki, ...engine }
}

test('fetches makers, works and namesakes with redirects, ids, revisions and credits, and sends what it said', async () => {
  const others = Array.from({ length: 70 }, (_, n) => `m${n},Missing Number ${n},,,`)
  const { wiki, ask, run } = await setUp([
    'secret-1,red sail,"VEREL, Ada",1871,£9000',
    'secret-2,View of Ostrand,,,',
    ...others,
  ])
  await ask('settings.change', { contact: 'registrar@example.org' })
  const { titles, statements } = await ask('library.disclose', COLLECTION)
  expect([wiki.connections, statements.join(' ')]).toEqual([0, expect.stringMatching(/1 maker.*registrar@example.org/)])

  expect(await run('library.fetch', COLLECTION)).toMatchObject({ name: 'P', articles: 4, pictures: 1, fetched: 4 })
  expect(await ask('library.article', { title: 'The Red Sail' })).toMatchObject({ text: CLEAN_TEXT })
  const picture = { credit: 'Ada Verel', licence: 'Public domain' }
  expect(await ask('library.read', { title: 'The Red Sail' })).toMatchObject({ qid: 'Q1', revision: 100, picture })
  expect(await ask('lookup.name', { text: 'Adriana Wouters', top: 1 })).toMatchObject([{ title: 'Ada Verel' }])
  const linked = await ask('articles.retrieve', { work: 'secret-1', retriever: 'linked', top: 3 })
  expect(linked.map(({ relation }) => relation)).toEqual(['correct', 'author', 'ambiguation'])

  const sent = wiki.requests.flatMap((request) => request.titles?.split('|') ?? [])
  const learnt = ['Red Sail (Holm)', 'The Red Sail', 'File:The Red Sail.jpg']
  expect(new Set(sent.filter((title) => !title.endsWith('(disambiguation)')))).toEqual(
    new Set([...titles.filter((title) => !title.endsWith('(disambiguation)')), ...learnt]),
  )
  expect(JSON.stringify(wiki.requests)).not.toMatch(/secret|£/)
  expect(wiki.requests.every(({ agent }) => /^Docent\/\d.*\(registrar@example.org;/.test(agent))).toBe(true)
  expect(wiki.requests.filter(({ action }) => action).every(({ maxlag }) => maxlag === '5')).toBe(true)
})

test('asks for the articles on a work’s subject and its figures, its subject terms, its style and its technique', async () => {
  const { ask, run, folder } = await setUp()
  const table = 'id,title,subject,style,technique\n1,Die Taufe Christi,delft,Impressionism,tempera on panel'
  await run('import.start', { paths: [folder.write('more.csv', table)] })
  expect((await ask('library.disclose', COLLECTION)).titles).toEqual(
    expect.arrayContaining(['Baptism of Jesus', 'John the Baptist', 'Delft', 'Impressionism', 'Tempera']),
  )
})

test('a second run fetches only what changed, and forgets what was deleted or renamed', async () => {
  const { wiki, ask, run } = await setUp()
  await run('library.fetch', COLLECTION)
  wiki.requests = []
  expect(await run('library.update', { name: 'P' })).toMatchObject({ fetched: 0, unchanged: 3 })
  expect(wiki.requests.filter((request) => isForText(request) || request.path.includes('thumb'))).toEqual([])

  wiki.pages.set('Ada Verel (painter)', { content: 'Ada Verel (1840–1902) was a painter.', revid: 900, qid: 'Q2' })
  wiki.redirects = { 'Ada Verel': 'Ada Verel (painter)' }
  for (const title of ['Ada Verel', 'Red Sail (Holm)']) wiki.pages.delete(title)
  expect(await run('library.fetch', COLLECTION)).toMatchObject({ fetched: 1, articles: 2 })
  expect(wiki.requests.filter(isForText).map(({ titles }) => titles)).toEqual(['Ada Verel (painter)'])
  expect(await ask('library.read', { title: 'Ada Verel' })).toMatchObject({
    title: 'Ada Verel (painter)',
    revision: 900,
  })
  expect(await ask('library.sources')).toMatchObject([
    { edition: 'English Wikipedia', state: 'fetched', complete: true },
  ])
})

test('an article whose text is the same still gets its new redirects and id', async () => {
  const { wiki, ask, run } = await setUp()
  await run('library.fetch', COLLECTION)
  wiki.redirects = { Verel: 'The Red Sail' }
  wiki.pages.get('The Red Sail').qid = 'Q99'
  expect(await run('library.update', { name: 'P' })).toMatchObject({ fetched: 0 })
  expect(await ask('library.read', { title: 'Verel' })).toMatchObject({ title: 'The Red Sail', qid: 'Q99' })
})

test('a title that has an article gets its namesakes from the page beside it', async () => {
  const { wiki, ask, run } = await setUp(['1,The Red Sail,,,'])
  wiki.pages.set('The Red Sail (disambiguation)', wiki.pages.get('Red Sail'))
  wiki.pages.delete('Red Sail')
  await run('library.fetch', COLLECTION)
  expect(await ask('library.article', { title: 'Red Sail (Holm)' })).not.toBeNull()
})

test('a picture that the server cannot give does not hold up the fetch', async () => {
  const { wiki, ask, run } = await setUp()
  wiki.mishap = ({ action, query }) => !action && !query && MISHAPS.broken
  expect(await run('library.fetch', COLLECTION)).toMatchObject({ problems: [expect.stringContaining('The Red Sail')] })
  expect(await ask('library.sources')).toMatchObject([{ complete: true }])
})

async function gallery(count) {
  const titles = Array.from({ length: count }, (_, n) => `Work ${n}`)
  const jpeg = await canvas(1).jpeg().toBuffer()
  const wiki = await serveWikimedia({
    texts: Object.fromEntries(titles.map((title) => [title, 'It is a 1900 painting by Ada Verel.'])),
    pictures: Object.fromEntries(titles.map((title) => [title, jpeg])),
  })
  return { wiki, ...openEngine(testFolder(), { env: wiki.env }) }
}

test.each(['longPause', 'broken', 'signIn', 'gone'])(
  'thumbnails that keep failing (%s) cost no other picture',
  async (mishap) => {
    const { wiki, run } = await gallery(8)
    wiki.mishap = (_, path) => /thumb.*[0-4]\.jpg/.test(path) && MISHAPS[mishap]
    expect(await run('library.fetch', { shelf: 'art' })).toMatchObject({ pictures: 3, skipped: 5 })
    wiki.mishap = () => undefined
    expect(await run('library.update', { name: 'art-shelf' })).toMatchObject({ pictures: 8, skipped: 0 })
  },
)

test('a picture server that is down is soon left alone, and the articles are kept', async () => {
  const { wiki, run } = await gallery(30)
  wiki.mishap = (_, path) => path.startsWith('/thumb') && MISHAPS.longPause
  const { articles, problems } = await run('library.fetch', { shelf: 'art' })
  expect([articles, problems[0]]).toEqual([30, expect.stringContaining('20 pictures were not asked for')])
  expect(wiki.requests.filter(({ path }) => path.startsWith('/thumb'))).toHaveLength(10)
})

test.each(['longPause', 'broken', 'timedOut', 'gone'])(
  'a fetch goes on without Wikidata (%s), and an update makes it good',
  async (mishap) => {
    const { wiki, run } = await setUp()
    wiki.mishap = ({ query }) => query && MISHAPS[mishap]
    expect(await run('library.fetch', COLLECTION)).toMatchObject({
      articles: 2,
      problems: [expect.stringContaining('Wikidata did not answer')],
    })
    wiki.mishap = () => undefined
    expect(await run('library.update', { name: 'P' })).toMatchObject({ articles: 3, problems: [] })
  },
)

test('a first fetch of the art shelf, which has only Wikidata’s titles, fails without it', async () => {
  const { wiki, ask, run } = await gallery(1)
  wiki.mishap = ({ query }) => query && MISHAPS.broken
  await expect(run('library.fetch', { shelf: 'art' })).rejects.toThrow(/could not be reached \(it answered 500\)/)
  expect(await ask('library.sources')).toEqual([])
})

test('Wikimedia’s own hosts need a contact and are paced, and a mirror is neither', () => {
  const [api, pictures, mirror] = ['de.wikipedia.org', 'upload.wikimedia.org', 'wikipedia.org.example'].map(
    (host) => new URL(`https://${host}`),
  )
  expect([api, pictures, mirror].map(pauseAfterRequestTo)).toEqual([300, 1000, 0])
  for (const url of [api, pictures]) expect(() => requireContact(url, '')).toThrow(/docent settings --contact/)
  expect([requireContact(api, 'ada@example.org'), requireContact(mirror, '')]).toEqual([undefined, undefined])
})

test('a maker whom Wikipedia spells otherwise is searched for', async () => {
  const { ask, run } = await setUp(['1,Untitled,Mevrouw A. Verel,,'])
  await run('library.fetch', COLLECTION)
  expect(await ask('library.article', { title: 'Ada Verel' })).not.toBeNull()
  expect(await ask('library.article', { title: 'The Red Sail' })).not.toBeNull()
})

test('it waits as long as a 429 or a lag asks, and tries again after a dropped connection', async () => {
  const { wiki, run } = await setUp()
  const mishaps = [MISHAPS.tooMany, MISHAPS.lag, MISHAPS.dropped]
  wiki.mishap = () => mishaps.shift()
  expect(await run('library.fetch', COLLECTION)).toMatchObject({ articles: 3 })
  const [first, second, third, fourth] = wiki.requests
  expect(Math.min(second.at - first.at, third.at - second.at)).toBeGreaterThanOrEqual(990)
  expect({ ...fourth, at: 0 }).toEqual({ ...first, at: 0 })
})

test('a fetch that is cut off keeps what it has, and goes on from there', async () => {
  const { wiki, ask, run } = await setUp()
  wiki.mishap = ({ titles }) => titles === 'The Red Sail' && MISHAPS.longPause
  await expect(run('library.fetch', COLLECTION)).rejects.toThrow(/asks for a pause of 2 hours/)
  expect(await ask('library.sources')).toMatchObject([{ articles: 2, complete: false }])
  Object.assign(wiki, { mishap: () => undefined, requests: [] })
  expect(await run('library.update', { name: 'P' })).toMatchObject({ articles: 3, fetched: 1 })
  expect(wiki.requests.filter(({ titles }) => titles?.includes('Ada Verel'))).toEqual([])
})

test('the art shelf is found through Wikidata, and its texts come by continuation', async () => {
  const texts = Object.fromEntries(
    Array.from({ length: 55 }, (_, n) => [`Work ${n}`, `It is a 1900 painting by Ada Verel.`]),
  )
  const wiki = await serveWikimedia({ texts: { ...texts, 'Ada Verel': 'She was a painter.', Turnip: 'A root.' } })
  const { ask, run } = openEngine(testFolder(), { env: wiki.env })
  expect(await run('library.fetch', { shelf: 'art', language: 'de' })).toMatchObject({
    name: 'art-shelf-de',
    articles: 56,
  })
  expect(wiki.requests.filter(({ rvcontinue }) => rvcontinue).length).toBeGreaterThan(20)
  expect([wiki.requests[0].query, wiki.requests[1].path]).toEqual([
    expect.stringContaining('<https://de.wikipedia.org/>'),
    '/de/api.php',
  ])
  expect(await ask('library.article', { title: 'de:Work 54' })).toMatchObject({
    url: 'https://de.wikipedia.org/wiki/Work_54',
  })
})

test('a picture is not fetched from wherever a reply says', async () => {
  const { wiki, run } = await setUp()
  const elsewhere = await serveWikimedia()
  wiki.thumbnail = () => `${elsewhere.origin}/thumb/x.jpg`
  expect(await run('library.fetch', COLLECTION)).toMatchObject({
    pictures: 0,
    problems: [expect.stringContaining('The Red Sail')],
  })
  expect(elsewhere.connections).toBe(0)
})

test('with the offline switch on nothing connects, and switching it on stops a fetch', async () => {
  const { wiki, ask, run, folder, project } = await setUp()
  await ask('settings.change', { offline: true })
  for (const shelf of ['collection', 'art', 'famous'])
    await expect(run('library.fetch', { shelf })).rejects.toThrow(/stay offline/)
  const env = { ...homeIn(folder), ...wiki.env }
  expect(await startDocent(['wiki', 'fetch', project], { env }).ended).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('stay offline'),
  })
  expect(wiki.connections).toBe(0)

  await ask('settings.change', { offline: false })
  const other = openEngine(folder)
  wiki.mishap = () => void other.ask('settings.change', { offline: true })
  await expect(run('library.fetch', COLLECTION)).rejects.toThrow(/stay offline/)
  expect(wiki.requests).toHaveLength(1)
})

test('the famous works become a project, on the command line', async () => {
  const texts = {
    'Mona Lisa': 'The Mona Lisa is a painting by Leonardo da Vinci.',
    'The Night Watch': 'It is a 1642 painting by Rembrandt.',
  }
  const wiki = await serveWikimedia({ texts, pictures: { 'Mona Lisa': await canvas(2).jpeg().toBuffer() } })
  const env = { ...homeIn(testFolder()), ...wiki.env }
  const folder = join(env.DOCENT_HOME, 'Famous.docent')
  const { code, stderr, lines } = await startDocent(['demo', folder, '--famous', '--json'], { env }).ended
  expect([code, stderr]).toEqual([0, expect.stringContaining('Nothing of yours is sent')])
  expect(lines()).toHaveLength(2)
  const works = await startDocent(['works', folder, '--json'], { env }).ended
  expect(works.lines().map(({ pictures }) => pictures.length)).toEqual([1, 0])
})

test.each(['signIn', 'untypedSignIn'])('a network’s sign-in page is named as one, at once (%s)', async (mishap) => {
  const { wiki, ask, run } = await setUp()
  wiki.mishap = () => MISHAPS[mishap]
  await expect(run('library.fetch', COLLECTION)).rejects.toThrow(/^A web page came back.*sign in with your browser/)
  expect([wiki.requests.length, await ask('library.sources')]).toEqual([1, []])
})

test('a project that was moved and renamed goes on with its own source, and another project gets another', async () => {
  const { ask, run, folder, project } = await setUp()
  await run('library.fetch', COLLECTION)
  await ask('project.close')
  renameSync(project, folder.path('Renamed.docent'))
  expect((await ask('library.discloseUpdate', { name: 'P' })).statements[0]).toMatch(/P.docent\) was not found/)
  await ask('project.open', { folder: folder.path('Renamed.docent') })
  expect(await run('library.fetch', COLLECTION)).toMatchObject({ name: 'P', fetched: 0 })
  await ask('project.create', { folder: folder.path('Other.docent') })
  await run('import.start', { paths: [folder.path('works.csv')] })
  await run('library.fetch', COLLECTION)
  expect((await ask('library.sources')).map(({ name }) => name)).toEqual(['P', 'Other'])
})

test('an update takes in the works imported since, and says first what is new', async () => {
  const { wiki, ask, run, folder } = await setUp()
  await run('library.fetch', COLLECTION)
  expect(await ask('library.discloseUpdate', { name: 'P' })).toBeNull()
  await run('import.start', { paths: [folder.write('more.csv', 'id,title,artist\n2,View of Ostrand,')] })
  expect((await ask('library.discloseUpdate', { name: 'P' })).titles).toEqual(['Ostrand', 'View of Ostrand'])
  const env = { ...homeIn(folder), ...wiki.env }
  const { stderr, lines } = await startDocent(['wiki', 'update', 'P', '--json'], { env }).ended
  expect([stderr, lines()]).toMatchObject([
    expect.stringContaining('has changed since the last fetch'),
    [{ fetched: 1 }],
  ])
  expect(await ask('library.article', { title: 'Ostrand' })).not.toBeNull()
})

test('an update that is cancelled while the server is silent leaves its source whole, and the next one runs', async () => {
  const { wiki, ask, run } = await setUp()
  await run('library.fetch', COLLECTION)
  Object.assign(wiki, { mishap: () => MISHAPS.silent, requests: [] })
  const { id } = await ask('library.update', { name: 'P' })
  await expect.poll(() => wiki.requests).toHaveLength(1)
  await ask('jobs.cancel', { id })
  expect(await ask('library.sources')).toMatchObject([{ complete: true, articles: 3 }])
  wiki.mishap = () => undefined
  expect(await run('library.update', { name: 'P' })).toMatchObject({ unchanged: 3 })
})
