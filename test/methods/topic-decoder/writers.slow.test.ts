import { globSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test, vi } from 'vitest'
import { plainText, sentencesOf } from '#shared/description.ts'
import { readCheckpoint } from '#platform/ml/train/checkpoint.ts'
import { decoderReaders } from '#methods/topic-decoder/model-files.ts'
import { startDocent } from '../../support/cli.ts'
import { toJsonLines } from '../../support/collection.ts'
import { describedProject, SAID } from '../../support/described.ts'
import { filledProject, homeIn } from '../../support/engine.ts'
import { writeTinyEntailment } from '../../support/tiny-language.ts'

vi.setConfig({ testTimeout: 240_000 })

const figure = ({ test }, key) => test.find((one) => one.key === key)
/** A Monet of the test split. */
const work = 'W19'

test('with nothing to learn from or nothing trained, each step says what it lacks', async () => {
  const { ask, run } = await filledProject({ model: true })
  await run('analyse.start', {})
  await expect(ask('train.start', { skill: 'writer' })).rejects.toThrow(/It needs 50/)
  await expect(ask('explain.write', { work: 'A1', writer: 'parallel' })).rejects.toThrow(/--decoder parallel/)
  await expect(run('retrievers.buildIndex', { retriever: 'drqa-picture+masked' })).rejects.toThrow(/Train one/)
})

test('a conditional decoder writes on the asked topic, and no mask reaches the reader', async () => {
  const { ask, run, folder } = await describedProject()
  await run('train.start', { skill: 'attributes' })
  const model = await run('train.start', { skill: 'writer', without: ['subject'] })
  expect(model).toMatchObject({ inUse: true, settings: { decoder: 'conditional' }, data: { train: 63 } })
  expect(figure(model, 'loss').after).toBeLessThan(figure(model, 'shuffledLoss').after)

  await run('retrievers.buildIndex', { retriever: 'drqa' })
  const request = { work, writer: 'conditional', pictureOnly: true }
  const written = await ask('explain.write', request)
  expect(written.description.content[0].text).toBe(SAID['Claude Monet'].content)
  expect(written.description.form[0].text).toBe(SAID['Claude Monet'].form)
  expect(written.query).toMatch(/^Claude Monet, Claude Monet, French, landscape/)
  expect(written.articles[0].title).toBe('Claude Monet')
  expect(written.sentences.filter(({ filled }) => !filled)).toEqual([])
  expect(plainText(sentencesOf(written.description))).not.toMatch(/[<>]/)
  expect(written.sentences[0].words[0].attention.reduce((a, b) => a + b)).toBeCloseTo(1)

  // Once taken, it is still marked, and it can be undone.
  expect(written.findings.map(({ check }) => check)).toContain('unsourced')
  const adopted = await ask('explain.adopt', { work, writer: 'conditional', topic: 'form', by: 'Ada' })
  expect(adopted.description.form[0]).toMatchObject({ text: SAID['Claude Monet'].form, source: { kind: 'model' } })
  expect(plainText(sentencesOf(adopted.description, ['label', 'web', 'long']))).not.toContain(SAID['Claude Monet'].form)
  expect(await ask('review.check', { work })).toContainEqual(
    expect.objectContaining({ part: 'form', check: 'unsourced' }),
  )
  expect((await ask('describe.history', { work, part: 'form' })).map(({ state }) => state)).toEqual(['edited', 'draft'])

  await ask('judgements.import', {
    path: folder.write('no.csv', `work,article,label,by\n${work},Claude Monet,Incorrect,Ada`),
  })
  const judged = await ask('explain.write', request)
  expect(judged.articles.map(({ title }) => title)).not.toContain('Claude Monet')
  expect(await ask('articles.retrieve', { work, retriever: 'drqa-picture+masked', top: 1 })).toMatchObject([
    { title: 'Claude Monet' },
  ])
})

test('a sentence that the facts support is offered in Swap, keeps its source, and follows the record', async () => {
  const { ask, run, folder } = await describedProject()
  await run('train.start', { skill: 'writer' })
  const suggest = (topic, id = work) => ask('explain.suggest', { work: id, topic })
  expect(await suggest('context')).toEqual([])

  await run('models.add', { folder: writeTinyEntailment(folder.path('entailment')) })
  const text = 'The picture was painted by Claude Monet in 1890.'
  expect(await suggest('context')).toMatchObject([{ text, source: { kind: 'record' } }])
  expect(await suggest('form')).toEqual([])
  // W18 has no maker, so no sentence has one, whatever its picture looks like.
  expect(
    plainText((await ask('explain.write', { work: 'W18', writer: 'conditional' })).description.context),
  ).not.toMatch(/Titian/)

  const edited = await ask('describe.edit', { work, texts: { context: text }, articles: [], by: 'Ada' })
  expect(edited.description.context).toMatchObject([{ text, composed: { model: expect.stringMatching(/^writer-/) } }])
  expect((await ask('review.check', { work })).map(({ check }) => check)).not.toContain('unsourced')
  await run('import.start', { paths: [folder.write('redated.csv', `id,date\n${work},1895`)] })
  expect(plainText((await ask('describe.read', { work })).description.context)).toMatch(/^(?!.*1890).*1895/)
})

