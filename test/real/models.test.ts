// The real models, against PyTorch's outputs.
import { join } from 'node:path'
import sharp from 'sharp'
import { expect, test } from 'vitest'
import { dot, toFloats } from '#shared/vectors.ts'
import { squarePixels } from '#data/catalogue/pictures/imaging.ts'
import { encoderTasks } from '#methods/embeddings/model-tasks.ts'
import { openNameTokenizer } from '#methods/ger-ald/codes/tokenizer.ts'
import { imageMatcherTasks } from '#methods/matching/model-tasks.ts'
import { withModels } from '../support/real-models.ts'
import recognition from './recognition.reference.json' with { type: 'json' }
import reference from './siglip.reference.json' with { type: 'json' }

/** The same pattern as in make-reference.py. */
function rings(width, height, seed) {
  return Uint8Array.from({ length: width * height * 3 }, (_, at) => {
    const x = Math.floor(at / 3) % width
    const y = Math.floor(at / 3 / width)
    return (Math.floor((x * x + seed * y * y) / (200 + 150 * (at % 3))) + 40 * seed) % 256
  })
}

const worstCosine = (vectors, packed) =>
  Math.min(...packed.map((one, at) => dot(vectors[at], toFloats(Buffer.from(one, 'base64')))))

test.each([
  ['fp32', 0.9999],
  ['fp16', 0.999],
  ['int8', 0.99],
  ['rotated', 0.99],
])('both towers in %s agree with PyTorch to %d', async (precision, least) => {
  const { setup } = await withModels()
  const pictures = await encoderTasks.embedPictures(
    setup(precision),
    Buffer.concat([rings(224, 224, 1), rings(224, 224, 3)]),
  )
  expect(worstCosine(pictures, reference.pictures.slice(0, 2))).toBeGreaterThan(least)
  const texts = await encoderTasks.embedTexts(setup(precision), Object.keys(reference.texts))
  expect(worstCosine(texts, Object.values(reference.texts))).toBeGreaterThan(least)
})

test('pictures in bulk agree with PyTorch', async () => {
  const { setup } = await withModels()
  const pixels = Buffer.concat([rings(224, 224, 1), rings(224, 224, 3)])
  const vectors = await encoderTasks.embedPictures({ ...setup('rotated'), isBulk: true }, pixels)
  expect(worstCosine(vectors, reference.pictures.slice(0, 2))).toBeGreaterThan(0.99)
})

test('a larger file, resized by us, agrees on the 8-bit path', async () => {
  const { setup, folder } = await withModels()
  await sharp(rings(600, 400, 2), { raw: { width: 600, height: 400, channels: 3 } }).toFile(folder.path('rings.png'))
  const vectors = await encoderTasks.embedPictures(setup('int8'), await squarePixels(folder.path('rings.png'), 224))
  expect(worstCosine(vectors, reference.pictures.slice(2))).toBeGreaterThan(0.99)
})

test.each([
  ['fp32', 0.9999],
  ['fp16', 0.999],
  ['int8', 0.99],
  ['rotated', 0.99],
])('DINOv2 in %s agrees with PyTorch to %d, on a smaller grid than its own', async (precision, least) => {
  const { setup } = await withModels()
  const vectors = await imageMatcherTasks.embedForMatching(
    setup(precision, 'spotter'),
    Buffer.concat([rings(168, 168, 1), rings(168, 168, 3)]),
    168,
  )
  expect(worstCosine(vectors, recognition.pictures)).toBeGreaterThan(least)
})

test('names are split as BERT splits them', async () => {
  const { tokenize: spell } = openNameTokenizer((await withModels()).setup('fp32', 'speller').folder)
  expect(Object.keys(recognition.names).map(spell)).toEqual(Object.values(recognition.names))
})

test('the sample is analysed, searched by what it shows, and identified', { tags: 'long' }, async () => {
  const { ask, run } = await withModels()
  const sample = await ask('project.openSample', {})
  await run('analyse.start', {})
  expect((await ask('works.showing', { search: 'yellow flowers in a vase' }))[0]).toBe('S05')
  const { works, attributes, entities } = await ask('lookup.picture', { path: join(sample.folder, 'pictures/S05.jpg') })
  expect(works.map(({ id }) => id)).toEqual(['S05'])
  expect(attributes.type[0].value).toBe('Still life')
  expect(entities.map(({ title }) => title)).toContain('Common sunflower')
})
