import { expect, test } from 'vitest'
import { cutToClause, hasMainClause } from '#methods/language/clauses.ts'
import { tagWords } from '#methods/language/parts-of-speech.ts'

const FERRY = 'The painting shows a ferry crossing a wide river at dusk'

test.each([
  `${FERRY}, while a line of cattle waits on the far bank beneath the willows.`,
  `${FERRY}, with a line of cattle on the far bank beneath the old willows.`,
  `${FERRY}; a line of cattle waits on the far bank beneath the willows.`,
  'The painting shows a ferry (a flat boat on a rope, common at the time) crossing a wide river at dusk.',
])('“%s” is cut to a whole sentence', (sentence) => {
  expect(cutToClause(sentence, 15)).toBe(`${FERRY}.`)
  expect(cutToClause(sentence, 40)).toBe(sentence)
})

test.each([
  ['a qualification', `${FERRY}, although the boat may be a later addition by another hand.`],
  [
    'the end of a list',
    'The painting shows a ferry with a horse, a cart, two monks, a dog, a pedlar, and a crate of geese.',
  ],
  [
    'the main clause',
    'When the artist came back from her long stay in the south, with no money at all, she painted the ferry.',
  ],
  [
    'the outcome of a dispute',
    'The painting was long thought to be a copy by a pupil, which cleaning has now shown to be untrue.',
  ],
])('no cut loses %s', (_, sentence) => {
  expect(cutToClause(sentence, 15)).toBeUndefined()
})

test('a verb that looks like a noun makes a main clause, and a caption has none', () => {
  const hasOne = (text) => hasMainClause(tagWords(text))
  expect(hasOne('Reapers rest under a pear tree.')).toBe(true)
  expect(hasOne('Klee’s style combines delicate line and simple signs.')).toBe(true)
  expect(hasOne('A detail of the left wing of the altar.')).toBe(false)
})
