// Sends requests to a language server, with retries and a time-out, and explains its failures.
import pRetry from 'p-retry'
import { z } from 'zod'
import type { LanguageServer } from '#shared/api/language-server.ts'
import { tryParseJson } from '#shared/json.ts'
import { causeOf, Problem } from '#shared/problem.ts'
import { formatCount, normaliseSpace } from '#shared/text.ts'
import type { Home } from '#platform/project/home.ts'
import { httpRequest, readBodyUpTo, type Response } from '#platform/project/network.ts'
import { readServerKey, requireServerAllowed } from './server-settings.ts'

/** llama.cpp answers 503 while it loads its model, and Ollama when its queue is full. The others come from a gateway. */
const BUSY_STATUSES = [408, 429, 502, 503, 504]
/** A busy server is waited for until the time-out. One that cannot be reached is tried this many more times. */
const RECONNECTIONS = 2
const MAX_ERROR_BYTES = 1 << 16
const MAX_ERROR_LENGTH = 300

/** Most servers wrap the message in `error`. LM Studio gives it bare, and an older vLLM has no wrapper. */
export const serverErrorSchema = z.union([
  z.object({ error: z.string() }).transform(({ error }) => error),
  z.object({ error: z.object({ message: z.string() }) }).transform(({ error }) => error.message),
  z.object({ object: z.literal('error'), message: z.string() }).transform(({ message }) => message),
])

/** The server understood the request, and will not answer it. */
export class Refusal extends Problem {}

/** One for each request, of any job, that has had no answer yet. */
const waitingTimers = new Set<NodeJS.Timeout>()

export class ServerRequests {
  readonly #home: Home
  readonly #server: LanguageServer

  constructor(home: Home, server: LanguageServer) {
    this.#home = home
    this.#server = server
  }

  /** A server's words may repeat the key, which must not reach the log. */
  explain(cause: string, serverWords = '', remedy = 'Check the server, then try again.'): string {
    const key = readServerKey(this.#home)
    const words = normaliseSpace(key ? serverWords.replaceAll(key, '…') : serverWords).slice(0, MAX_ERROR_LENGTH)
    return `The language server at ${this.#server.address} ${cause}${words && ` (${words})`}. ${remedy}`
  }

  requireWordSince(time: number): void {
    const { timeout } = this.#server
    if (Date.now() - time > 1000 * timeout)
      throw new Problem(this.explain(`stalled for ${formatCount(timeout, 'second')}`))
  }

  /**
   * Yields the body of a successful response, as text. A request that waits in the server's queue does not time out while
   * another is being answered, since a server may have fewer slots than Docent has requests.
   */
  async *send(path: string, body: object | undefined, callersSignal: AbortSignal): AsyncGenerator<string> {
    const { timeout } = this.#server
    const limit = formatCount(timeout, 'second')
    const controller = new AbortController()
    const signal = AbortSignal.any([callersSignal, controller.signal])
    let silence = `sent nothing for ${limit}`
    const timeOut = () => controller.abort(new Problem(this.explain(silence)))
    let timer = setTimeout(timeOut, 1000 * timeout)
    waitingTimers.add(timer)
    try {
      const response = await this.#connect(path, body, signal, () => (silence = `stayed busy for ${limit}`))
      const decoder = new TextDecoder()
      for await (const bytes of response.body ?? []) {
        // The time that the caller takes over a piece is not the server's.
        clearTimeout(timer)
        waitingTimers.delete(timer)
        for (const waiting of waitingTimers) waiting.refresh()
        yield decoder.decode(bytes, { stream: true })
        silence = `stalled for ${limit}`
        timer = setTimeout(timeOut, 1000 * timeout)
      }
    } catch (error) {
      signal.throwIfAborted()
      if (error instanceof Problem) throw error
      throw new Problem(this.explain('broke off its answer', causeOf(error)))
    } finally {
      clearTimeout(timer)
      waitingTimers.delete(timer)
      controller.abort()
    }
  }

  async #connect(path: string, body: object | undefined, signal: AbortSignal, onBusy: () => void): Promise<Response> {
    let failedConnections = 0
    const attempt = async () => {
      requireServerAllowed(this.#home, this.#server)
      const key = readServerKey(this.#home)
      const response = await httpRequest(`${this.#server.address}/${path}`, {
        ...(body && { method: 'POST', body: JSON.stringify(body) }),
        headers: { 'content-type': 'application/json', ...(key && { authorization: `Bearer ${key}` }) },
        // The user agreed to this address alone.
        redirect: 'manual',
        hasOwnTimeout: true,
        signal,
      }).catch((error: unknown) => {
        const message = this.explain('cannot be reached', causeOf(error), 'Start it, or correct its address.')
        throw ++failedConnections > RECONNECTIONS ? new Problem(message) : new Error(message)
      })
      if (response.ok) return response
      const words = String((await readBodyUpTo(response, MAX_ERROR_BYTES)) ?? '')
      if (!BUSY_STATUSES.includes(response.status)) throw this.#toRefusal(response.status, words)
      onBusy()
      throw new Error('The server is busy.')
    }
    const shouldRetry = ({ error }: { error: Error }) => !(error instanceof Problem)
    return pRetry(attempt, {
      retries: Infinity,
      minTimeout: 300,
      maxTimeout: 8000,
      randomize: true,
      shouldRetry,
      signal,
    })
  }

  #toRefusal(status: number, body: string): Problem {
    const words = serverErrorSchema.safeParse(tryParseJson(body)).data
    const cause = `answered ${status}`
    if (status === 401 || status === 403) return new Problem(this.explain(cause, words, 'Give its key.'))
    if (status === 404 || status < 400)
      return new Problem(this.explain(cause, words, 'Check its address, and the model’s name.'))
    return new Refusal(this.explain(cause, words))
  }
}
