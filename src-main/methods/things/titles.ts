// Goes from a name to the library's title for the thing that it names.
import { baseTitle } from '#shared/article.ts'
import { capitalise, toMatchKey } from '#shared/text.ts'
import { HANDBOOK } from '#data/handbook/handbook.ts'
import { findTitlesByName, type Library, readOpening } from '#data/library/library.ts'
import { findTextlessTitles } from '#data/library/textless-titles.ts'
import { type ArticleProfile, profileArticle } from '#methods/article-profile/profile.ts'
import { nounSenses } from '#methods/language/wordnet.ts'
import { dictionarySpelling, isNamedPerson, isOfKind, thingSenses } from './dictionary.ts'

const NOT_THINGS: ArticleProfile['kind'][] = ['work', 'artist', 'legend', 'person']

/** A whole painting fits the name of its movement better than that of any thing in it. */
const MOVEMENTS = new Set(HANDBOOK.flatMap(({ kind, article }) => (kind === 'movement' ? article : [])))

function isOnThing(library: Library, title: string): boolean {
  if (MOVEMENTS.has(title)) return false
  const article = readOpening(library, title)
  return !article || !NOT_THINGS.includes(profileArticle(article).kind)
}

const countCapitals = (title: string) => title.match(/\p{Lu}/gu)?.length ?? 0

/**
 * The title with no bracket if there is one, or else one whose bracket gives its kind: "Crane (bird)". A redirect leads to
 * its article. A `noun` of the dictionary is its own title, if the library has nothing better.
 */
export function chooseTitle(library: Library, key: string, noun: string | null): string | undefined {
  // A key folds "GRUB" and ".ax" too.
  const isSpeltAsWords = (title: string) => /^\p{L}.*\p{Ll}/u.test(baseTitle(title))
  const textless = findTextlessTitles(library, key).filter(
    ({ title, isNamesake }) => !isNamesake && isSpeltAsWords(title),
  )
  const entries = [
    ...findTitlesByName(library, key).map((title) => ({ title, target: title })),
    // Of "Hot pot" and "Hot Pot", the thing is the one in lower case.
    ...textless.sort(
      (a, b) => Number(!a.target) - Number(!b.target) || countCapitals(a.title) - countCapitals(b.title),
    ),
  ]
  const bracketOf = (title: string) => title.slice(baseTitle(title).length).trim().slice(1, -1)
  const candidates = [
    ...entries.filter(({ title }) => !bracketOf(title)),
    ...entries.filter(({ title }) => noun && isOfKind(noun, bracketOf(title))),
  ]
  const title = candidates.map(({ title: own, target }) => target || own).find((found) => isOnThing(library, found))
  if (title ?? !noun) return title
  const own = capitalise(dictionarySpelling(noun) ?? noun)
  // The library's article of that name is on something else.
  return readOpening(library, own) || MOVEMENTS.has(own) ? undefined : own
}

/** For a title that a person typed. An exact one is taken as it is. */
export function findThingTitle(library: Library, typed: string): string | undefined {
  const isBareTitle = findTextlessTitles(library, baseTitle(typed)).some(
    ({ title, target }) => title === typed && !target,
  )
  const noun = typed.toLowerCase()
  if (nounSenses(noun).some(isNamedPerson) && !thingSenses(noun).length) return undefined
  if (isBareTitle || readOpening(library, typed)) return isOnThing(library, typed) ? typed : undefined
  return chooseTitle(library, toMatchKey(typed), thingSenses(noun).length ? noun : null)
}
