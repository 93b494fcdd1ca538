import { expect, test } from 'vitest'
import { parseDate } from '#shared/records/dates/parse.ts'
import { parseMaker } from '#shared/records/makers/parse.ts'
import { findEntry } from '#data/handbook/handbook.ts'
import { profileArticle } from '#methods/article-profile/profile.ts'
import { assignCandidates } from '#methods/topic-decoder/eligibility.ts'
import { guideWords } from '#methods/topic-decoder/guide.ts'
import { maskWithRoles } from '#methods/topic-decoder/masking.ts'
import { outlineWork } from '#methods/topic-decoder/roles.ts'
import { listCandidates } from '#methods/topic-decoder/slot-candidates.ts'
import { recordOfArticle } from '#methods/topic-decoder/train-decoder/pretraining-texts.ts'

const TAGS = {
  Verel: 'PER',
  Skarn: 'PER',
  Harnoll: 'PER',
  Jerome: 'PER',
  Virgin: 'MISC',
  Zandvoort: 'LOC',
  Rome: 'LOC',
  Dutch: 'MISC',
}
const findNames = async (text) =>
  [...text.matchAll(/\w+/g)].flatMap(({ 0: name, index: start }) =>
    TAGS[name] ? { start, end: start + name.length, tag: TAGS[name] } : [],
  )

function outline({ maker = 'Ada Verel', date = '1650', subject, ...cells }) {
  const record = {
    title: '',
    type: '',
    school: 'Dutch',
    technique: '',
    ...cells,
    maker: parseMaker(maker),
    date: parseDate(date),
  }
  return outlineWork(record, subject ? [findEntry(subject)] : [], findNames)
}

test.each([
  [
    { title: 'Portrait of Anna Skarn' },
    'Verel painted Skarn, the wife of Harnoll, in 1651.',
    '<author> painted <sitter> , the wife of <person> , in <year> .',
  ],
  [
    { title: 'View of Zandvoort (detail)' },
    'The "View of Zandvoort" shows Zandvoort and not Rome.',
    '<title> shows <place> and not <location> .',
  ],
  [
    { title: 'The Annunciation', subject: 'Annunciation' },
    'In the Annunciation, the Virgin kneels.',
    'In <title> , <figure> kneels .',
  ],
  [
    { title: 'St Jerome', subject: 'Saint Jerome' },
    'It shows St Jerome, in a Dutch room of 1720.',
    'It shows <figure> , in a <school> room of <date> .',
  ],
  [{ title: 'Winter', date: '1650s' }, 'Winter came late in the 1650s.', 'Winter came late in <year> .'],
])('a name with a role in %o has that role’s mask', async (cells, sentence, masked) => {
  expect(maskWithRoles(sentence, await findNames(sentence), await outline(cells)).tokens.join(' ')).toBe(masked)
})

async function fill(masked, cells, facts = []) {
  const sentences = facts.map(([text, aspect]) => ({ text, aspect, source: { kind: 'article', title: 'Ada Verel' } }))
  const { confident } = await listCandidates(await outline(cells), sentences, findNames)
  return assignCandidates(masked.split(' '), confident, () => 0).map((candidate) => candidate?.text)
}

test('the record fills each role, in the form that a sentence needs', async () => {
  const cells = { title: 'The Annunciation (detail)', subject: 'Annunciation', maker: 'VEREL, Ada', date: 'c. 1650' }
  expect(await fill('<author> put <figure> in <title> in <year>', cells)).toEqual([
    'Ada Verel',
    'the Virgin Mary',
    '“The Annunciation”',
    'c. 1650',
  ])
})

test.each([
  ['by <author>', { maker: 'Workshop of Ada Verel' }],
  ['by <author>', { maker: 'Attributed to Ada Verel' }],
  ['by <author>', { maker: 'Ada Verel or Jan Harnoll' }],
  ['painted in <year>', { date: 'exhibited 1650' }],
  ['painted in <year>', { date: 'before 1650' }],
  ['dated <year>', { date: 'c. 1650' }],
  ['shows <sitter>', { title: 'Portrait of a Lady', type: 'portrait' }],
  ['shows <person>', { title: 'Portrait of Anna Skarn' }],
])('nothing fills "%s" for %o', async (masked, cells) => {
  expect(await fill(masked, cells)).toEqual([undefined])
})

test('a name from a source fills only a slot that has its part', async () => {
  const facts = [['Verel was a pupil of Harnoll, and died in Rome.', 'maker']]
  expect(await fill('<author> , a pupil of <person> , died in <location>', {}, facts)).toEqual([
    'Ada Verel',
    'Harnoll',
    'Rome',
  ])
  expect(await fill('<author> , a son of <person> , lived in <location>', {}, facts)).toEqual([
    'Ada Verel',
    undefined,
    undefined,
  ])
  expect(await fill('the sitter died in <location>', {}, facts)).toEqual([undefined])
})

test('a guide has the work’s kind and the title’s things, and leaves its names to the slots', async () => {
  const cells = { title: 'Portrait of Anna Skarn, with a Lute', type: 'portrait', technique: 'Oil on oak, 30 x 20 cm' }
  expect(guideWords(await outline(cells))).toEqual(['<sitter>', 'portrait', 'dutch', '1600s', 'lute', 'oil', 'oak'])
})

test.each([
  [
    'Dunes is an 1888 oil painting by the Dutch Golden Age painter Ada van der Verel, now in Zandvoort.',
    'Ada van der Verel',
  ],
  ['Dunes is an 1888 painting by Ada Verel in Zandvoort.', 'Ada Verel'],
  ['Dunes is an 1888 painting by J. M. W. Harnoll.', 'J. M. W. Harnoll'],
])('an article gives its painting a record: %s', (text, name) => {
  const record = recordOfArticle(profileArticle({ title: 'Dunes (Verel)', url: '', text }))
  expect(record).toMatchObject({ title: 'Dunes', maker: { name }, date: { phrase: '1888' } })
})
