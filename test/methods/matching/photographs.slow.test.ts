import { readFileSync, rmSync } from 'node:fs'
import { expect, onTestFinished, test } from 'vitest'
import { boxToOutline, WHOLE_PICTURE } from '#shared/outline.ts'
import { readRaster } from '#data/catalogue/pictures/imaging.ts'
import { openComparer } from '#methods/matching/comparer.ts'
import { isSameWork } from '#methods/matching/same-work.ts'
import { startDocent } from '../../support/cli.ts'
import { painting } from '../../support/collection.ts'
import { homeIn } from '../../support/engine.ts'
import { canvas, galleryProject, photograph, TWO_WORKS } from '../../support/gallery.ts'

const idsOf = ({ works }) => works.map(({ id }) => id).sort()
const near = (...points) => points.map(([x, y]) => [expect.closeTo(x / 1000, 1.6), expect.closeTo(y / 600, 1.6)])

test('each work on a wall is found and outlined, and a stranger in the same frame is not', async () => {
  const { ask, folder, project, close } = await galleryProject()
  const path = folder.write('wall.jpg', await photograph(...TWO_WORKS))
  const found = await ask('lookup.picture', { path })
  const [angled, sideways] = found.works.toSorted((a, b) => a.id.localeCompare(b.id))
  expect(idsOf(found)).toEqual(['G1', 'G2'])
  expect(angled.outline).toEqual(near([70, 130], [390, 170], [390, 440], [70, 400]))
  expect(sideways.outline).toEqual(near([900, 140], [900, 460], [660, 460], [660, 140]))
  expect(sideways.entities).toContainEqual(
    expect.objectContaining({ title: 'Claude Monet', relation: 'author', basis: 'record' }),
  )

  const boxed = await ask('lookup.picture', { path, box: { left: 0.6, top: 0.1, width: 0.4, height: 0.8 } })
  expect(boxed.works).toMatchObject([{ id: 'G2', outline: near([900, 140], [900, 460], [660, 460], [660, 140]) }])

  const stranger = folder.write('stranger.jpg', await photograph([6, TWO_WORKS[0][1]]))
  const unknown = await ask('lookup.picture', { path: stranger })
  expect(unknown.works).toEqual([])
  expect(new Set(unknown.entities.map(({ basis }) => basis))).toEqual(new Set(['picture']))

  await close()
  const docent = (...args) =>
    startDocent(['identify', ...args, '--no-things', '--project', project], { env: homeIn(folder) }).ended
  const { stdout, stderr, code } = await docent(
    path,
    folder.write('notes.jpg', 'not a picture'),
    stranger,
    '--box',
    '0,0,0.5,1',
  )
  expect(stdout).toMatch(/wall.jpg\n {2}Work +G1: The Birth of Venus.*stranger.jpg\n {2}Work +No match/s)
  expect([code, stderr]).toEqual([1, expect.stringContaining('notes.jpg is not a picture')])
  expect((await docent(path, '--box', '0.5,0,0.6,1')).code).toBe(2)
})

test('a pasted picture becomes a work that outlives its file, and a second copy is a duplicate', async () => {
  const { ask, run, folder } = await galleryProject({ spotter: false })
  await expect(ask('lookup.paste', { base64: btoa('plain words') })).rejects.toThrow(/pasted picture is not a picture/)
  const path = await ask('lookup.paste', { base64: (await canvas(7).png().toBuffer()).toString('base64') })
  const id = await ask('lookup.add', { path, title: 'A gift' })
  const again = folder.write('again.png', readFileSync(path))
  rmSync(path)
  expect(await run('analyse.start', {})).toMatchObject({ analysed: 1, problems: [] })
  expect((await ask('lookup.picture', { path: again })).works).toMatchObject([{ id, title: 'A gift' }])
  expect(await run('works.duplicates')).toEqual([])

  const wall = folder.write('wall.jpg', await photograph([3, 'translate(300 150)']))
  const copy = await ask('lookup.add', {
    path: wall,
    title: '',
    box: { left: 0.31, top: 0.26, width: 0.38, height: 0.48 },
  })
  await run('analyse.start', {})
  expect(await run('works.duplicates')).toMatchObject([{ work: 'G3', other: copy, isDetail: false }])
})

test('another version of a work is not taken for it, and neither is the work in other colours', async () => {
  const { ask, run, folder } = await galleryProject()
  const patch = await canvas(5).extract({ left: 0, top: 0, width: 110, height: 220 }).png().toBuffer()
  const repainted = await canvas(1)
    .composite([{ input: patch, left: 60, top: 40 }])
    .png()
    .toBuffer()
  const version = await ask('lookup.add', { path: folder.write('version.png', repainted), title: 'A version' })
  await run('analyse.start', {})
  const found = async (bytes) => idsOf(await ask('lookup.picture', { path: folder.write('query.png', bytes) }))
  expect(await found(await canvas(1).png().toBuffer())).toEqual(['G1'])
  expect(await found(repainted)).toEqual([version])
  expect(await found(await canvas(2).modulate({ hue: 180 }).png().toBuffer())).toEqual([])
})

test('a comparer that is replaced in mid-work loses no answer, and two blank pictures are not one work', async () => {
  const comparer = openComparer(2)
  onTestFinished(comparer.stop)
  const viewOf = async (picture) => {
    const raster = await readRaster({ path: '', bytes: await picture.png().toBuffer() }, 400)
    return comparer.viewOf(raster, boxToOutline(WHOLE_PICTURE), { side: 300, keypoints: 300 })
  }
  const [work, white, beige] = await Promise.all(
    [canvas(1), painting('#fff', '#fff'), painting('#e8dcc0', '#e8dcc0')].map(viewOf),
  )
  const fits = await Promise.all(
    [
      [work, work],
      [white, beige],
      [work, work],
    ].map(([a, b]) => comparer.align(a, b, [boxToOutline(WHOLE_PICTURE)])),
  )
  expect(fits.map(isSameWork)).toEqual([true, false, true])
})
