import { baseTitle, hasLanguagePrefix } from '#shared/article.ts'
import { groupBy } from '#shared/lists.ts'
import {
  findTitlesByName,
  type Library,
  matchesMoreThan,
  readOpening,
  searchFullText,
  searchTitles,
  type TitleHit,
} from '#data/library/library.ts'
import { findTextlessTitles, followRedirect } from '#data/library/textless-titles.ts'
import type { TextlessTitle } from '#data/library/text/page.ts'
import { type ArticleProfile, profileArticle } from '#methods/article-profile/profile.ts'

const MAX_CACHE_ENTRIES = 50_000

/** Keeps the first profile with each title. */
export const uniqueByTitle = (profiles: ArticleProfile[]) =>
  Array.from(groupBy(profiles, ({ title }) => title).values(), ([first]) => first)

function withAlias(profile: ArticleProfile, alias: string): ArticleProfile {
  return profile.names.includes(alias) ? profile : { ...profile, names: [...profile.names, alias] }
}

/** The linker's view of the library: searches that return article profiles, with every result cached. */
export class ProfileCache {
  readonly library: Library
  readonly #cache = new Map<string, unknown>()

  constructor(library: Library) {
    this.library = library
  }

  /** Computes a value once for each key. The works of a collection repeat the same makers and subjects. */
  memoise<Value>(cacheKey: string, compute: () => Value): Value {
    if (this.#cache.size > MAX_CACHE_ENTRIES) this.#cache.clear()
    if (!this.#cache.has(cacheKey)) this.#cache.set(cacheKey, compute())
    return this.#cache.get(cacheKey) as Value
  }

  /** Titles that have no article are left out. */
  byTitle(...titles: string[]): ArticleProfile[] {
    return titles.flatMap((title) =>
      this.memoise(`article ${title}`, () => {
        // The linker's rules only read English. Other editions are reached by full-text search.
        const article = !hasLanguagePrefix(title) && readOpening(this.library, title)
        return article ? [profileArticle(article)] : []
      }),
    )
  }

  /** Wikipedia may have renamed an article since Docent's lists were written. */
  byTitleOrRedirect(title: string): ArticleProfile[] {
    return this.byTitle(this.memoise(`redirect ${title}`, () => followRedirect(this.library, title) ?? title))
  }

  #textlessTitles(name: string): TextlessTitle[] {
    return this.memoise(`textless ${name}`, () =>
      findTextlessTitles(this.library, name).filter(({ title }) => !hasLanguagePrefix(title)),
    )
  }

  /**
   * The articles with this name, then those that it redirects to. A redirect's title is added to its target's names.
   * `withNamesakes` adds the articles that the name's disambiguation page lists.
   */
  byName(name: string, { withNamesakes = false } = {}): ArticleProfile[] {
    const redirected = this.#textlessTitles(name)
      .filter(({ target, isNamesake }) => target && (withNamesakes || !isNamesake))
      .flatMap(({ title, target }) => this.byTitle(target).map((profile) => withAlias(profile, baseTitle(title))))
    const titles = this.memoise(`name ${name}`, () => findTitlesByName(this.library, name))
    return uniqueByTitle([...this.byTitle(...titles), ...redirected])
  }

  /** Titles that the library lists and has no article for. */
  bareTitles(name: string): string[] {
    const entries = this.#textlessTitles(name)
    const isBare = (title: string) =>
      !this.byTitle(title).length && !entries.some((entry) => entry.title === title && entry.target)
    return entries.map(({ title }) => title).filter(isBare)
  }

  /** `isWanted` saves reading the articles whose titles rule them out. */
  searchTitles(ftsQuery: string, limit: number, isWanted: (title: string) => boolean = () => true): ArticleProfile[] {
    const titles = this.#cachedSearch(`titles ${limit} ${ftsQuery}`, () => searchTitles(this.library, ftsQuery, limit))
    return this.byTitle(...titles.filter(isWanted))
  }

  searchOpenings(ftsQuery: string, limit: number): ArticleProfile[] {
    // `lead` is the index's column for an article's opening.
    return this.searchTexts(`{title lead}: (${ftsQuery})`, limit)
  }

  searchTexts(ftsQuery: string, limit: number): ArticleProfile[] {
    const search = () => searchFullText(this.library, ftsQuery, limit)
    return this.byTitle(...this.#cachedSearch(`texts ${limit} ${ftsQuery}`, search))
  }

  isRare(term: string, maxArticles: number): boolean {
    return this.memoise(`rare ${maxArticles} ${term}`, () => !matchesMoreThan(this.library, term, maxArticles))
  }

  #cachedSearch(cacheKey: string, search: () => TitleHit[]): string[] {
    return this.memoise(cacheKey, () => search().map((hit) => hit.title))
  }
}
