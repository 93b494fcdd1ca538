import { once } from 'node:events'
import { readFileSync, renameSync, statSync } from 'node:fs'
import { createServer } from 'node:http'
import { join } from 'node:path'
import sharp from 'sharp'
import { expect, onTestFinished, test } from 'vitest'
import { dot } from '#shared/vectors.ts'
import { openProject } from '#platform/project/project.ts'
import { withIccProfile } from '#data/catalogue/pictures/heic.ts'
import { squarePixels } from '#data/catalogue/pictures/imaging.ts'
import { readVector } from '#methods/embeddings/analysis-cache.ts'
import { CATALOGUE, painting } from '../../support/collection.ts'
import { emptyProject, filledProject } from '../../support/engine.ts'
import { ROOT } from '../../support/folders.ts'
import { canvas } from '../../support/gallery.ts'
import { adobeRgbProfile, chart, forThePress, inAdobeRgb, pagedTiff, studioShot } from '../../support/scans.ts'
import { writeTinySiglip } from '../../support/tiny-model.ts'

const picturesOf = async (ask, id) => (await ask('works.read', { ids: [id] }))[0].pictures
const meanGap = (a, b) => a.reduce((sum, value, at) => sum + Math.abs(value - b[at]), 0) / a.length

/** A project of bare pictures, by their names. */
async function scanned(files) {
  const engine = await emptyProject()
  for (const [name, bytes] of Object.entries(files)) engine.folder.write(`scans/${name}`, await bytes)
  const { problems } = await engine.run('import.start', { paths: [engine.folder.path('scans')] })
  const main = async (id) => (await picturesOf(engine.ask, id))[0]
  const shown = async (id, size = 'thumbnail') => engine.ask('pictures.file', { hash: (await main(id)).hash, size })
  return { ...engine, problems, main, shown }
}

test('one chart in sRGB, Adobe RGB, CMYK, 16 bits, WebP and AVIF gives the same thumbnail and vector', async () => {
  const adobe = await chart(inAdobeRgb).jpeg({ quality: 100, chromaSubsampling: '4:4:4' }).toBuffer()
  const files = {
    'srgb.png': chart().png().toBuffer(),
    'adobe.jpg': withIccProfile(adobe, adobeRgbProfile()),
    'cmyk.tif': chart(forThePress).withIccProfile('cmyk').toColourspace('cmyk').tiff({ compression: 'lzw' }).toBuffer(),
    'deep.tif': chart().toColourspace('rgb16').tiff({ compression: 'lzw' }).toBuffer(),
    'web.webp': chart().webp({ lossless: true }).toBuffer(),
    'new.avif': chart().avif({ quality: 90 }).toBuffer(),
  }
  const { run, folder, project, main, shown, problems } = await scanned({ ...files, 'untagged.jpg': adobe })
  await run('models.add', { folder: writeTinySiglip(folder.path('tiny')) })
  await run('analyse.start', { only: 'vectors' })
  const reading = openProject(project, null)
  onTestFinished(reading.close)
  const model = reading.cache.prepare('SELECT model FROM vectors').pluck().get()
  const gapOf = async (id) =>
    meanGap(await squarePixels(await shown(id), 12), await squarePixels(await shown('srgb.png'), 12))
  const vector = async (id) => readVector(reading, model, (await main(id)).hash)

  expect(problems).toEqual([])
  for (const id of Object.keys(files)) {
    expect(await gapOf(id), id).toBeLessThan(2.5)
    expect(dot(await vector(id), await vector('srgb.png')), id).toBeGreaterThan(0.99)
  }
  expect(await gapOf('untagged.jpg')).toBeGreaterThan(3)
})

