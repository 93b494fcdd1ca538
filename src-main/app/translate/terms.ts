// The terms of an English sentence whose translation is settled: subjects by the handbook, and the rest by a glossary.
import { asDraftedLanguage, baseLanguage, type DraftedLanguage } from '#shared/languages.ts'
import { escapeRegExp } from '#shared/patterns.ts'
import { capitalise, toMatchKey } from '#shared/text.ts'
import { findEntryByArticle, HANDBOOK, type HandbookEntry, isSubject } from '#data/handbook/handbook.ts'
import { SAINT, toTerms } from '#methods/subjects/title-terms.ts'
import type { CurrentSources } from '#app/describe/current-sources.ts'
import { inHouseSpelling } from '#app/describe/lang/en/spelling.ts'
import glossary from './lang/glossary.json' with { type: 'json' }
import things from './lang/things.json' with { type: 'json' }
import { nameCentury, wordingOf } from './lang/wording.ts'
import { spellingSimilarity } from './name-forms.ts'

export interface Term {
  english: string
  /** The first is the one to use. */
  translations: string[]
  isSubject: boolean
}

const namesIn = ({ names }: HandbookEntry, language: string) => names[baseLanguage(language)]?.split('; ') ?? []

/** A sentence declines "Saint" as it needs to, so the name alone is what must be kept. */
function withoutSaint(name: string): string {
  const [first = '', ...rest] = name.split(' ')
  return rest.length && toTerms(first)[0]?.key === SAINT ? rest.join(' ') : name
}

/** A name of one word matches only with its capital. */
function hasPhrase(text: string, phrase: string): boolean {
  const flags = phrase === phrase.toLowerCase() || phrase.includes(' ') ? 'iu' : 'u'
  return new RegExp(String.raw`(?<![\p{L}\d])${escapeRegExp(phrase)}(?!\p{L})`, flags).test(text)
}

/** "Elias" of "Prophet Elias": the handbook names a figure as a title would. */
function closestWord(name: string, english: string): string {
  const words = name.match(/\p{Lu}[\p{L}-]+/gu) ?? []
  return words.sort((a, b) => spellingSimilarity(english, b) - spellingSimilarity(english, a))[0] ?? name
}

function toTerm(entry: HandbookEntry, language: string): Term {
  const names = namesIn(entry, language)
  if (entry.kind !== 'figure') return { english: entry.name, translations: names, isSubject: isSubject(entry) }
  const english = withoutSaint(entry.name)
  const translations = names.map((name) =>
    english.includes(' ') ? withoutSaint(name) : closestWord(withoutSaint(name), english),
  )
  return { english, translations, isSubject: true }
}

/** A one-word name counts only for the work's own subjects and figures: most Parises are a city. */
function listHandbookTerms(language: string, { entries, work }: Pick<CurrentSources, 'entries' | 'work'>): Term[] {
  const figures = entries.flatMap(({ figures = [], related = [] }) => [...figures, ...related].map(findEntryByArticle))
  const own = new Set([...entries, ...figures])
  return HANDBOOK.flatMap((entry) => {
    if (!own.has(entry) && entry.kind !== 'movement' && !withoutSaint(entry.name).includes(' ')) return []
    const term = toTerm(entry, language)
    return term.translations.length && !hasPhrase(work.maker.name ?? '', term.english) ? term : []
  })
}

function toTermsIn(language: string, list: Record<string, Record<DraftedLanguage, string>>): Term[] {
  const drafted = asDraftedLanguage(language)
  if (!drafted) return []
  return Object.entries(list).map(([english, all]) => ({ english, translations: [all[drafted]], isSubject: false }))
}

/** "The 1600s" are the 17th century, and a model takes them for the 16th. */
function listCenturyTerms(language: string): Term[] {
  const wording = wordingOf(language)
  if (!wording) return []
  return Array.from({ length: 19 }, (_, index) => ({
    english: `${index + 1}00s`,
    translations: [nameCentury(wording, index + 2)],
    isSubject: false,
  }))
}

/** Returns a function that lists a sentence's terms. One that lies inside a longer term is left out. */
export function createTermFinder(language: string, sources: Pick<CurrentSources, 'entries' | 'work'>) {
  const terms = [
    ...toTermsIn(language, glossary),
    ...listCenturyTerms(language),
    ...listHandbookTerms(language, sources),
  ]
  return (sentence: string): Term[] => {
    const lowered = sentence.toLowerCase()
    const found = terms.filter(({ english }) => lowered.includes(english.toLowerCase()) && hasPhrase(sentence, english))
    const isCovered = (term: Term, index: number) =>
      found.some((other, at) => (other.english === term.english ? at < index : other.english.includes(term.english)))
    return found.filter((term, index) => !isCovered(term, index))
  }
}
export type TermFinder = ReturnType<typeof createTermFinder>

const toThingKey = (english: string) => toMatchKey(inHouseSpelling(english, { spelling: 'american' }))

/** The things that a title or a sentence on the picture names, in the singular or with a plural's ending. */
export function listThingTerms(sentence: string, language: string): Term[] {
  const words = ` ${toThingKey(sentence)} `
  const isNamed = ({ english }: Term) => ['', 's', 'es'].some((ending) => words.includes(` ${english}${ending} `))
  return toTermsIn(language, things).filter(isNamed)
}

/** For a title or a keyword that is exactly the name of an entry of the handbook's, or of a thing. */
export function findKnownName(english: string, language: string): string | undefined {
  const key = toMatchKey(english).replace(/^the /, '')
  const entry = HANDBOOK.find(({ name }) => toMatchKey(name) === key)
  const [thing] = toTermsIn(language, things).find((term) => term.english === toThingKey(english))?.translations ?? []
  const isCapitalised = english !== english.toLowerCase()
  if (thing) return isCapitalised ? capitalise(thing) : thing
  return entry && namesIn(entry, language)[0]
}
