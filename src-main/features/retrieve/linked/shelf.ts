import { type Hit, type Library, readArticle, searchArticles, searchTitles, titlesNamed } from '../../wiki/library.ts'
import { type Profile, profileOf } from './profile.ts'

const MOST_KEPT = 50_000

/** The library as the linker sees it: searches that return profiles. Each article is skimmed once. */
export class Shelf {
  readonly library: Library
  readonly #kept = new Map<string, unknown>()

  constructor(library: Library) {
    this.library = library
  }

  /** Computes a value once. A collection asks about the same makers again and again. */
  remember<Value>(key: string, compute: () => Value): Value {
    if (this.#kept.size > MOST_KEPT) this.#kept.clear()
    if (!this.#kept.has(key)) this.#kept.set(key, compute())
    return this.#kept.get(key) as Value
  }

  titled(...titles: string[]): Profile[] {
    return titles.flatMap((title) =>
      this.remember(`article ${title}`, () => {
        const article = readArticle(this.library, title)
        return article ? [profileOf(article)] : []
      }),
    )
  }

  named(name: string): Profile[] {
    return this.titled(...this.remember(`name ${name}`, () => titlesNamed(this.library, name)))
  }

  inTitles(match: string, limit: number): Profile[] {
    return this.#found(`titles ${limit} ${match}`, () => searchTitles(this.library, match, limit))
  }

  inOpenings(match: string, limit: number): Profile[] {
    return this.#found(`openings ${limit} ${match}`, () =>
      searchArticles(this.library, `{title lead}: (${match})`, limit),
    )
  }

  #found(key: string, search: () => Hit[]): Profile[] {
    return this.titled(...this.remember(key, () => search().map((hit) => hit.title)))
  }
}
