// Indexes Iconclass's stories and figures by their words.
import { stemmer } from 'stemmer'
import { groupBy } from '#shared/lists.ts'
import { type Iconclass, isSaintNotation, readIconclass, splitNamed } from '#data/iconclass/iconclass.ts'
import { isCapitalised, shortName, withoutBrackets } from '#data/iconclass/short-names.ts'
import { SAINT, toTerms } from '../title-terms.ts'

export interface Subject {
  name: string
  notation: string
}

export interface Figure extends Subject {
  /** The keys of its name's terms, without `saint`. */
  keys: string[]
}

export interface EntryIndex {
  iconclass: Iconclass
  /** Under the key of their name's first term. */
  figures: Map<string, Figure[]>
  /** The notations whose text has each stem. */
  notationsByStem: Map<string, Set<string>>
  /** The keys of the words that Iconclass uses as the names of persons. */
  persons: Set<string>
}

interface Story {
  notation: string
  words: string[]
}

/** Branches whose names in brackets are those of persons. */
const FIGURE_BRANCHES = '11H 11HH 11I2 11I62 11I63 11I72 11I73 12C13 12H13 82A 82AA 95A 95B 96C 96D 98B 98C'.split(' ')
/** A person's name seldom follows one of these. */
const BEFORE_PLACES = ['the', 'in', 'near', 'into']
/** How many uses of a word as a name it takes to outweigh one other use. */
const NAME_ODDS = 5
/** A hero with no entry of his own counts as a figure if this many myths open with his name. */
const MIN_MYTHS = 3
const WORDS = /\p{L}+/gu

const keysOf = (text: string) => toTerms(text).flatMap(({ key }) => (key === SAINT ? [] : key))

function indexWords(stories: Story[]): Pick<EntryIndex, 'notationsByStem' | 'persons'> {
  // Each word is reduced to its key once, not at each use, which would take most of the time.
  const uses = new Map<string, { notations: string[]; votes: number }>()
  for (const { notation, words } of stories) {
    for (const [position, word] of words.entries()) {
      const use = uses.get(word.toLowerCase()) ?? { notations: [], votes: 0 }
      use.notations.push(notation)
      use.votes += isCapitalised(word) && !BEFORE_PLACES.includes(words[position - 1] ?? '') ? 1 : -NAME_ODDS
      uses.set(word.toLowerCase(), use)
    }
  }
  const terms = [...uses].flatMap(([word, use]) => keysOf(word).map((key) => ({ key, ...use })))
  const byStem = [...groupBy(terms, ({ key }) => stemmer(key))]
  return {
    notationsByStem: new Map(byStem.map(([stem, same]) => [stem, new Set(same.flatMap(({ notations }) => notations))])),
    persons: new Set(terms.filter(({ key, votes }) => votes > 0 && key.length > 2).map(({ key }) => key)),
  }
}

function toFigure(iconclass: Iconclass, notation: string, text: string): Figure | undefined {
  const isBareName = notation.startsWith('9') && isCapitalised(text) && !text.includes(' ')
  const isFigure =
    isBareName || text.startsWith('(story of)') || FIGURE_BRANCHES.includes(splitNamed(notation)?.branch ?? '')
  const name = isFigure && shortName(iconclass, notation)
  return name ? { name, notation, keys: keysOf(name) } : undefined
}

/** Such as Philoctetes, who is filed under the Trojan war. Each takes the notation of his first episode. */
function findUnlistedHeroes(stories: Story[], listed: Figure[], persons: Set<string>): Figure[] {
  const listedKeys = new Set(listed.flatMap(({ keys }) => keys))
  const myths = stories.filter(({ notation }) => notation.startsWith('94') || notation.startsWith('96B'))
  return [...groupBy(myths, ({ words }) => words[0] ?? '')]
    .filter(([, episodes]) => episodes.length >= MIN_MYTHS)
    .map(([name, [{ notation }]]) => ({ name, notation, keys: keysOf(name) }))
    .filter(({ keys: [key = ''] }) => persons.has(key) && !listedKeys.has(key))
}

function buildIndex(iconclass: Iconclass): EntryIndex {
  const listed: Figure[] = []
  const stories: Story[] = []
  for (const [notation, text] of iconclass) {
    const figure = toFigure(iconclass, notation, text)
    if (figure) listed.push(figure)
    // Ovid's passages repeat the myths, the rest of literature is titles, and a saint's own text is a list of attributes.
    const isStory = !notation.startsWith('8') && !(figure && isSaintNotation(notation))
    if (isStory) stories.push({ notation, words: withoutBrackets(text).match(WORDS) ?? [] })
  }
  const { notationsByStem, persons } = indexWords(stories)
  const figures = [...listed, ...findUnlistedHeroes(stories, listed, persons)]
  return { iconclass, notationsByStem, persons, figures: groupBy(figures, ({ keys }) => keys[0] ?? '') }
}

const indexes = new Map<string, EntryIndex>()

export function openEntryIndex(folder: string): EntryIndex {
  const index = indexes.get(folder) ?? buildIndex(readIconclass(folder))
  indexes.set(folder, index)
  return index
}
