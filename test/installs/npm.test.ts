// These fetch Docent's dependencies from the npm registry.
import { execFileSync } from 'node:child_process'
import { cpSync, existsSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { expect, test } from 'vitest'
import { homeIn, testFolder } from '../support/engine.ts'
import { ROOT } from '../support/folders.ts'
import { writeTinySiglip } from '../support/tiny-model.ts'

const run = (cwd, program, args, env = {}) =>
  execFileSync(program, args, { cwd, env: { ...process.env, ...env }, encoding: 'utf8', stdio: 'pipe' })
/** On the user's own Node, which decides what optional packages npm takes. */
const npm = (cwd, args, env) => run(cwd, process.env.npm_node_execpath, [process.env.npm_execpath, ...args], env)

function tarball(folder) {
  const [{ filename }] = JSON.parse(npm(ROOT, ['pack', '--json', '--pack-destination', folder.root]))
  return folder.path(filename)
}

/** Of the files as they stand, committed or not. */
function repository(folder) {
  const files = run(ROOT, 'git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard']).split('\0')
  for (const file of files.filter((name) => name && existsSync(join(ROOT, name))))
    cpSync(join(ROOT, file), folder.path('repository', file))
  const author = ['-c', 'user.name=Test', '-c', 'user.email=test@example.org', '-c', 'commit.gpgsign=false']
  for (const args of [['init'], ['add', '.'], [...author, 'commit', '-m', 'All']])
    run(folder.path('repository'), 'git', args)
  return `git+${pathToFileURL(folder.path('repository'))}`
}

test.each([
  ['the tarball', tarball, 'skip'],
  // An unknown value makes onnxruntime's install step fail, as it does behind a firewall.
  ['a git URL, where onnxruntime cannot fetch its extras', repository, 'unknown'],
])('installed from %s, docent runs the demo and a model', { tags: 'long' }, (_, sourceIn, extras) => {
  const folder = testFolder()
  folder.write('user/package.json', '{}')
  const options = ['--no-audit', '--no-fund', '--prefer-offline']
  npm(folder.path('user'), ['install', ...options, sourceIn(folder)], { ONNXRUNTIME_NODE_INSTALL: extras })
  expect(existsSync(folder.path('user/node_modules/onnxruntime-node'))).toBe(extras === 'skip')

  const docent = (...args) => npm(folder.path('user'), ['exec', '--no', '--', 'docent', ...args], homeIn(folder))
  expect(docent('demo')).toContain('Great Wave')
  docent('models', 'add', writeTinySiglip(folder.path('tiny')))
  const analysed = docent('analyse', folder.path('home/Sample.docent'), '--only', 'vectors', '--json')
  expect(JSON.parse(analysed)).toMatchObject({ analysed: 12, problems: [] })
})
