import { expect, test, vi } from 'vitest'
import { createInitialiser } from '#platform/ml/graph/arrays.ts'
import { Graph } from '#platform/ml/graph/graph.ts'
import { toConstants, createWeights } from '#platform/ml/graph/weights.ts'
import { openSession } from '#platform/ml/runtime/session.ts'
import {
  cholesky,
  covarianceMatrix,
  invertLower,
  rowDotProducts,
  transposed,
} from '#platform/ml/train/linear-algebra.ts'
import { openCaptioner } from '#methods/captions/captioner.ts'
import { openEncoder } from '#methods/embeddings/encoder.ts'
import { gerDecoder, initGerDecoder } from '#methods/ger-ald/decoder.ts'
import { makeEntity } from '#methods/ger-ald/entities.ts'
import { entityPriors, likeliestFirst } from '#methods/ger-ald/priors.ts'
import { calibratedConfidence, fitConfidenceWeights } from '#methods/ger-ald/recogniser/confidence.ts'
import { addFigures } from '#methods/ger-ald/recogniser/figures.ts'
import { reweightRanking } from '#methods/ger-ald/recogniser/rankers.ts'
import { namePaintersByCaptioner } from '#methods/ger-ald/train/captioner-baseline.ts'
import { createTargets } from '#methods/ger-ald/train/code-targets.ts'
import { searchLogitBias } from '#methods/ger-ald/train/evaluation.ts'
import { assignCaptions } from '#methods/ger-ald/train/pretraining-set.ts'
import { testFolder } from '../../support/engine.ts'
import { seeded } from '../../support/tiny-model.ts'

vi.mock('#methods/captions/captioner.ts')
vi.mock('#methods/embeddings/encoder.ts')

test('a slot of the decoder sees the picture, the question and earlier tokens, and no later one', async () => {
  const sizes = { width: 8, layers: 2, heads: 2, sight: 4, sights: 2, questions: 3, vocabulary: 5, length: 3 }
  const graph = new Graph()
  const inputs = {
    picture: graph.input('picture', [1, 2, 4]),
    question: graph.input('question', [1, 1], 'int32'),
    code: graph.input('code', [1, 3], 'int32'),
  }
  const run = await openSession(graph, {
    hidden: gerDecoder(inputs, createWeights(graph, { tensors: toConstants(graph, initGerDecoder(sizes, 1)) }), sizes),
  })
  const usual = {
    picture: Float32Array.of(1, 2, 3, 4, 0, 1, 0, 1),
    question: Int32Array.of(0),
    code: Int32Array.of(5, 1, 2),
  }
  const { hidden } = await run(usual)
  async function slotsChangedBy(change) {
    const other = (await run({ ...usual, ...change })).hidden
    return [0, 1, 2].filter((slot) => Math.abs(other[8 * slot] - hidden[8 * slot]) > 1e-6)
  }
  expect(await slotsChangedBy({ picture: usual.picture.with(7, -3) })).toEqual([0, 1, 2])
  expect(await slotsChangedBy({ question: Int32Array.of(2) })).toEqual([0, 1, 2])
  expect(await slotsChangedBy({ code: Int32Array.of(5, 3, 2) })).toEqual([1, 2])
})

test('an entity takes its nearest captions, and a caption goes to one entity', () => {
  const at = (angle) => Float32Array.of(Math.cos(angle), Math.sin(angle))
  const captions = [0.1, 0.2, 0.45, 0.9].map((angle) => ({ item: angle, caption: at(angle), candidates: [0, 1] }))
  const taken = (most) =>
    Object.fromEntries(assignCaptions(captions, [at(0), at(1)], most).map(({ item, entity }) => [item, entity]))
  expect(taken(1)).toEqual({ 0.1: 0, 0.9: 1 })
  expect(taken(4)).toEqual({ 0.1: 0, 0.2: 0, 0.45: 0, 0.9: 1 })
})

test('taking an entity out gives its share to the rest, listed or not', () => {
  const ranking = [0.5, 0.3].map((probability, entity) => ({ entity, probability }))
  expect(reweightRanking(ranking, (entity) => entity)).toEqual([{ entity: 1, probability: expect.closeTo(0.6) }])
})

test('a painter of the collection and a famous one are both expected, and their names are prepared first', () => {
  const painter = (title, fame) => ({ ...makeEntity(title, 'author'), fame })
  const unknown = Array.from({ length: 2000 }, (_, index) => painter(`Painter ${index}`))
  const works = unknown.map(({ title }) => makeEntity(`Work by ${title}`, 'correct'))
  const entities = [...works, ...unknown, painter('Famous', 500), painter('Local')]
  const priorsWith = (count) => entityPriors(entities, new Map([[entities.length - 1, count]]))
  const firstWith = (count) =>
    likeliestFirst(entities, priorsWith(count))
      .slice(0, 3)
      .map(({ title }) => title)
  expect(firstWith(3)).toEqual(['Famous', 'Local', 'Painter 0'])
  expect(firstWith(100)).toEqual(['Local', 'Famous', 'Painter 0'])
  // However large the collection is, half is left for everybody else.
  expect(priorsWith(1e6).at(-1)).toBeCloseTo(0.5, 2)
})

