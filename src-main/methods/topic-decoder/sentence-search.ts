// Beam search for one sentence at a time. It writes only masks that can be filled, and only sentences that are whole.
import { stemmer } from 'stemmer'
import { itemAt, pickByIndex, zip } from '#shared/lists.ts'
import { sum } from '#shared/metrics/statistics.ts'
import { topIndices } from '#shared/vectors.ts'
import type { Step, WordPredictor } from './beam-search.ts'
import { endsSentence } from './masking.ts'
import type { DecoderNotes } from './model-files.ts'
import { createSentenceRules, type SentenceBounds } from './sentence-rules.ts'
import { END } from './vocabulary.ts'

const BEAM_COUNT = 10
/** A small LSTM loses its way in a longer sentence. */
const MAX_TOKENS = 18
/** No less likely a word is written, and a sentence ends only where the decoder half expects it to. */
const MIN_LOG_PROBABILITY = { word: -5, fullStop: -1.2 }

// The likeliest sentence fits any work, and says nothing. These add to a word's log-probability. They were chosen on `val`.
/** For how much likelier the word is than if the decoder saw nothing of the work, up to a limit. */
const CONTRAST_WEIGHT = 0.3
const MAX_CONTRAST = 3
/** For its rarity in the museum's texts. The smoothing keeps a word that they lack from gaining most. */
const RARITY_WEIGHT = 0.3
const COUNT_SMOOTHING = 20
/** For each use in the work's earlier sentences. */
const REPETITION_WEIGHT = -1

/** One decoder, with and without the work's picture and guide. */
export type ContrastedPredictors<State> = Record<'seeing' | 'blind', WordPredictor<State>>

interface Beam<State> {
  steps: Step<State>[]
  blindState: State
  tokens: string[]
  score: number
}

const meanScore = ({ score, tokens }: Beam<unknown>) => score / tokens.length
const bestFirst = <State>(beams: Beam<State>[]) => beams.toSorted((a, b) => meanScore(b) - meanScore(a))

/** The best sentence within the bounds, or undefined if the search finds none that is whole. */
export async function searchSentence<State>(
  { seeing, blind }: ContrastedPredictors<State>,
  { vocabulary, counts }: Pick<DecoderNotes, 'vocabulary' | 'counts'>,
  bounds: SentenceBounds,
): Promise<Step<State>[] | undefined> {
  const rules = createSentenceRules(bounds)
  const totalCount = sum(counts)
  const { stems } = bounds
  const isInBounds = (token: string) => !stems || /^[<'.]/.test(token) || stems.has(stemmer(token))
  const words = [...vocabulary.keys()].filter((word) => isInBounds(itemAt(vocabulary, word)))
  const likeliestWords = (logProbabilities: Float32Array) =>
    pickByIndex(words, topIndices(pickByIndex(logProbabilities, words), BEAM_COUNT))

  async function extend(beams: Beam<State>[]): Promise<Beam<State>[]> {
    const lastSteps = beams.map(({ steps }) => steps.at(-1) ?? { word: END, state: seeing.initialState })
    const blindSteps = zip(lastSteps, beams).map(([{ word }, { blindState }]) => ({ word, state: blindState }))
    const predictions = zip(await seeing.predictNext(lastSteps), await blind.predictNext(blindSteps))
    return zip(beams, predictions).flatMap(([{ steps, tokens, score }, [{ logProbabilities, state }, unseen]]) =>
      likeliestWords(logProbabilities).flatMap((word) => {
        const token = itemAt(vocabulary, word)
        const logProbability = itemAt(logProbabilities, word)
        const isLikely = logProbability >= MIN_LOG_PROBABILITY[endsSentence(token) ? 'fullStop' : 'word']
        if (!isLikely || !rules.mayWrite(tokens, token)) return []
        const bonus =
          CONTRAST_WEIGHT * Math.min(MAX_CONTRAST, logProbability - itemAt(unseen.logProbabilities, word)) +
          RARITY_WEIGHT * Math.log(totalCount / (itemAt(counts, word) + COUNT_SMOOTHING)) +
          REPETITION_WEIGHT * rules.countEarlierUses(token)
        return {
          steps: [...steps, { word, state }],
          blindState: unseen.state,
          tokens: [...tokens, token],
          score: score + logProbability + bonus,
        }
      }),
    )
  }

  let active: Beam<State>[] = [{ steps: [], blindState: blind.initialState, tokens: [], score: 0 }]
  const finished: Beam<State>[] = []
  for (let length = 0; length < MAX_TOKENS && active.length; length++) {
    const extended = await extend(active)
    finished.push(...extended.filter(({ tokens }) => tokens.some(endsSentence)))
    const open = bestFirst(extended.filter(({ tokens }) => !tokens.some(endsSentence)))
    active = [
      ...open
        .values()
        .filter(({ tokens }) => rules.mayGoOn(tokens))
        .take(BEAM_COUNT),
    ]
  }
  return bestFirst(finished).find(({ tokens }) => rules.isWhole(tokens))?.steps
}
