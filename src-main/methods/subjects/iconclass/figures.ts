// Finds the one figure of the Bible, literature, myth or ancient history whom a title names.
import { stemmer } from 'stemmer'
import { isGivenName } from '#shared/records/makers/given-names.ts'
import { isSaintNotation } from '#data/iconclass/iconclass.ts'
import { weighFigure } from '../certainty.ts'
import type { SubjectClues } from '../from-title.ts'
import { type Term, toTerms } from '../title-terms.ts'
import type { EntryIndex, Figure, Subject } from './entry-index.ts'
import { indexesIn, isEvent, isParticiple, isProperName, tellingTerms } from './telling-words.ts'

/** In titles, these are more often a place or a sitter. */
const NAMESAKES = [
  'paris',
  'olympia',
  'titus',
  'roma',
  'troy',
  'nile',
  'tiber',
  'asia',
  'africa',
  'camilla',
  'livia',
  'octavia',
  'iris',
  'chloe',
  'phyllis',
]

/** Each figure whose name stands word for word among the terms. */
function findMentions({ figures }: EntryIndex, terms: Term[]) {
  return terms.flatMap(({ key }, start) =>
    (figures.get(key) ?? [])
      .filter(
        ({ notation, keys }) =>
          !isSaintNotation(notation) && keys.every((own, offset) => terms[start + offset]?.key === own),
      )
      .map((figure) => ({ figure, name: terms.slice(start, start + figure.keys.length) })),
  )
}

/** As Ananias is. Iconclass lists few of the New Testament's persons by name, but its stories have them. */
function isInBothTestaments({ notationsByStem }: EntryIndex, { notation, keys: [key = ''] }: Figure): boolean {
  return (
    notation.startsWith('11I6') &&
    [...(notationsByStem.get(stemmer(key)) ?? [])].some((story) => story.startsWith('73'))
  )
}

const isDistinctive = (term: Term) => isProperName(term) && !isGivenName(term.word) && !NAMESAKES.includes(term.word)

export function findFigure(index: EntryIndex, title: string, { isNarrative }: SubjectClues): Subject | undefined {
  const all = toTerms(title)
  const terms = tellingTerms(all)
  // Another proper name may be the real subject. In a picture of no known type, so may any noun: "Arch of Nero".
  const mayStandBeside = (term: Term) => !isProperName(term) && (isNarrative || isEvent(term) || isParticiple(term))
  const [mention, namesake] = findMentions(index, terms).filter(({ name }) =>
    terms.every((term) => name.includes(term) || mayStandBeside(term)),
  )
  if (!mention || namesake || !mention.name.some(isDistinctive)) return undefined
  const { figure, name } = mention
  const indexes = indexesIn(all, name)
  // "Lemminkäinen's Mother"
  const isOwner = all[Math.max(...indexes) + 1]?.before.includes('s')
  // Most characters in literature have names that real people bear too.
  const mayBeSitter = figure.notation.startsWith('82') && name.length === 1 && !isNarrative
  if (isOwner || mayBeSitter || isInBothTestaments(index, figure)) return undefined
  const certainty = weighFigure(all, indexes, { isSaint: false })
  return certainty === 'sure' || (certainty === 'doubtful' && isNarrative)
    ? { name: figure.name, notation: figure.notation }
    : undefined
}
