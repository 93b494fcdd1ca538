import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { startDocent } from '../support/cli.ts'
import { homeIn } from '../support/engine.ts'
import { exhibitionDesk } from '../support/exhibition.ts'
import { ROOT } from '../support/folders.ts'

test('a set goes through an editor and a translator to its labels, with no display', async () => {
  const { folder, project, close } = await exhibitionDesk()
  await close()
  const env = { ...homeIn(folder), DISPLAY: '' }
  const docent = (command, ...args) => startDocent([...command.split(' '), project, ...args], { env }).ended
  async function json(...args) {
    const { code, stderr, lines } = await docent(...args, '--json')
    expect(code, stderr).toBe(0)
    return lines()
  }
  await json('sets create', 'Room 2', 'A2', 'A1')

  const [{ edits, comments }] = await json('import', join(ROOT, 'test/support/word/edited.docx'))
  expect([edits.length, comments.length, await json('documents list')]).toEqual([3, 2, []])
  const [first] = await json('comments', '--set', 'Room 2')
  expect(await json('comments', '--resolve', String(first.id))).toHaveLength(1)

  const table = folder.path('room.csv')
  await json('export', 'csv', table, '--set', 'Room 2', '--text', 'label', '--language', 'en', '--unapproved')
  writeFileSync(table, readFileSync(table, 'utf8').replace('pear', 'plum'))
  expect(await docent('import', table)).toMatchObject({ code: 2, stderr: expect.stringContaining('--by') })
  expect(await json('import', table, '--by', 'Eve')).toMatchObject([{ updated: 0, edits: [{ work: 'A2', by: 'Eve' }] }])

  await json('approve', 'A2', '--text', 'label', '--by', 'Ben')
  await json('edit', 'A2', '--language', 'FR', '--label', 'Ils se reposent.', '--title', 'La Moisson', '--by', 'Cy')
  await json('approve', 'A2', '--language', 'fr', '--by', 'Luc')
  const languages = ['--language', 'en', '--language', 'fr']
  const [report] = await json('export', 'wall-labels', folder.path('room.pdf'), '--set', 'Room 2', ...languages)
  expect([report.works, readFileSync(report.path, 'latin1').slice(0, 5)]).toEqual([1, '%PDF-'])
  expect(await json('sets show', 'room 2')).toMatchObject([
    { works: [{ labels: { en: 'approved', fr: 'approved' } }, { labels: { en: 'edited', ar: 'lapsed' } }] },
  ])
})
