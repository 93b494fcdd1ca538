import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { plainText, sentencesOf } from '#shared/description.ts'
import { allocateJudges } from '#app/annotate/campaigns/pooling.ts'
import { filledProject } from '../../support/engine.ts'
import { deskOf, studyProject } from '../../support/study.ts'

const VENUS = 'The Birth of Venus'
const textOf = async (ask, work) => plainText(sentencesOf((await ask('describe.read', { work })).description))

test('works are shared out evenly, and every two people have some in common', () => {
  const crews = allocateJudges(['A', 'B', 'C', 'D'], 2, 60)
  const tally = (names) => [...Map.groupBy(names, (name) => name).values()].map(({ length }) => length)
  expect(tally(crews.flat())).toEqual([30, 30, 30, 30])
  expect(tally(crews.map((crew) => crew.toSorted().join()))).toEqual([10, 10, 10, 10, 10, 10])
})

test('the pool is the union of the retrievers’ top articles, and a plan that cannot work is refused', async () => {
  const engine = await studyProject({ retrievers: ['linked', 'drqa'], depth: 3, works: ['A1'] })
  const top = (retriever) => engine.ask('articles.retrieve', { work: 'A1', retriever, top: 3 })
  const wanted = new Set([...(await top('linked')), ...(await top('drqa'))].map(({ title }) => title))
  expect(wanted.size).toBe(4)
  expect(new Set((await deskOf(engine, 'Ben').pairs()).map(({ article }) => article))).toEqual(wanted)

  const create = (changes) =>
    engine.run('campaigns.create', {
      name: 'Other',
      retrievers: ['linked'],
      depth: 1,
      people: ['Ada'],
      judges: 1,
      ...changes,
    })
  await expect(create({ name: 'study' })).rejects.toThrow('already a campaign')
  await expect(create({ judges: 2 })).rejects.toThrow('needs as many people')
  await expect(create({ retrievers: ['magic'] })).rejects.toThrow('no retriever "magic"')
  await expect(create({ retrievers: ['drqa-picture'] })).rejects.toThrow('has not been analysed')
  await expect(deskOf(engine, 'Zoe').pairs()).rejects.toThrow('Its people are: Ada, Ben')
  expect(await engine.ask('campaigns.list')).toHaveLength(1)
})

test('blind judging shows no rank, prediction or colleague’s answer, and pooling judges nothing', async () => {
  const engine = await studyProject({ depth: 5 })
  const ada = deskOf(engine, 'Ada')
  const ben = deskOf(engine, 'Ben')
  expect(await engine.ask('judgements.list')).toEqual([])
  await ben.say('A1', VENUS, 'correct', { note: 'Surely' })
  const order = async (desk) => (await desk.sheet('A1')).pairs.map(({ article }) => article)
  const ranked = (await engine.ask('articles.retrieve', { work: 'A1', retriever: 'linked', top: 5 })).map(
    ({ title }) => title,
  )
  expect(await order(ada)).not.toEqual(ranked)
  expect(await order(ada)).not.toEqual(await order(ben))
  expect(JSON.stringify(await ada.sheet('A1'))).not.toMatch(/correct|Surely|Ben|linked/i)

  await engine.ask('campaigns.change', { campaign: 'Study', blind: false })
  const { hints } = (await ada.sheet('A1')).pairs.find(({ article }) => article === VENUS)
  expect(hints).toEqual([expect.stringMatching(/^Likely Correct/), 'No. 1 in linked.', 'Ben: Correct.'])
})

test('a pilot has its own agreement, and counts nowhere else', async () => {
  const engine = await studyProject({ works: ['A1'], pilot: 1, people: ['Ada', 'Ben', 'Cleo'], judges: 1 })
  const { ask } = engine
  for (const by of ['Ada', 'Ben', 'Cleo']) await deskOf(engine, by).say('A1', VENUS, 'incorrect')
  expect(await ask('evaluate.agreement', { campaign: 'Study', pilot: true })).toMatchObject({ n: 1, raw: 1 })
  expect((await ask('evaluate.agreement', {})).n).toBe(0)
  expect(await ask('judgements.list')).toEqual([])
  expect(await textOf(ask, 'A1')).toContain('shell')

  await ask('campaigns.change', { campaign: 'Study', endPilot: true })
  expect((await deskOf(engine, 'Ada').pairs()).map(({ verdict }) => verdict)).toEqual([null, null, null])
  expect(await deskOf(engine, 'Ben').pairs()).toEqual([])
})

