import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs'
import { buffer } from 'node:stream/consumers'
import sharp from 'sharp'
import { pack } from 'tar-stream'
import { expect, test } from 'vitest'
import { startDocent } from '../../support/cli.ts'
import { emptyProject, homeIn, openEngine, testFolder } from '../../support/engine.ts'
import { canvas, illustratedZim, photograph } from '../../support/gallery.ts'
import { writeTinyDino, writeTinySiglip } from '../../support/tiny-model.ts'
import { CLEAN_TEXT } from '../../support/wiki-pages.ts'
import { serveWikimedia } from '../../support/wikimedia.ts'

async function stocked() {
  const engine = openEngine()
  const { run, folder } = engine
  await run('models.add', { folder: writeTinySiglip(folder.path('tiny')) })
  await run('models.add', { folder: writeTinyDino(folder.path('dino')) })
  expect(await run('library.add', { paths: [folder.write('w.zim', await illustratedZim())] })).toMatchObject([
    { pictures: 2 },
  ])
  return engine
}

async function croppedAndTilted(seed) {
  const tilted = await canvas(seed).rotate(7).png().toBuffer()
  return sharp(tilted).extract({ left: 60, top: 55, width: 310, height: 230 }).jpeg().toBuffer()
}

test('a cropped, tilted copy of a lead picture names its article and painter, with no project open', async () => {
  const { ask, run, folder } = await stocked()
  expect(await ask('library.countUnindexed')).toBe(2)
  await run('lookup.warmUp')
  const known = async (bytes) => {
    const { entities, works } = await ask('lookup.picture', { path: folder.write('q.jpg', bytes) })
    expect(works).toEqual([])
    return entities
      .filter(({ basis }) => basis === 'article')
      .map(({ title, relation, isLikely }) => [title, relation, isLikely])
  }
  expect(await known(await croppedAndTilted(1))).toEqual([
    ['The Red Sail', 'correct', true],
    ['Ada Verel', 'author', true],
  ])
  expect(await known(await photograph([2, 'translate(300 150)']))).toEqual([['Ada Verel', 'author', false]])
  expect(await known(await croppedAndTilted(6))).toEqual([])
})

test('a fresh computer with no network opens the file and identifies a photograph', async () => {
  const { ask, run, folder, close } = await stocked()
  const fresh = testFolder()
  await ask('settings.change', { person: 'Private Person' })
  const { parts, lacking } = await ask('bundle.contents')
  expect([parts.map(({ name }) => name), lacking]).toEqual([
    expect.arrayContaining(['w.zim', 'The library']),
    expect.arrayContaining(['detr-resnet-50']),
  ])
  const path = fresh.path('m.docent-offline')
  await run('bundle.write', { path })
  expect(readFileSync(path).includes('Private Person')).toBe(false)
  await close()
  rmSync(folder.root, { recursive: true })

  const docent = (...args) => startDocent([...args, '--json'], { env: homeIn(fresh) }).ended
  await docent('settings', '--offline')
  expect((await docent('offline', 'open', path)).lines()).toMatchObject([{ models: { length: 2 }, sources: ['w'] }])
  const { lines, stderr } = await docent('identify', fresh.write('q.jpg', await croppedAndTilted(1)), '--no-things')
  expect(lines()[0].entities[0]).toMatchObject({ title: 'The Red Sail', relation: 'correct' })
  expect(stderr).not.toContain('Preparing')
  const engine = openEngine(fresh)
  expect(await engine.ask('library.article', { title: 'The Red Sail' })).toMatchObject({ text: CLEAN_TEXT })
  expect(await engine.ask('library.sources')).toMatchObject([{ state: 'unchanged' }])

  await expect(engine.run('bundle.open', { path })).rejects.toThrow(/has a library already/)
  await engine.run('bundle.open', { path, replace: true })
  expect([readdirSync(fresh.path('home/zim')).length, await engine.ask('bundle.replaced')]).toEqual([1, []])
  const [{ path: copy }] = await engine.ask('library.sources')
  await engine.ask('library.remove', { name: 'w' })
  expect(existsSync(copy)).toBe(false)
})

const MINE = '{"title":"Turnip","text":"My own."}'

