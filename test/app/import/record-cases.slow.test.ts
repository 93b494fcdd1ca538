// Small catalogues as real systems export them, each with what a draft must say of every work. The records are invented.
import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { emptyProject } from '../../support/engine.ts'
import { ROOT } from '../../support/folders.ts'

const CASES = join(ROOT, 'test/support/records')

async function drafted(file, content) {
  const { ask, run, folder } = await emptyProject()
  const { problems } = await run('import.start', { paths: [content ? folder.write(file, content) : join(CASES, file)] })
  const works = await ask('works.read', { ids: await ask('works.find', {}) })
  const drafts = {}
  for (const { id } of works) {
    const { context } = (await ask('describe.read', { work: id })).description
    drafts[id] = context.map(({ text }) => text.replace(/^The work /, '')).join(' ')
  }
  return { ask, problems, works, drafts, years: works.map(({ date }) => [date.earliest, date.latest]) }
}

const ADA = 'is by Ada Marlow'
const EXPECTED = {
  '01-linked-art-dates.json': {
    A1: 'dates from 150 BCE–250 CE.',
    A2: 'dates from before 1912.',
    A3: 'dates from 600 BCE–550 BCE.',
    A4: 'dates from 200–350.',
  },
  '02-qualifier-column.csv': {
    B1: 'was formerly attributed to Jacob van Ruisdael.',
    B2: 'is a forgery in the manner of Frans Hals.',
    B3: 'is by a pupil of Jan Steen.',
    B4: 'was formerly attributed to Claude Lorrain.',
  },
  '03-linked-art-doubt.json': { C1: 'is attributed to Hendrick Avercamp.' },
  '04-role-labels.csv': {
    D1: `${ADA}.`,
    D2: 'is by Peter Vane, after Joshua Reynolds.',
    D3: 'is by Owen Pike, after Hugh Lanyon.',
  },
  '05-floruit.csv': { E1: 'is by Maria Oste.', E2: 'is by Tom Garrick.', E3: 'is by Luke Harne.' },
  '06-comma-not-a-name.csv': {
    F1: 'is by Hart, Lowell & Finch.',
    F2: 'is by Ann Reed, Paul Reed and Mia Stone.',
    F3: 'is recorded as “Delft, Netherlands”.',
    F4: 'is by T. Harlow.',
  },
  '07-culture-as-maker.csv': {
    G1: 'is recorded as “Egyptian”.',
    G2: 'is recorded as “French?”.',
    G3: 'is recorded as “Sumerian”.',
    G4: 'is recorded as “Iran”.',
  },
  '08-surname-in-capitals.csv': {
    H1: 'is by Camille Corot.',
    H2: 'is by Philippe de Champaigne.',
    H3: 'is by Carle Van Loo.',
  },
  '09-dollar-separator.csv': {
    I1: 'This work in papier, inkt is by Jan Visser and Anna Mulder.',
    I2: 'This work in doek, olieverf is by Els Bakker.',
  },
  '10-lido-shared-record-id.xml': { 'J 1': `${ADA}.`, 'J 2': `${ADA}.`, 'J 3': `${ADA}.` },
  '11-lido-nordic-roles.xml': { L1: 'is by Karin Lindell.', L2: 'is after Guido Reni.', L3: 'is by Nils Ekdal.' },
  '12a-nested-creators.json': {
    M1: `${ADA} and dates from 1841.`,
    M2: 'is from the workshop of Titian and dates from c. 1530.',
  },
  '12b-unmapped-headers.csv': { N1: `${ADA} and dates from 1998.` },
  '12c-unmapped-dutch-dates.csv': { N2: 'dates from 1650–1660.' },
  '13-linked-art-notation.json': { O1: 'is by Ferdinand Bol.' },
  '14-placeholders.csv': { P1: 'is by Paul Signac.', P2: '' },
  '15-adlib-precision-and-size.xml': {
    Q1: `${ADA} and dates from circa 1860.`,
    Q2: `${ADA} and dates from before 1875.`,
  },
  '16-bc-range.csv': { R1: 'dates from 664 BC–332 BC.', R2: 'dates from 900 BCE–700 BCE.' },
  '17-double-stop.csv': { S1: `This work in oil on canvas ${ADA}.` },
  '18-linked-art-older-statements.json': { T1: `This work in oil on canvas ${ADA}.` },
  '19-brackets-and-nationalities.csv': {
    B1: 'is after Rembrandt and dates from 1650.',
    B2: 'was formerly attributed to Rembrandt and dates from 1650.',
    B3: 'is of the school of Rembrandt and dates from 1650.',
    B4: 'is by Edvard Munch and dates from 1900.',
    B5: 'is recorded as “Tibetan, 18th century”.',
    B6: 'is by Peter Paul Rubens and Jan Brueghel, and dates from 1617.',
    B7: 'is by Rubens and workshop, and dates from 1616.',
  },
  '20-dates.csv': {
    T1: `This work in Indian ink ${ADA} and dates from c. 1500.`,
    T2: `${ADA} and dates from 1642.`,
    T3: `${ADA} and dates from the 1890s.`,
    T4: `${ADA} and dates from 1889.`,
    T5: `${ADA} and dates from May 1889.`,
  },
  '21-windows-1250.csv': {
    P1: 'is by Józef Chełmoński and dates from 1875.',
    P2: 'is by Jacek Malczewski and dates from 1902.',
    P3: 'is by Władysław Podkowiński and dates from 1894.',
  },
}

