// Chooses the terms that get a vector: the words and short phrases through which millions of titles are found.
import { baseTitle } from '#shared/article.ts'
import { itemAt } from '#shared/lists.ts'
import { toMatchKey } from '#shared/text.ts'
import type { Library } from '#data/library/library.ts'
import { everyTitleByKey } from '#data/library/textless-titles.ts'
import { allNouns } from '#methods/language/wordnet.ts'
import { isPlainThing, thingSenses } from './dictionary.ts'

export interface Term {
  /** Its folded words. */
  key: string
  /** Its spelling in the dictionary, if that has it as a thing. */
  noun: string | null
  /** How many titles have it in them. */
  uses: number
}

export interface Vocabulary {
  terms: Term[]
  /** Words that mostly begin titles such as "Ernie Banks". */
  givenNames: string[]
}

/** Besides the dictionary's. This number sets the time that preparing takes. */
const MAX_OTHER_TERMS = 300_000
const MAX_PHRASE_WORDS = 4
/** Most titles name people, places and events. One that looks like a thing's counts for this many of them. */
const THING_TITLE_WEIGHT = 5

const MIN_GIVEN_NAME_USES = 12
const MIN_GIVEN_NAME_SHARE = 0.45

const add = (counts: Map<string, number>, key: string, amount = 1) => counts.set(key, (counts.get(key) ?? 0) + amount)

function* phrasesIn(words: string[]): Generator<string> {
  for (let start = 0; start < words.length; start++)
    for (let end = start + 2; end <= Math.min(words.length, start + MAX_PHRASE_WORDS); end++)
      yield words.slice(start, end).join(' ')
}

/** One pass over the titles. `weights` rank words, and also those short titles with which other titles begin. */
function countInTitles(library: Library, nouns: Map<string, string>) {
  const plainThings = new Set([...nouns].flatMap(([key, noun]) => (isPlainThing(noun) ? key : [])))
  const uses = new Map<string, number>()
  const weights = new Map<string, number>()
  const nameOpenings = new Map<string, number>()
  const titledNouns = new Set<string>()
  // Keys come in order, so those that begin with a title come straight after it.
  let beginnings: string[] = []
  for (const { key, title } of everyTitleByKey(library)) {
    const words = key.split(' ')
    const endsInLowerCase = / \p{Ll}+$/u.test(baseTitle(title))
    const looksLikeThing = endsInLowerCase || [words[0], words.at(-1)].some((word = '') => plainThings.has(word))
    const weight = looksLikeThing || words.length === 1 ? THING_TITLE_WEIGHT : 1
    beginnings = beginnings.filter((beginning) => `${key} `.startsWith(`${beginning} `))
    for (const term of [...words, ...beginnings]) add(weights, term, weight)
    const nounPhrases = phrasesIn(words).filter((phrase) => nouns.has(phrase))
    for (const term of new Set([...words, ...beginnings, ...nounPhrases])) add(uses, term)
    if (nouns.has(key)) titledNouns.add(key)
    const isPhrase = words.length > 1 && words.length <= MAX_PHRASE_WORDS
    if (isPhrase && !endsInLowerCase && !plainThings.has(itemAt(words, words.length - 1)))
      add(nameOpenings, itemAt(words, 0))
    if (isPhrase && looksLikeThing && !beginnings.includes(key)) beginnings.push(key)
  }
  return { uses, weights, nameOpenings, titledNouns }
}

/** The dictionary's things come first, and then the other words and phrases. Each part has its most used first. */
export function chooseTerms(library: Library): Vocabulary {
  const nouns = new Map(allNouns().flatMap((noun) => (thingSenses(noun).length ? [[toMatchKey(noun), noun]] : [])))
  const { uses, weights, nameOpenings, titledNouns } = countInTitles(library, nouns)

  // A thing that has no title in this library still has a name, so that a small library can tell a lute.
  const isMainName = (noun: string) =>
    thingSenses(noun).some(
      ({ names }) => names[0]?.toLowerCase() === noun && !names.some((name) => titledNouns.has(toMatchKey(name))),
    )
  const things = new Map([...nouns].filter(([key, noun]) => titledNouns.has(key) || isMainName(noun)))
  const others = [...weights]
    .filter(
      ([key, weight]) => weight >= THING_TITLE_WEIGHT && !things.has(key) && /^(?=.*[a-z]{3})[a-z\d ]+$/.test(key),
    )
    .sort(([keyA, a], [keyB, b]) => b - a || keyA.length - keyB.length)
    .slice(0, MAX_OTHER_TERMS)
  const toTerm = (key: string): Term => ({ key, noun: things.get(key) ?? null, uses: uses.get(key) ?? 0 })
  const isGivenName = ([word, count]: [string, number]) =>
    count >= Math.max(MIN_GIVEN_NAME_USES, MIN_GIVEN_NAME_SHARE * (uses.get(word) ?? 0))
  return {
    terms: [
      ...Array.from(things.keys(), toTerm).sort((a, b) => b.uses - a.uses),
      ...others.map(([key]) => toTerm(key)),
    ],
    givenNames: [...nameOpenings].filter(isGivenName).map(([word]) => word),
  }
}
