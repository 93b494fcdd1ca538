import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import JSZip from 'jszip'
import { expect, test } from 'vitest'
import { plainText } from '#shared/description.ts'
import { WORKS } from '../../support/desk.ts'
import { openEngine } from '../../support/engine.ts'
import { exhibitionDesk, FRENCH, LABELS, SHELL } from '../../support/exhibition.ts'
import { ROOT } from '../../support/folders.ts'

/** LibreOffice saved it, after the steps that lie beside it. */
const EDITED = join(ROOT, 'test/support/word/edited.docx')

async function withWordFile(options) {
  const desk = await exhibitionDesk()
  const { path } = await desk.exported('docx', { parts: ['label'], ...options })
  const partOf = async (name) => (await JSZip.loadAsync(readFileSync(path))).file(`word/${name}.xml`).async('string')
  async function rewrite(change, name = 'document') {
    const zip = await JSZip.loadAsync(readFileSync(path))
    zip.file(`word/${name}.xml`, change(await partOf(name)))
    writeFileSync(path, await zip.generateAsync({ type: 'nodebuffer' }))
  }
  const take = (more) => desk.run('edits.take', { path, ...more })
  const comments = () => desk.ask('comments.list', { works: WORKS })
  return { ...desk, path, partOf, rewrite, take, comments }
}

test('the file has pictures, sources and terms, and untouched it changes nothing', async () => {
  const { partOf, take, read } = await withWordFile()
  const before = await Promise.all(WORKS.map((work) => read(work)))
  const document = await partOf('document')
  expect(document.match(/<w:drawing>/g)).toHaveLength(2)
  for (const words of [
    'Workshop of Titian',
    'Approved by Ben',
    'https://example.org/The%20Birth',
    '<w:bidi/>',
    '&lt;b&gt;#set',
  ])
    expect(document).toContain(words)
  expect(await partOf('comments')).toContain(`The article “The Birth of Venus”`)

  expect(await take()).toMatchObject({ edits: [], comments: [], problems: [], unchanged: 6 })
  expect(await Promise.all(WORKS.map((work) => read(work)))).toEqual(before)
})

test('LibreOffice’s tracked changes and comments come back on their own texts, as one step to undo', async () => {
  const { ask, run, read, said, translated, take, comments } = await withWordFile()
  const preview = await run('edits.preview', { path: EDITED })
  expect(await said('label')).toBe(LABELS.A1)
  expect(await take({ path: EDITED })).toEqual(preview)

  const { description, standing } = await read('A1')
  expect(standing.label).toMatchObject({ state: 'edited', by: 'Eve' })
  expect(description.label).toMatchObject([
    { text: SHELL, source: { kind: 'article', title: 'The Birth of Venus' } },
    { text: 'The water is silver.', source: { kind: 'person', title: 'Eve' } },
  ])
  expect((await read('A2')).description.label).toMatchObject([
    { text: LABELS.A2, source: { title: 'Ada' } },
    { text: 'They eat <bread> & “milk”.', source: { title: 'Eve' } },
  ])
  expect((await read('A3')).standing.label.state).toBe('approved')
  const { label, title } = await translated('fr')
  expect([plainText(label.sentences), label.by, title.state]).toEqual([
    'Vénus aborde sur une coquille.',
    'Luc',
    'approved',
  ])
  expect(await comments()).toMatchObject([
    { work: 'A1', part: null, by: 'Luc', quote: 'Tempera on canvas', text: 'Is it not on panel?' },
    { work: 'A2', part: 'label', by: 'Eve', quote: 'Reapers', text: 'Are they all men?' },
  ])
  expect(await run('review.queue', { works: WORKS, kind: 'comments' })).toEqual(['A1', 'A2'])
  expect(await take({ path: EDITED })).toMatchObject({ edits: [], comments: [] })

  await ask('project.undo', { kind: 'text' })
  expect([await said('label'), await said('label', 'A2'), plainText((await translated('fr')).label.sentences)]).toEqual(
    [LABELS.A1, LABELS.A2, FRENCH.label],
  )
  expect((await read('A1')).standing.label.state).toBe('approved')
})

test('a text that has changed here meanwhile is a conflict, until a person chooses', async () => {
  const { ask, edit, said, take, comments } = await withWordFile()
  await edit({ label: 'Reapers sleep.' }, 'A2')
  await edit({ label: 'Only changed here.' }, 'A3')
  const { edits } = await take({ path: EDITED })
  expect(edits.filter(({ isConflict }) => isConflict)).toMatchObject([{ work: 'A2', before: 'Reapers sleep.' }])
  expect([await said('label', 'A2'), await said('label', 'A3')]).toEqual(['Reapers sleep.', 'Only changed here.'])

  const conflict = (await comments()).find(({ isConflict }) => isConflict)
  await ask('comments.resolve', { id: conflict.id, takesVersion: true })
  expect(await said('label', 'A2')).toContain('They eat')
  expect((await comments()).filter(({ isConflict }) => isConflict)).toEqual([])

  for (const kind of ['text', 'comment']) await ask('project.undo', { kind })
  expect([await said('label', 'A2'), await comments()]).toEqual(['Reapers sleep.', expect.arrayContaining([conflict])])
})

test('an edit that was turned down does not replace the approved text when its file is taken in again', async () => {
  const { edit, approve, said, take } = await withWordFile()
  await take({ path: EDITED })
  await edit({ label: LABELS.A2 }, 'A2')
  await approve('A2', ['label'])
  expect((await take({ path: EDITED })).edits).toMatchObject([{ work: 'A2', isConflict: true }])
  expect(await said('label', 'A2')).toBe(LABELS.A2)
})

