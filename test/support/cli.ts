import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import { ROOT } from './folders.ts'

/** Starts the real command line. `ended` gives its exit code and output, and its JSON lines on request. */
export function startDocent(args, { env, cwd = ROOT, script = join(ROOT, 'src-main/cli/main.ts') }) {
  const [node, ...flags] = JSON.parse(process.env.DOCENT_NODE ?? JSON.stringify([process.execPath]))
  const child = spawn(node, [...flags, script, ...args], {
    cwd,
    env: { ...process.env, ...env },
  })
  const output = { stdout: '', stderr: '' }
  for (const name of ['stdout', 'stderr']) child[name].setEncoding('utf8').on('data', (text) => (output[name] += text))
  const lines = () =>
    output.stdout
      .split('\n')
      .filter(Boolean)
      .map((line) => JSON.parse(line))
  return { child, ended: once(child, 'close').then(([code]) => ({ code, ...output, lines })) }
}
