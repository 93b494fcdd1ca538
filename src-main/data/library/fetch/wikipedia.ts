// The calls that Docent makes to MediaWiki's action API: https://www.mediawiki.org/wiki/API:Query
import { z } from 'zod'
import { normaliseSpace } from '#shared/text.ts'
import { htmlToText } from '../text/html.ts'
import { unexpectedResponseProblem, type WikimediaClient } from './client.ts'

export const MAX_TITLES_PER_REQUEST = 50

const metadataField = z.object({ value: z.coerce.string() }).optional()
const redirectSchema = z.object({ from: z.string(), to: z.string(), tofragment: z.string().optional() })
const revisionSchema = z.object({
  revid: z.number(),
  slots: z.object({ main: z.object({ content: z.string().optional() }) }),
})
const imageInfoSchema = z.object({
  thumburl: z.string().optional(),
  descriptionurl: z.string().optional(),
  extmetadata: z.object({ Artist: metadataField, Credit: metadataField, LicenseShortName: metadataField }).catch({}),
})

const pageSchema = z.object({
  title: z.string(),
  ns: z.number().optional(),
  missing: z.boolean().optional(),
  lastrevid: z.number().optional(),
  pageprops: z.object({ wikibase_item: z.string().optional(), disambiguation: z.string().optional() }).optional(),
  pageimage: z.string().optional(),
  revisions: z.array(revisionSchema).optional(),
  redirects: z.array(z.object({ title: z.string(), fragment: z.string().optional() })).optional(),
  imageinfo: z.array(imageInfoSchema).optional(),
})
export type ApiPage = z.infer<typeof pageSchema>

const responseSchema = z.object({
  continue: z.record(z.string(), z.coerce.string()).optional(),
  query: z
    .object({
      pages: z.array(pageSchema).default([]),
      redirects: z.array(redirectSchema).default([]),
      search: z.array(z.object({ title: z.string() })).default([]),
    })
    .prefault({}),
})

/** MediaWiki forbids these characters in a title, and `|` would also split it in two in a request. */
export const isValidTitle = (title: string) => /^[^#<>[\]|{}\p{Cc}]+$/u.test(title) && Buffer.byteLength(title) <= 255

export class WikipediaApi {
  readonly #client: WikimediaClient
  readonly #apiUrl: string

  constructor(client: WikimediaClient, language: string) {
    this.#client = client
    this.#apiUrl = client.endpoints.wikipedia.replace('{language}', language)
  }

  async #request(parameters: Record<string, string>) {
    const defaults = { action: 'query', format: 'json', formatversion: '2', maxlag: '5' }
    const { data } = responseSchema.safeParse(await this.#client.getJson(this.#apiUrl, { ...defaults, ...parameters }))
    if (!data) throw unexpectedResponseProblem(this.#apiUrl)
    return data
  }

  /** Follows the API's continuations, and merges what each response says of a page. */
  async #queryPages(titles: string[], parameters: Record<string, string>) {
    const pages = new Map<string, ApiPage>()
    const redirects: z.infer<typeof redirectSchema>[] = []
    // A server that repeats a continuation must not cause an endless loop.
    const seenContinuations = new Set<string>()
    let continuation: Record<string, string> | undefined = {}
    while (continuation && !seenContinuations.has(JSON.stringify(continuation))) {
      seenContinuations.add(JSON.stringify(continuation))
      const response = await this.#request({ ...parameters, titles: titles.join('|'), ...continuation })
      for (const page of response.query.pages) {
        const earlier = pages.get(page.title)
        const pageRedirects = [...(earlier?.redirects ?? []), ...(page.redirects ?? [])]
        pages.set(page.title, { ...earlier, ...page, redirects: pageRedirects })
      }
      redirects.push(...response.query.redirects)
      // Asked about a single file, `imageinfo` offers to go on through its earlier uploads.
      continuation = response.continue?.iistart ? undefined : response.continue
    }
    return { pages: [...pages.values()], redirects }
  }

  /** For each title: its target, latest revision, redirects and freely licensed picture, but not its text. */
  pageInfo(titles: string[]) {
    return this.#queryPages(titles, {
      redirects: '1',
      prop: 'info|pageprops|pageimages|redirects',
      ppprop: 'wikibase_item|disambiguation',
      piprop: 'name',
      pilicense: 'free',
      rdprop: 'title|fragment',
      rdnamespace: '0',
      rdlimit: 'max',
    })
  }

  /** Wikitext can be fetched fifty pages at a time, whereas plain-text extracts take a request each. */
  async wikitexts(titles: string[]): Promise<ApiPage[]> {
    if (!titles.length) return []
    return (await this.#queryPages(titles, { prop: 'revisions', rvprop: 'ids|content', rvslots: 'main' })).pages
  }

  async search(text: string): Promise<string[]> {
    const parameters = { list: 'search', srsearch: text, srnamespace: '0', srlimit: '2', srprop: '' }
    const { query } = await this.#request(parameters)
    return query.search.map(({ title }) => title)
  }

  /** Each picture's credit and a way to download it, by file name. `width` must be a standard thumbnail width. */
  async pictureInfo(files: string[], width: number) {
    const titles = files.map((file) => `File:${file}`)
    const { pages } = await this.#queryPages(titles, {
      prop: 'imageinfo',
      iiprop: 'url|extmetadata',
      iiurlwidth: String(width),
      iiextmetadatafilter: 'Artist|Credit|LicenseShortName',
    })
    const toPlainText = (html = '') => normaliseSpace(htmlToText(html)).slice(0, 300)
    const entries = pages.flatMap(({ title, imageinfo: [info] = [] }) => {
      if (!info?.thumburl) return []
      const { thumburl, descriptionurl: url = '' } = info
      const { Artist, Credit, LicenseShortName } = info.extmetadata
      const credit = [toPlainText(Artist?.value), toPlainText(Credit?.value)].filter(Boolean).join(' · ')
      const download = () => this.#client.download(thumburl, this.#apiUrl)
      // The prefix is `File:` in English, and another word in each other edition.
      const file = title.replace(/^[^:]*:/, '')
      return [[file, { url, credit, licence: toPlainText(LicenseShortName?.value), download }] as const]
    })
    return new Map(entries)
  }
}
