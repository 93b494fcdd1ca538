// The terms of an English sentence whose translation is settled: subjects by the handbook, and the rest by a glossary.
import { asDraftedLanguage, baseLanguage } from '#shared/languages.ts'
import { escapeRegExp } from '#shared/patterns.ts'
import { toMatchKey } from '#shared/text.ts'
import { findEntryByArticle, HANDBOOK, type HandbookEntry, isSubject } from '#data/handbook/handbook.ts'
import { SAINT, toTerms } from '#methods/subjects/title-terms.ts'
import type { CurrentSources } from '#app/describe/current-sources.ts'
import glossary from './lang/glossary.json' with { type: 'json' }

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

/** A name, which has a capital, matches only with it. */
function hasPhrase(text: string, phrase: string): boolean {
  const flags = phrase === phrase.toLowerCase() ? 'iu' : 'u'
  return new RegExp(String.raw`(?<!\p{L})${escapeRegExp(phrase)}(?!\p{L})`, flags).test(text)
}

function toTerm(entry: HandbookEntry, language: string): Term {
  const strip = entry.kind === 'figure' ? withoutSaint : (name: string) => name
  return { english: strip(entry.name), translations: namesIn(entry, language).map(strip), isSubject: isSubject(entry) }
}

/** A one-word name counts only for the work's own subjects and figures: most Parises are a city. */
function listHandbookTerms(language: string, { entries, work }: Pick<CurrentSources, 'entries' | 'work'>): Term[] {
  const figures = entries.flatMap(({ figures = [], related = [] }) => [...figures, ...related].map(findEntryByArticle))
  const own = new Set([...entries, ...figures])
  return HANDBOOK.flatMap((entry) => {
    const term = toTerm(entry, language)
    const isUnmistakable = own.has(entry) || entry.kind === 'movement' || term.english.includes(' ')
    return isUnmistakable && term.translations.length && !hasPhrase(work.maker.name ?? '', term.english) ? term : []
  })
}

function listGlossaryTerms(language: string): Term[] {
  const drafted = asDraftedLanguage(language)
  if (!drafted) return []
  return Object.entries(glossary).map(([english, all]) => ({ english, translations: [all[drafted]], isSubject: false }))
}

/** Returns a function that lists a sentence's terms. One that lies inside a longer term is left out. */
export function createTermFinder(language: string, sources: Pick<CurrentSources, 'entries' | 'work'>) {
  const terms = [...listGlossaryTerms(language), ...listHandbookTerms(language, sources)]
  return (sentence: string): Term[] => {
    const lowered = sentence.toLowerCase()
    const found = terms.filter(({ english }) => lowered.includes(english.toLowerCase()) && hasPhrase(sentence, english))
    const isCovered = (term: Term, index: number) =>
      found.some((other, at) => (other.english === term.english ? at < index : other.english.includes(term.english)))
    return found.filter((term, index) => !isCovered(term, index))
  }
}
export type TermFinder = ReturnType<typeof createTermFinder>

/** The handbook's name for a title or a keyword that is exactly an entry's own. */
export function findHandbookName(english: string, language: string): string | undefined {
  const key = toMatchKey(english).replace(/^the /, '')
  const entry = HANDBOOK.find(({ name }) => toMatchKey(name) === key)
  return entry && namesIn(entry, language)[0]
}

/** All that the handbook calls the figures who have this English word in a name. */
export function listFigureNames(word: string, language: string): string[] {
  const named = HANDBOOK.filter(
    (entry) => isSubject(entry) && namesIn(entry, 'en').some((name) => name.split(' ').includes(word)),
  )
  return named.filter(({ kind }) => kind === 'figure').flatMap((entry) => namesIn(entry, language).map(withoutSaint))
}
