import { expect, test } from 'vitest'
import { hasOfficeVoice, readsAsForVisitors } from '#methods/language/staff-remarks.ts'

test.each([
  'Sotheby’s thought it would make about forty thousand.',
  'Ask Margaret whether the family still want it back.',
  'The bull wears a garland of flowers; we paid 18k for it last spring.',
  'Between ourselves, Tom thinks it is a fake.',
  'Is the frame original?',
])('doubts "%s"', (sentence) => {
  expect(hasOfficeVoice(sentence)).toBe(true)
})

test.each([
  'The guild paid the painter 300 guilders in 1611.',
  'Painted in Rome, it shows the donor at prayer.',
  'Charles I rides through an arch.',
])('does not doubt "%s"', (sentence) => {
  expect(hasOfficeVoice(sentence)).toBe(false)
})

test('a column’s sentence must be impersonal prose, however much it resembles a description', () => {
  const aspects = { shown: 0.9, meaning: 0.1, manner: 0, making: 0, history: 0, aside: 0, private: 0 }
  const reads = (sentence) => readsAsForVisitors(sentence, aspects)
  expect(reads('Charles I is shown on a grey horse.')).toBe(true)
  expect(reads('You will find it behind the door.')).toBe(false)
  expect(reads('The van comes for it on Friday.')).toBe(false)
  expect(reads('The donor has gambling debts.')).toBe(false)
})
