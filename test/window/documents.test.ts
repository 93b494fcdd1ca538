import { expect, test } from 'vitest'
import { filledProject } from '../support/engine.ts'
import { pdfOf, printed } from '../support/pdf.ts'
import { openWindow } from '../support/session.ts'

const toPage = ([heading, ...lines]) => `${printed([heading], 72, 700, 20)} ${printed(lines, 72, 666)}`

const GUIDE = [
  [
    'Foreword',
    'This guide was written for the visitors who come to the gallery in the summer,',
    'and we thank all of the friends who have helped us to print it.',
  ],
  [
    'Sandro Botticelli, The Birth of Venus',
    'The painting shows the goddess drifting ashore while two winds scatter roses',
    'over the water. The painting was completed in 1620 for a villa in the hills.',
  ],
]
/** Its heading has a title but no maker, so the link is in doubt. */
const NOTES = '# The Harvest\n\nReapers rest under a pear tree, and share their bread.'

test('a curator drops documents, decides a doubt by keyboard, and opens the page that a draft cites', async () => {
  const { ask, close, folder, project } = await filledProject()
  await ask('settings.change', { person: 'Ada' }).then(close)
  const { page, button, sees, show, drop, errors } = await openWindow(folder, project)
  const dialog = page.getByRole('dialog')
  const region = (name) => page.getByRole('region', { name, exact: true })

  await button(/The Birth of Venus/).waitFor()
  await drop([
    folder.write('notes.md', NOTES),
    folder.write('guide.pdf', pdfOf(GUIDE.map(toPage))),
    folder.write('torn.pdf', 'x'),
  ])
  expect(await dialog.getByLabel('No, they are only for reading').isChecked()).toBe(true)
  await dialog.getByLabel('Yes').check()
  await dialog.getByLabel('Credit').fill('The Friends')
  await page.keyboard.press('Enter')
  await sees('2 documents added. 1 file could not be read')
  await dialog.getByText('torn.pdf').waitFor()
  await page.keyboard.press('Escape')

  await show('Documents')
  await page.getByRole('row', { name: /guide\.pdf.*May be quoted.*The Friends/ }).waitFor()
  await page.keyboard.press('q')
  await sees('Reapers rest')
  await page.keyboard.press('y')
  await sees('No link is in doubt')
  await page.keyboard.press('Control+z')
  await sees('Reapers rest')

  await show('Describe')
  const conflicts = page.getByRole('group', { name: 'Conflicts with the record' })
  await conflicts.getByText('completed in 1620').waitFor()
  await button('Source: guide.pdf, page 2').click()
  await button('Open the page').click()
  await dialog.getByRole('img', { name: 'Page 2' }).waitFor()
  await dialog.locator('mark').first().waitFor()
  await page.keyboard.press('ArrowLeft')
  await dialog.getByRole('img', { name: 'Page 1' }).waitFor()
  expect(await dialog.locator('mark').count()).toBe(0)
  await page.keyboard.press('Escape')

  const passage = region('Documents').getByRole('listitem').filter({ hasText: 'drifting ashore' })
  await passage.getByRole('button', { name: 'Not about this work' }).click()
  await button('Source: guide.pdf').waitFor({ state: 'detached' })
  await page.keyboard.press('Control+z')
  await passage.waitFor()
  expect(errors).toEqual([])
})
