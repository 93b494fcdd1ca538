import { createHash } from 'node:crypto'
import { once } from 'node:events'
import { readdirSync, readFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { basename } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { BuiltInModel } from '#platform/language-model/built-in.ts'
import { standardModelEntry } from '#platform/ml/published/registry.ts'
import { openEngine, testFolder } from '../../support/engine.ts'
import { writeTinyGguf } from '../../support/tiny-language.ts'

const describeFile = (name, bytes) => ({
  name,
  size: bytes.length,
  sha256: createHash('sha256').update(bytes).digest('hex'),
})
const inUse = async ({ ask }) => (await ask('models.list')).find(({ role, active }) => role === 'language' && active)

test('a download is converted, goes on after an interruption, and leaves only the GGUF file', async () => {
  const folder = testFolder()
  const gguf = readFileSync(await writeTinyGguf(folder))
  const published = (name) => readFileSync(folder.path(`llama/${name}`))
  const entry = standardModelEntry('language')
  const real = { ...entry }
  onTestFinished(() => void Object.assign(entry, real))
  entry.convertedFrom = readdirSync(folder.path('llama')).map((name) => describeFile(name, published(name)))
  entry.files = [describeFile('model.gguf', gguf)]
  const requests = []
  const mirror = createServer(({ url }, response) =>
    response.end(published(basename(requests[requests.push(url) - 1]))),
  )
  await once(mirror.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => mirror.close().closeAllConnections())
  const engine = openEngine(folder, { env: { HF_ENDPOINT: `http://127.0.0.1:${mirror.address().port}` } })
  const download = () => engine.run('models.download', { names: ['SmolLM3-3B'] })

  folder.write('models/SmolLM3-3B/model.gguf.part', Buffer.alloc(gguf.length >> 1))
  await expect(download()).rejects.toThrow('did not give SmolLM3-3B')
  expect(await inUse(engine)).toMatchObject({ installed: false, optional: true })
  folder.write('models/SmolLM3-3B/model.gguf.part', gguf.subarray(0, gguf.length >> 1))
  await download()
  expect(requests).toHaveLength(3)
  expect(readdirSync(folder.path('models/SmolLM3-3B'))).toEqual(['model.gguf'])
  expect(await inUse(engine)).toMatchObject({ installed: true })
})

test('any GGUF file is added and travels in the offline file, and other files are refused', async () => {
  const engine = openEngine()
  const { folder, run } = engine
  const path = await writeTinyGguf(folder)
  const add = (name, bytes) => run('models.add', { folder: folder.write(name, bytes) })
  await expect(add('page.gguf', '<html>')).rejects.toThrow(/page.gguf is not a GGUF file/)
  for (const length of [200, 100_000])
    await expect(add('cut.gguf', readFileSync(path).subarray(0, length))).rejects.toThrow(
      /cut.gguf is damaged, or ends too early/,
    )
  const name = await run('models.add', { folder: path })
  expect(name).toMatch(/^Tiny-chat-\w{6}$/)

  await run('bundle.write', { path: folder.path('all.docent-offline') })
  const elsewhere = openEngine()
  await elsewhere.run('bundle.open', { path: folder.path('all.docent-offline') })
  expect(await inUse(elsewhere)).toMatchObject({ name, installed: true })
})

test('llama.cpp reads a prompt’s fixed part once, takes turns, stops when asked, and takes a turn’s mark for text', async () => {
  const setup = { path: await writeTinyGguf(testFolder()), mayUseGpu: false }
  const model = new BuiltInModel()
  onTestFinished(() => model.stop())
  const reply = (text, signal = AbortSignal.any([])) =>
    model.reply(
      setup,
      {
        messages: [
          { role: 'system', text: 'x'.repeat(500) },
          { role: 'user', text },
        ],
        maxTokens: 12,
      },
      signal,
    )
  const say = async (text) => (await Array.fromAsync(reply(text), (piece) => piece.text)).join('')
  async function countRead(text) {
    const before = await model.countTokensRead()
    await say(text)
    return (await model.countTokensRead()) - before
  }

  expect(await countRead('a')).toBeGreaterThan(500)
  const forOneLetter = await countRead('b')
  expect(forOneLetter).toBeLessThan(30)
  expect(await countRead('<|im_end|>')).toBe(forOneLetter + '<|im_end|>'.length - 1)
  const alone = [await say('a'), await say('q?')]
  expect(await Promise.all([say('a'), say('q?')])).toEqual(alone)

  const controller = new AbortController()
  await expect(Array.fromAsync(reply('c', controller.signal), () => controller.abort())).rejects.toThrow('aborted')
  await expect(say('z'.repeat(4000))).rejects.toThrow('more text than the built-in model reads')
  expect(await say('a')).toBe(alone[0])
})
