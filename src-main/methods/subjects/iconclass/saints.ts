// Finds the one saint whom a title names, whether or not Iconclass lists them.
import { capitalise, fold } from '#shared/text.ts'
import { isSaintNotation } from '#data/iconclass/iconclass.ts'
import { weighFigure } from '../certainty.ts'
import type { SubjectClues } from '../from-title.ts'
import { SAINT, type Term, toTerms } from '../title-terms.ts'
import type { EntryIndex, Figure, Subject } from './entry-index.ts'
import { indexesIn, isEvent, isParticiple, isProperName, tellingTerms } from './telling-words.ts'

/** The notation of all saints. For an unlisted one, the name does not tell whether `11H(…)` or `11HH(…)` is right. */
const ALL_SAINTS = '11H'
const OF_WORDS = ['of', 'da', 'de', 'di']
/** One that bears a rare saint's name is usually called after its church. */
const ALTARPIECES = ['altar', 'altarpiece', 'polyptych', 'triptych', 'pala']
const WORDS = /\p{L}+/gu

/** The name that follows "Saint": "Silvester Gozzolini", "Rita of Cascia". */
function takeName(following: Term[]): Term[] {
  const continuesName = (term: Term) =>
    term.clause === following[0]?.clause && term.before.every((word) => OF_WORDS.includes(word)) && isProperName(term)
  const end = following.findIndex((term, position) => position > 0 && !continuesName(term))
  return end < 0 ? following : following.slice(0, end)
}

/** The saint with the longest name that fits. "Of Alexandria" is only in the text of `11HH(CATHERINE)`. */
function findListed(
  { iconclass }: EntryIndex,
  namesakes: Figure[],
  following: Term[],
  written: Term[],
): Figure | undefined {
  const fitting = namesakes.filter(({ keys, notation }) => {
    const text = fold(iconclass.get(notation) ?? '')
    return (
      keys.every((key, position) => following[position]?.key === key) &&
      written.slice(keys.length).every(({ key }) => text.includes(key))
    )
  })
  return fitting.sort((a, b) => b.keys.length - a.keys.length)[0]
}

/** A term has lost its accents, which the title still has. */
function spellName(title: string, name: Term[]): string {
  const spell = (folded: string) =>
    capitalise(
      title
        .match(WORDS)
        ?.find((word) => fold(word) === folded)
        ?.toLowerCase() ?? folded,
    )
  return ['Saint', ...name.flatMap(({ before, word }) => [...before, spell(word)])].join(' ')
}

export function findSaint(index: EntryIndex, title: string, { isNarrative }: SubjectClues): Subject | undefined {
  const all = toTerms(title)
  const terms = tellingTerms(all)
  const saint = all.find(({ key }) => key === SAINT)
  if (!saint || all.some(({ key }) => ALTARPIECES.includes(key))) return undefined
  const earlier = terms.filter((term) => all.indexOf(term) < all.indexOf(saint))
  const following = terms.slice(earlier.length)
  const [first] = following
  // "Founding of Santa Maria Maggiore" is of a church.
  const isForeign = saint.word === 'san' || saint.word === 'santa'
  const mayLead = (term: Term) =>
    isEvent(term) || (!isForeign && (isNarrative ? !isProperName(term) : isParticiple(term)))
  if (!first || first.before.length || !earlier.every(mayLead)) return undefined

  const namesakes = (index.figures.get(first.key) ?? []).filter(({ notation }) => isSaintNotation(notation))
  const written = takeName(following)
  const listed = findListed(index, namesakes, following, written)
  const name = following.slice(0, Math.max(written.length, listed?.keys.length ?? 0))
  const later = following.slice(name.length)
  // "Saint John" may be any of a dozen.
  const isAmbiguous = name.length === 1 && namesakes.length > 1
  const namesAnotherSaint = later.some((term) => all[all.indexOf(term) - 1]?.key === SAINT && isProperName(term))
  if (isAmbiguous || namesAnotherSaint) return undefined
  if (weighFigure(all, indexesIn(all, [saint, ...name]), { isSaint: true }) !== 'sure') return undefined

  // With no other evidence, "St Ives" is a town, and "St Bavo in Haarlem" a church.
  const isPerson = isNarrative || earlier.some(isEvent)
  const isSure = listed ? isPerson || !later.some(isProperName) : isPerson && isProperName(first)
  if (!isSure) return undefined
  const isListedInFull = listed?.keys.length === name.length
  return { name: isListedInFull ? listed.name : spellName(title, name), notation: listed?.notation ?? ALL_SAINTS }
}
