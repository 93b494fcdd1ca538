// Updates the machine-written sentences of an edited text to the current facts. Nothing is stored until a person saves
// or approves the result.
import { titleOfThingFact } from '#shared/api/things.ts'
import { replaceSentences, restsOn, type Sentence, toldIn } from '#shared/description.ts'
import { makerClause } from '#shared/records/makers/maker.ts'
import { normaliseSpace } from '#shared/text.ts'
import type { Work } from '#shared/work.ts'
import { type Basis, cellsCitedBy, recordCell } from './basis.ts'
import type { CurrentSources } from './current-sources.ts'
import { correctSentence } from './facts/decisions.ts'
import { toSentence } from './facts/fact.ts'
import { fromRecord } from './facts/from-record.ts'

/** Whether a stored sentence on the maker disagrees with how the maker's cell is parsed now. */
function misstatesMaker(sentence: Sentence, { maker }: Work): boolean {
  const clause = maker.unread === null && makerClause(maker)
  const statesMaker = cellsCitedBy(sentence).some(([field]) => field === 'maker') && sentence.text.includes(' is by ')
  return statesMaker && !!clause && !sentence.text.includes(clause)
}

/** If anything that a language model's sentence rests on has changed, it gives way to what is left of that. */
function refreshComposed(sentence: Sentence, sources: CurrentSources, basis: Basis): Sentence[] | undefined {
  const isValid = restsOn(sentence).every((note) => !refreshSentence(note, sources, basis))
  return isValid ? undefined : refreshSentences(toldIn(sentence), sources, basis)
}

/** The replacement for a machine-written sentence: empty if it must be removed, undefined if it is still valid. */
export function refreshSentence(sentence: Sentence, sources: CurrentSources, basis: Basis): Sentence[] | undefined {
  if (sentence.composed) return refreshComposed(sentence, sources, basis)
  const { work } = sources
  const overruling = sources.findOverruling(sentence)
  // A sentence that was worded from several facts cannot take one fact's correction as its text.
  const isQuoted = !sentence.sources || sentence.source.fact === overruling?.fact
  if (overruling)
    return overruling.correction && isQuoted && !isFromClaims(sentence) ? [correctSentence(sentence, overruling)] : []
  if (sentence.source.kind === 'person') return undefined
  const restriction = sources.restrictionOn(sentence, basis.library)
  if (restriction) return restriction === 'rewritten' ? sources.findRewording(sentence) : []
  const cited = cellsCitedBy(sentence)
  const currentCell = (name: (typeof cited)[number][0]) => (name === 'title' ? work.title : recordCell(work, name))
  const isStale = cited.some(([name, storedCell]) => normaliseSpace(storedCell) !== normaliseSpace(currentCell(name)))
  if (!isStale && !misstatesMaker(sentence, work)) return undefined
  return cited.some(([field]) => field === 'title' || field === 'type') ? [] : fromRecord(sources).map(toSentence)
}

const isFromClaims = ({ source }: Sentence) =>
  source.checkedBy !== undefined || titleOfThingFact(source.fact ?? '') !== undefined

export const refreshSentences = (sentences: Sentence[], sources: CurrentSources, basis: Basis): Sentence[] =>
  replaceSentences(sentences, (sentence) => refreshSentence(sentence, sources, basis))
