import { dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import { Graph } from '#platform/ml/graph/graph.ts'
import { openSession, operatorsOnCpu } from '#platform/ml/runtime/session.ts'
import { buildAdvice } from '#app/doctor/advice.ts'
import { startDocent } from '../../support/cli.ts'
import { homeIn, openEngine, testFolder } from '../../support/engine.ts'
import { writeTinySiglip } from '../../support/tiny-model.ts'

test('doctor reports versions, folders, the CPU’s speed and what is missing', async () => {
  const env = homeIn(testFolder())
  const { code, stdout } = await startDocent(['doctor'], { env }).ended
  expect(code).toBe(0)
  expect(stdout).toMatch(/onnxruntime: 1\.\d+/)
  expect(stdout).toContain(`Models: ${env.DOCENT_MODELS} (`)
  expect(stdout).toMatch(/CPU ran the self-test in \d+ ms/)
  expect(stdout).toContain('Not downloaded: siglip2')
})

test.runIf(process.platform === 'linux')(
  'on WebGPU’s software driver, each net gives the CPU’s answer, and what falls back is named',
  { tags: 'long' },
  async () => {
    const { folder, run } = openEngine()
    await run('models.add', { folder: writeTinySiglip(folder.path('tiny')) })
    const driver = join(dirname(process.env.DOCENT_ELECTRON), 'vk_swiftshader_icd.json')
    const env = { ...homeIn(folder), VK_ICD_FILENAMES: driver }
    const { code, lines } = await startDocent(['doctor', '--device', 'webgpu', '--json'], { env }).ended
    const [{ nets }] = lines()
    expect(nets.map(({ agrees }) => agrees)).toEqual(Array(5).fill(true))
    expect(nets.flatMap(({ onCpu }) => onCpu)).not.toContain('MatMul')
    expect(code).toBe(0)
  },
)

test('a device that is asked for and missing is a failure, and no net is tried', async () => {
  const device = process.platform === 'darwin' ? 'dml' : 'coreml'
  const { code, lines } = await startDocent(['doctor', '--device', device, '--json'], { env: homeIn(testFolder()) })
    .ended
  expect([code, lines()[0].nets]).toEqual([1, []])
})

test('the operators of a session that was closed meanwhile are listed too', async () => {
  const graph = new Graph('cpu')
  const onCpu = await operatorsOnCpu(async () => {
    const run = await openSession(graph, { y: graph.input('x', [2]).exp() })
    await run({ x: new Float32Array(2) })
    await run.close()
  })
  expect(onCpu).toEqual(['Exp'])
})

test('the advice fits what was found', () => {
  const sound = { folders: [], missingModels: [], choice: { device: 'webgpu' }, nets: [{ agrees: true }] }
  expect(buildAdvice(sound)).toEqual([])
  expect(buildAdvice({ ...sound, missingModels: ['siglip2'] }).join()).toContain('docent models download')
  expect(buildAdvice({ ...sound, nets: [{ agrees: false }] }).join()).toContain('Choose the CPU')
  expect(buildAdvice({ ...sound, folders: [{ path: 'X', isWritable: false }] }).join()).toContain('Make X writable')
  expect(buildAdvice({ ...sound, folders: [{ path: 'X', isWritable: true, freeBytes: 9 }] }).join()).toContain(
    'Free some',
  )
  expect(buildAdvice({ ...sound, choice: { device: 'cpu' } }, 'win32').join()).toContain('DirectX 12')
})