const YEARS = {
  '01-linked-art-dates.json': [
    [-150, 250],
    [null, 1912],
    [-600, -550],
    [200, 350],
  ],
  '16-bc-range.csv': [
    [-664, -332],
    [-900, -700],
  ],
  '20-dates.csv': [
    [1500, 1500],
    [1642, 1642],
    [1890, 1899],
    [1889, 1889],
    [1889, 1889],
  ],
}

/** No draft states a size, so these are read from the record. */
const SIZES = {
  '15-adlib-precision-and-size.xml': ['40.5 × 61 cm', '30 × 42 cm'],
  '18-linked-art-older-statements.json': ['40 x 50 cm'],
}

test.each(readdirSync(CASES).filter((name) => /^\d/.test(name)))('%s', async (file) => {
  const { problems, works, drafts, years } = await drafted(file)
  expect([problems, drafts]).toEqual([[], EXPECTED[file]])
  if (YEARS[file]) expect(years).toEqual(YEARS[file])
  if (SIZES[file]) expect(works.map(({ dimensions }) => dimensions)).toEqual(SIZES[file])
})

test('a culture is the work’s origin, and never its maker', async () => {
  const { works, drafts } = await drafted('t.csv', 'id,title,Culture\nA,Lute,Yoruba')
  expect([works[0].school, works[0].maker.text, drafts.A]).toEqual(['Yoruba', '', ''])
})

test('the month of May is no doubt that an edit could lose', async () => {
  const { ask } = await drafted('20-dates.csv')
  await ask('describe.edit', {
    work: 'T5',
    by: 'Ada',
    texts: { context: 'The work is by Ada Marlow and dates from 1889.' },
  })
  expect((await ask('review.check', { work: 'T5' })).filter(({ check }) => check === 'doubt')).toEqual([])
})

test('a closing total is no work, and a work called Total is one', async () => {
  expect(Object.keys((await drafted('total-row.csv')).drafts)).toEqual(['A1', 'A2', 'A3', 'A4'])
  expect((await drafted('t.csv', 'id,title,price\n1,Total,5\n,Gesamt,5')).works).toMatchObject([{ title: 'Total' }])
})

test('a dollar sign separates in Adlib’s tables alone, and never before a price', async () => {
  const titles = async (...given) => (await drafted(...given)).works.map(({ title }) => title)
  expect(await titles('09-dollar-separator.csv')).toEqual(['Gezicht op een haven', 'Markt'])
  expect(await titles('t.csv', 'id,title\n1,Ca$h\n2,The $5 Note')).toEqual(['Ca$h', 'The $5 Note'])
  expect(await titles('t.csv', 'objectnummer,titel\n1,Biljet van US$5')).toEqual(['Biljet van US$5'])
})

const lido = (inside, id = '1') => `<lido><lidoRecID>${id}</lidoRecID>${inside}</lido>`
const skos = (label) =>
  `<skos:Concept rdf:about="https://example.org/c"><skos:prefLabel xml:lang="en">${label}</skos:prefLabel></skos:Concept>`
