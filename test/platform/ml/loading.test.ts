import { readdirSync, statSync, truncateSync } from 'node:fs'
import { expect, onTestFinished, test, vi } from 'vitest'
import { toBytes } from '#shared/vectors.ts'
import { createInitialiser } from '#platform/ml/graph/arrays.ts'
import { Graph } from '#platform/ml/graph/graph.ts'
import { linear } from '#platform/ml/graph/layers.ts'
import { Safetensors, toSafetensors } from '#platform/ml/graph/safetensors.ts'
import { createWeights } from '#platform/ml/graph/weights.ts'
import { createLastLoadedCache } from '#platform/ml/runtime/last-loaded-cache.ts'
import { keepPreparedWeightsIn } from '#platform/ml/runtime/prepared-weights.ts'
import { openSession } from '#platform/ml/runtime/session.ts'
import { testFolder } from '../../support/engine.ts'

const WIDTH = 1024

test.each(['int8', 'rotated'])(
  '%s weights are quantised once, and again only for another model or a cut file',
  async (precision) => {
    const folder = testFolder()
    const publish = (seed) =>
      folder.write('model/model.safetensors', toSafetensors(createInitialiser(seed).linear(WIDTH, WIDTH)))
    const path = publish(1)
    const reads = vi.spyOn(Safetensors.prototype, 'slices')
    onTestFinished(() => void (reads.mockRestore(), keepPreparedWeightsIn(undefined)))
    async function multiply() {
      const graph = new Graph()
      const y = linear(graph.input('x', [1, WIDTH]), createWeights(graph, { file: new Safetensors(path), precision }))
      const run = await openSession(graph, { y }, folder.path('model'))
      return (await run({ x: createInitialiser(9).uniform(1, WIDTH).values }).finally(run.close)).y
    }

    const unprepared = await multiply()
    keepPreparedWeightsIn(folder.path('prepared'))
    expect([await multiply(), await multiply()]).toEqual([unprepared, unprepared])
    expect(reads).toHaveBeenCalledTimes(2)

    const prepared = folder.path('prepared', readdirSync(folder.path('prepared'))[0])
    truncateSync(prepared, statSync(prepared).size - 1)
    expect(await multiply()).toEqual(unprepared)
    publish(2)
    expect(await multiply()).not.toEqual(unprepared)
  },
)

test.each([
  ['F16', [0x3c00, 0xc100, 0x3400]],
  ['BF16', [0x3f80, 0xc020, 0x3e80]],
])('%s weights read the same whole, by rows and in slices', (dtype, halves) => {
  const [rows, width] = [70, 5]
  const repeated = (values) => Array.from({ length: rows * width }, (_, at) => values[at % values.length])
  const header = JSON.stringify({ w: { dtype, shape: [rows, width], data_offsets: [0, 2 * rows * width] } })
  const parts = [BigUint64Array.of(BigInt(header.length)), Buffer.from(header), Uint16Array.from(repeated(halves))]
  const file = new Safetensors(testFolder().write('w.safetensors', Buffer.concat(parts.map(toBytes))))
  const expected = repeated([1, -2.5, 0.25])

  const sliced = []
  for (const [slice, start] of file.slices('w')) sliced.splice(start, 0, ...slice)
  expect([[...file.read('w').values], sliced]).toEqual([expected, expected])
  expect([...file.rows('w', [69, 1])]).toEqual([...expected.slice(345), ...expected.slice(5, 10)])
})

test('when memory is short, the idlest models are closed before a load, and loaded again on demand', async () => {
  const loaded = new Set()
  const rss = vi.spyOn(process.memoryUsage, 'rss').mockImplementation(() => loaded.size * 0.5e9)
  onTestFinished(() => rss.mockRestore())
  const caches = {
    a: createLastLoadedCache(),
    b: createLastLoadedCache(),
    c: createLastLoadedCache(),
    d: createLastLoadedCache(),
  }
  async function use(names) {
    for (const name of names)
      await caches[name](name, async () => loaded.add(name) && { close: async () => loaded.delete(name) })
    return [...loaded].sort().join('')
  }
  expect([await use('abca'), await use('d'), await use('b')]).toEqual(['abc', 'acd', 'abd'])
})
