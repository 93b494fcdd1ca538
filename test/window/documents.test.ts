import { expect, test } from 'vitest'
import { filledProject } from '../support/engine.ts'
import { openWindow } from '../support/session.ts'

/** A PDF with a heading and some lines of ASCII on each page. */
function pdfOf(pages) {
  const pageObjects = pages.flatMap(([heading, ...lines], index) => {
    const body = lines.map((line) => `(${line}) '`).join(' ')
    const content = `BT /F 20 Tf 72 700 Td (${heading}) Tj /F 11 Tf 14 TL 0 -20 Td ${body} ET`
    return [
      `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 595 842] /Resources << /Font << /F 3 0 R >> >> /Contents ${5 + 2 * index} 0 R >>`,
      `<< /Length ${content.length} >>\nstream\n${content}\nendstream`,
    ]
  })
  const objects = [
    '<< /Type /Catalog /Pages 2 0 R >>',
    `<< /Type /Pages /Count ${pages.length} /Kids [${pages.map((_, index) => `${4 + 2 * index} 0 R`).join(' ')}] >>`,
    '<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>',
    ...pageObjects,
  ]
  let pdf = '%PDF-1.4\n'
  let xref = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`
  for (const [index, object] of objects.entries()) {
    xref += `${String(pdf.length).padStart(10, '0')} 00000 n \n`
    pdf += `${index + 1} 0 obj\n${object}\nendobj\n`
  }
  return `${pdf}${xref}trailer\n<< /Size ${objects.length + 1} /Root 1 0 R >>\nstartxref\n${pdf.length}\n%%EOF\n`
}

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
  await drop([folder.write('notes.md', NOTES), folder.write('guide.pdf', pdfOf(GUIDE)), folder.write('torn.pdf', 'x')])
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
