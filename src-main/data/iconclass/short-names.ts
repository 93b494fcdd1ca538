// Cuts an Iconclass text down to a name: "(story of) Minos, king of Crete" is Minos.
import { capitalise } from '#shared/text.ts'
import { type Iconclass, isSaintNotation, splitNamed } from './iconclass.ts'

const MAX_WORDS = 12
/** What follows one of these is a list of attributes, a context or a longer telling. */
const ASIDE_MARKS = [
  ';',
  ' ~ ',
  ': ',
  ', e.g.',
  ', i.e.',
  ', usually',
  ', sometimes',
  ', possibly',
  ', often',
  ', perhaps',
]
/** A text with one of these files other entries, and is no subject itself. */
const HEADINGS = [
  'aspects',
  'activities',
  'relationships',
  'attributes of',
  'love-affairs',
  'suffering, misfortune',
  'early life',
  'infancy, upbringing',
  'most important deeds',
  'personal devotion',
  'post-mortem',
  'occurrences',
  'representations',
  'offspring',
  'metamorphoses',
  'divinities',
  'deities',
  'companion',
  'veneration',
  'apotheosis, deification',
]
const HEADING_OPENINGS = ['other ', 'the book', 'book of', 'scenes ', 'events ', '...']
const PARTICLES = ['of', 'the', 'de', 'and', 'in']
const NUMERALS = ['i', 'ii', 'iii', 'iv', 'vi', 'ix']
/** Groups of saints, which take no "Saint". */
const GROUP_WORDS = ['SAINTS', 'HOLY', 'MARTYRS', 'SEVEN', 'FOUR', 'MYRRHOPHORES']
/** As in "story of the denial of Peter" and "death i.e. the fall of Icarus". */
const LEAD_IN = /^(?:(?:the )?story of|.* i\.e\.) /
const INNERMOST_BRACKETS = / ?\([^()]*\)/g

export const isCapitalised = (word: string) => word.charAt(0) !== word.charAt(0).toLowerCase()

export const withoutBrackets = (text: string) =>
  text.replace(INNERMOST_BRACKETS, '').replace(INNERMOST_BRACKETS, '').trim()

const upTo = (text: string, mark: string) => text.split(mark)[0] ?? text
export const isShort = (text: string) => text.split(' ').length <= MAX_WORDS

/** `JOHN OF GOD` is "John of God", and `MACCABEES, SEVEN` "Seven Maccabees". */
function fromCapitals(name: string): string {
  const words = name.toLowerCase().replaceAll('&', 'and').split(', ').reverse().join(' ').split(' ')
  const recase = (word: string) =>
    NUMERALS.includes(word) ? word.toUpperCase() : word.split('-').map(capitalise).join('-')
  return capitalise(words.map((word) => (PARTICLES.includes(word) ? word : recase(word))).join(' '))
}

function nameSaint(name: string): string {
  if (name.split(' ').some((word) => GROUP_WORDS.includes(word))) return `The ${fromCapitals(name)}`
  return `${name.includes('&') ? 'Saints' : 'Saint'} ${fromCapitals(name)}`
}

/** `SHAKESPEARE, Macbeth, Act 1, scene 2` is "Macbeth". The author is in capitals. */
function nameWork(name: string): string | undefined {
  const parts = upTo(name, ', Act ').split(', ')
  return parts.filter((part) => part !== part.toUpperCase()).join(', ') || undefined
}

function shorten(text: string): string | undefined {
  const opening = ASIDE_MARKS.reduce(upTo, withoutBrackets(text)).replace(LEAD_IN, '')
  const isHeading =
    HEADINGS.some((words) => opening.includes(words)) || HEADING_OPENINGS.some((words) => opening.startsWith(words))
  if (isHeading || text.includes('(with ')) return undefined
  // After a bare name, a comma begins an epithet.
  const firstClause = upTo(opening, ', ')
  const name = text.startsWith('(story of)') || !firstClause.includes(' ') ? firstClause : opening
  const unquoted = name.startsWith("'") ? name.replaceAll("'", '') : name
  return isShort(name) ? capitalise(unquoted.replaceAll('St. ', 'St.').replaceAll('St.', 'Saint ')) : undefined
}

/** A cataloguer may put any name in the brackets, so `text` is undefined for many. */
function nameFromBrackets(branch: string, name: string, text: string | undefined): string | undefined {
  if (isSaintNotation(branch)) return nameSaint(name)
  if (branch === '11I2') return `The ${fromCapitals(name)} Sibyl`
  // Of the works of literature, only Ovid's passages have texts of their own.
  if (branch === '83' && text && !text.includes('works of literature')) return shorten(text)
  if (branch === '83') return nameWork(name)
  // `98B(BRUTUS, L.J.)` has only initials.
  if (name.includes(',')) return text && shorten(text)
  return fromCapitals(name)
}

/** Undefined for a heading, for a text with no short form, and for a notation that Iconclass lacks. */
export function shortName(iconclass: Iconclass, notation: string): string | undefined {
  const text = iconclass.get(notation)
  const named = splitNamed(notation)
  if (!named) return text && shorten(text)
  const takesAnyName = iconclass.get(`${named.branch}(...)`)?.includes('(with NAME)') || named.branch.startsWith('8')
  return takesAnyName ? nameFromBrackets(named.branch, named.name, text) : text && shorten(text)
}