test('a TIFF is one work, shown from its largest page, whatever libtiff warns of', async () => {
  const { main, shown, problems } = await scanned({
    'second-small.tif': pagedTiff([300, 200], [30, 20]),
    'first-small.tif': pagedTiff([30, 20], [300, 200]),
    'pyramid.tif': sharp(await canvas(1).png().toBuffer())
      .resize(1200, 800)
      .tiff({ pyramid: true, tile: true })
      .toBuffer(),
    'old.bmp': Buffer.from('BM not read'),
  })
  expect(problems).toEqual([expect.stringMatching(/old.bmp is not a picture that Docent reads. Convert it to JPEG/)])
  for (const [id, width] of [
    ['second-small.tif', 300],
    ['first-small.tif', 300],
    ['pyramid.tif', 1200],
  ])
    expect([(await main(id)).width, (await sharp(await shown(id, 'full')).metadata()).width]).toEqual([width, width])
})

test('a phone’s HEIC is read upright, and a cut one is named', async () => {
  const heic = readFileSync(join(ROOT, 'test/support/turned.heic'))
  const { main, shown, problems } = await scanned({ 'a.HEIC': heic, 'cut.heic': heic.subarray(0, -60) })
  expect([await main('a.HEIC'), problems]).toMatchObject([
    { width: 64, height: 128 },
    [expect.stringContaining('cut.heic is damaged')],
  ])
  const pixels = await squarePixels(await shown('a.HEIC'), 4)
  expect(meanGap([...pixels.subarray(0, 3), ...pixels.subarray(-3)], [200, 40, 40, 40, 60, 200])).toBeLessThan(8)
})

/** What turns an upright picture into the pixels that a camera stores with each orientation: a turn, then a mirroring. */
const STORED = [
  [0, false],
  [0, true],
  [180, false],
  [180, true],
  [90, true],
  [270, false],
  [270, true],
  [90, false],
]

