// The models behind a description, against PyTorch's outputs.
import { expect, test } from 'vitest'
import { dot, topIndices } from '#shared/vectors.ts'
import { unstack } from '#platform/ml/graph/arrays.ts'
import { standardModelEntry } from '#platform/ml/published/registry.ts'
import { captionTasks } from '#methods/captions/model-tasks.ts'
import { languageTasks } from '#methods/language/model-tasks.ts'
import { withModels } from '../support/real-models.ts'
import { largestGap, sunOverHill, unpacked } from '../support/reference.ts'
import reference from './describing.reference.json' with { type: 'json' }

const PIXELS = sunOverHill(512)
const QUESTIONS = Object.keys(reference.answers).map((text) => ({ text, maxTokens: 40 }))

test('SmolVLM writes the same tokens as transformers, for two questions at once and for one again', async () => {
  const setup = (await withModels()).setup('fp32', 'captioner')
  const tokensFor = async (questions) =>
    (await captionTasks.answer(setup, PIXELS, questions, false)).map(({ tokens }) => tokens.map(({ id }) => id))
  expect(await tokensFor(QUESTIONS)).toEqual(Object.values(reference.answers))
  expect(await tokensFor(QUESTIONS.slice(1))).toEqual(Object.values(reference.answers).slice(1))
})

test('SmolVLM in 8 bits sees the sun', async () => {
  const [{ text }] = await captionTasks.answer(
    (await withModels()).setup('int8', 'captioner'),
    PIXELS,
    QUESTIONS.slice(1),
  )
  expect(text).toMatch(/sun/i)
})

test('DETR gives PyTorch’s labels, probabilities and boxes', async () => {
  const { classes, boxes } = await captionTasks.detect((await withModels()).setup('fp32', 'detector'), PIXELS)
  const rows = unstack(classes, classes.length / 100)
  expect(rows.map((row) => topIndices(row, 1)).join(' ')).toBe(reference.objects.labels)
  expect(
    largestGap(
      rows.map((row) => Math.max(...row)),
      reference.objects.probabilities,
    ),
  ).toBeLessThan(1e-3)
  expect(largestGap(boxes, reference.objects.boxes)).toBeLessThan(1e-3)
})

test.each([
  ['fp32', 1e-4],
  ['int8', 0.05],
  ['rotated', 0.05],
])('the tagger and the reader in %s are within %d of PyTorch', async (precision, gap) => {
  const { setup } = await withModels()
  const tagged = await languageTasks.tagWords(setup(precision, 'tagger'), reference.tags.words.split(' '))
  expect(tagged.map(({ tag }) => tag).join(' ')).toBe(reference.tags.tags)
  expect(
    largestGap(
      tagged.map(({ probability }) => probability),
      reference.tags.probabilities,
    ),
  ).toBeLessThan(gap)
  for (const [sentence, packed] of Object.entries(reference.sentences)) {
    const [vector] = await languageTasks.embedSentences(setup(precision, 'reader'), [sentence])
    expect(1 - dot(vector, unpacked(packed))).toBeLessThan(gap / 10)
  }
})

test.each([
  ['fp32', 1e-3],
  ['rotated', 0.08],
])('the entailment model in %s is within %d of PyTorch', async (precision, gap) => {
  const { setup, run } = await withModels()
  await run('models.download', { names: [standardModelEntry('entailment').name] })
  for (const { premise, hypothesis, ...expected } of reference.inferences) {
    const inference = await languageTasks.infer(setup(precision, 'entailment'), premise, hypothesis)
    for (const name of Object.keys(expected)) expect(Math.abs(inference[name] - expected[name])).toBeLessThan(gap)
  }
})
