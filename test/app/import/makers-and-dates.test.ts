// A maker or a date with anything added that is not understood is never stated as plain authorship or as a year.
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { parseDate } from '#shared/records/dates/parse.ts'
import { BLANK_FIELDS } from '#shared/records/fields.ts'
import { parseMaker } from '#shared/records/makers/parse.ts'
import { capitalise } from '#shared/text.ts'
import { fromRecord } from '#app/describe/facts/from-record.ts'
import { selectMakers } from '#app/import/rows/row-makers.ts'

const SEEDED = { seed: 16, numRuns: 5000 }

/** Made of syllables that no word of the parsers has. */
const unknownWord = fc
  .array(fc.constantFrom('zor', 'qua', 'blix', 'vum', 'köp', 'thry', 'ñek'), { minLength: 2, maxLength: 3 })
  .map((syllables) => syllables.join(''))
const unknownWords = fc.array(unknownWord, { minLength: 1, maxLength: 2 }).map((words) => words.join(' '))

/** Real qualifiers, some of which the parser does not know. */
const qualifier = fc.constantFrom(
  ...`copy, school, rejected, workshop of, not by, wrongly given to, associate of, assistant to, overpainted by, in part by, old copy after,
   retouched by, reproduction of, Replik nach, Gehilfe von, Mitarbeiter des, Fälschung, aiuto di, collaboratore di, derivato da, émule de,
   inspiré par, helper van, medhjälpare till, ayudante de, réplica de, kopio, krąg, podle`.split(/,\s+/),
)

const MAKERS = [
  'Rembrandt',
  'CARAVAGGIO',
  'Ada Marlow',
  'J. M. W. Turner',
  'GOGH, Vincent van',
  'Marlow, Ada',
  'COROT Camille',
  'Pieter Bruegel the Elder',
  'Claude Monet (French, 1840–1926)',
  'Edvard Munch, Norwegian, 1863-1944',
  'Artist: Ada Marlow, 1840-1902',
  'Hart, Lowell & Finch',
  'Master of Flémalle',
  'Ada Marlow; Peter Vane',
]
const DATES = [
  '1642',
  '1642-1650',
  '1642–3',
  '18 June 1889',
  '1889-06-18',
  '1590s',
  '17th century',
  'Sign. 1886',
  '200 BC',
  'XVIIe siècle',
]

const BRACKETS = [
  (cell, words) => `${cell} (${words})`,
  (cell, words) => `${cell} [${words}]`,
  (cell, words) => `(${words}) ${cell}`,
  (cell, words) => `${words}: ${cell}`,
]

/** Small words anywhere between two others, and words in either case in a bracket or as a label. */
const additions = (words) =>
  fc.oneof(
    fc.tuple(words, fc.nat()).map(([added, place]) => (cell) => {
      const parts = cell.split(' ')
      return parts.toSpliced(place % (parts.length + 1), 0, added.toLowerCase()).join(' ')
    }),
    words.map((added) => (cell) => `${cell}, ${added.toLowerCase()}`),
    fc.tuple(words, fc.boolean(), fc.constantFrom(...BRACKETS)).map(
      ([added, isCapital, put]) =>
        (cell) =>
          put(cell, isCapital ? capitalise(added) : added),
    ),
  )

const said = (maker, date) =>
  fromRecord({ work: { ...BLANK_FIELDS, maker: parseMaker(maker), date: parseDate(date) } })[0].text

test('each of these makers and dates is stated as it stands', () => {
  for (const maker of MAKERS) expect(said(maker, '')).toMatch(/^The work is by /)
  for (const date of DATES) expect(said('', date)).toMatch(/^The work dates from /)
})

test('a maker with unknown words is quoted whole', async () => {
  const property = fc.property(fc.constantFrom(...MAKERS), additions(unknownWords), (maker, add) => {
    expect([parseMaker(add(maker)).name, said(add(maker), '')]).toEqual([
      null,
      `The work is recorded under “${add(maker)}”.`,
    ])
  })
  await fc.assert(property, SEEDED)
})

test('a name under any qualifier, known or not, is never the plain maker', async () => {
  // One unknown word with a capital, straight before a name, cannot be told from a given name.
  const led = fc.oneof(
    qualifier.filter((words) => !/^(?:kopio|krąg|podle)$/.test(words)),
    fc.tuple(unknownWord, fc.constantFrom('of', 'to', 'by', 'von', 'de', 'di', 'van')).map((words) => words.join(' ')),
  )
  const leading = led.map((words) => (cell) => `${capitalise(words)} ${cell}`)
  const one = fc.constantFrom(...MAKERS.filter((maker) => !/;|:/.test(maker)))
  const property = fc.property(one, fc.oneof(leading, additions(qualifier)), (maker, add) => {
    const { name, qualifier } = parseMaker(add(maker))
    expect(name === null || qualifier !== null, add(maker)).toBe(true)
  })
  await fc.assert(property, SEEDED)
})

test('nor is one with such words in a column of roles, qualifiers or suffixes', async () => {
  const column = fc.constantFrom('roles', 'qualifiers', 'suffixes')
  const property = fc.property(
    fc.constantFrom(...MAKERS),
    column,
    fc.oneof(qualifier, unknownWords),
    (names, name, words) => {
      const { maker } = selectMakers({
        names,
        roles: '',
        qualifiers: '',
        suffixes: '',
        ids: '',
        [name]: capitalise(words),
      })
      expect(said(maker, ''), maker).not.toMatch(/is by \p{Lu}/u)
    },
  )
  await fc.assert(property, SEEDED)
})

test('a date with unknown words has no years, and is quoted whole', async () => {
  const words = fc.oneof(
    unknownWords,
    fc.constantFrom('acquired', 'doubtful', 'not', 'false date', 'original', 'Ankauf'),
  )
  const property = fc.property(fc.constantFrom(...DATES), additions(words), (date, add) => {
    expect(parseDate(add(date))).toMatchObject({ earliest: null, latest: null })
    expect(said('', add(date))).toBe(`The work is dated “${add(date)}” in the record.`)
  })
  await fc.assert(property, SEEDED)
})

test('a year with any qualifier is never exact', async () => {
  const words = fc.constantFrom(
    'c.',
    'um',
    'vers',
    'probably',
    '?',
    'before',
    'après',
    'troligen',
    'not before',
    'exhibited',
    'restored',
    'frame',
  )
  const property = fc.property(fc.integer({ min: 1000, max: 2020 }), additions(words), (year, add) => {
    expect(said('', add(String(year)))).not.toBe(`The work dates from ${year}.`)
  })
  await fc.assert(property, SEEDED)
})