test('in each of the eight orientations, the viewer, the model, a crop and an export agree', async () => {
  const upright = await canvas(3).png().toBuffer()
  const files = STORED.map(async ([turn, isMirrored], at) => {
    const turned = await sharp(upright).rotate(turn).toBuffer()
    return sharp(turned)
      .flop(isMirrored)
      .withMetadata({ orientation: at + 1 })
      .jpeg({ quality: 95 })
      .toBuffer()
  })
  const { ask, run, folder, shown } = await scanned(
    Object.fromEntries(files.map((file, at) => [`${at + 1}.jpg`, file])),
  )
  const works = await ask('works.find', {})
  const crop = { left: 0, top: 0, width: 0.5, height: 0.6 }
  for (const work of works) await ask('describe.edit', { work, by: 'Ada', texts: { alt: 'Shapes.' } })
  await run('publish.start', { format: 'html', works, unapproved: true, parts: ['alt'], path: folder.path('c.html') })
  const exported = [...readFileSync(folder.path('c.html'), 'utf8').matchAll(/base64,([^"]+)/g)]
  const gapTo = async (source, box) =>
    meanGap(await squarePixels(source, 16), await squarePixels({ path: '', bytes: upright }, 16, box))

  for (const [at, work] of works.entries()) {
    const sources = [
      await shown(work),
      await shown(work, 'full'),
      { path: work, bytes: Buffer.from(exported[at][1], 'base64') },
    ]
    for (const source of sources) expect(await gapTo(source), work).toBeLessThan(4)
    await ask('pictures.edit', { work, crop })
    expect(await gapTo(await shown(work), crop), work).toBeLessThan(4)
  }
})

test('a large scan is zoomed by tiles at its own resolution', async () => {
  const { ask, main } = await scanned({
    'large.png': painting('red', 'blue', { width: 3000, height: 2200 }).png().toBuffer(),
  })
  const { hash } = await main('large.png')
  await Promise.all([ask('pictures.makeTiles', { hash }), ask('pictures.makeTiles', { hash })])
  const corner = await ask('pictures.tile', { hash, level: 12, column: 5, row: 4 })
  expect(await sharp(corner).metadata()).toMatchObject({ width: 3000 - 5 * 512, height: 2200 - 4 * 512 })
  await expect(ask('pictures.tile', { hash: '../..', level: 0, column: 0, row: 0 })).rejects.toThrow(/no proper hash/)
})

test('the suggested crop leaves out backdrop, target and frame; analysis follows it, and undo brings the vector back', async () => {
  const { jpeg, box } = await studioShot()
  const { ask, run, folder, main } = await scanned({ 'shot.jpg': jpeg, 'plain.jpg': canvas(2).jpeg().toBuffer() })
  await run('models.add', { folder: writeTinySiglip(folder.path('tiny')) })
  await run('analyse.start', {})
  const whole = await main('shot.jpg')

  expect(await run('pictures.cropAll', { works: ['shot.jpg', 'plain.jpg'] })).toEqual({ cropped: 1, problems: [] })
  const { crop, file } = await main('shot.jpg')
  for (const side of Object.keys(box)) expect(Math.abs(crop[side] - box[side]), side).toBeLessThan(0.025)
  expect([file, await ask('analyse.pending')]).toEqual([whole.file, 1])
  await ask('project.undo', {})
  expect([await main('shot.jpg'), await ask('analyse.pending')]).toEqual([whole, 0])
})

test('the main picture and its crop outlive an import', async () => {
  const { ask, run, folder, catalogue } = await filledProject()
  const back = { work: 'A2', path: folder.path('images/a2-back.png') }
  await ask('pictures.edit', { ...back, isMain: true, crop: { left: 0.5, top: 0, width: 0.5, height: 1 } })
  expect(await run('import.start', { paths: [catalogue] })).toMatchObject({ unchanged: 3 })
  expect(await picturesOf(ask, 'A2')).toMatchObject([{ path: back.path, width: 60 }, { width: 120 }])
})

test('after a folder and a file are renamed, one relink finds them by content, and all that was made stays', async () => {
  const { ask, run, folder, catalogue } = await filledProject({ model: true })
  await run('analyse.start', {})
  await ask('describe.edit', { work: 'A1', by: 'Ada', texts: { content: 'A shore.' } })
  await ask('annotate.answer', { work: 'A1', article: 'Titian', verdict: 'incorrect', by: 'Ada' })
  const made = () => Promise.all([ask('describe.read', { work: 'A1' }), ask('judgements.list'), ask('analyse.pending')])
  const before = await made()
  renameSync(folder.path('images'), folder.path('scans'))
  renameSync(folder.path('scans/a1.jpg'), folder.path('scans/venus.jpg'))
  folder.write('scans/a1.jpg', await painting('black', 'white').jpeg().toBuffer())

  expect(await run('pictures.rescan', { folder: folder.path('scans') })).toEqual({ relinked: 3, read: 0, problems: [] })
  expect([(await picturesOf(ask, 'A1'))[0].path, await made()]).toEqual([folder.path('scans/venus.jpg'), before])
  expect(await run('import.start', { paths: [catalogue] })).toMatchObject({ unchanged: 3, problems: [] })
})

test('a folder of bare pictures that has moved is the same works when it is imported again', async () => {
  const { run, folder, main } = await scanned({ '001.jpg': canvas(1).jpeg().toBuffer() })
  renameSync(folder.path('scans'), folder.path('moved'))
  expect(await run('import.start', { paths: [folder.path('moved')] })).toMatchObject({ added: 0, problems: [] })
  expect((await main('001.jpg')).path).toBe(folder.path('moved/001.jpg'))
})

test('a drive that goes during analysis is marked, and when it is back nothing is deleted or done again', async () => {
  const { ask, run, folder } = await filledProject({ model: true })
  const away = (from, to) => renameSync(folder.path(`images/${from}`), folder.path(`images/${to}`))
  const offline = () => ask('works.find', { filters: { values: { picture: 'unreadable' } } })
  away('a1.jpg', 'gone')
  await run('analyse.start', {})
  expect(await offline()).toEqual(['A1'])
  away('gone', 'a1.jpg')
  expect([await run('analyse.start', {}), await offline()]).toMatchObject([{ analysed: 1, unchanged: 2 }, []])
  expect(await run('pictures.rescan', {})).toEqual({ relinked: 0, read: 0, problems: [] })
})

test('pictures by address are fetched only when asked, once, and never while offline', async () => {
  const { ask, run, folder } = await emptyProject()
  const asked = []
  const jpeg = await painting('red', 'blue').jpeg().toBuffer()
  const server = createServer(
    ({ url }, response) => asked.push(url) && response.end(url === '/1' ? jpeg : '<p>Sign in</p>'),
  )
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => void server.close().closeAllConnections())
  const host = `127.0.0.1:${server.address().port}`
  const paths = [folder.write('t.csv', `id,title,image\n1,A,http://${host}/1\n2,B,http://${host}/2\n`)]

  await ask('import.preview', { paths, fetchPictures: true })
  expect(await run('import.start', { paths })).toMatchObject({ added: 2, addresses: { count: 2, hosts: [host] } })
  await ask('settings.change', { offline: true })
  await expect(run('import.start', { paths, fetchPictures: true })).rejects.toThrow(/stay offline/)
  expect(asked).toEqual([])

  await ask('settings.change', { offline: false })
  const { problems } = await run('import.start', { paths, fetchPictures: true })
  expect(problems).toEqual([expect.stringContaining('/2 could not be fetched (it is not a picture)')])
  await run('import.start', { paths, fetchPictures: true })
  expect([asked, await picturesOf(ask, '1')]).toMatchObject([['/1', '/2', '/2'], [{ width: 120 }]])
})

test('a busy picture server is waited for, and is not told the user’s contact', async () => {
  const { ask, run, folder } = await emptyProject()
  const agents = []
  const jpeg = await painting('red', 'blue').jpeg().toBuffer()
  const server = createServer(({ headers }, response) =>
    agents.push(headers['user-agent']) > 1 ? response.end(jpeg) : response.writeHead(429, { 'retry-after': '1' }).end(),
  )
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => void server.close().closeAllConnections())
  await ask('settings.change', { contact: 'ada@example.org' })
  const paths = [folder.write('t.csv', `id,title,image\n1,A,http://127.0.0.1:${server.address().port}/1\n`)]
  expect(await run('import.start', { paths, fetchPictures: true })).toMatchObject({ problems: [] })
  expect(agents).toEqual(Array(2).fill(expect.stringMatching(/^Docent\/\S+ \(museum cataloguing program\)/)))
})

test('a project that moves with its pictures finds them by itself', async () => {
  const { ask, run, folder } = await emptyProject()
  folder.write('old/images/a1.jpg', await painting('red', 'blue').jpeg().toBuffer())
  await ask('project.create', { folder: folder.path('old/M.docent') })
  await run('import.start', { paths: [folder.write('old/c.csv', CATALOGUE)] })
  await ask('project.close')
  renameSync(folder.path('old'), folder.path('new'))
  await ask('project.open', { folder: folder.path('new/M.docent') })
  expect(statSync((await picturesOf(ask, 'A1'))[0].path).isFile()).toBe(true)
})

const xmp = (properties) =>
  `<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
   <rdf:Description xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:tiff="http://ns.adobe.com/tiff/1.0/">
   <dc:title><rdf:Alt><rdf:li xml:lang="nl">Het zeil</rdf:li><rdf:li xml:lang="x-default">The Sail</rdf:li></rdf:Alt></dc:title>
   <dc:creator><rdf:Seq><rdf:li>Ada Verel</rdf:li></rdf:Seq></dc:creator>${properties}</rdf:Description></rdf:RDF></x:xmpmeta>`

test('a bare picture’s XMP gives its record, but a camera’s owner is not the painter', async () => {
  const tagged = (colour, packet) => painting(colour, 'blue').withXmp(packet).jpeg().toBuffer()
  const { ask, problems } = await scanned({
    'scan.jpg': tagged('red', xmp('')),
    'photo.jpg': tagged('green', xmp('<tiff:Model>X100</tiff:Model>')),
    'broken.jpg': tagged('black', xmp('<open>')),
  })
  expect([problems, await ask('works.read', { ids: ['scan.jpg', 'photo.jpg', 'broken.jpg'] })]).toMatchObject([
    [],
    [{ title: 'The Sail', maker: { name: 'Ada Verel' } }, { title: 'The Sail', maker: { name: null } }, { title: '' }],
  ])
})
