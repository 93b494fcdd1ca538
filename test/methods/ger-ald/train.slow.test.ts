import { readdirSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { drawTrialPlots } from '#shared/metrics/recogniser-trials.ts'
import { painting } from '../../support/collection.ts'
import { filledProject } from '../../support/engine.ts'
import { labelsOf, learnableProject, toTable } from '../../support/learnable.ts'
import { HTML_PAGES } from '../../support/wiki-pages.ts'
import { wikiZim } from '../../support/zim.ts'

const QUICK = { skill: 'recogniser', size: 'small' }
const makerIn = ({ entities }) => entities.find(({ relation }) => relation === 'author')

async function labelledProject() {
  const engine = await learnableProject({ works: 60, unlike: true })
  await engine.ask('judgements.import', { path: engine.folder.write('labels.csv', labelsOf(engine.records)) })
  return engine
}

test('too small a project is told what it lacks, and Look up still answers', async () => {
  const { ask, run, folder } = await filledProject({ model: true })
  await expect(ask('train.start', QUICK)).rejects.toThrow(/It needs 20. Add at least \d+ more/)
  const query = { path: folder.path('images/a1.jpg'), works: false }
  const before = await ask('lookup.picture', query)
  expect(makerIn(before)).toMatchObject({ basis: 'picture' })
  expect(before.recogniser.unprepared).toBeGreaterThan(0)
  await run('lookup.embedNames', {})
  expect((await ask('lookup.picture', query)).recogniser).toMatchObject({
    trained: null,
    method: 'dual',
    unprepared: 0,
  })
  await expect(ask('lookup.picture', { ...query, method: 'hkc' })).rejects.toThrow(/--codes hkc/)
})

test('a recogniser learns makers and subjects, and nothing from the test split', async () => {
  const { ask, run, folder, records } = await labelledProject()
  const model = await run('train.start', QUICK)
  // W3 is the forty-second, and all but a copy of a test work.
  expect(model).toMatchObject({ inUse: true, data: { train: 41 }, settings: { codes: 'ald', length: 2 } })
  const scores = Object.fromEntries(model.test.map(({ key, after }) => [key, after]))
  expect(scores).toMatchObject({ author: 1, theme: 1, dual: 1 })
  // One work of the seven is a near thing for the decoder alone, and the processor decides the vectors' precision.
  expect(scores.ald).toBeGreaterThan(0.8)

  // W19 is a Monet of the test split.
  const look = (more) => ask('lookup.picture', { path: folder.path('images/19.png'), works: false, ...more })
  expect(makerIn(await look({ method: 'ald' }))).toMatchObject({ title: 'Claude Monet', code: ['claude', 'monet'] })
  expect(makerIn(await look({ method: 'ald', isUnconstrained: true }))).toMatchObject({ title: 'Claude Monet' })
  expect(await ask('recognise.work', { work: 'W9' })).toContainEqual(
    expect.objectContaining({ title: 'Harvest', relation: 'theme' }),
  )
  const [scored] = await run('evaluate.retrieval', { retrievers: ['recogniser'] })
  expect(scored.n).toBeLessThan(records.length / 3)

  const answer = await look()
  const hidden = records.filter(({ split }) => split === 'test')
  const swapped = hidden.map((record) => ({ ...record, title: 'Adoration of the Magi', artist: 'Édouard Manet' }))
  await run('import.start', { paths: [folder.write('swapped.csv', toTable(swapped))] })
  for (const { id } of hidden)
    await ask('annotate.answer', { work: id, article: 'John Martin', verdict: 'author', by: 'Ada' })
  const second = await run('train.start', QUICK)
  await run('trained.use', second)
  expect((await look()).entities).toEqual(answer.entities)

  await ask('trained.save', { id: model.id, path: folder.path('ours.docent-model') })
  await ask('trained.remove', model)
  await run('trained.use', await ask('trained.add', { path: folder.path('ours.docent-model') }))
  expect(await look()).toEqual(answer)
})

test('with the pictures’ drive unplugged, it learns from their thumbnails', async () => {
  const { ask, run, folder } = await labelledProject()
  rmSync(folder.path('images'), { recursive: true })
  expect(await run('train.start', QUICK)).toMatchObject({ inUse: true })
  expect(makerIn({ entities: await ask('recognise.work', { work: 'W19' }) }).title).toBe('Claude Monet')
})

test('with no labels it learns from the records, with patch tokens and a tuned encoder', async () => {
  const { ask, run, folder } = await learnableProject({ works: 60, unlike: true })
  const model = await run('train.start', { ...QUICK, codes: 'atomic', patches: true, tuneEncoder: true })
  expect(model.settings.judged).toBe(0)
  const found = await ask('lookup.picture', { path: folder.path('images/9.png'), works: false, method: 'atomic' })
  expect([found.recogniser.trained, makerIn(found).title]).toEqual([model.id, 'Titian'])
})

test('every method is measured on seen and unseen painters, and a comparison resumes', { tags: 'long' }, async () => {
  const { run, project } = await labelledProject()
  const trials = await run('evaluate.recognition', { epochs: 1 })
  expect(trials.map(({ method }) => method)).toEqual(['zero-shot', 'dual', 'ald', 'atomic', 'hkc', 'caption'])
  for (const { nSeen, nUnseen, seen, unseen, hm } of trials) {
    expect(Math.min(nSeen, nUnseen)).toBeGreaterThan(0)
    expect(hm * (seen + unseen)).toBeCloseTo(2 * seen * unseen)
  }
  // A random model's names say nothing, so a painter whose pictures were withheld is guessed only at the others' cost.
  // Where the logit bias strikes that balance varies by method, so only the best need know every seen painter.
  const [untrained, ...trained] = trials
  expect(untrained.seen).toBeLessThan(1)
  expect(Math.max(...trained.map(({ seen }) => seen))).toBe(1)
  expect(trials[2].hm).toBeLessThan(1)

  const kept = join(project, 'cache/trials')
  const [first] = readdirSync(kept)
  rmSync(join(kept, first))
  const untimed = (some) => some.map((trial) => ({ ...trial, seconds: 0 }))
  expect(untimed(await run('evaluate.recognition', { epochs: 1 }))).toEqual(untimed(trials))
  expect(readdirSync(kept)).toContain(first)
  expect(
    drawTrialPlots([2, 4].map((length) => ({ ...trials[2], series: 'length', setting: String(length) }))).match(
      /<circle/g,
    ),
  ).toHaveLength(2)
})

test('article pictures teach it a painter whom the collection lacks', async () => {
  const { ask, run, folder } = await labelledProject()
  const yellow = (n) =>
    painting({ r: 230 - 4 * n, g: 220, b: 20 + n }, { r: 20, g: 20, b: 20 })
      .jpeg()
      .toBuffer()
  const work = async (_, n) => ({
    title: `Sail ${n}`,
    html: `<p>Sail ${n} is an 1871 painting by Ada Verel.</p>`,
    picture: await yellow(n),
  })
  const pages = [...HTML_PAGES, ...(await Promise.all(Array.from({ length: 6 }, work)))]
  await run('library.add', { paths: [folder.write('w.zim', wikiZim(pages))] })
  const model = await run('train.start', QUICK)
  expect(model.settings.fromLibrary).toBe(12)
  await run('trained.use', model)
  // With its articles and without their pictures, nothing can be matched, and the answer must be the recogniser's.
  const unillustrated = pages.map((page) => ({ ...page, picture: undefined }))
  await run('library.add', { paths: [folder.write('w.zim', wikiZim(unillustrated))] })
  const { entities } = await ask('lookup.picture', {
    path: folder.write('new.jpg', await yellow(9)),
    works: false,
    method: 'ald',
  })
  expect(makerIn({ entities })).toMatchObject({ title: 'Ada Verel', basis: 'picture' })
})
