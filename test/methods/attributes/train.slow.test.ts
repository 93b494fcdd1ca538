import { readdirSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import Sqlite from 'better-sqlite3'
import { expect, test } from 'vitest'
import { readCheckpoint } from '#platform/ml/train/checkpoint.ts'
import { readModelContents } from '#platform/ml/train/model-file.ts'
import { ATTRIBUTE_LAYOUT } from '#methods/attributes/model-file.ts'
import { startDocent } from '../../support/cli.ts'
import { homeIn, openEngine, testFolder } from '../../support/engine.ts'
import { ROOT } from '../../support/folders.ts'
import { learnableProject, toTable } from '../../support/learnable.ts'

const figure = (figures, key) => figures.find((one) => one.key === key)
const contentsOf = (project, { id }) =>
  readModelContents(join(project, 'trained', `${id}.safetensors`), ATTRIBUTE_LAYOUT)

test('trained attributes are measured, used everywhere, and rolled back', async () => {
  const { ask, run, folder, project, records } = await learnableProject()
  const guessed = async (work) => (await ask('analyse.read', { work })).prediction
  const untrained = await guessed('W28')

  const model = await run('train.start', { skill: 'attributes' })
  expect(model).toMatchObject({ inUse: true, isBetter: true, against: null, data: { train: 63, val: 9, test: 18 } })
  for (const key of ['type', 'school', 'timeframe', 'author']) expect(figure(model.test, key).after).toBe(1)
  expect(figure(model.test, 'type').before).toBeLessThan(0.7)
  expect(figure(model.test, 'calibration').after).toBeLessThan(0.1)
  expect(model.changes[0]).toMatchObject({ isBetter: true, after: model.changes[0].truth })
  expect(readdirSync(join(project, 'cache/checkpoints'))).toEqual([])

  expect(figure((await run('evaluate.attributes', {})).figures, 'type')).toMatchObject({ n: 18, value: 1 })
  expect(await guessed('W28')).toMatchObject({ trained: model.id, subjects: untrained.subjects })
  const { attributes } = await ask('lookup.picture', { path: folder.path('images/28.png') })
  expect([attributes.author[0].value, attributes.timeframe[0].value]).toEqual(['Claude Monet', '1851-1900'])
  const [first] = await ask('articles.retrieve', { work: 'W28', retriever: 'linked-picture', top: 1 })
  expect(first.title).toBe('Claude Monet')

  const again = await run('train.start', { skill: 'attributes' })
  expect(again).toMatchObject({ against: model.id, isBetter: false, inUse: false })
  expect(contentsOf(project, again)).toEqual(contentsOf(project, model))

  // Nothing of a `test` record reaches the model.
  const scrambled = records.map((one) =>
    one.split === 'test' ? { ...one, artist: `Painter ${one.id}`, type: 'nude' } : one,
  )
  await run('import.start', { paths: [folder.write('scrambled.csv', toTable(scrambled))] })
  expect(contentsOf(project, await run('train.start', { skill: 'attributes' }))).toEqual(contentsOf(project, model))

  await run('trained.use', again)
  await expect(ask('trained.remove', again)).rejects.toThrow(/is in use. Roll it back/)
  await run('trained.rollBack', { role: 'attributes' })
  expect((await guessed('W28')).trained).toBe(model.id)
  await run('trained.rollBack', { role: 'attributes' })
  expect(await guessed('W28')).toEqual(untrained)
  await expect(ask('trained.rollBack', { role: 'attributes' })).rejects.toThrow(/nothing to roll back/)
})

test('a suggestion enters the record only when accepted, survives an old export, and can be undone', async () => {
  const { ask, run, catalogue } = await learnableProject({ works: 180 })
  const read = async (id) => (await ask('works.read', { ids: [id] }))[0]
  expect(await ask('suggestions.list')).toEqual([])
  await run('train.start', { skill: 'attributes' })

  // W1 was trained on with its wrong school. Only branches that never saw it can tell.
  const listed = (await ask('suggestions.list')).toSorted((a, b) => a.work.localeCompare(b.work))
  expect(listed).toMatchObject([
    { work: 'W0', attribute: 'type', kind: 'missing', value: 'portrait' },
    { work: 'W1', attribute: 'school', kind: 'contradicted', stated: 'Dutch', value: 'French' },
    { work: 'W18', attribute: 'author', kind: 'missing', value: 'Titian' },
  ])
  for (const [at, accept] of [true, false, true].entries())
    await ask('suggestions.answer', { ...listed[at], accept, by: 'Ada' })
  expect(await ask('suggestions.list')).toEqual([])
  await expect(ask('suggestions.answer', { ...listed[1], accept: true, by: 'Ada' })).rejects.toThrow(
    /No school is suggested/,
  )

  expect(await run('import.start', { paths: [catalogue] })).toMatchObject({ updated: 0 })
  expect([(await read('W0')).type, (await read('W1')).school]).toEqual(['portrait', 'Dutch'])
  expect((await read('W18')).maker).toMatchObject({ name: 'Titian', qualifier: 'attributed to' })
  expect(figure((await run('evaluate.attributes', {})).figures, 'anyAuthor').n).toBe(35)

  await ask('project.undo', {})
  expect([(await read('W18')).maker.text, await ask('suggestions.list')]).toEqual(['', [listed[2]]])
  await ask('project.redo', {})
  expect((await read('W18')).maker.name).toBe('Titian')
})

test('a saved model works in another project, in that catalogue’s spelling, and a bad file is refused', async () => {
  const { ask, run, folder } = await learnableProject()
  const model = await run('train.start', { skill: 'attributes' })
  const path = folder.path('ours.docent-model')
  await ask('trained.save', { id: model.id, path })
  expect(readFileSync(path, 'latin1')).not.toContain('"work')

  await ask('project.create', { folder: folder.path('Other.docent') })
  const table = 'id,artist,type,image\nX,"MONET, Claude",mural,images/28.png'
  await run('import.start', { paths: [folder.write('other.csv', table)] })
  await run('analyse.start', {})
  expect(await ask('trained.add', { path })).toMatchObject({ id: model.id, isAdded: true, inUse: false, project: 'P' })
  await run('trained.use', model)
  const { attributes } = (await ask('analyse.read', { work: 'X' })).prediction
  expect([attributes.type[0].value, attributes.author[0].value]).toEqual(['Landscape', 'MONET, Claude'])

  const whole = readFileSync(path)
  const refused = (name, content) => expect(ask('trained.add', { path: folder.write(name, content) })).rejects
  await refused('cut.docent-model', whole.subarray(0, -9)).toThrow(
    /cut.docent-model ends too early. Save the model again/,
  )
  await refused('table.csv', table).toThrow(/table.csv is not a safetensors file/)
  await refused('siglip', readFileSync(folder.path('tiny/model.safetensors'))).toThrow(
    /not a model that Docent trained/,
  )
  await refused('nan', Buffer.from(whole).fill(255, whole.length - 4)).toThrow(/is damaged: .* not a number/)
  const edited = (from, to) => Buffer.from(whole.toString('latin1').replace(from, to), 'latin1')
  await refused('newer', edited('"docent":"1"', '"docent":"2"')).toThrow(/newer release/)
  await refused('path', edited(model.id, '../../../../../abcd')).toThrow(/its training cannot be read/)
  expect(await ask('trained.list')).toHaveLength(1)
})

test('too little data is refused with how much is needed', async () => {
  const few = await learnableProject({ works: 15, analysed: false })
  await expect(few.ask('train.start', { skill: 'attributes' })).rejects.toThrow(/needs 20 works.*Add at least 7 more/)
  await expect(few.ask('train.start', { skill: 'ranker' })).rejects.toThrow(/needs 30 labelled pairs on 10 works/)

  const enough = await learnableProject({ works: 24, analysed: false })
  expect((await enough.ask('train.offers'))[0]).toMatchObject({ awaitsAnalysis: true })
  await enough.run('analyse.start', { only: 'vectors' })
  expect((await enough.run('train.start', { skill: 'attributes' })).data).toMatchObject({ train: 15, val: 5 })

  const allVal = toTable(enough.records.map((record) => ({ ...record, split: 'val' })))
  await enough.run('import.start', { paths: [enough.folder.write('val.csv', allVal)] })
  await expect(enough.ask('train.start', { skill: 'attributes' })).rejects.toThrow(
    /needs 10 of them in the train split/,
  )
})

test(
  'the encoder is tuned from cached crops, resumes after a kill, and keeps its vectors apart',
  { tags: 'long' },
  async () => {
    const { folder, project, close } = await learnableProject({ works: 130 })
    await close()
    const docent = (...args) => startDocent([...args, '--json'], { env: homeIn(folder) })
    const savedStep = () => {
      const paths = readdirSync(join(project, 'cache'), { recursive: true })
      const path = paths.find((path) => /encoder-\w+\.safetensors$/.test(path))
      return (path && readCheckpoint(join(project, 'cache', path))?.step) || 0
    }
    const cache = new Sqlite(join(project, 'cache/cache.db'))
    const published = () => cache.prepare("SELECT * FROM vectors WHERE model NOT LIKE 'encoder-%'").all()
    const before = published()

    // So low a rate goes on gaining, and the run does not stop early.
    const killed = docent('train', project, 'encoder', '--epochs', '400', '--rate', '0.000003')
    await expect.poll(savedStep, { interval: 100, timeout: 60_000 }).toBeGreaterThan(300)
    killed.child.kill('SIGKILL')
    await killed.ended

    const saved = savedStep()
    const steps = []
    const emit = ({ job }) => job?.stage === 'Tuning the picture model' && steps.push(job.curve.at(-1)?.step)
    const { ask } = openEngine(folder, { isWindow: true, emit })
    await ask('project.open', { folder: project })
    const { result: model } = await ask('jobs.wait', (await ask('jobs.unfinished'))[0])
    expect(steps[0]).toBeGreaterThanOrEqual(saved - model.settings.checkEvery)
    expect(model.bestStep).toBeGreaterThan(saved)
    expect(figure(model.test, 'type').after).toBe(1)

    const { arrays } = contentsOf(project, model)
    expect(arrays['lora.vision_model.encoder.layers.1.mlp.fc1.lora_b'].values.some(Boolean)).toBe(true)
    expect(published()).toEqual(before)
    const tuned = cache.prepare('SELECT * FROM vectors WHERE model = ?').get(model.id)
    expect(tuned.vector).not.toEqual(before.find(({ hash }) => hash === tuned.hash).vector)
    cache.close()
    const found = await ask('lookup.picture', { path: folder.path('images/28.png') })
    expect([found.trained, found.attributes.type[0].value, found.works[0].id]).toEqual([model.id, 'landscape', 'W28'])
  },
)

// Electron carries SwiftShader, a Vulkan driver that needs no GPU.
test.runIf(process.platform === 'linux')(
  'WebGPU on a software driver gives the CPU’s losses and weights',
  { tags: 'long' },
  async () => {
    const driver = join(dirname(process.env.DOCENT_ELECTRON), 'vk_swiftshader_icd.json')
    const env = { ...homeIn(testFolder()), VK_ICD_FILENAMES: driver }
    const lossesOn = async (device) =>
      (await startDocent([device], { env, script: join(ROOT, 'test/support/steps.ts') }).ended).lines()[0]
    const cpu = await lossesOn('cpu')
    const gpu = await lossesOn('webgpu')
    expect(gpu).toHaveLength(20 + 23 * 32)
    // Not bit for bit, which shows that another device did the work.
    expect(gpu).not.toEqual(cpu)
    for (const [step, loss] of gpu.entries()) expect(Math.abs(loss - cpu[step])).toBeLessThan(1e-4)
  },
)
