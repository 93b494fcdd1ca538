// Fills each slot of a masked sentence with a candidate that is eligible for it, or leaves it empty.
import { groupBy, itemAt } from '#shared/lists.ts'
import { toMatchKey } from '#shared/text.ts'
import { type NamedArrays, unstack } from '#platform/ml/graph/arrays.ts'
import { defaultModelSetup } from '#platform/ml/runtime/model-setup.ts'
import type { Urgency } from '#platform/ml/runtime/worker.ts'
import { findActiveModelId, trainedModelPath } from '#platform/ml/train/trained-models.ts'
import type { EngineContext } from '#data/context.ts'
import { assignCandidates, type Eligible, hasChoice, type SlotScorer } from './eligibility.ts'
import { createFillerInputBuilder, FILLER_LIMITS, type FillerInput, type SlotCandidate } from './filler-input.ts'
import type { EntityMention } from './masking.ts'
import { readFiller, requireSameBaseModel } from './model-files.ts'
import type { ExplainTasks } from './model-tasks.ts'

/** Subtracted from the score of a candidate that did not fit in BERT's input, to rank it below the rest. */
const TRUNCATION_PENALTY = 1e3

/** All forms of the maker's name (the slot type `author`) share one identity, so they count as one candidate. */
export const mentionIdentity = ({ type, text }: EntityMention) =>
  type === 'author' ? type : `${type} ${toMatchKey(text)}`

/** The first of each group of equal mentions, with the group's size. The most frequent comes first. */
export function countCandidates<Mention extends Eligible>(mentions: Mention[]): (Mention & SlotCandidate)[] {
  const groups = groupBy(mentions, (mention) => [mentionIdentity(mention), mention.role, mention.cue].join()).values()
  return Array.from(groups, (group) => ({ ...group[0], count: group.length })).sort((a, b) => b.count - a.count)
}

export function scoreByFrequency(candidates: SlotCandidate[]): SlotScorer {
  return (_, candidateIndex) => Math.log(itemAt(candidates, candidateIndex).count)
}

/** logits: [slots, candidates]. A slot or candidate that did not fit in the input is scored by frequency. */
function scoreByLogits(input: FillerInput, logits: Float32Array, candidates: SlotCandidate[]): SlotScorer {
  const rows = unstack(logits, FILLER_LIMITS.candidates).slice(0, input.slots.length)
  const fallback = scoreByFrequency(candidates)
  return (slotIndex, candidateIndex) => {
    const column = input.candidates.findIndex(({ of: offeredIndex }) => offeredIndex === candidateIndex)
    return rows[slotIndex]?.[column] ?? fallback(slotIndex, candidateIndex) - TRUNCATION_PENALTY
  }
}

export interface SlotFiller {
  /** The trained model's id, or null for `FREQUENCY_FILLER`. */
  id: string | null
  fill<Candidate extends SlotCandidate>(
    maskedTokens: string[],
    candidates: Candidate[],
  ): Promise<(Candidate | undefined)[]>
}

export function trainedFiller(
  { worker, published }: EngineContext,
  id: string,
  arrays: NamedArrays,
  urgency: Urgency,
): SlotFiller {
  const { folder } = published.require('filler') // the published BERT that `arrays` adapt
  const buildInput = createFillerInputBuilder(folder)
  return {
    id,
    async fill(maskedTokens, candidates) {
      if (!hasChoice(maskedTokens, candidates)) return FREQUENCY_FILLER.fill(maskedTokens, candidates)
      const input = buildInput(maskedTokens, candidates)
      const logits = await worker.run<ExplainTasks, Float32Array>(urgency, (tasks, device) =>
        tasks.scoreSlots(defaultModelSetup(device, folder), { id, arrays }, input),
      )
      return assignCandidates(maskedTokens, candidates, scoreByLogits(input, logits, candidates))
    },
  }
}

export const FREQUENCY_FILLER: SlotFiller = {
  id: null,
  fill: async (maskedTokens, candidates) => assignCandidates(maskedTokens, candidates, scoreByFrequency(candidates)),
}

export function activeFiller(context: EngineContext, urgency: Urgency): SlotFiller {
  const id = findActiveModelId(context.project.db, 'filler')
  if (!id) return FREQUENCY_FILLER
  const { arrays, notes } = readFiller(trainedModelPath(context.project, id))
  requireSameBaseModel(id, notes.model, context.published.require('filler').id)
  return trainedFiller(context, id, arrays, urgency)
}
