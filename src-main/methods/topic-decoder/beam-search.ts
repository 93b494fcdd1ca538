// The paper's beam search, over a topic's whole text. It returns only whole sentences, with no unknown word and no repeated trigram.
import { itemAt, zip } from '#shared/lists.ts'
import { topIndices } from '#shared/vectors.ts'
import { END, UNKNOWN } from './vocabulary.ts'

export interface Step<State> {
  word: number
  /** The decoder's state when it produced this word. */
  state: State
}

interface Beam<State> {
  steps: Step<State>[]
  logProbability: number
}

export interface WordPredictor<State> {
  initialState: State
  /** Given each beam's last step, returns the log-probability of every next word and the decoder's new state. */
  predictNext(lastSteps: Step<State>[]): Promise<{ logProbabilities: Float32Array; state: State }[]>
}

interface WordBeamSearch<State> extends WordPredictor<State> {
  isFullStop(word: number): boolean
  beamCount: number
  maxLength: number
}

function bannedNextWords(words: number[], isFullStop: (word: number) => boolean): number[] {
  const last = words.at(-1)
  const trigramRepeats = words.filter((_, i) => i > 1 && words[i - 2] === words.at(-2) && words[i - 1] === last)
  const mayEnd = last !== undefined && isFullStop(last)
  return [UNKNOWN, ...trigramRepeats, ...(mayEnd ? [] : [END])]
}

export async function beamSearch<State>({
  initialState,
  predictNext,
  isFullStop,
  beamCount,
  maxLength,
}: WordBeamSearch<State>) {
  let active: Beam<State>[] = [{ steps: [], logProbability: 0 }]
  const finished: Beam<State>[] = []
  for (let length = 0; length < maxLength && active.length; length++) {
    const predictions = await predictNext(active.map(({ steps }) => steps.at(-1) ?? { word: END, state: initialState }))
    const extended = zip(active, predictions).flatMap(([{ steps, logProbability }, { logProbabilities, state }]) => {
      const words = steps.map(({ word }) => word)
      for (const word of bannedNextWords(words, isFullStop)) logProbabilities[word] = -Infinity
      return topIndices(logProbabilities, beamCount)
        .map((word) => ({
          steps: [...steps, { word, state }],
          logProbability: logProbability + itemAt(logProbabilities, word),
        }))
        .filter((beam) => beam.logProbability > -Infinity)
    })
    const best = extended.sort((a, b) => b.logProbability - a.logProbability).slice(0, beamCount - finished.length)
    finished.push(...best.filter(({ steps }) => steps.at(-1)?.word === END))
    active = best.filter((beam) => !finished.includes(beam))
  }
  // Without length normalisation, the shortest text would always win.
  const normalisedScore = ({ steps, logProbability }: Beam<State>) => logProbability / steps.length
  const wholeSentences = [...finished, ...active]
    .sort((a, b) => normalisedScore(b) - normalisedScore(a))
    .map(({ steps }) => steps.slice(0, steps.findLastIndex(({ word }) => isFullStop(word)) + 1))
  return wholeSentences.find((steps) => steps.length) ?? []
}
