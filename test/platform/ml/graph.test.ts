import * as fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { dot, toUnitVector } from '#shared/vectors.ts'
import { unstack } from '#platform/ml/graph/arrays.ts'
import { Graph } from '#platform/ml/graph/graph.ts'
import { linear } from '#platform/ml/graph/layers.ts'
import { QUANTISATION_BLOCK, quantise } from '#platform/ml/graph/quantise.ts'
import { multiplyRotated } from '#platform/ml/graph/rotated-matmul.ts'
import { Safetensors, toSafetensors } from '#platform/ml/graph/safetensors.ts'
import { DYNAMIC_SIZE } from '#platform/ml/graph/shape.ts'
import { createWeights } from '#platform/ml/graph/weights.ts'
import { abridgedTextTower } from '#platform/ml/nets/siglip-abridged.ts'
import { openSiglip } from '#platform/ml/published/model-folder.ts'
import { openSession } from '#platform/ml/runtime/session.ts'
import { encoderTasks } from '#methods/embeddings/model-tasks.ts'
import { readPadding, readWords } from '#methods/embeddings/text-input.ts'
import { testFolder } from '../../support/engine.ts'
import { seeded, writeTinySiglip } from '../../support/tiny-model.ts'

const random = seeded(7)
const numbers = (length) => Float32Array.from({ length }, () => random() - 0.5)

test.each([
  ['fp32', 1e-5],
  ['fp16', 2e-3],
  ['int8', 2e-2],
  ['rotated', 4e-2],
])('a linear layer in %s gives W x + b, from weights that stay in their file', async (precision, tolerance) => {
  // More rows than one slice has.
  const outputs = 70
  const weight = numbers(outputs * 64)
  const bias = numbers(outputs)
  const x = numbers(3 * 64)
  const folder = testFolder()
  const file = folder.write(
    'w.safetensors',
    toSafetensors({ bias: { shape: [outputs], values: bias }, weight: { shape: [outputs, 64], values: weight } }),
  )
  const graph = new Graph()
  const output = linear(
    graph.input('x', [DYNAMIC_SIZE, 64]),
    createWeights(graph, { file: new Safetensors(file), precision }),
  )
  const { y } = await (await openSession(graph, { y: output }, folder.root))({ x })

  const row = (matrix, at) => matrix.subarray(64 * at, 64 * at + 64)
  const errors = y.map((value, at) =>
    Math.abs(value - dot(row(x, Math.floor(at / outputs)), row(weight, at % outputs)) - bias[at % outputs]),
  )
  expect(y).toHaveLength(3 * outputs)
  expect(Math.max(...errors)).toBeLessThan(tolerance)
})

test('rotated products keep their scale beside a huge channel, and beside a huge row', async () => {
  const weight = numbers(5 * 64)
  const x = numbers(2 * 64).with(3, 500)
  const graph = new Graph()
  const output = multiplyRotated(graph.input('x', [DYNAMIC_SIZE, 64]), {
    shape: [5, 64],
    slices: () => [[weight.slice(), 0]],
  })
  const { y } = await (await openSession(graph, { y: output }))({ x })
  for (const [nth, row] of unstack(x, 64).entries()) {
    const exact = Float32Array.from(unstack(weight, 64), (one) => dot(one, row))
    const gap = exact.map((value, at) => value - y[5 * nth + at])
    expect(Math.hypot(...gap) / Math.hypot(...exact)).toBeLessThan(0.03)
  }
})

test('shapes that do not fit are refused as the graph is built', () => {
  const graph = new Graph()
  const x = graph.input('x', [DYNAMIC_SIZE, 4])
  expect(() => x.add(graph.constant(numbers(3), [3]))).toThrow(/broadcast/)
  expect(() => x.matmul(graph.constant(numbers(6), [3, 2]))).toThrow(/multiply/)
  expect(() => x.reshape(DYNAMIC_SIZE, 5)).toThrow(/fill/)
})

test('a quantised weight is within half a step of the true one', async () => {
  const block = fc.float32Array({
    minLength: QUANTISATION_BLOCK,
    maxLength: QUANTISATION_BLOCK,
    min: -100,
    max: 100,
    noNaN: true,
  })
  const isClose = (weights) => {
    const { bytes, scales } = quantise(weights)
    return weights.every((weight, at) => Math.abs((bytes[at] - 128) * scales[0] - weight) <= 0.501 * scales[0] + 1e-30)
  }
  await fc.assert(fc.property(block, isClose), { seed: 1 })
})