const making = (actor, more = '') =>
  `<eventSet><event><eventType><skos:Concept rdf:about="http://terminology.lido-schema.org/lido00007"/></eventType>
   <eventActor><actorInRole><actor><nameActorSet><appellationValue>Titian</appellationValue></nameActorSet></actor>${actor}</actorInRole></eventActor>${more}</event></eventSet>`
const object = (id, produced_by) => ({ id, type: 'HumanMadeObject', _label: 'Pears', produced_by })
const titian = [{ type: 'Person', _label: 'Titian' }]

test.each([
  [
    'LIDO 1.1 with SKOS concepts',
    'a.xml',
    lido(
      making(
        `<roleActor>${skos('painter')}</roleActor><attributionQualifierActor>${skos('workshop of')}</attributionQualifierActor>`,
        '<eventDate><date><earliestDate>1530</earliestDate></date></eventDate>',
      ),
    ),
    { 1: 'is from the workshop of Titian and dates from after 1530.' },
  ],
  [
    'LIDO 1.1 with terms',
    'a.xml',
    lido(making('<attributionQualifierActor><term>Umkreis</term></attributionQualifierActor>')),
    { 1: 'is from the circle of Titian.' },
  ],
  [
    'a role in LIDO that is not known',
    'a.xml',
    lido(making('<roleActor><term>Biträde</term></roleActor>')),
    { 1: 'is recorded under “Titian (Biträde)”.' },
  ],
  [
    'a qualifier that is not known',
    'a.csv',
    'id,artist,qualifier\n1,Frans Hals,Wrongly Given',
    { 1: 'is recorded under “Frans Hals (Wrongly Given)”.' },
  ],
  [
    'qualifiers that do not line up with their makers',
    'a.csv',
    'id,artist,qualifier\n1,Frans Hals|Jan Steen,After',
    { 1: 'is after Frans Hals and Jan Steen.' },
  ],
  [
    'the Met’s suffix',
    'a.csv',
    'id,Artist Display Name,Artist Suffix\n1,Frans Hals|Jan Steen,or| \n2,Frans Hals,(?)\n3,Frans Hals,and Workshop',
    {
      1: 'is attributed to Frans Hals or Jan Steen.',
      2: 'is attributed to Frans Hals.',
      3: 'is by Frans Hals and workshop.',
    },
  ],
  [
    'Joconde',
    'a.csv',
    `Reference;Numero_inventaire;Auteurs;Titre;Date_creation;Millesime_de_creation;Periode_de_creation
0001;1;MOREAU Gustave (1826-1898);A;2004-03-02;1876 vers;4e quart 19e siècle
0002;2;"Vouet Simon (d'après);anonyme";B;2004-03-02;;2e moitié 17e siècle`,
    {
      1: 'is by Gustave Moreau and dates from c. 1876.',
      2: 'is after Simon Vouet and dates from the second half of the 17th century.',
    },
  ],
  [
    'Adlib’s roles, qualifiers and precisions in CSV',
    'a.csv',
    `objectnummer;vervaardiger;vervaardiger.rol;vervaardiger.kwalificatie;datering.datum.start;datering.datum.start.prec;datering.datum.eind;datering.datum.eind.prec
1;Visser, Jan$Hals, Frans$Smit, Els;prentmaker$schilder$uitgever;$naar$;1650;ca.;1660;ca.
2;;;;1650;zorblat;;`,
    {
      1: 'is by Jan Visser, after Frans Hals, and dates from ca. 1650–ca. 1660.',
      2: 'is dated “zorblat 1650” in the record.',
    },
  ],
  [
    'CollectionSpace’s authority terms',
    'a.csv',
    "objectNumber,objectProductionPerson,objectProductionPersonRole\n1,urn:cspace:m.org:personauthorities:name(person):item:name(AM12)'Ada Marlow',after",
    { 1: 'is after Ada Marlow.' },
  ],
  [
    'Linked Art objects under their identifiers',
    'a.json',
    JSON.stringify(Object.fromEntries(['7', '8'].map((id) => [id, object(id, { carried_out_by: titian })]))),
    { 7: 'is by Titian.', 8: 'is by Titian.' },
  ],
  [
    'Linked Art’s assignments and influences',
    'a.json',
    JSON.stringify([
      object('1', {
        attributed_by: [
          {
            classified_as: [{ _label: 'Formerly attributed to' }],
            assigned: [{ type: 'Production', carried_out_by: titian }],
          },
        ],
      }),
      object('2', { influenced_by: titian }),
      object('3', { classified_as: [{ id: 'https://example.org/doubt' }], carried_out_by: titian }),
    ]),
    {
      1: 'was formerly attributed to Titian.',
      2: 'is recorded under “Titian (influenced by)”.',
      3: 'is recorded under “Titian (https://example.org/doubt)”.',
    },
  ],
])('%s', async (_, file, content, expected) => {
  const { problems, drafts } = await drafted(file, content)
  expect([problems, drafts]).toEqual([[], expected])
})

