// Arranges a work's facts for the side panel.
import { TriangleAlert } from '@lucide/vue'
import type { Component } from 'vue'
import type { DescribeResult } from '#shared/api/describe.ts'
import type { Fact } from '#shared/api/facts.ts'
import { originOf, PARTS, sentencesOf, sourcesOf } from '#shared/description.ts'
import { groupBy } from '#shared/lists.ts'
import { SOURCE_KINDS, sourceHeading } from '../sources/source-kinds.ts'

export interface ListedFact extends Fact {
  /** Whether any of the work's texts states it. */
  isUsed: boolean
}

export interface FactGroup {
  heading: string
  icon: Component
  facts: ListedFact[]
}

/** A folded group shows at least this many facts, and at most this many suggestions. */
const MIN_SHOWN = 2
const MAX_SHOWN_SUGGESTIONS = 3

/** The one fact that is written from the record's fields. The museum's notes have the same kind, but a title. */
export const isFromRecord = ({ source }: Fact) => source.kind === 'record' && source.title === null

/**
 * The conflicts share one group, as do a document's pages and the handbook's entries. A corrected fact stays with the source
 * that it was reworded from.
 */
function headingOf(fact: Fact): string {
  if (fact.isConflict) return 'Conflicts with the record'
  const origin = { ...originOf(fact), page: undefined }
  return origin.kind === 'handbook' ? SOURCE_KINDS.handbook.name : sourceHeading(origin)
}

function rankOf({ isUsed, standing, decidedBy }: ListedFact): number {
  if (isUsed) return 0
  if (standing === 'suggested') return 1
  if (decidedBy) return 2
  return standing === 'stated' ? 3 : 4
}

/** After the conflicts, the groups keep the engine's order, which is that of trust. Within each, the facts in use come first. */
export function groupFacts({ facts, description }: DescribeResult): FactGroup[] {
  const sources = sentencesOf(description, PARTS).flatMap(sourcesOf)
  const withOriginals = sources.flatMap((source) => (source.from ? [source, ...sourcesOf(source.from)] : source))
  const usedIds = new Set(withOriginals.map(({ fact }) => fact))
  const listed = facts.map((fact) => ({ ...fact, isUsed: fact.standing === 'stated' && usedIds.has(fact.id) }))
  listed.sort((a, b) => Number(b.isConflict ?? false) - Number(a.isConflict ?? false))
  return Array.from(groupBy(listed, headingOf), ([heading, members]) => ({
    heading,
    icon: members[0].isConflict ? TriangleAlert : SOURCE_KINDS[originOf(members[0]).kind].icon,
    facts: members.toSorted((a, b) => rankOf(a) - rankOf(b)),
  }))
}

/** What a folded group shows: conflicts, the facts in use, those that a person decided on or `isKept` names, and the best few. */
export function foldFacts(facts: ListedFact[], isKept: (fact: Fact) => boolean): ListedFact[] {
  const suggestions = facts.filter(({ standing }) => standing === 'suggested').slice(0, MAX_SHOWN_SUGGESTIONS)
  const shown = facts.filter(
    (fact, index) =>
      index < MIN_SHOWN ||
      fact.isConflict ||
      fact.isUsed ||
      fact.decidedBy ||
      suggestions.includes(fact) ||
      isKept(fact),
  )
  // Folding away a single fact would save no room.
  return facts.length - shown.length > 1 ? shown : facts
}
