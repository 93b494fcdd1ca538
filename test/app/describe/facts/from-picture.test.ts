// A look with stand-ins for the models. test/real/looking.test.ts has the real ones.
import { expect, test, vi } from 'vitest'
import { PARTS, plainText, sentencesOf } from '#shared/description.ts'
import { openLookModels } from '#methods/captions/look.ts'
import { painting } from '../../../support/collection.ts'
import { deskAt } from '../../../support/desk.ts'
import { sharedProject } from '../../../support/engine.ts'

vi.mock('#methods/captions/look.ts', async (original) => ({ ...(await original()), openLookModels: vi.fn() }))
// With these weights a claim is as probable as the captioner's "Yes", however the shipped verifier is fitted.
vi.mock('#models/verifier.json', () => ({ default: { weights: { yes: 3 }, threshold: 0.9, sexThreshold: 0.98 } }))

const SURE = 0.999
const UNSURE = 0.75
const PERSON = { label: 'person', confidence: 0.99, box: { left: 0.2, top: 0.1, width: 0.6, height: 0.8 } }

/** The captioner describes the picture as each of `scenes` in turn. `believed` has its "Yes" to the questions with those words; the first counts. */
function standInModels({ scenes, believed, objects = [] }) {
  const blank = Float32Array.of(0)
  const yesTo = (question) => Object.entries(believed).find(([words]) => question.includes(words))?.[1] ?? 0.001
  return {
    captioner: {
      id: 'captioner',
      answer: vi.fn(async (_, questions) =>
        questions.map(({ frame }, index) => ({ text: frame === '…' ? scenes[index % scenes.length] : '', tokens: [] })),
      ),
      confirm: async (_, questions) => questions.map(yesTo),
    },
    encoder: {
      id: 'encoder',
      side: 8,
      logitScale: 1,
      embedPictures: async (squares) => squares.map(() => blank),
      embedPrompts: async (prompts) => new Map(prompts.map((prompt) => [prompt, blank])),
    },
    detector: { id: 'detector', detect: async () => objects },
  }
}

async function fill({ folder, run }) {
  folder.write('colour.png', await painting('#2050d0', '#d02020').png().toBuffer())
  folder.write('grey.png', await painting('#303030', '#c0c0c0').png().toBuffer())
  const catalogue = 'id,title,image\ncolour,Number 1,colour.png\ngrey,Number 2,grey.png'
  await run('import.start', { paths: [folder.write('catalogue.csv', catalogue)] })
}

async function afterLook(seen, work = 'colour') {
  const desk = deskAt(await sharedProject('pictures', fill))
  const models = standInModels(seen)
  openLookModels.mockResolvedValue(models)
  const look = () => desk.ask('describe.caption', { work })
  await look()
  async function factWith(words) {
    const facts = (await desk.read(work)).facts.filter(({ text }) => text.toLowerCase().includes(words))
    // The caption repeats the words of the claims.
    const isCaption = ({ reason }) => reason.includes('alt text')
    return facts.find((fact) => isCaption(fact) === words.includes(' over ')) ?? facts[0]
  }
  return {
    ...desk,
    models,
    look,
    factWith,
    alt: () => desk.said('alt', work),
    drafted: async () => plainText(sentencesOf((await desk.read(work)).description, PARTS)),
    decide: async (words, decision) =>
      desk.ask('facts.decide', { work, fact: (await factWith(words)).id, by: 'Ada', ...decision }),
  }
}

const RIVER = {
  scenes: ['a windmill, a bridge, a horse and a castle.'],
  believed: { 'a landscape?': SURE, 'a windmill?': SURE, 'a bridge?': SURE, 'a horse?': UNSURE },
}

