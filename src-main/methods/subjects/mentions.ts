// Finds the handbook's names in a title. Whether a name there means its subject is weighed in `certainty.ts`.
import { groupBy, itemAt, type NonEmpty } from '#shared/lists.ts'
import { HANDBOOK, type HandbookEntry, namesOf } from '#data/handbook/handbook.ts'
import { SAINT, type Term, toTerms } from './title-terms.ts'

export interface HandbookMention {
  /** Several if the name is shared, as "Saint John" is. */
  entries: NonEmpty<HandbookEntry>
  /** The indexes of the title's terms that make up the name, in order. */
  indexes: number[]
}

interface Name {
  entry: HandbookEntry
  terms: Term[]
}

/** How many other words may stand within a story's name, as in "Martyrdom of the Apostle Andrew". */
const MAX_GAP = 2
const MAX_TITLE_TERMS = 40
const PLURAL_SAINTS = ['saints', 'sts', 'ss', 'santi', 'santos', 'heiligen']

let namesByKey: Map<string, Name[]> | undefined

/** Each name is filed under one of its terms. Not under `saint`, which hundreds have. */
function indexNames(): Map<string, Name[]> {
  const names = HANDBOOK.flatMap((entry) => namesOf(entry).map((name) => ({ entry, terms: toTerms(name) })))
  return groupBy(names, ({ terms }) => terms.findLast(({ key }) => key !== SAINT)?.key ?? '')
}

const isOneClause = (terms: Term[]) => terms.every(({ clause }) => clause === terms[0]?.clause)

/** Such a name cannot reach across "with": "Crucifixion with St Peter" is not the Crucifixion of St Peter. */
const isOnePhrase = (terms: Term[]) =>
  isOneClause(terms) && terms.some(({ key, before }) => key === SAINT || before.length > 0)

/** Where a name stands in a title, given the index of one of its terms. A figure's name must stand word for word. */
function locate({ entry, terms }: Name, title: Term[], anchor: number): number[] | undefined {
  // "Madonna" means the Virgin and Child, "Virgin" means Mary, and "Virgins" neither.
  const [only] = terms
  if (only && terms.length === 1)
    return only.key !== 'virgin' || only.word === title[anchor]?.word ? [anchor] : undefined
  const indexes: number[] = []
  const anchorPosition = terms.findLastIndex(({ key }) => key !== SAINT)
  for (const [position, { key }] of terms.entries()) {
    const free = [...title.keys()].filter((index) => title[index]?.key === key && !indexes.includes(index))
    const expected = anchor + position - anchorPosition
    const [nearest] = free.sort((a, b) => Math.abs(a - expected) - Math.abs(b - expected))
    if (nearest === undefined) return undefined
    indexes.push(nearest)
  }
  const sorted = indexes.toSorted((a, b) => a - b)
  const span = title.slice(sorted[0], Math.max(...sorted) + 1)
  if (isOnePhrase(terms) && !isOneClause(span)) return undefined
  const isWordForWord = indexes.every((index, position) => index === itemAt(indexes, 0) + position)
  if (entry.kind === 'figure') return isWordForWord ? sorted : undefined
  // The "Saint" of "…with Saint Anne" must be Anne's own, and "…with Saints" needs more than one.
  const saint = terms.findIndex(({ key }) => key === SAINT)
  const saints = title.filter(({ key }) => key === SAINT)
  const hasSaints = saints.length > 1 || saints.some(({ word }) => PLURAL_SAINTS.includes(word))
  const isSaintAttached =
    saint < 0 || (saint === terms.length - 1 ? hasSaints : indexes[saint + 1] === itemAt(indexes, saint) + 1)
  const gap = span.filter(({ key }) => key !== SAINT).length - terms.filter(({ key }) => key !== SAINT).length
  return gap <= MAX_GAP && isSaintAttached ? sorted : undefined
}

/** The names in a title, in its order. One that lies wholly inside a longer name is left out. */
export function findHandbookMentions(title: Term[], isWanted: (entry: HandbookEntry) => boolean): HandbookMention[] {
  const index = (namesByKey ??= indexNames())
  const terms = title.slice(0, MAX_TITLE_TERMS)
  const found = terms.flatMap(({ key }, anchor) =>
    (index.get(key) ?? []).flatMap((name) => {
      const indexes = isWanted(name.entry) && locate(name, terms, anchor)
      return indexes ? { entry: name.entry, indexes } : []
    }),
  )
  const mentions = Array.from(groupBy(found, ({ indexes }) => String(indexes)).values(), (same): HandbookMention => {
    const entries = [...new Set(same.map(({ entry }) => entry))] as NonEmpty<HandbookEntry>
    return { entries, indexes: same[0].indexes }
  })
  // "Saint Peter" lies inside "Peter Martyr" too.
  function isInside(inner: HandbookMention, outer: HandbookMention): boolean {
    const withoutSaint = ({ indexes }: HandbookMention) => indexes.filter((position) => terms[position]?.key !== SAINT)
    const isShorter =
      withoutSaint(inner).length - withoutSaint(outer).length || inner.indexes.length - outer.indexes.length
    return isShorter < 0 && withoutSaint(inner).every((position) => outer.indexes.includes(position))
  }
  return mentions
    .filter((mention) => !mentions.some((other) => isInside(mention, other)))
    .sort((a, b) => itemAt(a.indexes, 0) - itemAt(b.indexes, 0) || b.indexes.length - a.indexes.length)
}

/** The entries of one kind that a cell of the record names, such as the movement in `HighRenaissance`. */
export function findEntriesIn(cell: string, kind: HandbookEntry['kind']): HandbookEntry[] {
  const spaced = cell.replace(/(?<=\p{Ll})(?=\p{Lu})/gu, ' ')
  return findHandbookMentions(toTerms(spaced), (entry) => entry.kind === kind).map(({ entries }) => entries[0])
}