test('a figure is the answer where the story is in doubt, and follows a story that is not', () => {
  const answersTo = (...probabilities) =>
    addFigures(
      ['Baptism of Jesus', 'Crucifixion of Jesus', 'Dog'].map((title, at) => ({
        title,
        probability: probabilities[at],
        reason: 'It fits.',
      })),
    )
  expect(answersTo(0.4, 0.35, 0.25)[0]).toEqual({
    title: 'Jesus',
    probability: 0.75,
    reason: 'The picture fits subjects that have this figure, most of all Baptism of Christ.',
  })
  expect(answersTo(0.7, 0.2, 0.1).slice(0, 2)).toMatchObject([{ title: 'Baptism of Jesus' }, { title: 'Jesus' }])
})

test('the decoder is taught the teacher’s chance of each token, given the tokens before it', () => {
  const table = { length: 2, tokens: Uint32Array.of(1, 3, 1, 4, 2, 3, 5, 6) }
  const targetsOf = createTargets(
    { table, rows: { correct: [0, 0], author: [0, 3], theme: [3, 4] }, vocabulary: 7 },
    0.2,
  )
  const near = (rows) => rows.map((row) => row.map((value) => expect.closeTo(value)))
  const listed = (example) => targetsOf(example).map((row) => [...row])
  expect(listed({ entity: 1, probabilities: [0.1, 0.3, 0.6] })).toEqual(
    near([
      [0, 0.4, 0.6, 0, 0, 0, 0],
      [0, 0, 0, 0.25, 0.75, 0, 0],
    ]),
  )
  // A label is smoothed over its own question's tokens only.
  expect(listed({ entity: 2 })).toEqual(
    near([
      [0, 0.1, 0.9, 0, 0, 0, 0],
      [0, 0, 0, 0.9, 0.1, 0, 0],
    ]),
  )
})

test('of logit biases that score alike, the one that leaves most to painters without pictures is chosen', () => {
  expect(searchLogitBias((bias) => (bias < -1.5 ? 0.4 : 0.6 + bias / 1000), 0.01)).toBe(-1)
})

test('calibration recovers the odds that made its outcomes, and without any keeps its start', () => {
  const random = seeded(3)
  const weights = [-1, 0.8, 0.1]
  const outcomes = Array.from({ length: 3000 }, () => {
    const features = [1, 8 * random() - 4, 10 * random() - 5]
    return { features, weight: 1, isRight: random() < calibratedConfidence({ weights }, features) }
  })
  expect(fitConfidenceWeights(outcomes, [0, 0, 0])).toEqual(weights.map((weight) => expect.closeTo(weight, 0.7)))
  expect(fitConfidenceWeights([], weights)).toEqual(weights)
})

test('the inverse of a Cholesky root whitens', async () => {
  const points = createInitialiser(1).uniform(1, 50, 3)
  const inverse = invertLower(cholesky(await covarianceMatrix(points)))
  const white = await covarianceMatrix(transposed(await rowDotProducts(inverse, points)))
  expect([...white.values]).toEqual([1, 0, 0, 0, 1, 0, 0, 0, 1].map((value) => expect.closeTo(value, 4)))
})

test('the captioner’s words go to the nearest painter, and it is asked once for each picture', async () => {
  const answers = { 'a.png': 'Claude Monet, the impressionist.', 'b.png': 'the great Titian.' }
  const asked = []
  const vectorOf = (prompt) => Float32Array.from(['Monet', 'Titian'], (name) => Number(prompt.includes(name)))
  vi.mocked(openCaptioner).mockReturnValue({
    id: 'c',
    answer: async (path) => (asked.push(path), [{ text: answers[path], tokens: [] }]),
  })
  vi.mocked(openEncoder).mockReturnValue({
    names: { embed: async (prompts) => new Map(prompts.map((prompt) => [prompt, vectorOf(prompt)])) },
  })
  const run = { checkpoints: testFolder().path('kept'), report() {} }
  const works = Object.keys(answers).map((path) => ({ picture: { path, hash: path, width: 9, height: 9 } }))
  const entities = [
    makeEntity('Titian', 'theme'),
    makeEntity('Titian (painter)', 'author'),
    makeEntity('Monet', 'author'),
  ]
  expect(await namePaintersByCaptioner(run, works.slice(0, 1), entities)).toEqual(['Monet'])
  expect(await namePaintersByCaptioner(run, works, entities)).toEqual(['Monet', 'Titian (painter)'])
  expect(asked).toEqual(['a.png', 'b.png'])
})
