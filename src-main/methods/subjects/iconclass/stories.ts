// Ranks Iconclass's stories for a title.
import { stemmer } from 'stemmer'
import { isGivenName } from '#shared/records/makers/given-names.ts'
import { capitalise } from '#shared/text.ts'
import { isSaintNotation, lineageOf } from '#data/iconclass/iconclass.ts'
import { isShort, shortName, withoutBrackets } from '#data/iconclass/short-names.ts'
import { weighFigure } from '../certainty.ts'
import type { SubjectClues } from '../from-title.ts'
import { SAINT, type Term, toTerms } from '../title-terms.ts'
import type { EntryIndex, Subject } from './entry-index.ts'
import { indexesIn, isProperName, tellingTerms } from './telling-words.ts'

/** The share of an entry's name that the title must have. With less, the entry tells of more than the title does. */
const MIN_SHARE = 0.7
/** By how much the best entry's share must exceed that of any other story. */
const MIN_LEAD = 0.15
/** A title with this many telling words that only one story has is sure, however that story is worded. */
const MANY_WORDS = 3

const stemOf = ({ key }: Term) => stemmer(key)

/** The entries that have all the terms. One may leave part of a name to its parent: "Simon falls", under Simon Magus. */
function findCovering({ notationsByStem, persons }: EntryIndex, terms: Term[]): string[] {
  const words = terms.map((term) => ({
    isName: persons.has(term.key),
    notations: notationsByStem.get(stemOf(term)) ?? new Set<string>(),
  }))
  const named = new Set(words.flatMap(({ isName, notations }) => (isName ? [...notations] : [])))
  return [...named].filter((notation) =>
    words.every(
      ({ isName, notations }) => notations.has(notation) || (isName && notations.has(lineageOf(notation)[1] ?? '')),
    ),
  )
}

/** Joins the words of one name, as "Simon Magus", and gives each name's indexes in the title. */
function joinNames(title: Term[], names: Term[]): number[][] {
  const runs: number[][] = []
  for (const index of indexesIn(title, names)) {
    const run = runs.at(-1)
    if (run?.at(-1) === index - 1 && !title[index]?.before.length) run.push(index)
    else runs.push([index])
  }
  return runs
}

/** Whether a name in the title stands for its bearer. A mere first name needs other evidence. */
function namesPerson({ persons }: EntryIndex, title: Term[], terms: Term[], { isNarrative }: SubjectClues): boolean {
  const names = terms.filter((term) => persons.has(term.key) && isProperName(term))
  if (joinNames(title, names).every((indexes) => weighFigure(title, indexes, { isSaint: true }) === 'none'))
    return false
  return isNarrative === true || terms.length >= MANY_WORDS || names.some(({ word }) => !isGivenName(word))
}

/** The best first: by the share of its short name that the terms make up, then the most general. */
function rank({ iconclass }: EntryIndex, notations: string[], terms: Term[]) {
  const stems = new Set(terms.map(stemOf))
  const scored = notations.map((notation) => {
    const name = shortName(iconclass, notation) ?? ''
    const own = tellingTerms(toTerms(name))
    const ownStems = new Set(own.map(stemOf))
    // "The mystic marriage of Saint Catherine of Siena" is not that of any Catherine.
    const isSame = stems.isSubsetOf(ownStems) && own.every((term) => stems.has(stemOf(term)) || !isProperName(term))
    return { notation, name, share: isSame ? stems.size / ownStems.size : 0 }
  })
  return scored.sort((a, b) => b.share - a.share || lineageOf(a.notation).length - lineageOf(b.notation).length)
}

/** "The Fall of Simon Magus" becomes "The fall of Simon Magus". */
function toSentenceCase({ persons }: EntryIndex, title: string): string {
  const isName = (term: Term) => persons.has(term.key) || term.key === SAINT || isProperName(term)
  const words = title.split(' ').map((word) => (toTerms(word).some(isName) ? capitalise(word) : word.toLowerCase()))
  return capitalise(words.join(' '))
}

export function findStory(index: EntryIndex, title: string, clues: SubjectClues): Subject | undefined {
  const all = toTerms(title)
  const terms = tellingTerms(all)
  if (terms.length < 2 || !namesPerson(index, all, terms, clues)) return undefined
  // A saint's legend needs the word "Saint", and a saint is in no myth.
  const hasSaint = all.some(({ key }) => key === SAINT)
  const isFitting = (notation: string) => (hasSaint ? !notation.startsWith('9') : !isSaintNotation(notation))
  const [best, ...others] = rank(index, findCovering(index, terms).filter(isFitting), terms)
  if (!best) return undefined
  const { name, notation, share } = best
  const rivals = others.filter((other) => !other.notation.startsWith(notation))
  if (share >= MIN_SHARE && rivals.every((rival) => share - rival.share >= MIN_LEAD)) return { name, notation }

  // The entry says more than the title, or says it at length, so the title is the safer name.
  const wording = withoutBrackets(title)
  const tellsOfEvent =
    terms.length >= MANY_WORDS && terms.some((term) => !index.persons.has(term.key) && !isProperName(term))
  return !rivals.length && tellsOfEvent && isShort(wording)
    ? { name: toSentenceCase(index, wording), notation }
    : undefined
}
