import { createHash } from 'node:crypto'
import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { expect, onTestFinished, test } from 'vitest'
import { fileUrl } from '#platform/ml/published/install.ts'
import { standardModelEntry } from '#platform/ml/published/registry.ts'
import { openEngine, testFolder } from '../../support/engine.ts'
import { ICONCLASS_FILES, writeIconclass } from '../../support/iconclass.ts'

const COMMIT = '8569e77416ac678110aaccebecf86caf93016b0c'
const MYTHS = 'txt/en/txt_en_9.txt'
const entry = standardModelEntry('iconclass')

/** Makes the manifest describe the small files, until the test ends. */
function pinSmallFiles() {
  const { files } = entry
  entry.files = Object.entries(ICONCLASS_FILES).map(([name, text]) => ({
    name,
    size: Buffer.byteLength(text),
    sha256: createHash('sha256').update(text).digest('hex'),
  }))
  onTestFinished(() => void (entry.files = files))
}

/** An engine whose mirror has `files` of Iconclass, and no model. */
async function withMirror(files) {
  pinSmallFiles()
  const requests = []
  const server = createServer(({ url }, response) => {
    requests.push(url)
    const text = files[url.replace(`/iconclass/data/resolve/${COMMIT}/`, '')]
    response.writeHead(text ? 200 : 404).end(text)
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => server.close().closeAllConnections())
  return {
    ...openEngine(testFolder(), { env: { HF_ENDPOINT: `http://127.0.0.1:${server.address().port}` } }),
    requests,
  }
}

const inUse = async ({ ask }) => (await ask('models.list')).find(({ role, active }) => role === 'iconclass' && active)

test('with no mirror, Iconclass’s address is GitHub’s and a model’s is the hub’s', () => {
  expect(fileUrl(entry, MYTHS, undefined)).toBe(`https://raw.githubusercontent.com/iconclass/data/${COMMIT}/${MYTHS}`)
  expect(fileUrl(standardModelEntry('encoder'), 'config.json', '')).toMatch(/^https:\/\/huggingface.co\/google\//)
})

test('Iconclass is downloaded by name', async () => {
  const engine = await withMirror(ICONCLASS_FILES)
  expect(await inUse(engine)).toMatchObject({ name: 'iconclass', installed: false })
  expect(await engine.run('models.download', { names: ['iconclass'] })).toEqual(['iconclass'])
  expect(await inUse(engine)).toMatchObject({ name: 'iconclass', installed: true })
})

test('a file that was altered on the way is not installed', async () => {
  const engine = await withMirror({ ...ICONCLASS_FILES, [MYTHS]: ICONCLASS_FILES[MYTHS].replace('Dido', 'Fido') })
  await expect(engine.run('models.download', { names: ['iconclass'] })).rejects.toThrow(/hash is wrong/)
  expect(await inUse(engine)).toMatchObject({ installed: false })
})

test('downloading all the models leaves Iconclass out, and it is not reported as missing', async () => {
  const { ask, run, folder, requests } = await withMirror(ICONCLASS_FILES)
  for (const { role, name } of await ask('models.list')) {
    if (role === 'iconclass') continue
    const model = standardModelEntry(role)
    const { files } = model
    model.files = [{ name: 'weights', size: 1, sha256: '' }]
    folder.write(`models/${name}/weights`, 'x')
    onTestFinished(() => void (model.files = files))
  }
  expect(await run('models.download', {})).toEqual([])
  expect(requests).toEqual([])
  expect((await ask('bundle.contents')).lacking).toEqual([])
})

test('a copy of the repository is added from its folder, and the offline file carries it', async () => {
  pinSmallFiles()
  const { run, folder } = openEngine()
  expect(await run('models.add', { folder: writeIconclass(folder) })).toBe('iconclass')
  const path = folder.path('m.docent-offline')
  await run('bundle.write', { path })
  const fresh = openEngine()
  expect(await fresh.run('bundle.open', { path })).toMatchObject({ models: ['iconclass'] })
  expect(readFileSync(fresh.folder.path(`models/iconclass/${MYTHS}`), 'utf8')).toBe(ICONCLASS_FILES[MYTHS])
})

test('another edition is used under a name of its own', async () => {
  const engine = openEngine()
  await engine.run('models.add', { folder: writeIconclass(engine.folder) })
  expect(await inUse(engine)).toMatchObject({ name: expect.stringMatching(/^iconclass-/), installed: true })
})

test('a wrong folder is refused with the reason', async () => {
  const { run, folder } = openEngine()
  const add = (path) => run('models.add', { folder: path })
  await expect(add(`${writeIconclass(folder)}/txt/en`)).rejects.toThrow(/neither a model’s config.json nor Iconclass’s/)
  const german = writeIconclass(folder, 'german', { 'txt/de/txt_de_9.txt': '9|Mythologie' })
  await expect(add(german)).rejects.toThrow(/lacks Iconclass’s txt\/en/)
  const saved = writeIconclass(folder, 'saved', { ...ICONCLASS_FILES, [MYTHS]: '<html>Not found</html>' })
  await expect(add(saved)).rejects.toThrow(/is not a list of Iconclass notations/)
})
