// The engine's handle on llama.cpp, whose process starts on demand and ends after a long idle time.
import { startProcess, type TaskProcess } from '#platform/jobs/processes.ts'
import type { ChatRequest, ReplyPiece } from './language-model.ts'
import type { LlamaTasks } from './llama-process.ts'

const SCRIPT = new URL('./llama-process.ts', import.meta.url)
const IDLE_TIMEOUT_MS = 5 * 60_000

export interface LlamaSetup {
  /** The GGUF file. */
  path: string
  mayUseGpu: boolean
}

export class BuiltInModel {
  /** Set when there is a window, which would otherwise lag while the model uses every core. */
  runsAtLowPriority = false
  #running: (TaskProcess<LlamaTasks> & LlamaSetup) | undefined
  /** Resolves when the replies that were asked for so far are over. */
  #lastTurn: Promise<void> = Promise.resolve()
  #idleTimer: NodeJS.Timeout | undefined

  async *reply(setup: LlamaSetup, request: ChatRequest, signal: AbortSignal): AsyncGenerator<ReplyPiece> {
    const previousTurn = this.#lastTurn
    const turn = Promise.withResolvers<void>()
    this.#lastTurn = turn.promise
    try {
      await previousTurn
      signal.throwIfAborted()
      clearTimeout(this.#idleTimer)
      const { tasks } = await this.#load(setup)
      await tasks.begin(request)
      for (;;) {
        signal.throwIfAborted()
        const piece = await tasks.next()
        if (!piece) return
        yield piece
      }
    } finally {
      clearTimeout(this.#idleTimer)
      this.#idleTimer = setTimeout(() => this.stop(), IDLE_TIMEOUT_MS).unref()
      turn.resolve()
    }
  }

  countTokensRead = async () => (await this.#running?.tasks.countTokensRead()) ?? 0

  /** Ends the process, and so frees the model. */
  stop(): void {
    clearTimeout(this.#idleTimer)
    this.#running?.stop()
    this.#running = undefined
  }

  /** If the model cannot be loaded with a GPU allowed, it is tried on the CPU, in a new process. */
  async #load(setup: LlamaSetup, usesGpu = setup.mayUseGpu): Promise<TaskProcess<LlamaTasks>> {
    const running = this.#running
    if (running?.path === setup.path && running.mayUseGpu === setup.mayUseGpu && !running.tasks.$closed) return running
    this.stop()
    const started = { ...startProcess<LlamaTasks>(SCRIPT, this.runsAtLowPriority), ...setup }
    this.#running = started
    try {
      await started.tasks.load(setup.path, usesGpu)
      return started
    } catch (error) {
      const wasStopped = this.#running !== started
      this.stop()
      if (!usesGpu || wasStopped) throw error
      return this.#load(setup, false)
    }
  }
}
