// The composed writer with the real entailment model, and with SmolLM2-135M in llama.cpp's own server and built in.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, mkdirSync } from 'node:fs'
import { createServer } from 'node:net'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { sentencesOf, toldIn } from '#shared/description.ts'
import { BuiltInModel } from '#platform/language-model/built-in.ts'
import { convertLlama } from '#platform/ml/gguf/convert-llama.ts'
import { writeGguf } from '#platform/ml/gguf/write-gguf.ts'
import { download } from '#platform/ml/published/download.ts'
import { fileUrl } from '#platform/ml/published/install.ts'
import { resolveModelsFolder } from '#platform/project/home.ts'
import { composingDesk, forLabels, WINDS, WINDS_RETOLD } from '../support/composing.ts'
import { filledProject } from '../support/engine.ts'

const env = { DOCENT_MODELS: resolveModelsFolder(process.env), HF_ENDPOINT: process.env.HF_ENDPOINT }

const SMALL_MODEL = {
  source: 'HuggingFaceTB/SmolLM2-135M-Instruct',
  revision: '12fd25f77366fa6b3b4b768ec3050bf629380bac',
}
const SMALL_MODEL_FILES = [
  { name: 'config.json', size: 861, sha256: '8eb740e8bbe4cff95ea7b4588d17a2432deb16e8075bc5828ff7ba9be94d982a' },
  { name: 'tokenizer.json', size: 2104556, sha256: '9ca9acddb6525a194ec8ac7a87f24fbba7232a9a15ffa1af0c1224fcd888e47c' },
  {
    name: 'model.safetensors',
    size: 269060552,
    sha256: '5af571cbf074e6d21a03528d2330792e532ca608f24ac70a143f6b369968ab8c',
  },
]

/** Converted by Docent's own code, and kept beside the models. */
async function smallGguf() {
  const folder = join(env.DOCENT_MODELS, 'SmolLM2-135M-Instruct')
  mkdirSync(folder, { recursive: true })
  for (const file of SMALL_MODEL_FILES) {
    const path = join(folder, file.name)
    if (!existsSync(path))
      await download(
        { ...file, path, url: fileUrl(SMALL_MODEL, file.name, env.HF_ENDPOINT) },
        () => {},
        AbortSignal.any([]),
      )
  }
  const path = join(folder, 'small.gguf')
  await writeGguf(path, convertLlama(folder), () => {})
  return path
}

async function realDesk(reply) {
  const engine = await filledProject({ env })
  await engine.run('models.download', { names: ['DeBERTa-v3-base-mnli-fever-anli'] })
  return composingDesk(reply, { engine })
}

test('a sentence of the notes’ own words stands only if it says what they say', async () => {
  const lies = [
    'The goddess scatters roses over the two winds.',
    'Two winds do not blow the goddess to the shore.',
    'The goddess holds out a flowered cloak.',
  ]
  let sentence
  const { ask, compose, said } = await realDesk((body) => forLabels(sentence)(body))
  for (sentence of lies) {
    expect(await compose()).toMatchObject({ verified: 0, failed: 1 })
    expect(await said('label')).toContain(WINDS)
    await ask('describe.redraft', { work: 'A1' })
  }
  sentence = WINDS_RETOLD
  expect(await compose()).toMatchObject({ verified: 1, failed: 0 })
})

test('converted weights still know what the publisher’s know', async () => {
  const model = new BuiltInModel()
  onTestFinished(() => model.stop())
  const request = { messages: [{ role: 'user', text: 'What is the capital of France?' }], maxTokens: 20 }
  const pieces = await Array.fromAsync(
    model.reply({ path: await smallGguf(), mayUseGpu: true }, request, AbortSignal.any([])),
  )
  expect(pieces.map(({ text }) => text).join('')).toContain('Paris')
})

async function findFreePort() {
  const probe = createServer().listen(0, '127.0.0.1')
  await once(probe, 'listening')
  const { port } = probe.address()
  await once(probe.close(), 'close')
  return port
}

test('llama-server is waited for, wants its key, does not see, and composes', { tags: 'long' }, async () => {
  const { ask, compose, read, exported } = await realDesk()
  const port = await findFreePort()
  const options = [
    '--model',
    await smallGguf(),
    '--host',
    '127.0.0.1',
    '--port',
    port,
    '--api-key',
    'sesame',
    '--parallel',
    2,
    '--ctx-size',
    2048,
    '--offline',
  ]
  const server = spawn(process.env.DOCENT_LLAMA_SERVER, options.map(String), { stdio: ['ignore', 'ignore', 'pipe'] })
  let log = ''
  server.stderr.on('data', (text) => (log += text))
  onTestFinished(() => server.kill('SIGKILL'))
  const setKey = (key) => ask('server.set', { server: { address: `127.0.0.1:${port}`, key } })

  await setKey('wrong')
  await expect
    .poll(() => ask('server.check').catch(({ message }) => message), { timeout: 90_000 })
    .toContain('answered 401')
  await setKey('sesame')
  expect(await ask('server.check')).toEqual({ model: 'small.gguf', seesPictures: false })
  const { problems } = await compose(['label', 'content'])
  expect(problems).toEqual([])
  expect(log).toMatch(/prompt eval time/)

  const { description, facts } = await read()
  const notes = sentencesOf(description, ['label', 'content']).flatMap(toldIn)
  expect(notes.map(({ text }) => text)).toContain(WINDS)
  expect(notes.filter(({ source }) => !facts.some(({ id }) => id === source.fact))).toEqual([])
  expect((await exported('json', { unapproved: true })).heldBack).toEqual([])
})
