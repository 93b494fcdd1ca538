import { expect, test } from 'vitest'
import { plainText } from '#shared/description.ts'
import { parseDate } from '#shared/records/dates/parse.ts'
import { BLANK_FIELDS } from '#shared/records/fields.ts'
import { parseMaker } from '#shared/records/makers/parse.ts'
import { fromRecord } from '#app/describe/facts/from-record.ts'

function sentenceFor({ maker = '', date = '', ...fields }) {
  return plainText(
    fromRecord({ work: { ...BLANK_FIELDS, id: 'W', ...fields, maker: parseMaker(maker), date: parseDate(date) } }),
  )
}

test.each([
  [{ maker: 'GOGH, Vincent van', date: 'c. 1888' }, 'The work is by Vincent van Gogh and dates from c. 1888.'],
  [{ maker: 'Workshop of Rubens', date: '1620s' }, 'The work is from the workshop of Rubens and dates from the 1620s.'],
  [{ maker: 'Attributed to Titian', timeframe: '1501-1550' }, 'The work is attributed to Titian.'],
  [{ maker: 'Unknown', date: 'After 1830' }, 'The work is by an unknown maker and dates from after 1830.'],
  [{ date: 'exhibited 1804' }, 'The work was exhibited in 1804.'],
  [{ date: 'date not known' }, ''],
])('the record’s doubts survive: %j', (record, expected) => {
  expect(sentenceFor(record)).toBe(expected)
})

test('the school, the movement and the medium join the maker and the date in one sentence', () => {
  const record = {
    maker: 'Claude Monet',
    date: '1890',
    school: 'French',
    style: 'Impressionism',
    technique: 'Oil on canvas, 73 x 92 cm',
  }
  expect(sentenceFor(record)).toMatch(/^[^.]*French Impressionist[^.]*oil on canvas[^.\d]*Claude Monet[^.]*1890\.$/)
})
