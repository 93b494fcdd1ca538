import { type ChildProcess, spawn } from 'node:child_process'
import { once } from 'node:events'
import { setTimeout as delay } from 'node:timers/promises'
import type { Ask, CallName } from '#shared/api/index.ts'
import type { EngineFunctions, ShellFunctions, WindowEvent } from '#shared/bridge.ts'
import { connect } from '#shared/channel.ts'
import { Problem } from '#shared/problem.ts'
import { nodeCommand } from './node.ts'
import { proxyFor } from './proxy.ts'

/**
 * The window answers a crash with a call, which starts a new engine. After this many crashes it is no longer told, so
 * that a crash cannot loop.
 */
const MAX_RESTARTS = 3
/** How long quitting waits for pending calls, and then again for the process to exit. */
const SHUTDOWN_TIMEOUT_MS = 5000

interface RunningEngine {
  child: ChildProcess
  /** Settles once the project that was open before a crash is open again. */
  ready: Promise<EngineFunctions>
}

/** Runs the engine in a plain Node child process. After a crash, restarts it and reopens the same project. */
export class EngineProcess {
  readonly #onEvent: (event: WindowEvent) => void
  readonly #pendingCalls = new Set<Promise<unknown>>()
  #running: RunningEngine | undefined
  #projectFolder: string | undefined
  #crashes = 0
  #stopping = false

  constructor(onEvent: (event: WindowEvent) => void) {
    this.#onEvent = onEvent
  }

  readonly ask = ((name: CallName, input?: unknown) =>
    this.relay(name, input).then((json) => json && JSON.parse(json))) as Ask

  /** Resolves to the result as JSON text, which the shell passes to the window without parsing. */
  relay(name: CallName, input: unknown): Promise<string | undefined> {
    this.#running ??= this.#start()
    const reply = this.#running.ready.then((engine) => engine.ask(name, input))
    // Quitting need not wait for a job, which is stored and resumes next time.
    if (name !== 'jobs.wait') this.#pendingCalls.add(reply)
    return reply.finally(() => this.#pendingCalls.delete(reply))
  }

  async stop(): Promise<void> {
    this.#stopping = true
    await Promise.race([Promise.allSettled(this.#pendingCalls), delay(SHUTDOWN_TIMEOUT_MS)])
    const child = this.#running?.child
    if (!child?.connected) return
    child.disconnect()
    await Promise.race([once(child, 'exit'), delay(SHUTDOWN_TIMEOUT_MS)])
    child.kill('SIGKILL')
  }

  #start(): RunningEngine {
    const { node, args, env } = nodeCommand('src-main/engine/main.ts')
    const child = spawn(node, args, { env, stdio: ['ignore', 'inherit', 'inherit', 'ipc'], windowsHide: true })
    const shell: ShellFunctions = {
      proxyFor,
      onEngineEvent: (event) => {
        if (event.type === 'project') this.#projectFolder = event.project?.folder
        this.#onEvent(event)
      },
    }
    const engine = connect<EngineFunctions>(
      { post: (message) => child.send(message as object), listen: (receive) => child.on('message', receive) },
      shell,
    )
    const onExit = () => {
      if (this.#running?.child !== child) return
      this.#running = undefined
      engine.$close(
        new Problem('Docent’s engine stopped, and will start again. What was saved is safe. Try once more.'),
      )
      if (this.#stopping) return
      this.#crashes++
      if (this.#crashes <= MAX_RESTARTS) this.#onEvent({ type: 'engine-crashed' })
    }
    child.on('exit', onExit).on('error', onExit)

    const reopened = this.#projectFolder
      ? engine.ask('project.open', { folder: this.#projectFolder })
      : Promise.resolve()
    if (this.#crashes)
      engine.ask('log.note', { text: 'The engine had stopped, and was started again.' }).catch(() => {})
    const functions: EngineFunctions = { ask: (name, input) => engine.ask(name, input) }
    return { child, ready: Promise.allSettled([reopened]).then(() => functions) }
  }
}
