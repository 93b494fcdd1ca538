import { readdirSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import sharp from 'sharp'
import { expect, onTestFinished, test } from 'vitest'
import { isThisComputer, toBaseAddress } from '#shared/api/language-server.ts'
import { LanguageModels } from '#platform/language-model/language-models.ts'
import { setServer } from '#platform/language-model/server-settings.ts'
import { openHome } from '#platform/project/home.ts'
import { findServerCaptioner } from '#methods/captions/server-captioner.ts'
import { painting } from '../../support/collection.ts'
import { composingDesk, JOINED, serverFor, WINDS_RETOLD } from '../../support/composing.ts'
import { homeIn, openEngine, testFolder } from '../../support/engine.ts'

/** The test's own server, by a name that Docent does not take for this computer's. */
const asRemote = (address) => address.replace('127.0.0.1', '127.1')

async function modelsWith(reply, { limits, ...options } = {}) {
  const server = await serverFor(reply, options)
  const folder = testFolder()
  const home = openHome(homeIn(folder))
  onTestFinished(() => home.db.close())
  setServer(home, { address: `${server.address}/v1`, model: '', slots: 8, timeout: 20, ...limits })
  const models = new LanguageModels(home)
  async function say() {
    const signal = AbortSignal.any([])
    const pieces = (await models.open(signal)).reply(
      { messages: [{ role: 'user', text: 'Hello' }], maxTokens: 9 },
      signal,
    )
    return (await Array.fromAsync(pieces, ({ text }) => text)).join('')
  }
  return { server, folder, models, say }
}

test('an address is understood however it was copied, and only plain loopback is this computer', () => {
  for (const typed of [
    'localhost:11434',
    'http://localhost:11434/',
    'HTTP://localhost:11434/v1/',
    'http://localhost:11434/v1/chat/completions',
  ])
    expect(toBaseAddress(typed)).toBe('http://localhost:11434/v1')
  for (const typed of ['', 'file:///models', 'http://ada:secret@localhost', 'http://localhost/v1?key=1', 'local host'])
    expect(toBaseAddress(typed)).toBeUndefined()
  const names = ['localhost', '127.0.0.1:80', '[::1]:80', 'localhost.example.org', '127.0.0.1.example.org']
  expect(names.map((name) => isThisComputer(toBaseAddress(name)))).toEqual([true, true, true, false, false])
})

test.each([
  ['stall', 'stalled for 1 second'],
  ['mumble', 'stalled for 1 second'],
  ['hang up', 'broke off its answer'],
  ['error', 'failed (out of memory)'],
])('a server that ends with "%s" is named, and the draft stays whole', async (ending, cause) => {
  const { compose, read } = await composingDesk(() => ({ text: `${WINDS_RETOLD} The nymph is`, ending }), {
    server: { timeout: 1 },
  })
  const { description } = await read()
  expect(await compose()).toMatchObject({ texts: 0, problems: [expect.stringContaining(cause)] })
  expect((await read()).description).toEqual(description)
})

test('a busy server is waited for, and a refusal is not repeated', async () => {
  const statuses = [503, 429, 200, 400]
  const { say, server } = await modelsWith(
    (_, response) => {
      const status = statuses.shift()
      return status === 200 ? 'Good day.' : void response.writeHead(status).end('{"error":{"message":"too long"}}')
    },
    { limits: { model: 'm' } },
  )
  expect(await say()).toBe('Good day.')
  await expect(say()).rejects.toThrow('answered 400 (too long)')
  expect(server.requests).toHaveLength(4)
})

test('a request in the queue of a server with one slot does not time out while others are answered', async () => {
  const { say } = await modelsWith(() => setTimeout(500, 'Yes.'), { slots: 1, limits: { model: 'm', timeout: 2 } })
  expect(await Promise.all(Array.from({ length: 6 }, say))).toEqual(Array(6).fill('Yes.'))
})

test('a redirect is not followed, a server that is down is named, and so are a server’s models', async () => {
  const other = await serverFor(() => 'Overheard.')
  const redirecting = await modelsWith(
    (_, response) => void response.writeHead(307, { location: `${other.address}/v1/chat/completions` }).end(),
  )
  await expect(redirecting.say()).rejects.toThrow('answered 307')
  expect(other.requests).toEqual([])
  redirecting.server.close()
  await expect(redirecting.say()).rejects.toThrow(/cannot be reached .*Start it/)
  await expect((await modelsWith(() => '', { models: ['a', 'b'] })).say()).rejects.toThrow(
    'has several models (a and b)',
  )
})

test('setting an address sends nothing, and Stay offline blocks every one but this computer’s', async () => {
  const server = await serverFor(() => 'Hello.', { models: ['/home/ada/models/big.gguf'] })
  const { ask } = openEngine()
  await ask('settings.change', { offline: true })
  await ask('server.set', { server: { address: asRemote(server.address) } })
  await expect(ask('server.check')).rejects.toThrow('stay offline')
  expect(server.requests).toEqual([])
  await ask('server.set', { server: { address: server.address } })
  expect(await ask('server.check')).toEqual({ model: 'big.gguf', seesPictures: false })
})

test('a key goes only to its own server, and is in no other file', async () => {
  const key = 'open-sesame-123'
  let isRefused = false
  const reply = (_, response) =>
    isRefused ? void response.writeHead(401).end(JSON.stringify({ error: `Bad key ${key}` })) : JOINED
  const { ask, compose, server, folder, close } = await composingDesk(reply, { server: { key } })
  await compose()
  expect(server.requests.at(-1).headers.authorization).toBe(`Bearer ${key}`)
  isRefused = true
  await expect(ask('server.check')).rejects.toThrow('answered 401 (Bad key …). Give its key.')
  expect(JSON.stringify(await ask('settings.read'))).not.toContain(key)
  const files = readdirSync(folder.root, { recursive: true }).filter((name) =>
    statSync(join(folder.root, name)).isFile(),
  )
  expect(files.filter((name) => readFileSync(join(folder.root, name)).includes(key))).toEqual([
    join('home', 'server-key'),
  ])

  const other = await serverFor(() => 'Hello.')
  await ask('server.set', { server: { address: other.address } })
  await ask('server.check')
  expect(other.requests.map(({ headers }) => headers.authorization).filter(Boolean)).toEqual([])
  await close()
})

test('a model that sees answers the look, with its probabilities, until it fails, and one that guesses does not', async () => {
  async function seeing({ messages: [{ content }] }) {
    const [{ image_url: picture }, { text }] = content
    const { dominant } = await sharp(Buffer.from(picture.url.split(',')[1], 'base64')).stats()
    if (text.includes('What colour')) return dominant.r > dominant.g ? 'Red.' : 'Green.'
    if (text.includes('Yes or No')) return { text: text.includes('boat') ? 'Yes' : 'No', logprob: Math.log(0.8) }
    return { text: 'The painting shows a boat on a lake. It is lovely.', logprob: Math.log(0.7) }
  }
  const { models, folder, server } = await modelsWith(seeing)
  const path = folder.write('boat.png', await painting('#2050d0', '#d02020').png().toBuffer())
  const captioner = await findServerCaptioner(models)
  const [answer] = await captioner.answer(path, [
    { text: 'Describe it.', opening: 'The painting shows', maxTokens: 30 },
  ])
  expect(answer.text).toBe('a boat on a lake.')
  expect(answer.tokens.find(({ end }) => end === 'a boat'.length).probability).toBeCloseTo(0.7)
  expect(await captioner.confirm(path, ['Is there a boat?', 'Is there a dog?'])).toEqual([
    expect.closeTo(0.8),
    expect.closeTo(0.2),
  ])
  server.close()
  await expect(captioner.confirm(path, ['Is there a boat?'])).rejects.toThrow('cannot be reached')
  expect(await findServerCaptioner(models)).toBeUndefined()
  expect(await findServerCaptioner((await modelsWith(() => 'Green.')).models)).toBeUndefined()
})
