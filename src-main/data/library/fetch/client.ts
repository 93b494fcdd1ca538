// An HTTP client that follows Wikimedia's rules: one request at a time, rate-limited, with a user agent and back-off.
import { setTimeout as sleep } from 'node:timers/promises'
import { causeOf, Problem } from '#shared/problem.ts'
import { formatDuration } from '#shared/text.ts'
import { httpRequest, readBodyUpTo, refuseWebPage, type Response, signInProblem } from '#platform/project/network.ts'
import { isWikimedia, pauseAfterRequestTo, requireContact, retryAfterSeconds, userAgent } from './etiquette.ts'

export interface Endpoints {
  /** The URL of Wikipedia's API, in which `{language}` is replaced by the edition's code. */
  wikipedia: string
  wikidata: string
  /** The user's email or web address. It may be empty only for a mirror. */
  contact: string
}

export function readEndpoints(env: NodeJS.ProcessEnv, contact: string): Endpoints {
  return {
    wikipedia: env.DOCENT_WIKIPEDIA || 'https://{language}.wikipedia.org/w/api.php',
    wikidata: env.DOCENT_WIKIDATA || 'https://query.wikidata.org/sparql',
    contact,
  }
}

/** How hard to try for one answer. If a server asks for a longer wait than `maxWaitSeconds`, the request fails at once. */
export interface Persistence {
  attempts: number
  maxWaitSeconds: number
}

const FOR_ARTICLES: Persistence = { attempts: 6, maxWaitSeconds: 900 }
/** A thumbnail that cannot be made is answered with 429 and a wait of an hour, while all others are served. */
const FOR_PICTURES: Persistence = { attempts: 2, maxWaitSeconds: 60 }

const TIMEOUT_MS = 90_000
const MAX_RESPONSE_BYTES = 100e6
const MAX_GET_QUERY_LENGTH = 6000
const HEARTBEAT_MS = 500
/** MediaWiki's error codes for a temporary failure. */
const RETRYABLE_API_ERROR = /^(?:maxlag|ratelimited|readonly|internal_api_error)/

class RetryableError extends Error {
  readonly retryAfterSeconds: number | undefined
  constructor(message: string, retryAfterSeconds?: number) {
    super(message)
    this.retryAfterSeconds = retryAfterSeconds
  }
}

/** A server did not give what one request asked for. Unlike a cancellation, it need not end the fetch. */
export class ServerProblem extends Problem {}

export const unexpectedResponseProblem = (server: string) =>
  new ServerProblem(
    `${server} gave an answer that Docent does not understand. Update Docent, or add a ZIM file instead.`,
  )

