import { spawn, spawnSync } from 'node:child_process'
import { accessSync, constants } from 'node:fs'
import { delimiter, dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'

export const ROOT = dirname(dirname(fileURLToPath(import.meta.url)))
/** What set-up fetches, beside node_modules. Git ignores it. */
export const TOOLS = join(ROOT, '.tools')

export function say(message) {
  console.error(`docent: ${message}`)
}

export function onPath(program) {
  return (process.env.PATH ?? '').split(delimiter).some((folder) => {
    try {
      accessSync(join(folder, process.platform === 'win32' ? `${program}.exe` : program), constants.X_OK)
      return true
    } catch {
      return false
    }
  })
}

/** Runs a step of set-up and says whether it worked. Its output goes to stderr, since stdout is for results. */
export function attempt(program, args, options = {}) {
  return spawnSync(program, args, { cwd: ROOT, stdio: ['ignore', 2, 2], ...options }).status === 0
}

/** Runs the npm that started us, under the given Node. */
export function npm(node, args, options) {
  const script = process.env.npm_execpath
  if (script) return attempt(node, [script, ...args], options)
  return attempt('npm', args, { shell: process.platform === 'win32', ...options })
}

/** Runs a program in the foreground, passes our signals on to it, and resolves to its exit code. */
export function foreground(program, args, options = {}) {
  const child = spawn(program, args, { cwd: ROOT, stdio: 'inherit', ...options })
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => child.kill(signal))
  return new Promise((resolve, reject) => {
    child.on('error', reject)
    child.on('exit', (code) => resolve(code ?? 1))
  })
}
