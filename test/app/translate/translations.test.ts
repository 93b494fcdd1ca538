import { expect, test } from 'vitest'
import { plainText } from '#shared/description.ts'
import { serverFor } from '../../support/composing.ts'
import { openDesk } from '../../support/desk.ts'
import { exhibitionDesk, FRENCH, SHELL } from '../../support/exhibition.ts'

const englishOf = ({ messages }) => /English: (.*)/.exec(messages.at(-1).content)[1]

async function translatingDesk(desk, reply = (body) => `FR ${englishOf(body)}`) {
  const server = await serverFor(reply)
  await desk.ask('server.set', { server: { address: server.address } })
  const draft = (more) => desk.run('translations.draft', { works: ['A1'], language: 'fr', parts: ['label'], ...more })
  const french = async (work = 'A1') => (await desk.ask('translations.read', { work, language: 'fr' })).texts
  const asked = () => server.requests.flatMap(({ body }) => (body ? englishOf(body) : []))
  return { ...desk, server, draft, french, asked }
}

test('an approval lapses when its original changes, is held back, and stands again if that is undone', async () => {
  const { ask, edit, approve, translated, exported } = await exhibitionDesk()
  await edit({ label: 'Venus comes ashore.' })
  await approve('A1', ['label'])
  expect(await translated('fr')).toMatchObject({
    label: { state: 'approved', isOutdated: true, original: 'Venus comes ashore.' },
    title: { state: 'approved', isOutdated: false },
  })
  const { words, heldBack } = await exported('json', { unapproved: true, languages: ['en', 'fr'] })
  expect(heldBack).toEqual([{ work: 'A1', part: 'label', language: 'fr', reason: 'The English text has changed.' }])
  expect(words).not.toContain(FRENCH.label)

  await ask('project.undo', { kind: 'text' })
  await ask('project.undo', { kind: 'text' })
  expect((await translated('fr')).label.isOutdated).toBe(false)
  await ask('records.edit', { works: ['A1'], fields: { title: 'Venus Ashore' } })
  expect((await translated('fr')).title).toMatchObject({ isOutdated: true, changes: ['The record has changed.'] })
})

test('nobody approves a translation that they have not seen', async () => {
  const { ask } = await exhibitionDesk({ isApproved: false })
  const seen = { label: 'Un autre texte.' }
  const approve = (more) => ask('translations.approve', { work: 'A1', language: 'fr', by: 'Ben', ...more })
  await expect(approve({ seen })).rejects.toThrow(/changed/)
  await expect(approve({ seen: FRENCH, seenOriginals: { label: 'Another text.' } })).rejects.toThrow(/changed/)
})

test('the model drafts a label sentence by sentence, and the handbook and the code word its heading', async () => {
  const { edit, draft, french, asked } = await translatingDesk(await openDesk())
  await edit({ label: 'The water is grey. Two winds blow.' })
  await edit({ label: 'Nothing is known.' }, 'A3')
  await draft({ works: ['A1', 'A3'] })
  const { label, title, date } = await french()
  expect([label, title, date].map(({ sentences }) => plainText(sentences))).toEqual([
    'FR The water is grey. FR Two winds blow.',
    'Naissance de Vénus',
    'vers 1485',
  ])
  expect(plainText((await french('A3')).maker.sentences)).toBe('Atelier de Titian')
  expect(asked().join()).not.toMatch(/Titian|1485|Birth/)
})

test('drafting again leaves a person’s text alone, and if asked translates only what is new in it', async () => {
  const { ask, edit, draft, french, asked } = await translatingDesk(await openDesk())
  await edit({ label: 'The water is grey. Two winds blow.' })
  await draft()
  const own = 'FR The water is grey, mes amis. FR Two winds blow.'
  await ask('translations.edit', { work: 'A1', language: 'fr', by: 'Cy', texts: { label: own } })
  await edit({ label: 'The water is grey. Roses fall.' })
  expect(await draft()).toMatchObject({ texts: 0 })
  expect(plainText((await french()).label.sentences)).toBe(own)

  const askedBefore = asked().length
  await draft({ replacesOutdated: true })
  expect(plainText((await french()).label.sentences)).toBe('FR The water is grey, mes amis. FR Roses fall.')
  expect(asked().slice(askedBefore)).toEqual(['Roses fall.'])
})

