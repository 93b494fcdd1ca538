import { spawnSync } from 'node:child_process'
import { createHash } from 'node:crypto'
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { delimiter, dirname, join } from 'node:path'
import { attempt, npm, onPath, ROOT, say, TOOLS } from './processes.mjs'

const FOLDER = join(TOOLS, 'node')
const FETCHED = ['bin/node', 'node.exe', 'node_modules/node/bin/node', 'node_modules/node/bin/node.exe']

function isSuitable(version) {
  const [major, minor] = version.replace('v', '').split('.').map(Number)
  return major > 22 || (major === 22 && minor >= 15)
}

function fetchedNode() {
  const works = (path) => isSuitable(spawnSync(path, ['--version'], { encoding: 'utf8' }).stdout ?? '')
  return FETCHED.map((path) => join(FOLDER, path)).find((path) => existsSync(path) && works(path))
}

function fetchNode() {
  say(`Node ${process.versions.node} is older than 22.15. Putting Node 24 in .tools/, once.`)
  rmSync(FOLDER, { recursive: true, force: true })
  if (onPath('micromamba')) attempt('micromamba', ['create', '-yq', '-p', FOLDER, '-c', 'conda-forge', 'nodejs=24'])
  if (!fetchedNode()) npm(process.execPath, ['install', '--prefix', FOLDER, '--no-save', 'node@24'])
  const node = fetchedNode()
  if (!node) throw new Error('Node 24 could not be fetched. Install Node 22.15 or newer, then try again.')
  return node
}

/** Finds a Node that can run Docent's TypeScript as it stands, and makes it the one that child processes get. */
export function useSuitableNode() {
  const node = isSuitable(process.versions.node) ? process.execPath : (fetchedNode() ?? fetchNode())
  const stripping = node === process.execPath && !process.features.typescript ? '--experimental-strip-types' : ''
  // V8's default space for young objects would add some 50 MB to every thread.
  const flags = [stripping, '--disable-warning=ExperimentalWarning', '--max-semi-space-size=4'].filter(Boolean)
  process.env.PATH = dirname(node) + delimiter + process.env.PATH
  process.env.NODE_COMPILE_CACHE ??= join(TOOLS, 'compile-cache')
  process.env.DOCENT_NODE = JSON.stringify([node, ...flags])
  return { node, flags }
}

/** Installs the packages when the lock file has changed since they were last installed. */
export function installPackages(node) {
  const stamp = join(ROOT, 'node_modules', '.docent-lock')
  const wanted = createHash('sha256')
    .update(readFileSync(join(ROOT, 'package-lock.json')))
    .digest('hex')
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === wanted) return

  say('Installing packages.')
  // onnxruntime's own install step would fetch CUDA libraries, which few machines can use. `doctor --add-cuda` adds them.
  const env = { ...process.env, ONNXRUNTIME_NODE_INSTALL: 'skip' }
  if (!npm(node, ['ci', '--include=dev', '--no-audit', '--no-fund', '--loglevel=error'], { env })) {
    throw new Error('The packages could not be installed. Check the network connection, then try again.')
  }
  writeFileSync(stamp, wanted)
}
