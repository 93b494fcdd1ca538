// What Wikimedia asks of every client: a user agent with a contact, a limited rate, and waiting when told to.
// https://foundation.wikimedia.org/wiki/Policy:Wikimedia_Foundation_User-Agent_Policy
// https://www.mediawiki.org/wiki/Wikimedia_APIs/Rate_limits
import { Problem } from '#shared/problem.ts'
import type { Response } from '#platform/project/network.ts'
import packageJson from '../../../../package.json' with { type: 'json' }

export const REQUESTS_PER_MINUTE = 200
/** Pictures come from other servers, which have no such quota and ask only for moderation. */
export const PICTURES_PER_MINUTE = 60
const DEFAULT_RETRY_SECONDS = 5

export const isWikimedia = ({ hostname }: URL) => /\.wiki(?:pedia|data|media)\.org$/.test(hostname)

/** In milliseconds. Only Wikimedia's hosts are paced. Another server can answer 429 to slow Docent down. */
export function pauseAfterRequestTo(url: URL): number {
  if (!isWikimedia(url)) return 0
  return 60_000 / (url.hostname.endsWith('.wikimedia.org') ? PICTURES_PER_MINUTE : REQUESTS_PER_MINUTE)
}

export const CONTACT_REQUIRED =
  'Wikimedia requires a contact with each request, and blocks programs that give none. ' +
  'Give your email or web address in Library’s fetch dialog, or with "docent settings --contact ADDRESS".'

export function requireContact(url: URL, contact: string): void {
  if (isWikimedia(url) && !contact) throw new Problem(CONTACT_REQUIRED)
}

export const userAgent = (contact: string) =>
  `Docent/${packageJson.version} (${contact ? `${contact}; ` : ''}museum cataloguing program) Node/${process.versions.node}`

/** `Retry-After` is a number of seconds, or a date. */
export function retryAfterSeconds({ headers }: Response): number {
  const header = headers.get('retry-after')?.trim() ?? ''
  const seconds = /^\d+$/.test(header) ? Number(header) : (Date.parse(header) - Date.now()) / 1000
  return Number.isNaN(seconds) ? DEFAULT_RETRY_SECONDS : Math.max(0, seconds)
}
