// Pictures that a catalogue gives by URL. They are downloaded into the project's folder, and only when the user asks.
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import type { ImportReport } from '#shared/api/import.ts'
import { extensionOf, PICTURE_EXTENSIONS } from '#shared/files.ts'
import { causeOf } from '#shared/problem.ts'
import { mapWithProgress, type ReportProgress } from '#platform/jobs/progress.ts'
import { writeFileAtomically } from '#platform/project/atomic-write.ts'
import { digestOf } from '#platform/project/digest.ts'
import { type Home, readSettings } from '#platform/project/home.ts'
import { httpRequest, readBodyUpTo, requireOnline } from '#platform/project/network.ts'
import type { Project } from '#platform/project/project.ts'
import { readImageInfo } from '#data/catalogue/pictures/imaging.ts'
import type { IncomingRecord } from '#data/catalogue/record-types.ts'
import {
  CONTACT_REQUIRED,
  isWikimedia,
  pauseAfterRequestTo,
  retryAfterSeconds,
  userAgent,
} from '#data/library/fetch/etiquette.ts'
import { isUrl } from './picture-finder.ts'

const MAX_PICTURE_BYTES = 300e6
const TIMEOUT_MS = 300_000
/** After this many failures in a row, a server is not contacted again. */
const MAX_CONSECUTIVE_FAILURES = 10
const MAX_WAIT_SECONDS = 60

export const requireOnlineForPictures = (home: Home) =>
  requireOnline(home, 'no picture is fetched', 'import without them')

/** The server works, but has no picture at this URL. */
class NoPictureError extends Error {}

/** The user's contact goes to Wikimedia only. */
async function request(url: URL, contact: string) {
  const headers = { 'user-agent': userAgent(isWikimedia(url) ? contact : '') }
  const response = await httpRequest(url, { headers, signal: AbortSignal.timeout(TIMEOUT_MS) })
  const bytes = await readBodyUpTo(response, MAX_PICTURE_BYTES)
  await sleep(pauseAfterRequestTo(url))
  return { response, bytes }
}

/** A server that asks for a short wait is asked once more. */
async function download(url: string, contact: string): Promise<Buffer> {
  const first = await request(new URL(url), contact)
  const wait = first.response.status === 429 ? retryAfterSeconds(first.response) : Infinity
  const { response, bytes } =
    wait > MAX_WAIT_SECONDS ? first : await sleep(1000 * wait).then(() => request(new URL(url), contact))
  if (!bytes) throw new Error('it is over 300 MB')
  if (response.status === 404) throw new NoPictureError('the server answered 404')
  if (!response.ok) throw new Error(`the server answered ${response.status}`)
  await readImageInfo({ path: url, bytes }).catch(() => Promise.reject(new NoPictureError('it is not a picture')))
  return bytes
}

export class RemotePictures {
  readonly #folder: string
  readonly #shouldDownload: boolean
  /** Maps the path of each file that is to be downloaded to its URL. */
  readonly #pendingDownloads = new Map<string, string>()
  readonly #notDownloaded = { count: 0, hosts: new Set<string>() }

  constructor(project: Project, { shouldDownload }: { shouldDownload: boolean }) {
    this.#folder = join(project.folder, 'pictures')
    this.#shouldDownload = shouldDownload
  }

  get notDownloaded(): ImportReport['addresses'] {
    const { count, hosts } = this.#notDownloaded
    return count ? { count, hosts: [...hosts].slice(0, 20) } : undefined
  }

  /** Replaces each URL with its local path. A URL is dropped if its file does not exist and is not to be downloaded. */
  resolve(record: IncomingRecord): IncomingRecord {
    if (!record.pictures.some(isUrl)) return record
    const pictures = record.pictures.flatMap((source) => {
      if (!isUrl(source)) return source
      const { host = source, pathname = '' } = URL.parse(source) ?? {}
      const extension = PICTURE_EXTENSIONS.find((known) => known === extensionOf(pathname)) ?? 'jpg'
      const path = join(this.#folder, `${digestOf(source)}.${extension}`)
      if (existsSync(path)) return path
      this.#notDownloaded.count++
      this.#notDownloaded.hosts.add(host)
      if (this.#shouldDownload) this.#pendingDownloads.set(path, source)
      return this.#shouldDownload ? path : []
    })
    return { ...record, pictures }
  }

  /** Downloads one file at a time. Returns a message for each failure, keyed by the path of the missing file. */
  async fetchAll(home: Home, report: ReportProgress): Promise<Map<string, string>> {
    const problems = new Map<string, string>()
    const failuresByHost = new Map<string | undefined, number>()
    const { contact } = readSettings(home)
    await mapWithProgress([...this.#pendingDownloads], 'Fetching pictures', report, async ([path, url]) => {
      requireOnlineForPictures(home)
      const address = URL.parse(url)
      if (address && isWikimedia(address) && !contact)
        return void problems.set(path, `${url} was not fetched. ${CONTACT_REQUIRED}`)
      const host = address?.host
      const failureCount = failuresByHost.get(host) ?? 0
      let bytes: Buffer
      try {
        if (failureCount >= MAX_CONSECUTIVE_FAILURES) throw new Error('its server keeps failing')
        bytes = await download(url, contact)
      } catch (error) {
        if (!(error instanceof NoPictureError)) failuresByHost.set(host, failureCount + 1)
        problems.set(path, `${url} could not be fetched (${causeOf(error)}). Check it, then import again.`)
        return
      }
      failuresByHost.set(host, 0)
      await writeFileAtomically(path, bytes)
    })
    return problems
  }
}