test('a tie has no final label until a ruling, which keeps the original answers', async () => {
  const engine = await studyProject()
  const { ask, run } = engine
  const correct = async () => (await run('evaluate.retrieval', { retrievers: ['linked'] }))[0].rows[0].n
  await deskOf(engine, 'Ada').say('A1', VENUS, 'correct')
  expect(await correct()).toBe(1)
  await deskOf(engine, 'Ben').say('A1', VENUS, 'ambiguation', { note: 'A copy?' })
  expect(await ask('evaluate.disputes', {})).toMatchObject([{ article: VENUS, label: null, basis: 'tie' }])
  expect(await correct()).toBe(0)
  expect(await textOf(ask, 'A1')).not.toContain('shell')

  await deskOf(engine, 'Lead').say('A1', VENUS, 'correct', { isRuling: true })
  const answers = [
    { by: 'Ada', label: 'correct' },
    { by: 'Ben', label: 'ambiguation', note: 'A copy?' },
  ]
  expect(await ask('evaluate.disputes', { campaign: 'Study' })).toMatchObject([
    { label: 'correct', ruledBy: 'Lead', answers },
  ])
  expect(await ask('evaluate.agreement', {})).toMatchObject({ n: 1, raw: 0 })
  expect(await textOf(ask, 'A1')).toContain('shell')
  await run('campaigns.create', { name: 'Later', retrievers: ['linked'], depth: 1, people: ['Cleo'], judges: 1 })
  expect(await ask('evaluate.disputes', { campaign: 'Later' })).toEqual([])
  await ask('project.undo', { kind: 'ruling' })
  expect(await correct()).toBe(0)
})

test('a majority decides, and someone outside the campaign counts only in the project’s figures', async () => {
  const engine = await studyProject()
  await deskOf(engine, 'Ada').say('A1', VENUS, 'correct')
  await deskOf(engine, 'Ben').say('A1', VENUS, 'theme')
  await engine.ask('annotate.answer', { work: 'A1', article: VENUS, verdict: 'theme', by: 'Zoe' })
  expect(await engine.ask('evaluate.disputes', {})).toMatchObject([{ label: 'theme', basis: 'majority' }])
  expect(await engine.ask('evaluate.disputes', { campaign: 'Study' })).toMatchObject([{ basis: 'tie' }])
})

test('an added article goes to the work’s other judges, time adds up, and undo is one’s own', async () => {
  const engine = await studyProject()
  const ada = deskOf(engine, 'Ada')
  const ben = deskOf(engine, 'Ben')
  await ada.say('A1', 'https://en.wikipedia.org/wiki/Claude_Monet', 'skipped', { seconds: 2 })
  await ada.say('A1', 'claude monet', 'incorrect', { seconds: 1.5 })
  expect(await ben.pairs()).toContainEqual(expect.objectContaining({ article: 'Claude Monet', verdict: null }))
  await ben.say('A1', VENUS, 'correct')
  expect(await engine.ask('judgements.list')).toMatchObject([{ article: 'Claude Monet', seconds: 3.5 }, { by: 'Ben' }])
  await engine.ask('project.undo', { within: { by: 'Ada', campaign: engine.status.id, round: 'main' } })
  expect(await engine.ask('judgements.list')).toMatchObject([{ by: 'Ben' }])
  await expect(ada.say('A1', 'No such page', 'theme')).rejects.toThrow('The library has no article')
})