test('a quotation that is moved to another work keeps its credit, on a computer without the article', async () => {
  const { folder, project, path, rewrite, close } = await withWordFile()
  await rewrite((xml) => xml.replace('is grey', 'is silver').replace('a pear tree.', `$& ${SHELL}`))
  await close()
  const { ask, run } = openEngine(folder, { env: { DOCENT_HOME: folder.path('other') } })
  await ask('project.open', { folder: project })
  await run('edits.take', { path, by: 'Eve' })
  const { description } = await ask('describe.read', { work: 'A2' })
  expect(description.label[1]).toMatchObject({ text: SHELL, source: { kind: 'article', title: 'The Birth of Venus' } })
})

test('a file that was saved in another format is not taken for a source', async () => {
  const { run, folder, partOf } = await withWordFile()
  const text = (await partOf('document')).replaceAll('</w:p>', '\n\n').replace(/<[^>]*>/g, '')
  expect(await run('documents.add', { paths: [folder.write('saved.txt', text)] })).toMatchObject([
    { id: null, problems: [expect.stringContaining('save it as .docx')] },
  ])
})

test('a translation of an English text that has changed here meanwhile is a conflict too', async () => {
  const { edit, take } = await withWordFile()
  await edit({ label: 'Venus may have come ashore.' })
  expect((await take({ path: EDITED })).edits).toContainEqual(
    expect.objectContaining({ language: 'fr', isConflict: true }),
  )
})

test('a file’s edits can still be undone after one of its works is removed', async () => {
  const { ask, said, take } = await withWordFile()
  await take({ path: EDITED })
  await ask('works.merge', { works: ['A1', 'A3'], into: 'A3' })
  expect((await ask('project.undo', { kind: 'text' })).summary).toBe('Edits from edited.docx')
  expect(await said('label', 'A2')).toBe(LABELS.A2)
})

test('a change that was not tracked needs the editor’s name, and one outside the texts is kept as a comment', async () => {
  const { read, said, rewrite, take, comments } = await withWordFile()
  const inserted = '<w:p><w:ins w:id="90" w:author="Eve"><w:r><w:t>Hang it low.</w:t></w:r></w:ins></w:p>'
  await rewrite((xml) => xml.replace('a pear tree', 'an oak').replace(/<\/w:tbl>(?![^]*<\/w:tbl>)/, `$&${inserted}`))
  await expect(take()).rejects.toThrow(/does not say who changed 1 text/)
  expect([await said('label', 'A2'), await comments()]).toEqual([LABELS.A2, []])

  await take({ by: 'Eve' })
  expect((await read('A2')).description.label).toMatchObject([
    { text: 'Reapers rest under an oak.', source: { title: 'Eve' } },
  ])
  expect(await comments()).toMatchObject([{ work: 'A3', part: null, text: expect.stringContaining('Hang it low.') }])
})

test('words that an editor types into one of Docent’s comments are not lost', async () => {
  const { rewrite, take, comments } = await withWordFile()
  await rewrite((xml) => xml.replace('Written by Ada.', 'Written by Ada. Is she sure?'), 'comments')
  await take({ by: 'Eve' })
  expect(await comments()).toMatchObject([{ work: 'A1', part: 'label', text: expect.stringContaining('Is she sure?') }])
})

test('a file of work in progress has a row to write in, even for a work with no text', async () => {
  const { rewrite, take, said } = await withWordFile({ works: ['A3'], parts: ['long'], unapproved: true })
  await rewrite((xml) => xml.replace(/long=[^]*?<\/w:tc>[^]*?(?=<\/w:p>)/, '$&<w:r><w:t>A bare panel.</w:t></w:r>'))
  await take({ by: 'Eve' })
  expect(await said('long', 'A3')).toBe('A bare panel.')
})

test('a file that an editor has worked in is not written over by the next export', async () => {
  const { run, path, rewrite } = await withWordFile()
  await rewrite((xml) => xml.replace('a pear tree', 'an oak'))
  await expect(run('publish.start', { format: 'docx', works: WORKS, parts: ['label'], path })).rejects.toThrow(
    /0\.docx/,
  )
})

test('a translator fills the empty rows of a language that nothing is written in', async () => {
  const { rewrite, take, translated } = await withWordFile({ works: ['A2'], languages: ['en', 'cy'] })
  const typed = '<w:ins w:id="91" w:author="Siân"><w:r><w:t>Mae medelwyr yn gorffwys.</w:t></w:r></w:ins>'
  await rewrite((xml) => xml.replace(/label:cy=[^]*?<\/w:tc>[^]*?(?=<\/w:p>)/, `$&${typed}`))
  expect((await take()).edits).toMatchObject([{ work: 'A2', part: 'label', language: 'cy', by: 'Siân' }])
  expect((await translated('cy', 'A2')).label).toMatchObject({ state: 'edited', isOutdated: false })
})

test('a file that has lost its tables, or is no Word file, is refused by name', async () => {
  const { rewrite, take, folder } = await withWordFile()
  await rewrite((xml) => xml.replace(/<w:tbl>[^]*?<\/w:tbl>/g, ''))
  await expect(take()).rejects.toThrow(/0\.docx has none of the tables and codes/)
  await expect(take({ path: folder.write('old.docx', 'Not a zip.') })).rejects.toThrow(/old\.docx is damaged/)
})