test('a replaced library can be brought back, and a ZIM file is kept for as long as some library reads it', async () => {
  const maker = openEngine()
  await maker.run('library.add', { paths: [maker.folder.write('w.zim', await illustratedZim())] })
  const path = maker.folder.path('m.docent-offline')
  await maker.run('bundle.write', { path })
  const { ask, run, folder } = openEngine()
  const docent = async (...args) => (await startDocent([...args, '--json'], { env: homeIn(folder) }).ended).lines()
  await run('library.add', { paths: [folder.write('mine.jsonl', MINE)] })
  await run('bundle.open', { path, replace: true })

  const [mine] = await docent('offline', 'replaced')
  expect(await docent('offline', 'bring-back', mine.file)).toEqual([{ sources: ['mine'] }])
  expect(await ask('library.article', { title: 'Turnip' })).toMatchObject({ text: 'My own.' })
  expect(await ask('bundle.replaced')).toMatchObject([{ sources: ['w'], articles: 5 }])

  await run('bundle.open', { path, replace: true })
  await ask('library.remove', { name: 'w' })
  expect(readdirSync(folder.path('home/zim'))).toHaveLength(1)
  for (const { file } of await ask('bundle.replaced')) await ask('bundle.discard', { file })
  expect(readdirSync(folder.path('home/zim'))).toEqual([])
  await expect(ask('bundle.discard', { file: 'library.db' })).rejects.toThrow(/No replaced library is named/)
})

test('an offline file holds no word of a catalogue and no folder of this computer', async () => {
  const wiki = await serveWikimedia()
  const { run, folder } = await emptyProject({ env: wiki.env })
  folder.write('a.jpg', await canvas(1).jpeg().toBuffer())
  const rows = 'id,title,artist,image\n1,Red Sail,Ada Verel,a.jpg\n2,Unannounced Bequest,Quentin Hushfield,'
  await run('import.start', { paths: [folder.write('works.csv', rows)] })
  await run('models.add', { folder: writeTinySiglip(folder.path('tiny')) })
  await run('analyse.start', {})
  await run('library.fetch', { shelf: 'collection' })
  await run('library.add', { paths: [folder.write('private-shelf/mine.jsonl', MINE)] })
  const path = folder.path('m.docent-offline')
  await run('bundle.write', { path })
  const packed = readFileSync(path)
  const secrets = ['Unannounced', 'Hushfield', 'private-shelf', 'P.docent']
  expect(secrets.filter((secret) => packed.includes(secret))).toEqual([])
  expect(await openEngine().run('bundle.open', { path })).toMatchObject({ sources: ['P', 'mine'] })
})

function tarOf(files) {
  const tar = pack()
  for (const [name, content] of Object.entries(files)) tar.entry({ name }, content)
  tar.finalize()
  return buffer(tar)
}

test('a file that is damaged, or that names a path outside its folder, changes nothing', async () => {
  const { run, folder } = await stocked()
  const fresh = openEngine()
  await run('bundle.write', { path: folder.path('good') })
  const good = readFileSync(folder.path('good'))
  const list = (name) => JSON.stringify({ kind: 'docent-offline', version: 1, files: [{ name, size: 1 }] })
  const bad = [
    good.subarray(0, good.length >> 1),
    Buffer.from(good).fill(1, 5000, 5010),
    'Not a bundle at all.',
    await tarOf({ 'docent-offline.json': list('../escaped'), '../escaped': 'x' }),
    await tarOf({ 'docent-offline.json': list('library.db'), '../escaped': 'x' }),
  ]
  for (const content of bad)
    await expect(fresh.run('bundle.open', { path: folder.write('bad', content) })).rejects.toThrow(/bad is damaged/)
  expect(readdirSync(fresh.folder.path('home')).filter((name) => !/^(?:home|library)\.db|\.log$/.test(name))).toEqual(
    [],
  )
  expect([await fresh.ask('library.sources'), existsSync(fresh.folder.path('models'))]).toEqual([[], false])

  folder.write('w.zim', 'Another edition.')
  await expect(run('bundle.write', { path: folder.path('stale') })).rejects.toThrow(/w.zim has changed/)
})