test('a translator’s own sentences are kept by their place, and a text that they emptied stays empty', async () => {
  const { ask, edit, draft, french } = await translatingDesk(await openDesk())
  const type = (texts) => ask('translations.edit', { work: 'A1', language: 'fr', by: 'Cy', texts })
  await edit({ label: 'The water is grey. Two winds blow.' })
  await type({ label: 'L’eau est grise. Deux vents soufflent.' })
  await draft()
  await type({ title: '' })
  await edit({ label: 'The water is grey. Roses fall.' })
  await draft({ replacesOutdated: true })
  const { label, title } = await french()
  expect([plainText(label.sentences), title.sentences]).toEqual(['L’eau est grise. FR Roses fall.', []])
})

test('a translation of a source that is made private reaches no export, even if it is edited and approved again', async () => {
  const { ask, importing, draft, french, exported } = await translatingDesk(await openDesk())
  await importing('id,notes\nA2,The painting shows reapers resting in the shade of a pear tree.')
  await ask('style.change', { columns: { notes: 'notes' } })
  await draft({ works: ['A2'] })
  const texts = { label: `${plainText((await french('A2')).label.sentences)} Voilà.` }
  await ask('translations.edit', { work: 'A2', language: 'fr', by: 'Cy', texts })
  expect((await exported('json', { unapproved: true })).words).toContain('reapers')

  await ask('style.change', { columns: {} })
  expect((await exported('docx', { unapproved: true })).words).not.toContain('reapers')
  await ask('translations.approve', { work: 'A2', language: 'fr', by: 'Ben', seen: texts })
  expect((await exported('json')).words).not.toContain('reapers')
})

test('a reply that breaks off is never stored, and the model is not asked for a language that it does not know', async () => {
  const cutOff = () => ({ text: 'L’eau est', ending: 'length' })
  const { edit, draft, french } = await translatingDesk(await openDesk(), cutOff)
  await edit({ label: 'The water is grey.' })
  expect((await draft()).problems).toContainEqual(expect.stringMatching(/A1, Wall label: .*no whole translation/))
  expect((await french()).label.sentences).toEqual([])
  await expect(draft({ language: 'ar' })).rejects.toThrow(/Type any other language yourself/)
})

test('wording from a document that may not be quoted is shown to no model', async () => {
  const { ask, run, folder, edit, draft, server } = await translatingDesk(await openDesk())
  const secret = 'The reapers were painted over an earlier scene of a village wedding that the buyer disliked.'
  await run('documents.add', { paths: [folder.write('report.md', `# The Harvest\n\n${secret}`)] })
  expect(await ask('documents.list')).toMatchObject([{ mayQuote: false }])
  await edit({ label: secret }, 'A2')
  expect((await draft({ works: ['A2'] })).problems).toEqual([expect.stringContaining('private source')])
  expect(server.heard()).not.toContain('wedding')
})

test('a translation carries its original’s credits and licence, and says who translated it', async () => {
  const { edit, read, draft, exported } = await translatingDesk(await openDesk())
  await read()
  await edit({ label: SHELL })
  await draft()
  const { words } = await exported('json', { works: ['A1'], parts: ['label'], unapproved: true })
  const [{ texts, translations }] = JSON.parse(words).works
  expect(texts.label.credits).toMatchObject([{ title: 'The Birth of Venus' }])
  expect(translations.fr.label).toMatchObject({
    language: 'fr',
    credits: texts.label.credits,
    licence: texts.label.licence,
    isMachineWritten: true,
    translatedBy: 'machine',
    models: ['test-model'],
  })
})

test.each([
  ['html', /lang="ar" dir="rtl">تصل[^]*lang="fr" dir="ltr">Vénus arrive/],
  ['csv', /,label:ar,.*,label:fr,/],
  ['xlsx', />label:fr</],
  ['xmp', /xml:lang="fr">La Naissance de Vénus/],
  ['iiif', /"fr": \[\s*"Vénus arrive/],
  ['linked-art', /Vénus arrive[^]*?"notation": \[\s*"fr"/],
])('%s says which language each text is in', async (format, tagged) => {
  const { exported } = await exhibitionDesk()
  expect((await exported(format)).words).toMatch(tagged)
})

test('a return file carries a translation when it is approved, even if the English has gone back already', async () => {
  const { exported, translate } = await exhibitionDesk()
  const returnColumns = { label: 'Label', 'label:fr': 'Cartel' }
  expect((await exported('return', { returnColumns, again: false })).words).toContain(FRENCH.label)
  await translate('A2', 'fr', { label: 'Des moissonneurs se reposent.' })
  const { words } = await exported('return', { returnColumns, again: false })
  expect(words.match(/^A\d.*/gm)).toEqual(['A2,Reapers rest under a pear tree.,Des moissonneurs se reposent.'])
})
