// Assembles the Windows engine on Linux, from Windows binaries of Node and of every package, to run under Wine.
import { spawnSync } from 'node:child_process'
import { closeSync, cpSync, existsSync, mkdirSync, openSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { addRuntime, findRuntime } from './installers/windows-libraries.mjs'
import { attempt, npm, onPath, ROOT, TOOLS } from './processes.mjs'

const FOLDER = join(TOOLS, 'wine')
const NODE = join(FOLDER, 'node', 'node.exe')
const WINDOWS_APP = join(FOLDER, 'app')
const WINE_ENV = { WINEPREFIX: join(FOLDER, 'prefix'), WINEDEBUG: '-all', LC_ALL: 'C.UTF-8' }
const LINKER = 'x86_64-w64-mingw32-ld'

function run(program, args) {
  if (!attempt(program, args, { env: { ...process.env, ...WINE_ENV } }))
    throw new Error(`${program} ${args[0]} failed.`)
}

/** libvips asks this library for random numbers. Wine 8 lacks it, but has the same function under an older name. */
function addRandomLibrary() {
  const library = join(WINE_ENV.WINEPREFIX, 'drive_c/windows/system32/bcryptprimitives.dll')
  if (existsSync(library)) return
  writeFileSync(join(FOLDER, 'forward.def'), 'EXPORTS\nProcessPrng = advapi32.SystemFunction036\n')
  run(LINKER, ['--shared', '-e', '0', '-o', library, join(FOLDER, 'forward.def')])
}

function installPackages(node) {
  const lock = readFileSync(join(ROOT, 'package-lock.json'), 'utf8')
  const stamp = join(WINDOWS_APP, 'node_modules', '.docent-lock')
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === lock) return
  const options = ['--os=win32', '--cpu=x64', '--ignore-scripts', '--no-audit', '--no-fund', `--prefix=${WINDOWS_APP}`]
  if (!npm(node, ['ci', ...options])) throw new Error('The packages for Windows could not be installed.')
  addRuntime(join(WINDOWS_APP, 'node_modules/onnxruntime-node/bin/napi-v6/win32/x64'), findRuntime('x64'))
  writeFileSync(stamp, lock)
}

export function assembleForWindows(node) {
  if (!['wine', 'micromamba', LINKER].every(onPath))
    throw new Error('This needs micromamba, and:\n  sudo apt-get install wine wine64 binutils-mingw-w64-x86-64')
  mkdirSync(WINDOWS_APP, { recursive: true })
  const from = ['--platform', 'win-64', '--override-channels', '-c', 'conda-forge', '--no-deps']
  if (!existsSync(NODE)) run('micromamba', ['create', '-yq', '-p', join(FOLDER, 'node'), ...from, 'nodejs>=22.18'])
  if (!existsSync(WINE_ENV.WINEPREFIX)) run('wine', ['winecfg', '-v', 'win10'])
  addRandomLibrary()
  const files =
    'build models src-main src-shared test package.json package-lock.json tsconfig.json tsconfig.base.json vitest.config.ts'
  for (const name of files.split(' ')) {
    rmSync(join(WINDOWS_APP, name), { recursive: true, force: true })
    cpSync(join(ROOT, name), join(WINDOWS_APP, name), { recursive: true })
  }
  installPackages(node)
}

/** Wine's drive Z is the root folder. */
export const toWindowsPath = (path) => `Z:${path.replaceAll('/', '\\')}`

/** Runs the Windows Node to its end. It cannot write to a Unix pipe, so its output goes through files. */
export function runUnderWine(args, extraEnv = {}) {
  const paths = ['stdout', 'stderr'].map((name) => join(FOLDER, `${name}-${process.pid}.txt`))
  const files = paths.map((path) => openSync(path, 'w'))
  const { DOCENT_NODE, NODE_COMPILE_CACHE, ...env } = process.env
  const { status: code } = spawnSync('wine', [NODE, '--disable-warning=ExperimentalWarning', ...args], {
    cwd: WINDOWS_APP,
    env: { ...env, ...WINE_ENV, ...extraEnv },
    stdio: ['ignore', ...files],
  })
  files.forEach((file) => closeSync(file))
  const [stdout, stderr] = paths.map((path) => readFileSync(path, 'utf8'))
  paths.forEach((path) => rmSync(path))
  return { code, stdout, stderr }
}
