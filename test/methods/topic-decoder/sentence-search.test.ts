import { expect, test } from 'vitest'
import { searchSentence } from '#methods/topic-decoder/sentence-search.ts'

/** Searches with a decoder that knows only these sentences, each with its chance. */
async function search(chances, bounds = {}) {
  const sentences = Object.entries(chances).map(([text, chance]) => ({ tokens: text.split(' '), chance }))
  const vocabulary = [...new Set(['<end>', '<unknown>', ...sentences.flatMap(({ tokens }) => tokens)])]
  const chanceOf = (start) =>
    sentences
      .filter(({ tokens }) => start.every((token, index) => tokens[index] === token))
      .reduce((sum, { chance }) => sum + chance, 0)
  const predictNext = async (lastSteps) =>
    lastSteps.map(({ word, state }) => {
      const written = word ? [...state, vocabulary[word]] : []
      const next = vocabulary.map((token) => Math.log(chanceOf([...written, token]) / chanceOf(written)))
      return { logProbabilities: Float32Array.from(next), state: written }
    })
  const notes = { vocabulary, counts: vocabulary.map(() => 1) }
  const predictor = { initialState: [], predictNext }
  const steps = await searchSentence({ seeing: predictor, blind: predictor }, notes, {
    candidates: [],
    earlier: [],
    ...bounds,
  })
  return steps?.map(({ word }) => vocabulary[word]).join(' ')
}

const PLAIN = 'a boat is moored by the mill .'

test.each([
  ['a loop', 'the sitter of this portrait is the portrait of the sitter .'],
  ['a second verb', 'the mill is signed on the left , is typical .'],
  ['a plural after "a"', 'the miller is holding a keys .'],
  ['a verb that disagrees', 'the colour of the sails are pale .'],
  ['two subjects and a singular verb', 'the miller and his wife is asleep .'],
  ['"one of" a singular', 'the mill is one of the oldest building .'],
  ['no verb', 'a view of the mill at dusk .'],
  ['an opening pronoun', 'he was the son of a miller .'],
  ['a name of its own', 'the mill was built near Haarlem by monks .'],
  ['a year of its own', 'the mill was built in 1650 by monks .'],
  ['an unknown word', 'the mill was built of <unknown> by monks .'],
  ['an open quotation', 'the mill is called " the old one .'],
  ['a slot that nothing fills', 'the mill was built for <person> by monks .'],
])('a far likelier sentence with %s is not written', async (_, faulty) => {
  expect(await search({ [faulty]: 0.9, [PLAIN]: 0.1 })).toBe(PLAIN)
  expect(await search({ [faulty]: 1 })).toBeUndefined()
})

test('a mask is written only after its candidate’s cue', async () => {
  const candidates = [{ type: 'person', text: 'Harnoll', cue: ['built', 'for'] }]
  const sentences = {
    'the mill was sold to <person> by monks .': 0.8,
    'the mill was built for <person> by monks .': 0.2,
  }
  expect(await search(sentences, { candidates })).toBe('the mill was built for <person> by monks .')
})

test('only the maker is called a painter', async () => {
  const candidates = [
    { type: 'person', role: 'sitter', text: 'Harnoll' },
    { type: 'author', text: 'Verrin' },
  ]
  const sentences = { '<sitter> was a painter of boats .': 0.8, '<author> was a painter of boats .': 0.2 }
  expect(await search(sentences, { candidates })).toBe('<author> was a painter of boats .')
})

test('a work’s second sentence says something else', async () => {
  const first = 'the mill stands on a low hill .'
  expect(await search({ [first]: 0.9, [PLAIN]: 0.1 })).toBe(first)
  expect(await search({ [first]: 0.9, [PLAIN]: 0.1 }, { earlier: [first.split(' ')] })).toBe(PLAIN)
})
