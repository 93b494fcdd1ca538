// Reads a title for its subject and its other figures.
import { HANDBOOK, type HandbookEntry, isSubject } from '#data/handbook/handbook.ts'
import { nounMeaning } from '#methods/language/wordnet.ts'
import { type Certainty, weighFigure, weighStory } from './certainty.ts'
import { findHandbookMentions, type HandbookMention } from './mentions.ts'
import { type Term, toTerms, WITH_WORDS } from './title-terms.ts'

/** What else is known of a work, apart from its title. */
export interface SubjectClues {
  /** Whether it is a religious, mythological or historical picture. Undefined if nothing says. */
  isNarrative?: boolean | undefined
  /** Whether the record itself says that it is not, as by the type "Portrait". */
  isOtherType?: boolean
  /** The articles that its picture or its Theme labels point to. They decide between namesakes. */
  hints?: string[]
}

export interface TitleReading {
  /** The main subject first, then the other figures and stories that the title names. */
  sure: HandbookEntry[]
  doubtful: HandbookEntry[]
}

const featuresFigure = ({ figures = [] }: HandbookEntry, { article }: HandbookEntry) => figures.includes(article)

const keysOf = (terms: Term[]) => terms.map(({ key }) => key)
const ENTRY_KEYS = HANDBOOK.filter(isSubject).map((entry) => ({ entry, keys: keysOf(toTerms(entry.name)) }))

/**
 * "Charity" and "The Burning Bush" are too ordinary to be among their entries' names. But they may be a whole title, and
 * in a narrative picture part of an entry's own name is enough, if no other entry shares it.
 */
function findByWholeTitle(terms: Term[], { isNarrative }: SubjectClues): HandbookEntry | undefined {
  const title = keysOf(terms)
  const containing = ENTRY_KEYS.filter(({ keys }) => title.length > 0 && title.every((key) => keys.includes(key)))
  const exact = containing.find(({ keys }) => keys.length === title.length)
  const isTelling = isNarrative && containing.length === 1 && title.length > 1
  return (exact ?? (isTelling ? containing[0] : undefined))?.entry
}

function weigh(terms: Term[], { entries: [entry], indexes }: HandbookMention, clues: SubjectClues): Certainty {
  const [start = 0] = indexes
  // A story may go by its figure's bare name, as Niobe's does.
  const isBareName =
    indexes.length === 1 &&
    !nounMeaning(terms[start]?.key ?? '').isKnown &&
    terms[start]?.key !== 'virgin' &&
    entry.name.includes(' ')
  if (entry.kind !== 'figure' && !(isBareName && clues.isOtherType)) return weighStory(terms, indexes)
  // A landscape may still be "with Saint Jerome".
  if (clues.isOtherType && !terms[start]?.before.some((word) => WITH_WORDS.has(word))) return 'none'
  const certainty = weighFigure(terms, indexes, { isSaint: entry.notation?.startsWith('11H') ?? false })
  return certainty === 'doubtful' && clues.isNarrative ? 'sure' : certainty
}

/** "Virgin and Child with the Infant St John" must not take the John of "…with St John the Evangelist". */
function takesAnothersName(
  { entries: [story], indexes }: HandbookMention,
  all: HandbookMention[],
  terms: Term[],
): boolean {
  return all.some(({ entries: [other], indexes: others }) => {
    const overlaps = others.some((index) => indexes.includes(index) && terms[index]?.key !== 'saint')
    const isInCast =
      featuresFigure(story, other) || story.article === other.article || story.related?.includes(other.article)
    return story.kind !== 'figure' && other.kind === 'figure' && overlaps && !isInCast && others.length > 2
  })
}

/** The first that is named, unless it is only a figure of a story named later. Angels give way to anyone else. */
export function chooseMain(entries: HandbookEntry[]): HandbookEntry | undefined {
  const first = entries.find(({ article }) => article !== 'Angel') ?? entries[0]
  return (first?.kind === 'figure' && entries.find((later) => featuresFigure(later, first))) || first
}

function readPart(title: string, clues: SubjectClues): TitleReading {
  const terms = toTerms(title)
  const all = findHandbookMentions(terms, isSubject)
  const weighed = all
    .filter((mention) => !takesAnothersName(mention, all, terms))
    .map((mention) => ({ ...mention, certainty: weigh(terms, mention, clues) }))
    .filter(({ certainty }) => certainty !== 'none')
  const company = [
    ...(clues.hints ?? []),
    ...weighed.flatMap(({ entries }) =>
      entries.length > 1 ? [] : [...(entries[0].figures ?? []), ...(entries[0].related ?? [])],
    ),
  ]

  const sure: HandbookEntry[] = []
  const doubtful: HandbookEntry[] = []
  for (const { entries, certainty } of weighed) {
    const inCompany = entries.filter(({ article }) => company.includes(article))
    const [only, ...namesakes] = entries.length > 1 && inCompany.length ? inCompany : entries
    // Two doubtful names bear each other out, as in "Mars and Minerva".
    const isSure = certainty === 'sure' || (only?.kind === 'figure' && (weighed.length > 1 || inCompany.length > 0))
    if (only && isSure && namesakes.every(({ article }) => article === only.article)) sure.push(only)
    else doubtful.push(...entries)
  }
  const whole = weighed.length || clues.isOtherType ? undefined : findByWholeTitle(terms, clues)
  if (whole) (clues.isNarrative ? sure : doubtful).push(whole)
  const main = chooseMain(sure)
  return { sure: [...new Set(main ? [main, ...sure] : [])], doubtful }
}

/** In "Scenes from the Life of Christ: Last Supper", the part after the colon is this work's own. */
export function readTitle(title: string, clues: SubjectClues = {}): TitleReading {
  const own = title.includes(':') ? readPart(title.slice(title.lastIndexOf(':') + 1), clues) : undefined
  const reading = own?.sure.length ? own : readPart(title, clues)
  // A file that was saved in too small a character set has "Piet?" for "Pietà".
  return reading.sure.length || !title.includes('?') ? reading : readPart(title.replaceAll('?', 'à'), clues)
}