test('pre-training reads articles on paintings, but none on a held-out work, and none that quotes one', async () => {
  const { ask, run, folder, project } = await describedProject()
  const article = (title, maker, sentence) => ({
    title,
    url: '',
    text: `${title} is an 1890 painting by ${maker}. ${sentence} The colours of the painting are pale.`,
  })
  const reference = 'A heron waits among the reeds while the evening mist rises from the water.'
  await run('import.start', { paths: [folder.write('heron.csv', `id,description\nW28,${reference}`)] })
  const articles = [
    ...Array.from({ length: 50 }, (_, n) => article(`Dunes ${n}`, 'Ada Verel', 'The painting shows a windmill.')),
    article('Lilies 19', 'Claude Monet', 'The painting shows a kingfisher.'),
    article('Marsh', 'Ada Verel', `${reference} The painting shows an otter.`),
  ]
  await run('library.add', { paths: [folder.write('paintings.jsonl', toJsonLines(articles))] })
  const { id } = await run('train.start', { skill: 'writer', decoder: 'parallel', epochs: 1 })
  const { vocabulary } = decoderReaders.parallel(globSync(join(project, 'trained', `${id}*`))[0]).notes
  expect(['windmill', 'kingfisher', 'otter', 'reeds'].filter((word) => vocabulary.includes(word))).toEqual(['windmill'])
  expect((await ask('trained.list'))[0].settings.pretrainingSentences).toBeGreaterThan(100)
})

test(
  'the baseline and the parallel decoder train, travel as files, and are measured on the command line',
  { tags: 'long' },
  async () => {
    const { ask, run, folder, project, close } = await describedProject()
    const parallel = await run('train.start', { skill: 'writer', decoder: 'parallel', epochs: 40 })
    await run('train.start', { skill: 'writer', decoder: 'baseline', epochs: 20 })
    await ask('trained.save', { id: parallel.id, path: folder.path('ours.docent-model') })
    await run('trained.rollBack', { role: 'parallel' })
    await ask('trained.remove', { id: parallel.id })
    await run('trained.use', await ask('trained.add', { path: folder.path('ours.docent-model') }))
    await close()

    const docent = async (...args) => (await startDocent([...args, '--json'], { env: homeIn(folder) }).ended).lines()
    const [line] = await docent('describe', project, '--work', work, '--writer', 'parallel')
    expect(line).toMatchObject({
      work,
      alt: '',
    })
    expect(line.content[0]).toMatchObject({ text: SAID['Claude Monet'].content, source: { kind: 'model' } })

    const scores = Object.fromEntries(
      (await docent('evaluate', project, 'descriptions')).map((one) => [one.writer, one]),
    )
    expect(Object.keys(scores)).toEqual(['sourced', 'baseline', 'parallel', 'nearest', 'article'])
    expect(scores.nearest).toMatchObject({ n: 18, rouge: 1, onTopic: expect.closeTo(1 / 3) })
    expect(scores.parallel.rouge).toBeGreaterThan(scores.article.rouge + 0.3)
    expect(scores.baseline.rouge).toBeGreaterThan(scores.article.rouge + 0.3)
  },
)

/** Trains on the command line, kills it after some steps, and runs it again. */
async function killedAndResumed({ folder, project }, ...what) {
  const start = () => startDocent(['train', project, ...what, '--json'], { env: homeIn(folder) })
  function savedStep() {
    const path = globSync('cache/checkpoints/*/*.safetensors', { cwd: project })[0]
    return (path && readCheckpoint(join(project, path))?.step) || 0
  }
  const killed = start()
  await expect.poll(savedStep, { timeout: 120_000, interval: 20 }).toBeGreaterThan(2)
  killed.child.kill('SIGKILL')
  await killed.ended

  const reached = savedStep()
  const resumed = start()
  const steps = []
  const watching = setInterval(() => steps.push(savedStep()), 50)
  const { lines } = await resumed.ended.finally(() => clearInterval(watching))
  expect(Math.min(...steps.filter(Boolean))).toBe(reached)
  return lines()[0]
}

test(
  'a filler learns which of two numbers goes where, and it and a decoder resume after a kill',
  { tags: 'long' },
  async () => {
    const engine = await describedProject()
    await engine.close()
    const filler = await killedAndResumed(engine, 'filler', '--epochs', '60')
    expect(filler.inUse).toBe(true)
    expect(figure(filler, 'choices')).toMatchObject({ n: 36, after: 1 })
    expect(figure(filler, 'choices').before).toBeLessThan(0.9)
    expect(await killedAndResumed(engine, 'writer', '--decoder', 'baseline', '--epochs', '6')).toMatchObject({
      inUse: true,
    })
  },
)
