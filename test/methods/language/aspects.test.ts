import { expect, test } from 'vitest'
import { sum } from '#shared/metrics/statistics.ts'
import examples from '#models/aspects.json' with { type: 'json' }
import { MAKER_ASPECTS, rateMakerSentences, rateWorkSentences, WORK_ASPECTS } from '#methods/language/aspects.ts'

const ON_A_WORK = {
  shown: 'A boy in a straw hat sits on a gate, holding a fishing rod.',
  meaning: 'The hourglass is a symbol of death, and alludes to the folly of pride.',
  manner: 'Broad brushstrokes and a cool palette flatten the forms.',
  making: 'A bishop commissioned it for his chapel during the plague.',
  history: 'The gallery acquired it from a private collection in 1934.',
  aside: 'Scholars disagree about a copy, which appears in a film.',
  private: 'Loan agreement and valuation to be checked.',
}
const ON_A_MAKER = {
  distinctive: 'She is known for her moonlit harbours, painted in muted colour.',
  life: 'She was born in Ghent, married a lawyer and died in Brussels.',
  aside: 'Her works are held in many museums and collections.',
}

const topFor = (aspect, sentences, ratings) =>
  sentences[ratings.indexOf(ratings.toSorted((a, b) => b[aspect] - a[aspect])[0])]

/** It gives one vector to `alike`, and another to every other sentence. */
function encoderThatGroups(id, alike) {
  const asked = []
  async function embed(sentences) {
    asked.push(...sentences)
    return sentences.map((text) => (alike.includes(text) ? Float32Array.of(1, 0) : Float32Array.of(0, 1)))
  }
  return { id, embed, asked }
}

test.each(WORK_ASPECTS)('with no model, the right sentence on a work comes first for %s', async (aspect) => {
  const sentences = Object.values(ON_A_WORK)
  expect(topFor(aspect, sentences, await rateWorkSentences(sentences, undefined))).toBe(ON_A_WORK[aspect])
})

test.each(MAKER_ASPECTS)('with no model, the right sentence on a maker comes first for %s', async (aspect) => {
  const sentences = Object.values(ON_A_MAKER)
  expect(topFor(aspect, sentences, await rateMakerSentences(sentences, undefined))).toBe(ON_A_MAKER[aspect])
})

test('any text gets probabilities that sum to 1, and unknown words decide nothing', async () => {
  for (const rate of [rateWorkSentences, rateMakerSentences])
    for (const rating of await rate(['', '…', 'Zorbled quux', '富嶽三十六景'], undefined)) {
      expect(sum(Object.values(rating))).toBeCloseTo(1)
      expect(Math.max(...Object.values(rating))).toBeLessThan(0.5)
    }
})

test('the encoder places a sentence that shares no word with the examples', async () => {
  for (const aspect of ['manner', 'history']) {
    const encoder = encoderThatGroups(aspect, [...examples.work[aspect], 'Zorbled quux'])
    const [rating] = await rateWorkSentences(['Zorbled quux'], encoder)
    expect(rating[aspect]).toBeGreaterThan(0.9)
  }
})

test('the examples are embedded once, and not before there is something to rate', async () => {
  const encoder = encoderThatGroups('counted', [])
  expect(await rateWorkSentences([], encoder)).toEqual([])
  expect(encoder.asked).toEqual([])
  await rateWorkSentences(['First.'], encoder)
  await rateWorkSentences(['Second.'], encoder)
  expect(encoder.asked.slice(-2)).toEqual(['First.', 'Second.'])
})

test('rating works again after the encoder has failed', async () => {
  const failing = { id: 'flaky', embed: () => Promise.reject(new Error('The worker stopped.')) }
  await expect(rateMakerSentences(['A.'], failing)).rejects.toThrow('The worker stopped.')
  expect(await rateMakerSentences(['A.'], encoderThatGroups('flaky', []))).toHaveLength(1)
})