test('“no article of its own” keeps the predicted one out of the draft', async () => {
  const engine = await studyProject()
  await deskOf(engine, 'Ada').say('A1', '', 'no-article')
  expect((await deskOf(engine, 'Ada').sheet('A1')).hasNoArticle).toBe(true)
  expect(await textOf(engine.ask, 'A1')).not.toContain('shell')
  expect(await engine.ask('judgements.list')).toEqual([])

  await deskOf(engine, 'Ada').say('A1', VENUS, 'correct')
  expect((await deskOf(engine, 'Ada').sheet('A1')).hasNoArticle).toBe(false)
  await expect(deskOf(engine, 'Ada').say('A1', '', 'no-article')).rejects.toThrow('Change that label first')
})

test('a name in another case is the same person, and whoever takes over gets later pairs too', async () => {
  const engine = await studyProject({ people: ['Ada', 'ada', 'Ben'], judges: 1, depth: 1 })
  const [{ work, article }] = await deskOf(engine, 'Ada').pairs()
  await deskOf(engine, 'Ada').say(work, article, 'theme')
  await engine.ask('campaigns.reassign', { campaign: 'Study', from: 'Ada', to: 'ben' })
  await engine.run('campaigns.extend', { campaign: 'Study', retrievers: ['linked'], depth: 2 })
  const { team, pairs } = await engine.ask('campaigns.status', { campaign: 'Study' })
  expect(team).toMatchObject([
    { name: 'Ada', pairs: 1 },
    { name: 'Ben', pairs: pairs - 1 },
  ])
})

test('a maker’s article is confirmed, or ruled out, once for all their works', async () => {
  const { ask, run, folder } = await filledProject()
  await run('import.start', {
    paths: [folder.write('more.csv', 'id,title,artist,date\nA4,Skaters,"BRUEGEL, Pieter",1566')],
  })
  const authors = () =>
    Promise.all(
      ['A2', 'A4'].map(
        async (work) =>
          (await ask('describe.read', { work })).articles.find(({ relation }) => relation === 'author')?.title,
      ),
    )
  expect((await ask('makers.list', {}))[0]).toMatchObject({
    maker: 'Pieter Bruegel',
    works: 2,
    article: 'Pieter Bruegel the Elder',
    confirmedBy: null,
  })

  await ask('makers.confirm', { maker: 'Pieter Bruegel', article: null, by: 'Ada' })
  expect(await authors()).toEqual([undefined, undefined])
  await ask('makers.confirm', { maker: 'Bruegel, Pieter', article: 'Pieter Brueghel the Younger', by: 'Ada' })
  expect(await authors()).toEqual(Array(2).fill('Pieter Brueghel the Younger'))
  expect((await ask('facts.read', { work: 'A4' })).facts).toContainEqual(
    expect.objectContaining({ text: expect.stringContaining('large workshop'), standing: 'stated' }),
  )
  await ask('project.undo', {})
  expect(await ask('makers.list', { search: 'brue' })).toMatchObject([{ article: null, confirmedBy: 'Ada' }])
})

test('a query from the picture does not change when the records and judgements are swapped', async () => {
  const { ask, run, folder } = await filledProject({ model: true })
  await run('analyse.start', {})
  const queried = async (name) => {
    await run('export.start', { format: 'beir', path: folder.path(name) })
    const found = ['linked-picture', 'bm25-picture', 'drqa-picture'].map(async (retriever) => {
      await run('retrievers.buildIndex', { retriever })
      return ask('articles.retrieve', { work: 'A1', retriever, top: 5 })
    })
    const [query] = readFileSync(folder.path(name, 'queries.jsonl'), 'utf8').split('\n')
    return [JSON.parse(query).metadata.picture_query, await Promise.all(found)]
  }
  const before = await queried('before')
  expect(before[0]).toMatch(/^([^,]+), \1, /)
  const swapped =
    'id,title,artist,date\nA1,The Harvest,Pieter Bruegel,1565\nA2,The Birth of Venus,"BOTTICELLI, Sandro",c. 1485'
  await run('import.start', { paths: [folder.write('swap.csv', swapped)] })
  await ask('annotate.answer', { work: 'A1', article: 'Titian', verdict: 'author', by: 'Ada' })
  await run('analyse.start', {})
  expect(await queried('after')).toEqual(before)
})
