// Beam search for one sentence at a time. It writes only masks that can be filled, and only sentences that are whole.
import { itemAt, zip } from '#shared/lists.ts'
import { sum } from '#shared/metrics/statistics.ts'
import { topIndices } from '#shared/vectors.ts'
import type { Step, WordPredictor } from './beam-search.ts'
import { endsSentence } from './masking.ts'
import type { DecoderNotes } from './model-files.ts'
import { createSentenceRules, type SentenceBounds } from './sentence-rules.ts'
import { END } from './vocabulary.ts'

const T = JSON.parse(process.env.TUNE ?? '{}')
const BEAM_COUNT = T.beams ?? 12
/** How many of a beam's likeliest next words are tried. */
const BRANCHES = T.branches ?? 12
/**
 * The likeliest sentence says nothing: "The painting is a painting of the painter." So a word is scored by how much likelier
 * it is here than anywhere, as in SLOR (Pauls and Klein, 2012). This weighs its frequency.
 */
const RARITY_WEIGHT = T.rarity ?? 0.5
const GUIDE_BONUS = T.guide ?? 0.5
/** For each use of a word in the work's earlier sentences. */
const REPETITION_PENALTY = T.repeat ?? 1.5
const WORD_BONUS = T.word ?? 0

interface Beam<State> {
  steps: Step<State>[]
  tokens: string[]
  score: number
}

function wordBonuses(
  { vocabulary, counts }: Pick<DecoderNotes, 'vocabulary' | 'counts'>,
  rules: ReturnType<typeof createSentenceRules>,
) {
  const total = sum(counts)
  return (word: number) => {
    const token = itemAt(vocabulary, word)
    const rarity = -Math.log((itemAt(counts, word) + (T.smooth ?? 20)) / total)
    return (
      WORD_BONUS +
      RARITY_WEIGHT * rarity +
      GUIDE_BONUS * Number(rules.isInGuide(token)) -
      REPETITION_PENALTY * rules.countEarlierUses(token)
    )
  }
}

/** The best sentence within the bounds, or undefined if the search finds none that is whole. */
export async function searchSentence<State>(
  { initialState, predictNext }: WordPredictor<State>,
  notes: Pick<DecoderNotes, 'vocabulary' | 'counts' | 'length'>,
  bounds: SentenceBounds,
): Promise<Step<State>[] | undefined> {
  const rules = createSentenceRules(bounds)
  const bonusOf = wordBonuses(notes, rules)
  let active: Beam<State>[] = [{ steps: [], tokens: [], score: 0 }]
  const finished: Beam<State>[] = []
  for (let length = 0; length < notes.length && active.length; length++) {
    const predictions = await predictNext(active.map(({ steps }) => steps.at(-1) ?? { word: END, state: initialState }))
    const extended = zip(active, predictions).flatMap(([{ steps, tokens, score }, { logProbabilities, state }]) =>
      topIndices(logProbabilities, BRANCHES).flatMap((word) => {
        const token = itemAt(notes.vocabulary, word)
        if (!rules.mayWrite(tokens, token) || itemAt(logProbabilities, word) < (T.floor ?? -6)) return []
        if (endsSentence(token) && itemAt(logProbabilities, word) < (T.stop ?? -1.5)) return []
        const gain = itemAt(logProbabilities, word) + bonusOf(word)
        return { steps: [...steps, { word, state }], tokens: [...tokens, token], score: score + gain }
      }),
    )
    const { ended = [], open = [] } = Object.groupBy(extended, ({ tokens }) =>
      tokens.some(endsSentence) ? 'ended' : 'open',
    )
    finished.push(...ended)
    active = open.sort((a, b) => b.score - a.score).slice(0, BEAM_COUNT)
  }
  return finished.sort((a, b) => b.score - a.score).find(({ tokens }) => rules.isWhole(tokens))?.steps
}
