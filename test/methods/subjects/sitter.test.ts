import { expect, test } from 'vitest'
import { findSitter } from '#methods/subjects/sitter.ts'

test.each([
  ['Portrait of King Philip IV', 'King Philip IV'],
  ['Portrait of Robert Peel (detail)', 'Robert Peel'],
  ['Portrait of Madame de Verninac', 'Madame de Verninac'],
  ['Portrait of a Lady', undefined],
  ['Portrait of Hanna Berg Reading', undefined],
  ['Portrait of Sister Inés Taking Vows', undefined],
  ['Portrait of Lord Ashby’s Hounds', undefined],
])('the sitter of "%s" is %s', (title, sitter) => {
  expect(findSitter(title)).toBe(sitter)
})
