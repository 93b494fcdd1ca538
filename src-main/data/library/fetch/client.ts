// An HTTP client that follows Wikimedia's rules: one request at a time, rate-limited, with a user agent and back-off.
import { setTimeout as sleep } from 'node:timers/promises'
import { causeOf, Problem } from '#shared/problem.ts'
import { formatDuration } from '#shared/text.ts'
import { httpRequest, readBodyUpTo, refuseWebPage, type Response, signInProblem } from '#platform/project/network.ts'
import packageJson from '../../../../package.json' with { type: 'json' }

export interface Endpoints {
  /** The URL of Wikipedia's API, in which `{language}` is replaced by the edition's code. */
  wikipedia: string
  wikidata: string
  /** The user's email or web address. It may be empty. */
  contact: string
}

export function readEndpoints(env: NodeJS.ProcessEnv, contact: string): Endpoints {
  return {
    wikipedia: env.DOCENT_WIKIPEDIA || 'https://{language}.wikipedia.org/w/api.php',
    wikidata: env.DOCENT_WIKIDATA || 'https://query.wikidata.org/sparql',
    contact,
  }
}

/** Wikimedia's limits: https://www.mediawiki.org/wiki/Wikimedia_APIs/Rate_limits */
export const requestsPerMinute = (contact: string) => (contact ? 200 : 10)
/** Pictures come from other servers, which have no such quota and ask only for moderation. */
export const PICTURES_PER_MINUTE = 60

const isWikimedia = ({ hostname }: URL) => /\.wiki(?:pedia|data|media)\.org$/.test(hostname)

const MAX_ATTEMPTS = 6
const TIMEOUT_MS = 90_000
const MAX_RESPONSE_BYTES = 100e6
const MAX_GET_QUERY_LENGTH = 6000
const DEFAULT_RETRY_SECONDS = 5
/** If a server asks for a longer wait, the fetch stops and tells the user. */
const MAX_RETRY_SECONDS = 900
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

/** Every attempt at a request failed. */
export class UnreachableError extends Problem {}

export const unexpectedResponseProblem = (server: string) =>
  new Problem(`${server} gave an answer that Docent does not understand. Update Docent, or add a ZIM file instead.`)

/** `Retry-After` is a number of seconds, or a date. */
function retryAfterSeconds({ headers }: Response): number {
  const header = headers.get('retry-after')?.trim() ?? ''
  const seconds = /^\d+$/.test(header) ? Number(header) : (Date.parse(header) - Date.now()) / 1000
  return Number.isNaN(seconds) ? DEFAULT_RETRY_SECONDS : Math.max(0, seconds)
}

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

type ParseResponse<Result> = (bytes: Buffer, response: Response) => Result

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

  async #requestOnce<Result>(url: URL, body: URLSearchParams | undefined, parse: ParseResponse<Result>) {
    const { contact } = this.endpoints
    const userAgent = `Docent/${packageJson.version} (${contact ? `${contact}; ` : ''}museum cataloguing program) Node/${process.versions.node}`
    // Only Wikimedia's hosts are rate-limited here. A user's own mirror can answer 429 to slow Docent down.
    if (isWikimedia(url)) {
      const perMinute = url.hostname.endsWith('.wikimedia.org') ? PICTURES_PER_MINUTE : requestsPerMinute(contact)
      this.#nextRequestAt = Date.now() + 60_000 / perMinute
    }
    const response = await httpRequest(url, {
      ...(body && { method: 'POST', body }),
      headers: { 'user-agent': userAgent },
      signal: AbortSignal.any([this.#signal, AbortSignal.timeout(TIMEOUT_MS)]),
    })
    await refuseWebPage(response, url)
    const bytes = await readBodyUpTo(response, MAX_RESPONSE_BYTES)
    if (!bytes) throw new Problem(`${url.host} sent over 100 MB in one reply. Try again later.`)
    if (response.status === 429 || response.status >= 500)
      throw new RetryableError(`it answered ${response.status}`, retryAfterSeconds(response))
    return parse(bytes, response)
  }

  async #requestWithRetries<Result>(url: URL, body: URLSearchParams | undefined, parse: ParseResponse<Result>) {
    let waitMessage: string | undefined
    for (let attempt = 1; ; attempt++) {
      await this.#heartbeat()
      while (Date.now() < this.#nextRequestAt) {
        await sleep(Math.min(HEARTBEAT_MS, this.#nextRequestAt - Date.now()))
        await this.#heartbeat(waitMessage)
      }
      try {
        return await this.#requestOnce(url, body, parse)
      } catch (error) {
        if (error instanceof Problem || this.#signal.aborted) throw error
        const backOffSeconds = 2 ** attempt / 4
        const seconds = (error instanceof RetryableError ? error.retryAfterSeconds : undefined) ?? backOffSeconds
        const resumeHint = 'What was fetched is kept, and the same fetch goes on from there.'
        if (seconds > MAX_RETRY_SECONDS)
          throw new Problem(`${url.host} asks for a pause of ${formatDuration(seconds)}. Try again then. ${resumeHint}`)
        const cause = causeOf(error)
        if (attempt === MAX_ATTEMPTS)
          throw new UnreachableError(
            `${url.host} could not be reached (${cause}). Check the connection, or try later. ${resumeHint}`,
          )
        this.#nextRequestAt = Math.max(this.#nextRequestAt, Date.now() + 1000 * seconds)
        waitMessage = `Waiting for ${url.host}`
      }
    }
  }

  /** Sends a GET, which servers can cache, or a POST if the URL would be too long. */
  getJson(endpoint: string, parameters: Record<string, string>): Promise<unknown> {
    const url = new URL(endpoint)
    const query = new URLSearchParams(parameters)
    const needsPost = String(query).length > MAX_GET_QUERY_LENGTH
    if (!needsPost) url.search = String(query)
    return this.#requestWithRetries(url, needsPost ? query : undefined, (bytes, response) => {
      const advice = 'Give your email address as the contact, or ask whoever runs your network.'
      if (!response.ok) throw new Problem(`${url.host} refused the request (${response.status}). ${advice}`)
      const json = parseJsonBody(bytes, url)
      // MediaWiki reports its errors in the body, with status 200.
      const { code, info } = Object(Object(json).error) as Record<string, unknown>
      if (RETRYABLE_API_ERROR.test(String(code))) throw new RetryableError(String(info), retryAfterSeconds(response))
      if (code)
        throw new Problem(`${url.host} refused the request: ${String(info)} Update Docent, or add a ZIM file instead.`)
      return json
    })
  }

  /** `fileUrl` comes from an API response and is untrusted: only Wikimedia's hosts and the API's own are contacted. */
  async download(fileUrl: string, apiUrl: string): Promise<Buffer | undefined> {
    const url = URL.parse(fileUrl, apiUrl)
    if (!url) return undefined
    const api = new URL(apiUrl)
    const isAllowed = (isWikimedia(url) && isWikimedia(api)) || url.origin === api.origin
    if (!isAllowed) return undefined
    return this.#requestWithRetries(url, undefined, (bytes, { ok }) => (ok ? bytes : undefined))
  }
}