function parseJsonBody(bytes: Buffer, url: URL): unknown {
  const text = bytes.toString()
  try {
    return JSON.parse(text)
  } catch {
    // A Wikidata query that times out sends truncated JSON. Anything else is probably a network's sign-in page.
    const isTruncatedJson = /^\s*[[{]|^$/.test(text)
    throw isTruncatedJson ? new RetryableError('its answer was cut short') : signInProblem(url)
  }
}

/** Called before each request and during each wait. It may throw to cancel the fetch. */
export type Heartbeat = (waitMessage?: string) => Promise<void>

interface Request<Result> {
  url: URL
  accept: string
  body?: URLSearchParams | undefined
  persistence: Persistence
  parse(bytes: Buffer, response: Response): Result
}

export class WikimediaClient {
  readonly endpoints: Endpoints
  readonly #heartbeat: Heartbeat
  readonly #signal: AbortSignal
  #nextRequestAt = 0

  constructor(endpoints: Endpoints, heartbeat: Heartbeat, signal: AbortSignal) {
    this.endpoints = endpoints
    this.#heartbeat = heartbeat
    this.#signal = signal
  }

  async #requestOnce<Result>({ url, accept, body, parse }: Request<Result>) {
    this.#nextRequestAt = Date.now() + pauseAfterRequestTo(url)
    const response = await httpRequest(url, {
      ...(body && { method: 'POST', body }),
      headers: { 'user-agent': userAgent(this.endpoints.contact), accept },
      signal: AbortSignal.any([this.#signal, AbortSignal.timeout(TIMEOUT_MS)]),
    })
    await refuseWebPage(response, url)
    const bytes = await readBodyUpTo(response, MAX_RESPONSE_BYTES)
    if (!bytes) throw new Problem(`${url.host} sent over 100 MB in one reply. Try again later.`)
    if (response.status === 429 || response.status >= 500)
      throw new RetryableError(`it answered ${response.status}`, retryAfterSeconds(response))
    return parse(bytes, response)
  }

  async #requestWithRetries<Result>(request: Request<Result>) {
    const { url, persistence } = request
    requireContact(url, this.endpoints.contact)
    let waitMessage: string | undefined
    for (let attempt = 1; ; attempt++) {
      await this.#heartbeat()
      while (Date.now() < this.#nextRequestAt) {
        await sleep(Math.min(HEARTBEAT_MS, this.#nextRequestAt - Date.now()))
        await this.#heartbeat(waitMessage)
      }
      try {
        return await this.#requestOnce(request)
      } catch (error) {
        if (this.#signal.aborted) throw error
        if (error instanceof Problem) throw new ServerProblem(error.message)
        const backOffSeconds = 2 ** attempt / 4
        const seconds = (error instanceof RetryableError ? error.retryAfterSeconds : undefined) ?? backOffSeconds
        const resumeHint = 'What was fetched is kept, and the same fetch goes on from there.'
        if (seconds > persistence.maxWaitSeconds)
          throw new ServerProblem(
            `${url.host} asks for a pause of ${formatDuration(seconds)}. Try again then. ${resumeHint}`,
          )
        const cause = causeOf(error)
        if (attempt === persistence.attempts)
          throw new ServerProblem(
            `${url.host} could not be reached (${cause}). Check the connection, or try later. ${resumeHint}`,
          )
        this.#nextRequestAt = Math.max(this.#nextRequestAt, Date.now() + 1000 * seconds)
        waitMessage = `Waiting for ${url.host}`
      }
    }
  }

  /** Sends a GET, which servers can cache, or a POST if the URL would be too long. */
  getJson(
    endpoint: string,
    parameters: Record<string, string>,
    { accept = 'application/json', persistence = FOR_ARTICLES } = {},
  ): Promise<unknown> {
    const url = new URL(endpoint)
    const query = new URLSearchParams(parameters)
    const needsPost = String(query).length > MAX_GET_QUERY_LENGTH
    if (!needsPost) url.search = String(query)
    function parse(bytes: Buffer, response: Response) {
      const advice = 'Check the contact that you gave, or ask whoever runs your network.'
      if (!response.ok) throw new Problem(`${url.host} refused the request (${response.status}). ${advice}`)
      const json = parseJsonBody(bytes, url)
      // MediaWiki reports its errors in the body, with status 200.
      const { code, info } = Object(Object(json).error) as Record<string, unknown>
      if (RETRYABLE_API_ERROR.test(String(code))) throw new RetryableError(String(info), retryAfterSeconds(response))
      if (code)
        throw new Problem(`${url.host} refused the request: ${String(info)} Update Docent, or add a ZIM file instead.`)
      return json
    }
    return this.#requestWithRetries({ url, accept, body: needsPost ? query : undefined, persistence, parse })
  }

  /** `fileUrl` comes from an API response and is untrusted: only Wikimedia's hosts and the API's own are contacted. */
  async download(fileUrl: string, apiUrl: string): Promise<Buffer | undefined> {
    const url = URL.parse(fileUrl, apiUrl)
    if (!url) return undefined
    const api = new URL(apiUrl)
    const isAllowed = (isWikimedia(url) && isWikimedia(api)) || url.origin === api.origin
    if (!isAllowed) return undefined
    const parse = (bytes: Buffer, { ok }: Response) => (ok ? bytes : undefined)
    return this.#requestWithRetries({ url, accept: 'image/*', persistence: FOR_PICTURES, parse })
  }
}
