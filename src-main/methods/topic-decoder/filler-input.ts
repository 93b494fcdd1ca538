// A masked sentence and its candidates, laid out for BERT: [CLS] sentence [SEP] candidate ; candidate ; [SEP]
import { Tokenizer } from '@huggingface/tokenizers'
import { shuffled } from '#shared/random.ts'
import { openWordPiece } from '#platform/ml/published/model-folder.ts'
import { type Eligible, fitsSomeSlot } from './eligibility.ts'
import { slotOf } from './masking.ts'

export interface SlotCandidate extends Eligible {
  /** How often it is mentioned. */
  count: number
}

/** The maximum sizes of one input. `tokens` (the whole input) and `sentence` count word pieces. */
export const FILLER_LIMITS = { tokens: 96, sentence: 60, slots: 8, candidates: 16 }

/** Stands for a slot among a sentence's word piece ids. */
const SLOT_ID = -1

/** These keys are part of the digest that names a training checkpoint, so a rename would stop runs resuming. */
export interface FillerInput {
  tokens: number[]
  /** The position where BERT's second segment, the candidates, begins. */
  second: number
  /** The position of each slot's mask. Slots beyond the limits are left out. */
  slots: number[]
  /** `of` is the candidate's index in the list that was offered, and `start` and `end` are its span in `tokens`. */
  candidates: { of: number; start: number; end: number; count: number }[]
}

/** Pass the most frequent candidates first. Those that fit are shuffled, so that BERT cannot learn from their order. */
export function createFillerInputBuilder(bertFolder: string) {
  const tokenizer = new Tokenizer(openWordPiece(bertFolder), {})
  const encode = (text: string) => tokenizer.encode(text, { add_special_tokens: false }).ids
  const idOf = (token: string) => tokenizer.token_to_id(token) ?? 0

  return (maskedTokens: string[], candidates: SlotCandidate[]): FillerInput => {
    const sentenceIds = maskedTokens
      .flatMap((token) => (slotOf(token) ? [SLOT_ID] : encode(token)))
      .slice(0, FILLER_LIMITS.sentence)
    const tokens = [idOf('[CLS]'), ...sentenceIds.map((id) => (id === SLOT_ID ? idOf('[MASK]') : id)), idOf('[SEP]')]
    const secondSegmentStart = tokens.length
    const slots = sentenceIds.flatMap((id, index) => (id === SLOT_ID ? index + 1 : []))

    const eligible = candidates
      .map((candidate, index) => ({ ...candidate, index, ids: encode(candidate.text) }))
      .filter((candidate) => candidate.ids.length && fitsSomeSlot(maskedTokens, candidate))
    const included: typeof eligible = []
    let tokensLeft = FILLER_LIMITS.tokens - secondSegmentStart - 1
    for (const candidate of eligible.slice(0, FILLER_LIMITS.candidates)) {
      if (candidate.ids.length >= tokensLeft) continue
      included.push(candidate)
      tokensLeft -= candidate.ids.length + 1
    }
    const shuffleSeed = maskedTokens.join(' ')
    const spans = shuffled(included, shuffleSeed, ({ text }) => text).map(({ index, count, ids }) => {
      const start = tokens.length
      tokens.push(...ids, idOf(';'))
      return { of: index, count, start, end: start + ids.length }
    })
    tokens.push(idOf('[SEP]'))
    return { tokens, second: secondSegmentStart, slots: slots.slice(0, FILLER_LIMITS.slots), candidates: spans }
  }
}

export const bertInputs = ({ tokens, second }: FillerInput) => ({
  tokens: Int32Array.from(tokens),
  positions: Int32Array.from(tokens.keys()),
  segments: Int32Array.from(tokens.keys(), (position) => Number(position >= second)),
})

/** The values of the net's `SlotTensors` (nets/filler.ts) for a batch, with each input padded to `length` tokens. */
export function slotInputs(batch: FillerInput[], length: number) {
  const arrays = {
    tokens: new Int32Array(batch.length * length),
    slots: new Float32Array(batch.length * FILLER_LIMITS.slots * length),
    candidates: new Float32Array(batch.length * FILLER_LIMITS.candidates * length),
    logMentionCounts: new Float32Array(batch.length * FILLER_LIMITS.candidates),
  }
  for (const [exampleIndex, { tokens, slots, candidates }] of batch.entries()) {
    arrays.tokens.set(tokens, exampleIndex * length)
    for (const [slot, position] of slots.entries())
      arrays.slots[(exampleIndex * FILLER_LIMITS.slots + slot) * length + position] = 1
    for (const [candidate, { start, end, count }] of candidates.entries()) {
      const row = exampleIndex * FILLER_LIMITS.candidates + candidate
      arrays.candidates.fill(1 / (end - start), row * length + start, row * length + end)
      arrays.logMentionCounts[row] = Math.log(count)
    }
  }
  return arrays
}