test('thousands of records under their identifiers are not thousands of columns', async () => {
  const { run, folder } = await emptyProject()
  const records = Object.fromEntries(Array.from({ length: 2100 }, (_, n) => [`N${n}`, { title: `Work ${n}` }]))
  expect(await run('import.start', { paths: [folder.write('a.json', JSON.stringify(records))] })).toMatchObject({
    added: 2100,
    problems: [],
  })
})

const title = (language, text) =>
  `<titleSet><appellationValue xml:lang="${language}">${text}</appellationValue></titleSet>`
const name = (language, content) => ({ type: 'Name', content, language: [{ _label: language }] })

test.each([
  ['a.csv', 'id,title_sv,title_en\n1,Päron,Pears\n2,Herde,'],
  ['b.csv', 'id,Title,Title (English)\n1,Päron,Pears\n2,Herde,'],
  [
    'a.xml',
    `<lidoWrap>${[title('sv', 'Päron') + title('en', 'Pears'), title('sv', 'Herde')]
      .map((titles, n) =>
        lido(
          `<descriptiveMetadata><objectIdentificationWrap>${titles}</objectIdentificationWrap></descriptiveMetadata>`,
          n,
        ),
      )
      .join('')}</lidoWrap>`,
  ],
  [
    'a.json',
    JSON.stringify(
      [[name('Swedish', 'Päron'), name('English', 'Pears')], [name('Swedish', 'Herde')]].map((identified_by, n) => ({
        ...object(`${n}`),
        identified_by,
      })),
    ),
  ],
])('%s gives the English title where there is one', async (file, content) => {
  expect((await drafted(file, content)).works.map((work) => work.title)).toEqual(['Pears', 'Herde'])
})

test('a IIIF body that is a part of a picture leads to that picture', async () => {
  const { ask, folder } = await emptyProject()
  const body = {
    id: 'https://example.org/part',
    type: 'SpecificResource',
    source: { id: 'https://images.example.org/a.jpg' },
  }
  const manifest = { type: 'Manifest', id: 'm', label: { en: ['Pears'] }, items: [{ items: [{ items: [{ body }] }] }] }
  const { addresses } = await ask('import.preview', { paths: [folder.write('m.json', JSON.stringify(manifest))] })
  expect(addresses).toEqual({ count: 1, hosts: ['images.example.org'] })
})

const HALS = { type: 'Person', _label: 'Frans Hals' }
const linkedArt = (production) => JSON.stringify({ id: 'A', type: 'HumanMadeObject', produced_by: production })
const json = (record) => JSON.stringify([{ id: 'A', title: 'Lute', ...record }])
const csv = (headers, row) => `id,title,${headers}\nA,Lute,${row}`

