// The main job on the command line, on Linux and in the Windows engine under Wine.
import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { runUnderWine, toWindowsPath } from '../../build/wine.mjs'
import { startDocent } from '../support/cli.ts'
import { writeCollection } from '../support/collection.ts'
import { testFolder } from '../support/engine.ts'
import { writeTinyDino, writeTinySiglip } from '../support/tiny-model.ts'

/** With spaces and other scripts, and past the 260 characters that many Windows programs allow a path. */
const PROJECT = `Musée d’été 美術/${'a long name/'.repeat(22)}P.docent`

const SYSTEMS = {
  linux: { toPath: (path) => path, run: (args, env) => startDocent(args, { env }).ended },
  windows: { toPath: toWindowsPath, run: (args, env) => runUnderWine(['src-main/cli/main.ts', ...args], env) },
}

const withoutTimes = (key, value) => (key === 'at' ? undefined : value)

async function mainJob({ toPath, run }) {
  const folder = testFolder()
  const at = (name) => toPath(folder.path(name))
  async function docent(...args) {
    const { code, stdout, stderr } = await run([...args, '--json'], {
      DOCENT_HOME: at('home'),
      DOCENT_MODELS: at('models'),
    })
    expect(code, stderr).toBe(0)
    return stdout.split('\n').flatMap((line) => (line ? JSON.parse(line, withoutTimes) : []))
  }
  const { catalogue, articles } = await writeCollection(folder)
  for (const write of [writeTinySiglip, writeTinyDino])
    await docent('models', 'add', toPath(write(folder.path(write.name))))
  await docent('wiki', 'add', toPath(articles))
  await docent('init', at(PROJECT))
  const imported = await docent('import', at(PROJECT), toPath(catalogue))
  const analysed = await docent('analyse', at(PROJECT))
  const described = await docent('describe', at(PROJECT))
  await docent('export', at(PROJECT), 'csv', at('labels.csv'), '--unapproved')
  await docent('backup', at(PROJECT), at('Copy.docent'))
  return {
    imported: imported.map(({ added, problems }) => ({ added, problems })),
    analysed: analysed.map(({ analysed, problems }) => ({ analysed, problems })),
    described,
    exported: readFileSync(folder.path('labels.csv'), 'utf8'),
    backedUp: await docent('describe', at('Copy.docent')),
  }
}

test('import, analyse, describe, export and backup give the same results on both', async () => {
  const onLinux = await mainJob(SYSTEMS.linux)
  expect(onLinux).toMatchObject({ imported: [{ added: 3 }], analysed: [{ problems: [] }], backedUp: onLinux.described })
  expect(onLinux.exported).toContain('a goddess standing on a shell')
  expect(await mainJob(SYSTEMS.windows)).toEqual(onLinux)
})
