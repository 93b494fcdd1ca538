import { mkdirSync } from 'node:fs'
import { expect, test } from 'vitest'
import { addCuda } from '#platform/ml/runtime/cuda.ts'
import { changeSettings, openHome } from '#platform/project/home.ts'
import { homeIn, testFolder } from '../../support/engine.ts'

/** onnxruntime's package, with this script in place of the one that downloads. */
function runtimeWith(script) {
  const folder = testFolder()
  const home = openHome(homeIn(folder))
  mkdirSync(folder.path('ort/bin/napi-v6/linux/x64'), { recursive: true })
  folder.write('ort/script/install.js', script)
  return { home, add: () => addCuda(home, () => {}, new AbortController().signal, folder.path('ort')) }
}

const INSTALLS = `if (process.env.ONNXRUNTIME_NODE_INSTALL === 'cuda12')
  require('fs').writeFileSync(__dirname + '/../bin/napi-v6/linux/x64/libonnxruntime_providers_cuda.so', '')`

test.runIf(process.platform === 'linux' && process.arch === 'x64')(
  'CUDA is added, unless offline, and a failure has its cause',
  async () => {
    const { home, add } = runtimeWith(INSTALLS)
    changeSettings(home, { offline: true })
    await expect(add()).rejects.toThrow(/stay offline/)
    changeSettings(home, { offline: false })
    await expect(add()).resolves.toBeUndefined()
    await expect(runtimeWith(`throw new Error('read ECONNRESET')`).add()).rejects.toThrow(/\(Error: read ECONNRESET\)/)
  },
)
