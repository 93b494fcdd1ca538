import { expect, test } from 'vitest'
import { hasOfficeVoice } from '#methods/language/staff-remarks.ts'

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