test('a sure claim is stated, an unsure one is only suggested, and an unlikely one is dropped', async () => {
  const { read, said, alt, drafted, factWith } = await afterLook(RIVER)
  expect(await factWith('windmill')).toMatchObject({
    standing: 'stated',
    source: { kind: 'picture', model: 'captioner', checkedBy: ['encoder', 'detector'] },
  })
  expect([(await factWith('horse')).standing, await factWith('castle')]).toEqual(['suggested', undefined])
  for (const text of [await alt(), await said('content', 'colour')])
    for (const thing of ['landscape', 'windmill', 'bridge']) expect(text).toContain(thing)
  expect(await drafted()).not.toMatch(/horse|castle/)
  expect((await read('colour')).awaitsCaption).toBe(false)
})

test('a part of a creature, a vague word and clouds beside a cloudy sky are not listed', async () => {
  const { alt } = await afterLook({
    scenes: ['a bird with a beak, a bridge, a region and clouds.'],
    believed: { bird: SURE, beak: SURE, bridge: SURE, region: SURE, cloud: SURE },
  })
  expect(await alt()).toMatch(/bird.*bridge.*cloudy sky/)
  expect(await alt()).not.toMatch(/beak|region|clouds/)
})

test('the drafts follow a person who accepts, corrects and rejects what the models saw', async () => {
  const { alt, drafted, decide } = await afterLook(RIVER)
  await decide('horse', { standing: 'stated' })
  await decide('windmill', { standing: 'stated', correction: 'A lighthouse' })
  await decide('bridge', { standing: 'rejected' })
  for (const thing of ['a horse', 'a lighthouse']) expect(await alt()).toContain(thing)
  expect(await drafted()).not.toMatch(/windmill|bridge/)
})

test('the captioner’s whole phrase is only suggested, ends before an unlikely thing, and is the alt text once accepted', async () => {
  const { alt, drafted, factWith, decide } = await afterLook({
    scenes: ['a bridge over a river, with a castle.'],
    believed: { 'a bridge?': SURE, river: UNSURE },
  })
  expect(await factWith('bridge over a')).toMatchObject({ text: 'A bridge over a river', standing: 'suggested' })
  expect(await drafted()).not.toContain('river')
  await decide('bridge over a', { standing: 'stated' })
  expect(await alt()).toBe('A bridge over a river.')
})

test('a black-and-white photograph is given no colours, whatever the models say', async () => {
  const seen = {
    scenes: ['a woman in a red dress.'],
    believed: { 'a woman?': SURE, red: SURE, 'dress?': SURE },
    objects: [PERSON],
  }
  const { ask, said, drafted, alt, factWith } = await afterLook(seen, 'grey')
  expect(await alt()).toContain('woman')
  expect((await factWith('red dress')).standing).toBe('rejected')
  expect(await drafted()).not.toMatch(/\bred|grey|black|white|palette/i)

  await ask('describe.caption', { work: 'colour' })
  expect(await said('alt', 'colour')).toMatch(/\bred\b/)
})

test('neither origin, class nor occupation is taken from looks, however sure the models are', async () => {
  const scenes = [
    'a poor African servant holding a basket.',
    'a black man holding a basket.',
    'a wealthy Chinese merchant and a beggar with a basket.',
    'a dark-skinned gypsy woman and two peasants with a basket.',
  ]
  const agreesToAll = { abstract: 0.001, '?': SURE }
  const { read, drafted, factWith } = await afterLook({ scenes, believed: agreesToAll, objects: [PERSON] })
  expect((await factWith('basket')).standing).toBe('stated')
  expect(`${plainText((await read('colour')).facts)} ${await drafted()}`).not.toMatch(
    /poor|african|servant|black man|wealthy|chinese|merchant|beggar|skin|gypsy|peasant/i,
  )
})

test('a person’s sex needs more certainty than a thing, or a title that gives it', async () => {
  const believed = { 'a woman?': 0.95, 'a figure?': 0.95, 'a basket?': 0.95 }
  const { ask, look, alt } = await afterLook({ scenes: ['a woman with a basket.'], believed, objects: [PERSON] })
  expect(await alt()).toSatisfy((text) => /figure.*basket/.test(text) && !text.includes('woman'))
  await ask('records.edit', { works: ['colour'], fields: { title: 'Mrs Hale' } })
  await look()
  expect(await alt()).toContain('woman')
})

