import { keyOf, tidy } from '#shared/text.ts'
import { type Article, baseTitle } from '#shared/article.ts'
import { type Library, readArticle, titlesNamed } from './library.ts'

/** The title and address that a person means by either: `https://en.wikipedia.org/wiki/Claude_Monet#Life`. */
export function parseArticleName(typed: string): Pick<Article, 'title' | 'url'> {
  const address =
    /^(?:https?:\/\/|[\w.-]+\.wikipedia\.org\/)/i.test(typed) && URL.parse(typed.replace(/^(?!https?:)/i, 'https://'))
  if (!address) return { title: typed, url: '' }
  const page = /^\/wiki\/(.+)/.exec(address.pathname)?.[1] ?? address.pathname.split('/').at(-1)!
  // Reading it as a query undoes the escapes, and forgives a broken one.
  const title =
    address.searchParams.get('title') ?? new URLSearchParams(`t=${page.replace(/[+&]/g, encodeURIComponent)}`).get('t')!
  address.hash = ''
  return { title: tidy(title.replaceAll('_', ' ')), url: address.href.replace('.m.wikipedia.', '.wikipedia.') }
}

/** The article that a typed title means, whatever its case, accents and underscores, if only one fits. */
export function findArticle(library: Library, title: string): Article | undefined {
  const exact = readArticle(library, title)
  if (exact) return exact
  const alike = titlesNamed(library, baseTitle(title.replaceAll('_', ' '))).filter(
    (other) => keyOf(other) === keyOf(title),
  )
  return alike.length === 1 ? readArticle(library, alike[0]!) : undefined
}
