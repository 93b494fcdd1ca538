import { expect, test } from 'vitest'
import { chooseDevice } from '#platform/ml/runtime/devices.ts'

const result = (milliseconds, ...output) => ({ milliseconds, output: Float32Array.from(output) })

const NO_LIBRARY =
  '/onnxruntime_src/core/session/provider_bridge_ort.cc:1844 onnxruntime::Provider& Get() [ONNXRuntimeError] : 1 : FAIL : ' +
  'Failed to load library libcublasLt.so.13.\nstack'

function choose(wanted, results) {
  const all = { ...results, cpu: result(10, 1, 2) }
  return chooseDevice(
    wanted,
    ['cuda', 'webgpu', 'cpu'],
    async (device, adapter = 0) => [all[device]].flat()[adapter] ?? Promise.reject(new Error(NO_LIBRARY)),
  )
}

test('takes the fastest adapter of the fastest device', async () => {
  const cuda = [result(4, 1, 2), result(1, 2, 1), result(2, 1, 2)]
  expect(await choose('auto', { cuda, webgpu: result(3, 1, 2) })).toMatchObject({ device: 'cuda', adapter: 2 })
  expect(await choose('auto', { cuda, webgpu: result(1, 1, 2) })).toMatchObject({ device: 'webgpu' })
})

test('gives the provider’s own reason for a device that does not start', async () => {
  expect((await choose('cuda', {})).reason).toBe('CUDA is not available: Failed to load library libcublasLt.so.13.')
})

test('takes a device that is right and faster', async () => {
  const choice = await choose('auto', { webgpu: result(2, 1, 2) })
  expect(choice).toMatchObject({ device: 'webgpu', trials: [{ device: 'cuda', usable: false }, { usable: true }] })
})

test.each([
  ['wrong', result(1, 2, 1), /different answer/],
  ['not a number', result(1, NaN, NaN), /different answer/],
  ['slower', result(100, 1, 2), /0.10 times its speed/],
])('stays on the CPU, and says why, when a device is %s', async (_, webgpu, reason) => {
  expect(await choose('auto', { webgpu })).toMatchObject({ device: 'cpu', reason: expect.stringMatching(reason) })
})

test('a device that the user sets may be slow, but not wrong', async () => {
  expect((await choose('webgpu', { webgpu: result(100, 1, 2) })).device).toBe('webgpu')
  expect((await choose('webgpu', { webgpu: result(1, 2, 1) })).device).toBe('cpu')
})
