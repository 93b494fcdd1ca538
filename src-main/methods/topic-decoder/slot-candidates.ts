// Collects the candidates for slots: the names that have a role in the work's outline, and those in sentences about it.
import type { Sentence, SlotFilling } from '#shared/description.ts'
import { itemAt, zip } from '#shared/lists.ts'
import { soleMakerName } from '#shared/records/makers/maker.ts'
import type { NameFinder } from '#methods/language/named-entities.ts'
import { STOP_WORDS } from '#methods/retrieval/query.ts'
import { type Eligible, slotPositions } from './eligibility.ts'
import { maskWithRoles, roleSlot, slotOf } from './masking.ts'
import type { WorkOutline } from './roles.ts'

export type SourcedCandidate = SlotFilling & Eligible

/** The words that each wording of a date reads well after. A plain year needs none. */
function dateCues(phrase: string): string[][] {
  if (/^\d+$/.test(phrase)) return [[]]
  return /^(?:\d|c\. |the )/.test(phrase) ? [['in'], ['from'], ['to']] : [['from']]
}

function listRoleCandidates({ record, roleNames, makerSource }: WorkOutline): SourcedCandidate[] {
  const maker = soleMakerName(record.maker)
  const withRoles = roleNames.flatMap(({ role, text, source }): SourcedCandidate[] => {
    const candidate = { ...roleSlot(role), text: role === 'title' ? `“${text}”` : text, source }
    return role === 'year' ? dateCues(text).map((cue) => ({ ...candidate, cue })) : [candidate]
  })
  return maker ? [{ type: 'author', text: maker, source: makerSource }, ...withRoles] : withRoles
}

const MAX_CUE_TOKENS = 3

/** Back to the nearest word that says something: `pupil of`, `moved to`. Undefined if that is too far, or another name. */
function findCue(before: string[]): string[] | undefined {
  const near = before.slice(-MAX_CUE_TOKENS).map((token) => token.toLowerCase())
  const start = near.findLastIndex((token) => !STOP_WORDS.has(token))
  return start >= 0 && /^\p{L}/u.test(itemAt(near, start)) && !slotOf(itemAt(near, start))
    ? near.slice(start)
    : undefined
}

/** A name from a sentence has a cue, if the sentence gives it one. */
export async function listCandidates(outline: WorkOutline, sentences: Sentence[], findNames: NameFinder) {
  const candidates = listRoleCandidates(outline)
  const uncued: SourcedCandidate[] = []
  for (const { text, source, aspect } of sentences) {
    const { tokens, mentions } = maskWithRoles(text, await findNames(text), outline)
    for (const [position, mention] of zip(slotPositions(tokens), mentions)) {
      if (mention.role || mention.type === 'author') continue
      const cue = findCue(tokens.slice(0, position))
      if (cue) candidates.push({ ...mention, source, cue, isOnMaker: aspect === 'maker' })
      else uncued.push({ ...mention, source })
    }
  }
  return { confident: candidates, uncued }
}

/** The paper's masks have no roles, so any name of the right type may fill one. A title is of no type. */
export const withoutRoles = (candidates: SourcedCandidate[]) =>
  candidates.flatMap(({ role, ...candidate }) => (role === 'title' ? [] : candidate))

export const withoutCues = (candidates: SourcedCandidate[]): SourcedCandidate[] =>
  candidates.map(({ text, type, source }) => ({ text, type, source }))
