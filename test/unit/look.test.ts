import { expect, test } from 'vitest'
import { claimsOf, phraseOf } from '../../src-main/features/recognise/looking/claims.ts'
import { lookAt } from '../../src-main/features/recognise/looking/look.ts'

test.each([
  ['a man sitting on a horse in the middle of a field.', ['a man', ' sitting on a horse', ' in the middle of a field']],
  ['a woman in a black and white dress with a collar.', ['a woman', ' in a black and white dress', ' with a collar']],
  ['a tall building under a dark, stormy sky.', ['a tall building', ' under a dark, stormy sky']],
  ['a man on a horse, likely a general.', ['a man', ' on a horse']],
  ['a bridge over a river in Paris in 1889.', ['a bridge', ' over a river']],
  ['a street with a black man at a stall.', ['a street']],
  ['the Virgin Mary and the infant Jesus.', []],
])('%j holds the claims %j', (answer, claims) => {
  expect(claimsOf(answer)).toEqual(claims)
})

test('a list that is cut short is still a list', () => {
  const claims = claimsOf('a table with a jug, a bowl of cherries, and a plate of food.')
  expect(phraseOf(claims.slice(0, -1))).toBe('a table with a jug and a bowl of cherries')
})

/** A phrase fits by 6, gains 1 for each of the `true` words in it, and loses 2 for each of the `false`. */
function lookerOf(answers, objects, { trueWords, falseWords }) {
  const among = (phrase, some) => some.filter((word) => phrase.includes(word)).length
  return {
    captioner: { id: 'c', answer: async () => answers },
    checkers: ['e', 'd'],
    detect: async () => objects.map((label) => ({ label, confidence: 0.99, centre: [0.1, 0.9], area: 0.2 })),
    fits: async (_, phrases) =>
      new Map(phrases.map((one) => [one, 6 + among(one, trueWords) - 2 * among(one, falseWords)])),
  }
}

test('a claim stays only if SigLIP or DETR bears it out', async () => {
  const answers = [
    'a woman sitting on a chair with a parrot.',
    'three women.',
    'Queen Anne.',
    'are trees and a castle.',
    'a red dress.',
  ]
  const looker = lookerOf(answers, ['person', 'chair', 'dog', 'laptop'], {
    trueWords: ['trees', 'red', 'women'],
    falseWords: ['parrot', 'castle'],
  })
  expect((await lookAt(looker, '')).statements.map(({ text }) => text)).toEqual([
    'The picture shows a woman sitting on a chair, wearing a red dress, with trees in the background.',
    'There is also a dog at the lower left.',
  ])
})

test('with nothing borne out, nothing is said', async () => {
  const looker = lookerOf(['a battle.', 'a scene.', 'Troy.', 'are trees.', ''], [], {
    trueWords: ['trees'],
    falseWords: ['battle'],
  })
  expect((await lookAt(looker, '')).statements).toEqual([])
})
