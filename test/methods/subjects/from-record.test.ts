import { expect, test } from 'vitest'
import { readRecordSubjects } from '#methods/subjects/from-record.ts'

const namesFor = (record) => [...new Set(readRecordSubjects(record).sure.map(({ entry }) => entry.name))]

test.each([
  ['The Flight into Egypt', 'Flight into Egypt'],
  ['La Fuite en Égypte', 'Flight into Egypt'],
  ['Die Flucht nach Ägypten', 'Flight into Egypt'],
  ['La fuga in Egitto', 'Flight into Egypt'],
  ['La huida a Egipto', 'Flight into Egypt'],
  ['De vlucht naar Egypte', 'Flight into Egypt'],
  ['LANDSCAPE WITH THE FLIGHT INTO EGYPT (detail)', 'Flight into Egypt'],
  ['Rest on the Flight into Egypt', 'Rest on the Flight into Egypt'],
  ['De aanbidding der koningen', 'Adoration of the Magi'],
  ['Scenes from the Life of Christ: Last Supper', 'Last Supper'],
  ['St Jerome', 'Saint Jerome'],
  ['Der heilige Hieronymus', 'Saint Jerome'],
  ['Bacco e Arianna', 'Bacchus and Ariadne'],
])('the subject of “%s” is %s', (title, name) => {
  expect(namesFor({ title })[0]).toBe(name)
})

test('the saints whom a title lists follow its subject', () => {
  expect(namesFor({ title: 'Crucifixion with Sts Peter and Jerome' })).toEqual([
    'Crucifixion',
    'Saint Peter',
    'Saint Jerome',
  ])
})

test.each([
  'The Lot at St Cirq',
  'Torso of Venus',
  'St Paul’s from the Thames',
  'Venus, a Favourite Spaniel',
  'Madonna Lilies',
  'Saint Bernard Dogs',
  'The Last Supper of the Condemned Poacher',
  'St Mark’s Square, Venice',
  'Interior of the Church of St Peter',
  'The Temple of Jupiter',
  'Portrait of a Lady as Diana',
  'Endymion Porter',
  'Still Life with Lemons',
  'Untitled',
  '',
])('“%s” has no subject, whatever names it borrows', (title) => {
  expect(namesFor({ title })).toEqual([])
})

test('a name that anyone may have is a subject only in a narrative picture', () => {
  expect(namesFor({ title: 'Diana', type: 'mythological' })).toEqual(['Diana'])
  expect(namesFor({ title: 'Diana', type: 'portrait' })).toEqual([])
  expect(readRecordSubjects({ title: 'Diana' })).toMatchObject({ sure: [], doubtful: [{ name: 'Diana' }] })
})

test.each([
  [{ subject: 'donkeys; Saint Joseph | Fuite en Égypte' }, 'subject'],
  [{ iconclass: '25G3; 73B641(+3) on the road' }, 'iconclass'],
])('the cataloguer’s %j gives the subject that the title does not', (cells, field) => {
  const [main] = readRecordSubjects({ title: 'Evening Landscape', ...cells }).sure
  expect([main.entry.name, main.field]).toEqual(['Flight into Egypt', field])
})
