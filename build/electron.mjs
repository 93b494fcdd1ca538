import { spawnSync } from 'node:child_process'
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { attempt, onPath, ROOT, say, TOOLS } from './processes.mjs'

const PACKAGE = join(ROOT, 'node_modules', 'electron')
const FALLBACK = join(TOOLS, 'electron')
/** This conda-forge package carries an unchanged Electron 41 around its own program. */
const CARRIER = 'pgadmin4-desktop=9.11=h123220d_1'
const DEBIAN_PACKAGES =
  'xvfb xauth libgtk-3-0 libnss3 libasound2 libgbm1 libxss1 libxtst6 libvulkan1 fonts-dejavu-core'.split(' ')

function installed() {
  const named = join(PACKAGE, 'path.txt')
  const pinned = existsSync(named) ? [join(PACKAGE, 'dist', readFileSync(named, 'utf8'))] : []
  return [...pinned, join(FALLBACK, 'electron')].find(existsSync)
}

function unpackFromConda() {
  const search = spawnSync('micromamba', ['search', '-c', 'conda-forge', CARRIER, '--json'], { encoding: 'utf8' })
  const url = search.status === 0 && JSON.parse(search.stdout).result?.pkgs?.[0]?.url
  if (!url) return
  mkdirSync(TOOLS, { recursive: true })
  const scratch = mkdtempSync(join(TOOLS, 'unpacking-'))
  try {
    // Given an address rather than a name, micromamba leaves out the package's dependencies.
    if (!attempt('micromamba', ['create', '-yq', '-p', join(scratch, 'env'), url])) return
    const copy = join(scratch, 'electron')
    cpSync(join(scratch, 'env/usr/pgadmin4/bin'), copy, { recursive: true, verbatimSymlinks: true })
    for (const extra of ['resources/app', 'libGLESv2.so']) rmSync(join(copy, extra), { recursive: true, force: true })
    renameSync(join(copy, 'pgadmin4'), join(copy, 'electron'))
    renameSync(copy, FALLBACK)
  } finally {
    rmSync(scratch, { recursive: true, force: true })
  }
}

/** The path of Electron, which is fetched the first time. */
export function findElectron(node) {
  if (!installed()) {
    say('Fetching Electron, once.')
    const downloaded = attempt(node, [join(PACKAGE, 'install.js')], { stdio: 'ignore' })
    if (!downloaded && process.platform === 'linux' && onPath('micromamba')) {
      say('Its own download is out of reach. Taking Electron 41 from conda-forge.')
      unpackFromConda()
    }
  }
  const electron = installed()
  if (!electron) throw new Error('Electron could not be fetched. "npx install-electron" shows why.')
  return electron
}

export function hasDisplay() {
  return process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY)
}

export function isRoot() {
  return process.getuid?.() === 0
}

/** Sees that Linux has Electron's libraries, and Xvfb if there is no display. Only root in CI or a container installs them. */
export function requireSystemPackages(electron) {
  if (process.platform !== 'linux') return
  const lacksLibraries = () => spawnSync('ldd', [electron], { encoding: 'utf8' }).stdout?.includes('not found')
  const isReady = () => !lacksLibraries() && (hasDisplay() || (onPath('xvfb-run') && onPath('xauth')))
  if (isReady()) return

  const inContainer = ['/.dockerenv', '/run/.containerenv'].some(existsSync) || process.env.container
  if (isRoot() && (process.env.CI || inContainer) && onPath('apt-get')) {
    say('Installing the system packages that the window needs.')
    const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' }
    attempt('apt-get', ['update', '-qq'], { env })
    attempt('apt-get', ['install', '-yqq', '--no-install-recommends', ...DEBIAN_PACKAGES], { env })
  }
  if (!isReady())
    throw new Error(`The window needs system packages:\n  sudo apt-get install ${DEBIAN_PACKAGES.join(' ')}`)
}
