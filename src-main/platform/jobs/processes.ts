// Child processes for native code, which may crash, cannot be interrupted, and frees its memory only on exit.
import { fork } from 'node:child_process'
import { constants, getPriority, setPriority } from 'node:os'
import type { BirpcReturn } from 'birpc'
import { connect } from '#shared/channel.ts'
import { Problem } from '#shared/problem.ts'

export interface TaskProcess<Tasks extends object> {
  tasks: BirpcReturn<Tasks, object>
  stop(): void
}

/** How a process ends when memory runs out: the system kills it, or V8 aborts, which on Windows is exit code 134. */
const OUT_OF_MEMORY_EXITS = ['SIGKILL', 'SIGABRT', 'exit code 134']

function stoppedProblem(cause: string): Problem {
  const remedy = OUT_OF_MEMORY_EXITS.includes(cause)
    ? 'Close other programs to free memory, then try again.'
    : 'Try again. If it stops again, install Docent again, or set DOCENT_DEBUG=1 to see its own account.'
  return new Problem(`The process that runs models stopped (${cause}). ${remedy}`)
}

/** Starts a script that calls `serveProcess`. */
export function startProcess<Tasks extends object>(script: URL, runsAtLowPriority: boolean): TaskProcess<Tasks> {
  // GPU drivers print freely, and stdout is reserved for results. When debugging, their output goes to stderr (2).
  const output = process.env.DOCENT_DEBUG ? 2 : 'ignore'
  // Loading a model frees hundreds of megabytes in large pieces. With a fixed threshold, glibc returns them to the system.
  const env = { MALLOC_MMAP_THRESHOLD_: String(256 * 1024), ...process.env }
  const child = fork(script, { env, serialization: 'advanced', stdio: ['ignore', output, output, 'ipc'] })
  if (runsAtLowPriority && child.pid)
    setPriority(child.pid, Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL))
  const tasks = connect<Tasks>({
    post: (message) => child.send(message as object),
    listen: (receive) => child.on('message', receive),
  })
  child.on('exit', (code, signal) => tasks.$close(stoppedProblem(signal ?? `exit code ${code}`)))
  child.on('error', (error) => tasks.$close(stoppedProblem(error.message)))
  return { tasks, stop: () => child.kill('SIGKILL') }
}

/** Call this in the process's script. It exposes `tasks`, and ends the process with its parent. */
export function serveProcess(tasks: object): void {
  connect({ post: (message) => process.send?.(message), listen: (receive) => process.on('message', receive) }, tasks)
  process.on('disconnect', () => process.exit())
}
