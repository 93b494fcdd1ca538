import { expect, test } from 'vitest'
import { PARTS, plainText } from '#shared/description.ts'
import { openDesk } from '../../support/desk.ts'

async function openFacts() {
  const desk = await openDesk()
  return {
    ...desk,
    async partsWith(words, work = 'A1') {
      const { description } = await desk.read(work)
      return PARTS.filter((part) => plainText(description[part]).includes(words))
    },
  }
}

const GODDESS = 'a goddess standing on a shell'
const CORRECTION = 'The painting shows Venus standing on a scallop at the edge of the sea.'

test('a rejected fact leaves every draft, until that is undone or withdrawn', async () => {
  const { ask, factWith, decide, partsWith } = await openFacts()
  expect(await partsWith(GODDESS)).toEqual(['content', 'label', 'web', 'long'])
  await decide(GODDESS, { standing: 'rejected' })
  expect(await factWith(GODDESS)).toMatchObject({ standing: 'rejected', decidedBy: 'Ada' })
  expect(await partsWith(GODDESS)).toEqual([])
  expect(plainText(await ask('describe.candidates', { work: 'A1', topic: 'content' }))).not.toContain(GODDESS)

  expect(await ask('project.undo', {})).toMatchObject({ kind: 'fact', place: { work: 'A1' } })
  expect(await partsWith(GODDESS)).toEqual(['content', 'label', 'web', 'long'])
  await ask('project.redo', {})
  expect(await partsWith(GODDESS)).toEqual([])
  await decide(GODDESS, { standing: null })
  expect(await factWith(GODDESS)).toMatchObject({ standing: 'stated', decidedBy: null })
})

test('a fact is corrected once for every draft, and still credits the article that it rewords', async () => {
  const { ask, read, factWith, decide, partsWith } = await openFacts()
  await decide(GODDESS, { standing: 'stated', correction: CORRECTION })
  expect([await partsWith(CORRECTION), await partsWith(GODDESS)]).toEqual([['content', 'label', 'web', 'long'], []])
  expect((await factWith(CORRECTION)).was).toContain(GODDESS)
  expect((await read()).description.content.find(({ text }) => text === CORRECTION).source).toMatchObject({
    kind: 'person',
    title: 'Ada',
    from: { source: { title: 'The Birth of Venus' } },
  })
  await ask('project.undo', { kind: 'fact' })
  expect([await partsWith(CORRECTION), await partsWith(GODDESS)]).toEqual([[], ['content', 'label', 'web', 'long']])
})

test('a suggestion is in no text until it is accepted', async () => {
  const { ask, factWith, decide, partsWith } = await openFacts()
  await ask('works.writeNote', { work: 'A3', text: 'A night scene.', by: 'Ben' })
  expect((await factWith('night scene', 'A3')).standing).toBe('suggested')
  expect(await partsWith('night scene', 'A3')).toEqual([])
  await decide('night scene', { standing: 'stated' }, 'A3')
  expect(await partsWith('night scene', 'A3')).toEqual(expect.arrayContaining(['label', 'web']))
  await ask('project.undo', {})
  expect(await partsWith('night scene', 'A3')).toEqual([])
})

test.each([
  ['rejected', { standing: 'rejected' }],
  ['corrected', { standing: 'stated', correction: CORRECTION }],
])(
  'approved texts are held back when a fact of theirs is %s, and follow it when approved again',
  async (verb, decision) => {
    const { read, approve, lapsed, exported, decide } = await openFacts()
    await approve()
    await decide(GODDESS, decision)
    expect(await lapsed()).toEqual(['content', 'label', 'web', 'long'])
    expect((await read()).standing.label.changes).toEqual([`Ada has ${verb} a fact that it stated.`])
    expect((await exported('csv')).words).not.toContain(GODDESS)

    await approve()
    const { words, heldBack } = await exported('csv')
    expect([heldBack, words.includes(GODDESS), words.includes(CORRECTION)]).toEqual([[], false, verb === 'corrected'])
  },
)

test('neither the record’s fact nor an unknown one can be decided', async () => {
  const { ask, decide } = await openFacts()
  await expect(decide('c. 1485', { standing: 'rejected' })).rejects.toThrow(/Change the record instead/)
  await expect(ask('facts.decide', { work: 'A1', fact: 'none', standing: 'rejected', by: 'Ada' })).rejects.toThrow(
    /has no fact none/,
  )
})

test('a duplicate’s note, subject and decisions go with it into a merge, and come back on undo', async () => {
  const { ask, factWith, decide } = await openFacts()
  await ask('works.writeNote', {
    work: 'A3',
    text: 'Reapers are resting under a pear tree. A ship sails across the distant bay.',
    by: 'Ben',
  })
  await decide('A ship', { standing: 'rejected' }, 'A3')
  await ask('subject.set', { work: 'A3', name: 'Saint Jerome', by: 'Ada' })
  const before = [await ask('facts.read', { work: 'A2' }), await ask('facts.read', { work: 'A3' })]

  await ask('works.merge', { works: ['A3'], into: 'A2' })
  expect((await ask('facts.read', { work: 'A2' })).subject.name).toBe('Saint Jerome')
  expect([(await factWith('Reapers', 'A2')).standing, (await factWith('A ship', 'A2')).standing]).toEqual([
    'stated',
    'rejected',
  ])
  await ask('project.undo', { kind: 'record' })
  expect([await ask('facts.read', { work: 'A2' }), await ask('facts.read', { work: 'A3' })]).toEqual(before)
})

test('in a merge, the work that stays keeps its own subject and loses neither note', async () => {
  const { ask } = await openFacts()
  const written = { A2: ['Saint Jerome', 'Reapers rest.'], A3: ['Last Supper', 'A ship sails.'] }
  for (const [work, [name, text]] of Object.entries(written)) {
    await ask('subject.set', { work, name, by: 'Ada' })
    await ask('works.writeNote', { work, text, by: 'Ada' })
  }
  const known = async (work) => [
    (await ask('facts.read', { work })).subject.name,
    await ask('works.readNote', { work }),
  ]
  await ask('works.merge', { works: ['A3'], into: 'A2' })
  expect(await known('A2')).toEqual(['Saint Jerome', 'Reapers rest.\n\nA ship sails.'])
  await ask('project.undo', { kind: 'record' })
  expect({ A2: await known('A2'), A3: await known('A3') }).toEqual(written)
})
