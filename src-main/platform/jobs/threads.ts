import { flushCompileCache } from 'node:module'
import { setFlagsFromString } from 'node:v8'
import { isMainThread, parentPort, Worker } from 'node:worker_threads'
import type { BirpcReturn } from 'birpc'
import { connect } from '#shared/channel.ts'

// Node 24 can abort ("Check failed: jit_page") when it collects the WebAssembly code of a thread that has ended.
if (isMainThread) setFlagsFromString('--no-wasm-code-gc')

export interface Thread<Tasks extends object> {
  tasks: BirpcReturn<Tasks, object>
  stop(): Promise<unknown>
}

/** Starts a worker thread whose script calls `serveThread`. The thread may call back the `hostFunctions`. */
export function startThread<Tasks extends object>(script: URL, hostFunctions: object = {}): Thread<Tasks> {
  const worker = new Worker(script)
  const tasks = connect<Tasks>(
    { post: (message) => worker.postMessage(message), listen: (receive) => worker.on('message', receive) },
    hostFunctions,
  )
  worker.on('error', (error: Error) => tasks.$close(error))
  worker.on('exit', () => tasks.$close())
  return { tasks, stop: () => worker.terminate() }
}

/** Long-lived threads, one for each script. Each starts on first use, and again if it has died. */
export class ThreadPool {
  readonly #threads = new Map<string, Thread<object>>()

  tasksOf<Tasks extends object>(script: URL): Thread<Tasks>['tasks'] {
    const running = this.#threads.get(script.href)
    const thread = running && !running.tasks.$closed ? running : startThread<object>(script)
    this.#threads.set(script.href, thread)
    return thread.tasks as unknown as Thread<Tasks>['tasks']
  }

  async stop(): Promise<void> {
    await Promise.all(Array.from(this.#threads.values(), (thread) => thread.stop()))
  }
}

/** Runs `work` with a thread's tasks, then stops the thread. */
export async function withThread<Tasks extends object, Result>(
  thread: Thread<Tasks>,
  work: (tasks: Thread<Tasks>['tasks']) => Promise<Result>,
): Promise<Result> {
  try {
    return await work(thread.tasks)
  } finally {
    await thread.stop()
  }
}

/** Call this in the thread's script. It exposes `tasks` to the host, and returns the host's functions. */
export function serveThread<Host extends object>(tasks: object): BirpcReturn<Host, object> {
  const port = parentPort
  if (!port) throw new Error('This script runs in a worker thread only.')
  // Threads end by termination, which skips Node's own write of the compile cache on exit.
  flushCompileCache()
  return connect<Host>(
    { post: (message) => port.postMessage(message), listen: (receive) => port.on('message', receive) },
    tasks,
  )
}