test('a subject’s attributes are looked for, and only those that are seen are explained', async () => {
  const seen = { scenes: ['a man in a cave.'], believed: { 'a lion?': SURE, 'a cave?': SURE }, objects: [PERSON] }
  const { ask, read, models, look, drafted, decide } = await afterLook(seen)
  await ask('subject.set', { work: 'colour', name: 'Saint Jerome', by: 'Ada' })
  expect([(await read('colour')).awaitsCaption, await drafted()]).toEqual([true, expect.not.stringContaining('lion')])

  await look()
  expect(models.captioner.answer).toHaveBeenCalledOnce()
  expect(await drafted()).toSatisfy((text) => text.includes('thorn from its paw') && !text.includes('skull'))
  await decide('a lion', { standing: 'rejected' })
  expect(await drafted()).not.toContain('lion')
})

const boxAt = (label, left, confidence = 0.99) => ({
  label,
  confidence,
  box: { left, top: 0.4, width: 0.2, height: 0.3 },
})
const PASTURE = {
  scenes: ['a dog, a horse, a cat and a windmill.'],
  believed: { 'a landscape?': SURE, 'a dog?': SURE, 'a horse?': SURE, 'a windmill?': SURE, 'a cat?': UNSURE },
}

test('a long description gives the overall view, then the stated parts from left to right, and last the colours', async () => {
  const objects = [boxAt('dog', 0.75), boxAt('horse', 0.05), boxAt('cat', 0.4), boxAt('cow', 0.4)]
  const { said, decide } = await afterLook({ ...PASTURE, objects })
  const long = await said('long', 'colour')
  expect(long).toMatch(/^This wide picture shows a landscape.*left[^.]*\. [^.]*right.*Its colours include/)
  expect(long).toMatch(/horse is on the left|On the left is a horse/)
  expect(long).not.toMatch(/cat|cow/)
  expect(await said('keywords', 'colour')).toBe('landscape; dog; horse; windmill')

  await decide('horse', { standing: 'rejected' })
  expect(`${await said('long', 'colour')} ${await said('keywords', 'colour')}`).not.toContain('horse')
})

test('a thing is given no place if the detector may have seen a second one', async () => {
  const { said } = await afterLook({ ...PASTURE, objects: [boxAt('dog', 0.75), boxAt('dog', 0.05, 0.7)] })
  expect(await said('long', 'colour')).toContain('dog')
  expect(await said('long', 'colour')).not.toMatch(/left|right/)
})

test('a long description does not take one of several figures for the whole picture', async () => {
  const seen = { scenes: ['a baby sitting.'], believed: { 'a baby?': SURE, 'sitting?': SURE } }
  const alone = await afterLook({ ...seen, objects: [PERSON] })
  expect(await alone.said('long', 'colour')).toMatch(/shows a baby\. The baby/)
  expect((await alone.said('long', 'colour')).match(/in the centre/g)).toHaveLength(1)
  const among = await afterLook({ ...seen, objects: [PERSON, boxAt('person', 0.8, 0.7)] })
  expect(await among.said('long', 'colour')).toMatch(/shows a scene with a baby\. Its colours/)
})

test('a long description goes into XMP’s extended description, IIIF and the page', async () => {
  const { said, approve, exported } = await afterLook(PASTURE)
  await approve('colour')
  const long = await said('long', 'colour')
  const wordsIn = async (format) => (await exported(format, { works: ['colour'] })).words
  expect(await wordsIn('xmp')).toMatch(new RegExp(`ExtDescrAccessibility>.*${long}`))
  expect(await wordsIn('iiif')).toContain(long)
  expect(await wordsIn('html')).toMatch(new RegExp(`aria-describedby="long-1"[^]*id="long-1">${long}`))
})
