import { expect, test } from 'vitest'
import { parseMaker } from '#shared/records/makers/parse.ts'
import { beamSearch } from '#methods/topic-decoder/beam-search.ts'
import { mergeLabelledSentences } from '#methods/topic-decoder/corpus.ts'
import { assignCandidates } from '#methods/topic-decoder/eligibility.ts'
import { countCandidates, scoreByFrequency } from '#methods/topic-decoder/fill-slots.ts'
import { detokenize, maskEntities, withSingleFullStop } from '#methods/topic-decoder/masking.ts'
import { createTokenEncoder, END, UNKNOWN, buildVocabulary } from '#methods/topic-decoder/vocabulary.ts'

function masked(sentence, tags, maker) {
  const names = Object.entries(tags).map(([name, tag]) => {
    return { start: sentence.indexOf(name), end: sentence.indexOf(name) + name.length, tag }
  })
  return maskEntities(sentence, names, parseMaker(maker))
}

test('names are masked by type, and the maker apart from other people', () => {
  const sentence = 'In 1821–22 Constable’s second view of Salisbury shows St John and two dogs.'
  const { tokens, mentions } = masked(sentence, { Constable: 'PER', Salisbury: 'LOC', John: 'PER' }, 'John Constable')
  expect(tokens.join(' ')).toBe(
    "In <date> <author> 's <ordinal> view of <location> shows St <person> and <number> dogs .",
  )
  const left = mentions.map(({ text }) => text)
  expect(detokenize(tokens.map((token) => (token.startsWith('<') ? left.shift() : token)))).toBe(sentence)
})

test.each([
  ['Antonello', 'PER', 'Antonello da Messina', 'author'],
  ['Messina', 'LOC', 'Antonello da Messina', 'location'],
  ['Jan Bruegel', 'PER', 'Pieter Bruegel the Elder', 'person'],
  ['Peter', 'PER', 'Peter Paul Rubens', 'person'],
  ['Van Aelst', 'LOC', 'AELST, Willem van', 'author'],
])('%s, tagged %s in a text on %s, is masked as %s', (name, tag, maker, type) => {
  expect(masked(name, { [name]: tag }, maker).mentions).toEqual([{ type, text: name }])
})

test('a sentence has one stop, at its very end', () => {
  const { tokens } = masked('He wrote "a gift, i.e. a bribe."', {}, '')
  expect(detokenize(withSingleFullStop(tokens))).toBe('He wrote "a gift, i.e. a bribe".')
})

test('a filling takes the article that it needs, and is left as it is', () => {
  const tokens = 'a|Émile Bernard|(|an|useful|copy|)|left|España|in|a|18th century|crate|.'.split('|')
  expect(detokenize(tokens)).toBe('An Émile Bernard (a useful copy) left España in an 18th century crate.')
})

test('rare words are unknown, and a text that is cut gets no end mark', () => {
  const vocabulary = buildVocabulary(
    [
      ['The', 'Virgin', 'sits', '.'],
      ['Then', 'the', 'Virgin', 'weeps', '.'],
    ],
    1,
  )
  const spelled = (tokens, length) => createTokenEncoder(vocabulary, length)(tokens).map((id) => vocabulary[id])
  expect(spelled(['The', 'virgin', 'sits', '.'], 9)).toEqual(['the', 'Virgin', '<unknown>', '.', '<end>'])
  expect(spelled(['The', 'virgin', 'sits', '.'], 2)).toEqual(['the', 'Virgin'])
})

test('a description keeps its order, and takes the topics that were vouched for', () => {
  const vouched = [
    { text: 'The light is cold', topic: 'form' },
    { text: 'It was sold in Paris.', topic: 'context' },
  ]
  expect(mergeLabelledSentences('A man sits here. The light is cold. Signed.', vouched)).toEqual([
    { text: 'A man sits here.', topic: undefined },
    { text: 'The light is cold.', topic: 'form' },
    vouched[1],
  ])
})

test('a slot takes only its own type, and a name other than the maker’s only once', () => {
  const mentions = ['location Delft', 'location Rome', 'location Rome', 'author Vermeer', 'date 1660']
  const offered = countCandidates(mentions.map((one) => ({ type: one.split(' ')[0], text: one.split(' ')[1] })))
  const slots = ['<location>', '<author>', '<location>', '<author>', '<location>', '<person>']
  expect(assignCandidates(slots, offered, scoreByFrequency(offered)).map((one) => one?.text)).toEqual([
    'Rome',
    'Vermeer',
    'Delft',
    'Vermeer',
    undefined,
    undefined,
  ])
})

test('beam search finds the likelier sentence behind the less likely word, and writes no unknown one', async () => {
  const STOP = 2
  const A = 3
  const B = 4
  const C = 5
  const chances = {
    [END]: { [UNKNOWN]: 0.5, [A]: 0.3, [B]: 0.2 },
    [A]: { [STOP]: 0.1, [END]: 0.9 },
    [B]: { [C]: 1 },
    [C]: { [STOP]: 1 },
    [STOP]: { [END]: 1 },
  }
  const next = async (last) =>
    last.map(({ word }) => ({
      logProbabilities: Float32Array.from({ length: 6 }, (_, at) => Math.log(chances[word][at] ?? 0)),
    }))
  const wordsAt = async (beamCount) =>
    (await beamSearch({ predictNext: next, beamCount, maxLength: 9, isFullStop: (word) => word === STOP })).map(
      ({ word }) => word,
    )
  expect(await wordsAt(1)).toEqual([A, STOP])
  expect(await wordsAt(5)).toEqual([B, C, STOP])
})