test('a damaged checkpoint is named', () => {
  const folder = testFolder()
  const whole = toSafetensors({ weight: { shape: [8], values: numbers(8) } })
  expect(() => new Safetensors(folder.write('page.html', '<html>Not found</html>'))).toThrow(
    /page.html is not a safetensors/,
  )
  expect(() => new Safetensors(folder.write('cut', whole.subarray(0, -4))).read('weight')).toThrow(/ends too early/)
})

describe('SigLIP on tiny weights', () => {
  const setups = () => {
    const folder = writeTinySiglip(testFolder().root)
    return ['fp32', 'int8'].map((precision) => ({ folder, device: 'cpu', precision }))
  }
  const flat = (...rgb) => Uint8Array.from({ length: 32 * 32 * 3 }, (_, at) => rgb[at % 3])

  test('a picture’s vector does not depend on its batch, and 8 bits barely move it', async () => {
    const [exact, fast] = setups()
    const both = Buffer.concat([flat(200, 30, 30), flat(20, 90, 220)])
    const [red, blue] = await encoderTasks.embedPictures(exact, both)
    const [alone] = await encoderTasks.embedPictures(exact, flat(20, 90, 220))
    const [quick] = await encoderTasks.embedPictures(fast, both)
    expect(dot(blue, alone)).toBeCloseTo(1, 5)
    expect(dot(red, blue)).toBeLessThan(0.9)
    expect(dot(red, quick)).toBeGreaterThan(0.99)
    expect(quick).not.toEqual(red)
  })

  test('in bulk, each picture keeps its place, and its vector whatever comes with it', async () => {
    const [exact] = setups()
    const bulk = { ...exact, precision: 'rotated', isBulk: true }
    const pictures = Array.from({ length: 7 }, (_, at) => flat(40 * at, 250 - 40 * at, 200 * (at % 2)))
    const expected = await encoderTasks.embedPictures(exact, Buffer.concat(pictures))
    const vectors = await encoderTasks.embedPictures(bulk, Buffer.concat(pictures))
    const nearest = (vector) => expected.indexOf(expected.toSorted((a, b) => dot(b, vector) - dot(a, vector))[0])
    expect(vectors.map(nearest)).toEqual([...pictures.keys()])
    expect(await encoderTasks.embedPictures(bulk, pictures[3])).toEqual([vectors[3]])
  })

  test('the abridged text tower is exact if nothing is left out, and strays further as more is', async () => {
    const [exact] = setups()
    const texts = ['cat', 'a tall ship', 'a wooden bridge at dusk']
    const whole = await encoderTasks.embedTexts(exact, texts)
    const stem = testFolder().path('measures')
    const agreement = (vectors) => Math.min(...vectors.map((vector, at) => dot(toUnitVector(vector), whole[at])))
    const close = agreement(await encoderTasks.embedShortTexts(exact, texts, 'close', stem))

    const { checkpoint, config } = openSiglip(exact.folder)
    async function abridged(unexplained) {
      const graph = new Graph()
      const options = {
        padding: graph.constant(readPadding(exact.folder), [64]),
        measures: new Safetensors(`${stem}.things.safetensors`).readAll(),
        unexplained,
      }
      const output = abridgedTextTower(
        graph.input('words', [-1, 24, 64]),
        createWeights(graph, { file: checkpoint }),
        config,
        options,
      )
      const run = await openSession(graph, { output }, exact.folder)
      return agreement(
        unstack((await run({ words: readWords(exact.folder, texts, 24) }).finally(run.close)).output, 64),
      )
    }
    expect(await abridged(0)).toBeCloseTo(1, 5)
    expect(close).toSatisfy((cosine) => cosine > 0.95 && cosine < 0.99999)
    expect(await abridged(0.9)).toBeLessThan(close)
  })

  test('text is read in lower case, and cut to length', async () => {
    const long = 'x'.repeat(40)
    const [cat, shouted, dog, a, b] = await encoderTasks.embedTexts(setups()[0], [
      'cat',
      'CAT',
      'dog',
      `${long}a`,
      `${long}b`,
    ])
    expect(shouted).toEqual(cat)
    expect(dog).not.toEqual(cat)
    expect(a).toEqual(b)
  })
})
