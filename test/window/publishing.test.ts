import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { openDesk } from '../support/desk.ts'
import { openEngine } from '../support/engine.ts'
import { openWindow } from '../support/session.ts'

async function openAfter(prepare) {
  const desk = await openDesk()
  await prepare(desk)
  await desk.ask('settings.change', { person: 'Ada' }).then(desk.close)
  const window = await openWindow(desk.folder, desk.project)
  async function texts(item) {
    await window.button(/^Texts/).click()
    await window.page.getByRole('menuitem', { name: item }).click()
  }
  const region = (name) => window.page.getByRole('region', { name, exact: true })
  return { ...desk, ...window, texts, region }
}

test('a lapsed approval shows what changed, is named before publishing, and takes one key to renew', async () => {
  const { page, button, sees, texts, region, folder, willChoose, errors } = await openAfter(async (desk) => {
    await Promise.all([desk.approve('A1'), desk.approve('A2')])
    await desk.importing('id,date\nA1,c. 1850')
  })
  await button(/The Birth of Venus/).click()
  await sees('Approval by Ben has lapsed')
  await region('Context').getByText('The date was “c. 1485”, and is now “c. 1850”.').waitFor()
  expect(await region('Context').locator('del, ins').allTextContents()).toEqual(['1485', '1850'])
  await texts('Publish…')
  await page.getByRole('radio', { name: /Web page/ }).check()
  await region('Held back')
    .getByText(/A1, Content, .*The date was/)
    .waitFor()
  await page.keyboard.press('Escape')
  await page.getByRole('dialog').waitFor({ state: 'detached' })
  await page.keyboard.press('a')
  await sees('Approved by Ada')

  const path = folder.write('page.html', 'Mine')
  await willChoose(path)
  await texts('Publish…')
  await page.getByRole('radio', { name: /Back to my system/ }).check()
  await sees(/[1-9]\d* approved texts/)
  await page.getByRole('radio', { name: /Web page/ }).check()
  await page.getByRole('dialog').getByRole('button', { name: 'Publish…' }).click()
  await sees('Replace page.html?')
  expect(readFileSync(path, 'utf8')).toBe('Mine')
  await button(/^Replace$/).click()
  await sees('Wrote page.html')
  expect([readFileSync(path, 'utf8').includes('dates from c. 1850'), errors]).toEqual([true, []])
})

test('a tick waits for its check, and a reworded sentence can be claimed', async () => {
  const { page, button, region } = await openAfter(() => {})
  await button(/The Birth of Venus/).click()
  const ticks = region('Checks')
    .getByText(/Every name and year|agree with the record/)
    .filter({ visible: true })
  await expect.poll(() => ticks.count()).toBe(2)
  await button('Edit content').click()
  await page
    .getByRole('textbox', { name: 'content' })
    .fill('The painting shows Venus standing on a shell at the edge of the sea. Rembrandt painted this work.')
  expect(await ticks.count()).toBe(0)
  await region('Checks').getByText('The record’s maker is “Sandro Botticelli”.').waitFor()
  await region('Checks').getByText('Names are not fully checked').waitFor()
  expect(await ticks.count()).toBe(0)

  await button('Done').click()
  await region('Content').getByRole('button', { name: 'Source: Ada' }).first().click()
  await page.getByText('Reworded from The Birth of Venus').waitFor()
  await button('This is mine').click()
  await region('Content').getByText('Reworded from').waitFor({ state: 'detached' })
  await region('Content').getByRole('button', { name: 'Source: Ada' }).first().click()
  await page.getByText('Written by Ada').waitFor()
  expect(await page.getByText('Reworded from').count()).toBe(0)
})

test('House style survives Escape and a refusal, which leaves no trace once it is mended', async () => {
  const { app, page, ask, button, sees, texts, saved } = await openAfter(() => {})
  await button(/The Birth of Venus/).click()
  await texts('House style…')
  await page.getByLabel('Wall label, at least').fill('90')
  await page.keyboard.press('Escape')
  await page
    .getByRole('alert', { includeHidden: true })
    .getByText(/cannot have at least 90/)
    .waitFor()
  expect(await page.getByText('Not saved').count()).toBe(0)
  const [alert, main] = await Promise.all(['[role=alert]', 'main'].map((one) => page.locator(one).boundingBox()))
  expect(alert.y).toBeGreaterThanOrEqual(main.y + main.height)
  await page.getByLabel('Wall label, at least').fill('30')
  await page.keyboard.press('Escape')
  await saved()
  await expect.poll(() => page.locator('[role=alert]').count()).toBe(0)
  expect((await ask('style.read')).labelLeast).toBe(30)

  await app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].setSize(1, 1))
  await expect.poll(() => page.evaluate(() => innerWidth)).toBeLessThan(700)
  const sideways = await page
    .locator('main *')
    .evaluateAll((all) =>
      all
        .filter((one) => /auto|scroll/.test(getComputedStyle(one).overflowX) && one.scrollWidth > one.clientWidth)
        .map((one) => one.className || one.tagName),
    )
  expect(sideways).toEqual([])
  await sees('Approve all')
})

test('a note is kept if the window closes on its dialog, and the collection can compare writers', async () => {
  const { page, button, texts, quit, folder, project } = await openAfter(() => {})
  await texts('Compare writers')
  await page.getByRole('dialog', { name: /writers/i }).waitFor()
  await page.keyboard.press('Escape')
  await button('Note on Sandro Botticelli').click()
  await page.getByRole('textbox', { name: 'Note' }).fill('Botticelli ran a workshop near the river.')
  await quit()
  const { ask } = openEngine(folder)
  await ask('project.open', { folder: project })
  expect(await ask('makers.readNote', { maker: 'Sandro Botticelli' })).toBe('Botticelli ran a workshop near the river.')
})
