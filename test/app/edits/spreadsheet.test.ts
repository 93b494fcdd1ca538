import { readFileSync, writeFileSync } from 'node:fs'
import JSZip from 'jszip'
import { expect, test } from 'vitest'
import { plainText } from '#shared/description.ts'
import { exhibitionDesk, LABELS, SHELL } from '../../support/exhibition.ts'

async function replaceIn(path, from, to) {
  if (path.endsWith('.csv')) return writeFileSync(path, readFileSync(path, 'utf8').replace(from, to))
  const zip = await JSZip.loadAsync(readFileSync(path))
  for (const file of zip.file(/\.xml$/)) zip.file(file.name, (await file.async('string')).replace(from, to))
  writeFileSync(path, await zip.generateAsync({ type: 'nodebuffer' }))
}

test.each([
  ['csv', false],
  ['xlsx', false],
  ['csv', true],
])('an edited %s comes back as edits (all columns: %s), and a formula stays text', async (format, ownColumns) => {
  const { run, exported, edit, read, said, translated } = await exhibitionDesk()
  const { path } = await exported(format, { ownColumns })
  const take = () => run('edits.take', { path, by: 'Eve' })
  expect(await take()).toMatchObject({ edits: [], problems: [], unchanged: 6 })

  await replaceIn(path, 'is grey', 'is silver')
  await replaceIn(path, 'Vénus arrive', 'Vénus aborde')
  await replaceIn(path, 'a pear tree', 'an oak')
  await edit({ label: 'Reapers sleep.' }, 'A2')
  expect((await take()).edits).toMatchObject([
    { work: 'A1', language: 'en', isConflict: false },
    { work: 'A1', language: 'fr', isConflict: false },
    { work: 'A2', isConflict: true },
  ])
  expect((await read('A1')).description.label).toMatchObject([
    { text: SHELL, source: { kind: 'article' } },
    { text: 'The water is silver.', source: { title: 'Eve' } },
    { source: { title: 'Ada' } },
  ])
  expect(plainText((await translated('fr')).label.sentences)).toBe('Vénus aborde sur une coquille.')
  expect([await said('label', 'A2'), await said('label', 'A3')]).toEqual(['Reapers sleep.', LABELS.A3])
})

test('a spreadsheet that was saved in an encoding without Arabic does not wipe the Arabic', async () => {
  const { run, exported, translated } = await exhibitionDesk()
  const { path } = await exported('csv')
  const narrowed = readFileSync(path, 'utf8')
    .slice(1)
    .replace(/[^\0-ÿ]/g, '?')
  writeFileSync(path, narrowed.replace('is grey', 'is silver'), 'latin1')
  const { edits, problems } = await run('edits.take', { path, by: 'Eve', encoding: 'windows-1252' })
  expect(edits).toMatchObject([{ work: 'A1', language: 'en' }])
  expect(problems).toEqual([expect.stringMatching(/A1, Wall label in Arabic, has “\?”/)])
  expect((await translated('ar')).label.state).toBe('approved')
})

test('rows that were sorted without their codes are refused', async () => {
  const { run, exported } = await exhibitionDesk()
  const { path, words } = await exported('csv', { works: ['A2', 'A3'], languages: ['en'] })
  const codes = words.match(/#\w{12} .*/g)
  writeFileSync(
    path,
    words.replace(/#\w{12} .*/g, () => codes.pop()),
  )
  const { edits, problems } = await run('edits.take', { path, by: 'Eve' })
  expect([edits, problems]).toEqual([[], Array(2).fill(expect.stringContaining('another row’s codes'))])
})

test('a changed title is a comment, and neither it nor the keywords nor a public column reach the record or a text', async () => {
  const { ask, run, importing, edit, approve, exported } = await exhibitionDesk()
  await importing('id,web\nA2,museum.example/harvest')
  await ask('style.change', { columns: { web: 'public' } })
  await edit({ keywords: 'horse' }, 'A2')
  await approve('A2', ['keywords'])
  const { path } = await exported('csv', { parts: ['label', 'keywords'] })
  await replaceIn(path, 'The Harvest', 'The Reapers')
  await replaceIn(path, ',horse,', ',"horse\ndog",')
  expect(Object.values(await ask('documents.sort', { paths: [path] })).flat()).toEqual([path])
  expect(await run('edits.take', { path, by: 'Eve' })).toMatchObject({
    edits: [{ part: 'keywords', after: 'horse; dog' }],
    comments: [{ work: 'A2', by: 'Eve', text: expect.stringContaining('The Reapers') }],
  })
})
