// Finds the few titles that are worth comparing with a picture, from the terms that fit it.
import { sum } from '#shared/metrics/statistics.ts'
import { ftsTerm } from '#platform/project/database.ts'
import { type Library, searchTitles } from '#data/library/library.ts'
import { foldBaseTitle } from '#data/library/store.ts'
import { searchTextlessTitles } from '#data/library/textless-titles.ts'
import { isSlur, nounSenses } from '#methods/language/wordnet.ts'
import { isPlainThing } from './dictionary.ts'
import { isSpeltLikePerson } from './people.ts'
import type { TermIndex } from './term-index.ts'
import type { ScoredTerm } from './term-scores.ts'
import { chooseTitle } from './titles.ts'

export interface Candidate extends ScoredTerm {
  title: string
}

/** How many come from the dictionary's terms, from the other terms, and from titles that are no term. */
const COUNTS = { nouns: 50, others: 20, compounds: 25 }
/** Compounds are sought round this many of the best terms, among the shortest titles that have each. */
const ANCHORS = 8
const TITLES_AN_ANCHOR = 2000
const MAX_COMPOUND_WORDS = 4
const MAX_COUNTED_USES = 500
const USES_WEIGHT = 0.4
/** In logits: for a noun whose commonest sense is no thing, and for a title that the dictionary lacks. */
const DOUBTS = { laterSense: 2, notInDictionary: 2.5 }

/** In logits: how likely a title is to be the answer, before the picture is seen. */
export function priorOf({ noun, uses, offKind }: ScoredTerm): number {
  const doubt = noun && isPlainThing(noun) ? 0 : DOUBTS[noun ? 'laterSense' : 'notInDictionary']
  return USES_WEIGHT * Math.log1p(Math.min(uses, MAX_COUNTED_USES)) - doubt - offKind
}

const bestFirst = (terms: ScoredTerm[]) =>
  terms
    .map((term) => ({ term, score: term.fit + priorOf(term) }))
    .sort((a, b) => b.score - a.score)
    .map(({ term }) => term)

/** A text's words pull its vector in nearly separate directions, so their fits add as the steps of a random walk do. */
function findCompounds(library: Library, anchors: ScoredTerm[], terms: ScoredTerm[]): ScoredTerm[] {
  const byKey = new Map(terms.map((term) => [term.key, term]))
  const compounds = anchors.flatMap((anchor) => {
    const query = ftsTerm(anchor.key)
    const found = [
      ...searchTextlessTitles(library, query, TITLES_AN_ANCHOR),
      ...searchTitles(library, query, TITLES_AN_ANCHOR),
    ]
    return found.flatMap(({ title }) => {
      const key = foldBaseTitle(title)
      const words = key.split(' ')
      if (byKey.has(key) || words.length === 1 || words.length > MAX_COMPOUND_WORDS) return []
      const fit = sum([...new Set(words)].map((word) => byKey.get(word)?.fit ?? 0)) / Math.sqrt(words.length)
      return { key, noun: null, uses: 1, fit, offKind: anchor.offKind }
    })
  })
  return [...new Map(compounds.map((compound) => [compound.key, compound])).values()]
}

/** The dictionary has it as a person or a place. Or it is a noun's plural, or has "the", as the names of bands and films do. */
function isRuledOut({ key, noun }: ScoredTerm): boolean {
  // Old names of plants have such words in them.
  if (key.split(' ').some(isSlur)) return true
  if (noun) return false
  const forms = [key.replace(/^(?:the|an?) /, ''), key.replace(/s$/, ''), key.replace(/es$/, '')]
  const senses = nounSenses(key)
  if (senses.length) return senses.some(({ category }) => category === 'person' || category === 'location')
  return forms.some((form) => nounSenses(form).length > 0)
}

export function shortlist(library: Library, index: TermIndex, terms: ScoredTerm[]): Candidate[] {
  function toCandidate(term: ScoredTerm): Candidate[] {
    const title = !isRuledOut(term) && chooseTitle(library, term.key, term.noun)
    return title && (term.noun ?? !isSpeltLikePerson(index, title)) ? [{ ...term, title }] : []
  }
  const take = (among: ScoredTerm[], count: number) => among.values().flatMap(toCandidate).take(count).toArray()

  const nouns = bestFirst(terms.filter(({ noun }) => noun))
  const others = bestFirst(terms.filter(({ noun }) => !noun))
  const compounds = bestFirst(findCompounds(library, [...nouns.slice(0, ANCHORS), ...others.slice(0, ANCHORS)], terms))
  return [...take(nouns, COUNTS.nouns), ...take(others, COUNTS.others), ...take(compounds, COUNTS.compounds)]
}
