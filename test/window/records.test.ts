import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import sharp from 'sharp'
import { expect, test } from 'vitest'
import { CATALOGUE } from '../support/collection.ts'
import { filledProject } from '../support/engine.ts'
import { studioShot } from '../support/scans.ts'
import { openWindow } from '../support/session.ts'

async function opened(prepare = async () => {}) {
  const engine = await filledProject()
  await engine.ask('settings.change', { person: 'Ada' })
  await prepare(engine)
  await engine.close()
  const window = await openWindow(engine.folder, engine.project)
  const choose = async (menu, item) => {
    await window.page.getByRole('button', { name: menu, exact: true }).click()
    await window.page.getByRole('menuitem', { name: item }).click()
  }
  return { ...window, choose, folder: engine.folder, project: engine.project }
}

test('a registrar edits records, previews an import against them, undoes it, and sends a return file', async () => {
  const { page, button, show, sees, cards, choose, drop, willChoose, folder, errors } = await opened(
    async ({ ask }) => {
      await ask('describe.edit', { work: 'A1', by: 'Ada', texts: { alt: 'A shore.' } })
      await ask('review.approve', { work: 'A1', by: 'Ada', seen: { alt: 'A shore.' } })
    },
  )
  await choose('Records', 'Edit the records')
  await page.getByLabel('School').fill('Italian')
  await button(/^Save/).click()
  await sees('3 records changed')
  await button(/The Harvest/).click()
  await button('Edit the record').click()
  await page.getByLabel('Title', { exact: true }).fill('Reapers')
  await page.keyboard.press('Enter')
  await page.getByRole('heading', { name: 'Reapers' }).waitFor()

  await show('Collection')
  await drop([folder.write('new.csv', CATALOGUE.replace('The Harvest', 'Hay').replace('Untitled', 'Magi'))])
  await page.getByRole('region', { name: 'What changes' }).getByText('Your edit stays').waitFor()
  await button('Import 3 works').click()
  await sees('Your edit was kept')
  await page.keyboard.press('Escape')
  await expect.poll(cards).toEqual(['The Birth of Venus', 'Reapers', 'Magi'])
  await choose('Records', /^Undo/)
  await expect.poll(cards).toEqual(['The Birth of Venus', 'Reapers', 'Untitled'])

  await choose('Texts', 'Publish')
  await page.getByRole('radio', { name: /Back to my system/ }).check()
  await page.getByRole('textbox', { name: 'Alt text' }).fill('AltText')
  await sees('1 approved text, on 1 of 3 works')
  await willChoose(folder.path('back.csv'))
  await button('Publish…').click()
  await sees('Wrote back.csv')
  expect([readFileSync(folder.path('back.csv'), 'utf8'), errors]).toEqual(['\ufeffid,AltText\nA1,A shore.\n', []])
})

test('a large scan takes its suggested crop, and is zoomed past its working copy', async () => {
  const { page, button, errors } = await opened(async ({ run, folder }) => {
    const scan = await sharp((await studioShot()).jpeg)
      .resize(5120)
      .jpeg()
      .toBuffer()
    await run('import.start', { paths: [folder.write('scan.jpg', scan)] })
  })
  await button(/scan.jpg/).click()
  await button('Main picture and crop').click()
  await expect.poll(async () => Math.round(Number(await page.getByLabel('Left').inputValue()))).toBe(16)
  await button(/^Save/).click()
  await page.getByRole('dialog').waitFor({ state: 'hidden' })
  const tile = page.waitForResponse((response) => /\/tile\/\w+\/12\//.test(response.url()))
  const zooming = setInterval(
    () =>
      void button('Zoom in')
        .click()
        .catch(() => {}),
    400,
  )
  expect([(await tile.finally(() => clearInterval(zooming))).status(), errors]).toEqual([200, []])
})

test('a damaged project leads to its backups, and opens from one', async () => {
  const { page, button, sees, cards, menu } = await opened(async ({ ask, project }) => {
    await ask('backups.make', {})
    await ask('project.close')
    writeFileSync(join(project, 'project.db'), 'Not a database any more, although it is long enough to be one.')
  })
  await button(/^Restore$/).click()
  await page.getByRole('dialog', { name: 'Restore this backup?' }).getByRole('button', { name: 'Restore' }).click()
  await expect.poll(cards).toHaveLength(3)
  await menu('File', 'Check Project')
  await sees('The project is sound')
})

test('text that was being typed when the engine died is saved by the next one', async () => {
  const { page, button, saved, sees, project } = await opened()
  await button(/The Harvest/).click()
  await button('Edit form').click()
  await page.getByRole('textbox').fill('Typed as it fell.')
  process.kill(Number(/process (\d+)/.exec(readFileSync(join(project, 'lock.txt'), 'utf8'))[1]), 'SIGKILL')
  await saved()
  await page.reload()
  await button(/The Harvest/).click()
  await sees('Typed as it fell.')
})
