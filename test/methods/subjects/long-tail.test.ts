import { afterAll, expect, test } from 'vitest'
import { gatherClues } from '#methods/subjects/from-record.ts'
import { findInIconclass } from '#methods/subjects/long-tail.ts'
import { makeFolder } from '../../support/folders.ts'
import { ICONCLASS_FILES, writeIconclass } from '../../support/iconclass.ts'

const folder = makeFolder()
afterAll(folder.remove)
const installed = writeIconclass(folder)

const find = (record, from = installed) => findInIconclass(from, record, gatherClues(record))

test.each([
  ['25G3; 71C221(+1)', 'Abraham marries Keturah', '71C221'],
  ['71CC221', 'Abraham marries Keturah', '71C221'],
  ['11H(BAVO)2(+3) the hermit', 'Saint Bavo', '11H(BAVO)'],
  ['11HH(EUPHEMIA)6', 'Saint Euphemia', '11HH(EUPHEMIA)'],
  ['98B(SENECA)6', 'Seneca', '98B(SENECA)'],
  ['98B(NERO); 98B(SENECA)68', 'Death of Seneca', '98B(SENECA)68'],
  ['83(SHAKESPEARE, Macbeth, Act 1, scene 3)', 'Macbeth', '83(SHAKESPEARE, Macbeth, Act 1, scene 3)'],
])('the notations %s name %s, whatever the title', (iconclass, name, notation) => {
  expect(find({ title: 'Dido Building Carthage', iconclass })).toEqual({ name, notation, field: 'iconclass' })
})

test.each(['25G3', '34B11(+1)', '92D1916', '71C', '11H(...)', '61B2(NERO)', 'unknown ((', '9)'])(
  'the notation %s is no story or figure',
  (iconclass) => expect(find({ title: 'Untitled', iconclass })).toBeUndefined(),
)

test.each([
  ['The Death of Seneca (detail)', '', 'Death of Seneca', '98B(SENECA)68'],
  ['Dido Building Carthage', '', 'Dido building Carthage', '96B325'],
  ['Scenes from the Life of Peter: The Fall of Simon Magus', '', 'The fall of Simon Magus', '73F215365'],
  ['The Wounded Philoctetes', '', 'Philoctetes', '94D22'],
  ['St Bavo', '', 'Saint Bavo', '11H(BAVO)'],
  ['Sts Cosmas and Damian', 'religious', 'Saints Cosmas and Damian', '11H(COSMAS & DAMIAN)'],
  ['St Euphemia', 'religious', 'Saint Euphemia', '11H'],
  ['The Martyrdom of Saint Irénée', '', 'Saint Irénée', '11H'],
])('the title "%s" names its subject', (title, type, name, notation) => {
  expect(find({ title, type })).toEqual({ name, notation, field: 'title' })
})

test.each([
  ['Seneca', 'portrait'],
  ['Bust of Seneca', 'historical'],
  ['Seneca Falls in Winter', ''],
  ['Arch of Nero', ''],
  ['The Siege of Paris', 'historical'],
  ['Interior of St Bavo', ''],
  ['St Bavo in Haarlem', ''],
  ['St Ives', ''],
  ['St Bavo Polyptych', 'religious'],
  ['Founding of Santa Maria Maggiore', 'religious'],
  ['Saint John', 'religious'],
  ['Sts Bavo and Euphemia', 'religious'],
  ['Bitten by a Snake', 'mythological'],
  ['', 'religious'],
])('the title "%s" names none', (title, type) => expect(find({ title, type })).toBeUndefined())

test('a copy that git made on Windows reads the same', () => {
  const files = Object.entries(ICONCLASS_FILES).map(([name, text]) => [name, text.replaceAll('\n', '\r\n')])
  const copy = writeIconclass(folder, 'windows', Object.fromEntries(files))
  expect(find({ title: 'Dido Building Carthage' }, copy)?.name).toBe('Dido building Carthage')
})
