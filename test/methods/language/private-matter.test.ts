import { expect, test } from 'vitest'
import { isPrivateMatter } from '#methods/language/private-matter.ts'
import cases from './private-matter.cases.json' with { type: 'json' }

// The `unseen` cases are kept for `npm run bench -- choosing`. Rules fitted to them would spoil that figure.
const { seen } = cases

test('what staff jot down in a notes column is held back', () => {
  expect(seen.private.filter((sentence) => !isPrivateMatter(sentence))).toEqual([])
})

test('label prose passes, though it speaks of money, stores, donors and secrets', () => {
  expect(seen.public.filter(isPrivateMatter)).toEqual([])
})

test('a price of long ago is history, and a recent one is private', () => {
  expect(isPrivateMatter('The artist sold it for £30 in 1851.')).toBe(false)
  expect(isPrivateMatter('We bought it for £30,000 in 2015.')).toBe(true)
})

test('capitals hide nothing', () => {
  expect(seen.private.filter((sentence) => !isPrivateMatter(sentence.toUpperCase()))).toEqual([])
})
