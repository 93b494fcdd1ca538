// Reads the articles of the wiki that a ZIM file holds.
import { posix } from 'node:path'
import { capitalise } from '#shared/text.ts'
import { parseHtml } from '../text/html.ts'
import { buildPage, isPage, type TextlessTitle, type Page } from '../text/page.ts'
import { decodePercentEscapes } from '../text/plain.ts'
import { describeEdition, normaliseTitle, pageUrl, type Site, siteFromUrl } from '../text/site.ts'
import { ZimArchive, type ZimContentEntry, type ZimEntry } from './archive.ts'

interface ZimArticlePicture {
  file: string
  /** Its page on the wiki, which has its author and licence. */
  url: string
  read(): Buffer
}
export type PageWithPicture = Page & { picture?: ZimArticlePicture }

/** A ZIM file lists three-letter language codes. The first is returned in its short form: `eng,fra` gives `en`. */
function detectLanguage(archive: ZimArchive): string {
  const code = /[a-z]{2,3}/.exec(archive.metadata('Language'))?.[0]
  return code ? new Intl.Locale(code).language : 'en'
}

function detectSite(archive: ZimArchive): Site {
  const language = detectLanguage(archive)
  const sourceAddress = archive.metadata('Source').replace(/^https?:\/\//, '')
  const wikiProject = /^wik[it]\w+$/i.exec(archive.metadata('Creator'))?.[0].toLowerCase()
  const edition = archive.metadata('Name').includes('_simple') ? 'simple' : language
  const host = /^[\w-]+\.[\w.-]+/.exec(sourceAddress)?.[0] ?? (wikiProject ? `${edition}.${wikiProject}.org` : '')
  return siteFromUrl(`https://${host}`, language)
}

/** Where Kiwix's scraper could not download an article, it stores an apology in the wiki's language, with this style sheet. */
const ERROR_PAGE_STYLE = 'download_error_placeholder.css"'

export const isArticle = (entry: ZimEntry | undefined): entry is ZimContentEntry =>
  !!entry && 'type' in entry && entry.type.startsWith('text/html')

export class ZimWiki {
  readonly archive: ZimArchive
  readonly site: Site
  /** The prefix of articles' paths: `A` in older files, and `C`, shared with all other content, in newer ones. */
  readonly namespace: string

  constructor(path: string) {
    const archive = new ZimArchive(path)
    this.archive = archive
    try {
      this.site = detectSite(archive)
      // `0` is the character after `/`, so this tests whether any path starts with `C/`.
      this.namespace = archive.seek('C/') < archive.seek('C0') ? 'C' : 'A'
    } catch (error) {
      archive.close()
      throw error
    }
  }

  get metadata() {
    const { edition, licence } = describeEdition(this.site)
    const readField = (name: string) => this.archive.metadata(name).slice(0, 200)
    return { edition: edition || readField('Title'), date: readField('Date'), licence: readField('License') || licence }
  }

  #titleFromPath(path: string): string {
    return normaliseTitle(this.site, path.slice('C/'.length).replace(/\.html$/, ''))
  }

  titleOf({ title, path }: ZimEntry): string {
    return title ? normaliseTitle(this.site, title) : this.#titleFromPath(path)
  }

  /** Returns the article, or for a disambiguation page a list of the articles that it points to. */
  read(entry: ZimContentEntry): PageWithPicture | TextlessTitle[] {
    const html = this.archive.content(entry).toString()
    // Some files wrongly give a script the media type of HTML.
    if (!/^\s*</.test(html) || html.includes(ERROR_PAGE_STYLE)) return []
    const resolvePath = (href: string) =>
      posix.join(posix.dirname(entry.path), decodePercentEscapes(href.replace(/[#?].*/s, '')))
    const resolveLink = (href: string) =>
      /^(?:$|#|\/|(?:https?|geo|mailto):)/.test(href) ? undefined : this.#titleFromPath(resolvePath(href))
    const { blocks, pictureSrc, isDisambiguation } = parseHtml(html, resolveLink)
    const page = buildPage(this.site, this.titleOf(entry), blocks, isDisambiguation)
    if (!isPage(page)) return page
    // Kiwix's footer links to the revision that the page was made from.
    const revision = Number(/oldid=(\d+)/.exec(html.slice(-4000))?.[1]) || undefined
    const picture = pictureSrc ? this.#findPicture(resolvePath(pictureSrc)) : undefined
    return { ...page, revision, zimEntryIndex: entry.index, ...(picture && { picture }) }
  }

  #findPicture(path: string): ZimArticlePicture | undefined {
    const entry = this.archive.resolve(this.archive.find(path))
    // Recover the wiki's own file name, without a thumbnail's `220px-` or the `.webp` that Kiwix adds.
    const file = posix.basename(path).replace(/^\d+px-|(?<=\.\w{3,4})\.webp$/g, '')
    return entry && { file, url: pageUrl(this.site, `File:${file}`), read: () => this.archive.content(entry) }
  }

  /** Articles whose path starts with the typed text. Paths are case-sensitive, so title case is tried too. */
  findByPrefix(typed: string, limit: number): ZimContentEntry[] {
    const titleCase = typed.replace(/(?<=^| )(?!(?:of|the|and|in|with|van|da|de) )\p{Ll}/gu, capitalise)
    return [...new Set([typed, titleCase].map(capitalise))].flatMap((form) => {
      const prefix = `${this.namespace}/${form.replaceAll(' ', '_')}`
      const first = this.archive.seek(prefix)
      const length = Math.min(limit, this.archive.entryCount - first)
      return Array.from({ length }, (_, offset) => this.archive.entry(first + offset))
        .filter(({ path }) => path.startsWith(prefix))
        .map((entry) => this.archive.resolve(entry))
        .filter(isArticle)
    })
  }
}
