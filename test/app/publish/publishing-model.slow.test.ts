// A curator does things at random. A model of their own, which knows only what was done, says what may be published.
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { PUBLICATION_FORMATS } from '#shared/api/publish.ts'
import { painting } from '../../support/collection.ts'
import { openDesk } from '../../support/desk.ts'

const SEEDS = [1, 2]
const STEPS = 45
const WORKS = ['A1', 'A2']
const PARTS = ['content', 'context', 'label']
const SECRET = 'Mrs Hale'
const QUOTED = { A1: 'Italian painter', A2: 'Netherlandish painter' }
const CELLS = {
  title: { A1: ['The Birth of Venus', 'Venus Rising'], A2: ['The Harvest', 'The Harvesters'] },
  date: { A1: ['c. 1485', '1486'], A2: ['1565', '1566'] },
  artist: { A1: ['BOTTICELLI, Sandro', 'After Sandro Botticelli'], A2: ['Pieter Bruegel', 'Pieter Bruegel (copy)'] },
  lender: { A1: ['Mrs Grey', 'Mr Green'], A2: ['Ms Brown', 'Mr White'] },
}
const COLOURS = ['#102030', '#c0a020', '#208040']

const work = fc.constantFrom(...WORKS)
const part = fc.constantFrom(...PARTS)
const doing = (weight, kind, rest = {}) => ({ weight, arbitrary: fc.record({ kind: fc.constant(kind), ...rest }) })
const actions = fc.oneof(
  doing(3, 'import', { work, field: fc.constantFrom(...Object.keys(CELLS)), nth: fc.nat(1) }),
  doing(4, 'type', { work, part }),
  doing(6, 'approve', { work }),
  doing(2, 'mark'),
  doing(1, 'factsOnly'),
  doing(1, 'swap', { work, colour: fc.constantFrom(...COLOURS) }),
  doing(1, 'source'),
  doing(2, 'undo'),
)

async function start() {
  const desk = await openDesk()
  const note = `The painting was commissioned for a chapel by ${SECRET} during the summer that the artist spent in Bergen.`
  await desk.importing(`id,notes\n${WORKS.map((id) => `${id},${note}`).join('\n')}`)
  const facts = (id) => ({
    title: CELLS.title[id][0],
    date: CELLS.date[id][0],
    artist: CELLS.artist[id][0],
    picture: '',
  })
  const model = {
    facts: Object.fromEntries(WORKS.map((id) => [id, facts(id)])),
    /** By work and part, the word that marks a typed sentence, and the facts that it was approved against. */
    typed: {},
    isMarked: false,
    isFactsOnly: false,
    hasLibrary: true,
    /** The typed texts before each step that can be undone. */
    history: [],
    words: 0,
  }
  return { desk, model }
}

/** What changes no text's standing is no step to undo. */
async function asStep({ desk, model }, id, change) {
  const before = JSON.stringify((await desk.read(id)).standing)
  const typed = structuredClone(model.typed)
  await change()
  if (JSON.stringify((await desk.read(id)).standing) !== before) model.history.push(typed)
}

const ACTIONS = {
  async import({ desk, model }, { work, field, nth }) {
    const value = CELLS[field][work][nth]
    await desk.importing(`id,${field}\n${work},"${value}"`)
    if (field !== 'lender') model.facts[work][field] = value
  },
  type: (world, { work, part }) =>
    asStep(world, work, async () => {
      const word = `zq${(world.model.words++)
        .toString(26)
        .padStart(2, '0')
        .replace(/./g, (digit) => String.fromCharCode(97 + parseInt(digit, 26)))}x`
      await world.desk.edit({ [part]: `Look ${word} closely ${word} now ${word}.` }, work)
      world.model.typed[`${work} ${part}`] = { work, part, word }
    }),
  approve: (world, { work }) =>
    asStep(world, work, async () => {
      await world.desk.approve(work)
      for (const text of Object.values(world.model.typed))
        if (text.work === work) text.against = JSON.stringify(world.model.facts[work])
    }),
  mark({ desk, model }) {
    model.isMarked = !model.isMarked
    return desk.ask('style.change', { columns: model.isMarked ? { notes: 'notes' } : {} })
  },
  factsOnly: ({ desk, model }) => desk.ask('style.change', { factsOnly: (model.isFactsOnly = !model.isFactsOnly) }),
  async swap({ desk, model }, { work, colour }) {
    desk.folder.write(`images/${work.toLowerCase()}.jpg`, await painting(colour, '#ffffff').jpeg().toBuffer())
    model.facts[work].picture = colour
  },
  async source({ desk, model }) {
    if ((model.hasLibrary = !model.hasLibrary)) return desk.run('library.add', { paths: [desk.articles] })
    for (const { name } of await desk.ask('library.sources')) await desk.ask('library.remove', { name })
  },
  async undo({ desk, model }) {
    const step = await desk.ask('project.undo', { kind: 'text' })
    expect(step !== null).toBe(model.history.length > 0)
    model.typed = model.history.pop() ?? model.typed
  },
}

async function verify({ desk, model }, met) {
  const typed = Object.values(model.typed)
  const stands = ({ work, against }) => against === JSON.stringify(model.facts[work])
  const lapsed = typed.filter((text) => text.against && !stands(text))
  const barred = [
    ...(model.isMarked ? [] : [SECRET]),
    ...(model.isFactsOnly || !model.hasLibrary ? Object.values(QUOTED) : []),
  ]
  const forbidden = [...barred, ...lapsed.map(({ word }) => word), 'Mrs Grey', 'Mr Green']
  // What is not approved comes last, since exporting it reads the pictures anew.
  const scopes = [
    ...Object.keys(PUBLICATION_FORMATS).map((format) => [format, false]),
    ['csv', true],
    ['html', true],
    ['json', true],
  ]
  for (const [format, unapproved] of scopes) {
    const { words } = await desk.exported(format, { works: WORKS, unapproved })
    expect(
      forbidden.filter((word) => words.includes(word)),
      `${format}, unapproved: ${unapproved}`,
    ).toEqual([])
    met.secret ||= words.includes(SECRET)
    if (format !== 'json') continue
    for (const { work, part, word } of typed.filter((text) => stands(text) || (unapproved && !text.against))) {
      const text = JSON.parse(words || '{}').works?.find(({ id }) => id === work)?.texts[part]
      expect(text, `${work} ${part}`).toMatchObject({
        text: expect.stringContaining(word),
        mark: 'Written by a person',
        credits: [],
      })
      met.standing ||= !unapproved
    }
  }
  met.lapsed ||= lapsed.length > 0
}

test.each(SEEDS)(
  'nothing lapsed or private is in any export, and typed words are the person’s (seed %i)',
  async (seed) => {
    const world = await start()
    const met = {}
    const done = []
    for (const action of [
      { kind: 'mark' },
      { kind: 'approve', work: 'A1' },
      ...(await fc.sample(actions, { seed, numRuns: STEPS })),
    ]) {
      done.push(JSON.stringify(action))
      await ACTIONS[action.kind](world, action)
      await verify(world, met).catch((error) => {
        throw new Error(`After ${done.join('\n')}`, { cause: error })
      })
    }
    expect(met).toEqual({ secret: true, standing: true, lapsed: true })
  },
  240_000,
)