test.each([
  [csv('Artist,Attribution', 'Frans Hals,Follower of'), 'is by a follower of Frans Hals.'],
  [csv('Artist,Attribution', 'Frans Hals,Rejected'), 'is recorded under “Frans Hals (Rejected)”.'],
  [csv('Artist,Attribution', 'Frans Hals,Frans Hals'), 'is by Frans Hals.'],
  [csv('Maker,Maker Association,Maker Certainty', 'Frans Hals,after,possibly'), 'is thought to be after Frans Hals.'],
  [csv("Autore,Riferimento all'autore", 'Guido Reni,bottega'), 'is from the workshop of Guido Reni.'],
  [csv('Artist,Status', 'Frans Hals,Circle of'), 'is from the circle of Frans Hals.'],
  [csv('Artist,Room,Acquired', 'Frans Hals,Studio,?'), 'is by Frans Hals.'],
  [
    csv('Artist First Name,Artist Last Name,Circa,Year', 'Frans,Hals,Y,1650'),
    'is by Frans Hals and dates from circa 1650.',
  ],
  [csv('Circa,Year', 'N,1650'), 'dates from 1650.'],
  [csv('Dated,DateBegin,DateEnd', ',1780,1790'), 'dates from 1780–1790.'],
  [csv('Dated,DateBegin,DateEnd', ',-1900,-1900'), 'dates from 1900 BCE.'],
  ['Número de catálogo,Título,Autor\nA,Laúd,Frans Hals', 'is by Frans Hals.'],
  ['Numer inwentarzowy,Tytuł,Autor\nA,Lutnia,Frans Hals', 'is by Frans Hals.'],
  [json({ artist: ['Titian'], production: [{ creator_qualifier: 'Efterfølger af' }] }), 'is by a follower of Titian.'],
  [json({ artist: ['Titian'], production: [{ creator_role: 'Efter' }] }), 'is after Titian.'],
  [json({ creators: [{ name: 'Jean Dupont', extent: 'frame by' }, { name: 'Frans Hals' }] }), 'is by Frans Hals.'],
  [
    json({
      production_date: [{ start: '1700-01-01T00:00:00.000Z', start_prec: 'ca.', end: '1700-12-31T00:00:00.000Z' }],
    }),
    'dates from ca. 1700.',
  ],
  [
    json({ _primaryMaker: { name: 'Raphael', association: 'after' }, _primaryDate: 'ca. 1800' }),
    'is after Raphael and dates from ca. 1800.',
  ],
  [
    linkedArt({
      part: [
        { carried_out_by: [HALS] },
        { carried_out_by: [{ _label: 'John Boydell' }], technique: [{ _label: 'publishing' }] },
      ],
    }),
    'is by Frans Hals.',
  ],
  [
    linkedArt({
      carried_out_by: [HALS],
      timespan: { begin_of_the_begin: '1650', end_of_the_end: '1650', classified_as: [{ _label: 'circa' }] },
    }),
    'is by Frans Hals and dates from circa 1650.',
  ],
  [
    `<lido><lidoRecID>A</lidoRecID><eventSet><event><eventType>Production</eventType>
      <eventActor><nameActorSet><appellationValue>Frans Hals</appellationValue></nameActorSet></eventActor>
      <eventActor><nameActorSet><appellationValue>Jean Dupont</appellationValue></nameActorSet><extentActor>frame</extentActor></eventActor>
    </event></eventSet></lido>`,
    'is by Frans Hals.',
  ],
])('what stands beside a maker or date is read with it: %s', async (content, draft) => {
  const { drafts, problems } = await drafted('t.txt', content)
  expect([drafts, problems]).toEqual([{ A: draft }, []])
})

test('Axiell’s makers are read under either name, with a qualifier that stands inside', async () => {
  const records = [
    '<creator>Hals, Frans</creator>',
    '<maker><name>Hals, Frans</name><qualifier>kopie naar</qualifier></maker>',
  ]
  const xml = records.map((maker, at) => `<record><object_number>X${at}</object_number>${maker}</record>`).join('')
  const { drafts } = await drafted('t.xml', `<adlibXML>${xml}</adlibXML>`)
  expect(drafts).toEqual({ X0: 'is by Frans Hals.', X1: 'is after Frans Hals.' })
})

test('a nested or primary title is found, and an import that finds no title, maker or date says so', async () => {
  for (const titled of [{ titles: [{ title: 'Lute' }, { title: 'Lut' }] }, { _primaryTitle: 'Lute' }])
    expect((await drafted('t.json', JSON.stringify([{ id: 'A', ...titled }]))).works).toMatchObject([{ title: 'Lute' }])
  expect((await drafted('t.csv', 'id,Wat,Wie\nA,Lute,Hals')).problems).toEqual([
    expect.stringMatching(/no column that Docent knows for a title, maker or date/),
  ])
})
