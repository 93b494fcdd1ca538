import { existsSync } from 'node:fs'
import { join } from 'node:path'
import axe from 'axe-core'
import { expect, test } from 'vitest'
import { serverFor } from '../support/composing.ts'
import { exhibitionDesk, FRENCH } from '../support/exhibition.ts'
import { ROOT } from '../support/folders.ts'
import { openWindow } from '../support/session.ts'

const RUN_AXE = `${axe.source}; axe.run().then(({ violations }) => violations.map(({ id, impact }) => ({ id, impact })))`

async function openAfter(prepare) {
  const desk = await exhibitionDesk()
  const prepared = await prepare(desk)
  await desk.ask('settings.change', { person: 'Ada' }).then(desk.close)
  const window = await openWindow(desk.folder, desk.project)
  const { page, button } = window
  async function choose(menu, item) {
    await button(menu).click()
    await page.getByRole('menuitem', { name: item }).click()
  }
  async function expectAccessible() {
    await page.waitForTimeout(400)
    expect((await page.evaluate(RUN_AXE)).filter(({ impact }) => /serious|critical/.test(impact))).toEqual([])
  }
  return { ...desk, ...window, prepared, choose, expectAccessible, dialog: page.getByRole('dialog') }
}

test('a set is ordered, takes an editor’s file in, and is printed', async () => {
  const window = await openAfter(({ edit }) => edit({ label: 'Reapers sleep.' }, 'A2'))
  const { app, page, dialog, button, sees, cards, choose, drop, folder, willChoose, expectAccessible, errors } = window
  await choose(/^Sets/, 'Make a new set…')
  await dialog.getByLabel('Name').fill('Room 2')
  await button('Make the set').click()
  await button('Order and progress…').click()
  await dialog.getByLabel('Place of The Harvest').fill('1')
  await page.keyboard.press('Enter')
  await expectAccessible()
  await button('Done').click()
  await expect.poll(cards).toEqual(['The Harvest', 'The Birth of Venus', 'Untitled'])

  await drop([join(ROOT, 'test/support/word/edited.docx')])
  await sees('2 edited texts, 1 conflict, 2 comments')
  expect(await dialog.locator('ins').allTextContents()).toContain('silver')
  await expectAccessible()
  await button('Take in').click()
  await sees('Took in 2 edited texts')
  await choose(/^Texts$/, 'Texts with editors’ comments')
  await sees('Are they all men?')
  await button('Take theirs').click()
  await sees('Edited by Eve')
  await page.keyboard.press('a')
  await page.getByText('2 of 2').waitFor()

  await choose(/^Texts$/, 'Publish…')
  await dialog.getByRole('radio', { name: /Wall labels/ }).check()
  await dialog.getByRole('img', { name: 'The first page' }).waitFor()
  await expectAccessible()
  await willChoose(folder.path('labels.pdf'))
  await dialog.getByRole('button', { name: 'Publish…' }).click()
  await sees('Wrote labels.pdf')
  await app.evaluate(({ shell }) => void (shell.showItemInFolder = (path) => (globalThis.shown = path)))
  await button('Show in folder').click()
  await expect.poll(() => app.evaluate(() => globalThis.shown)).toBe(folder.path('labels.pdf'))
  expect([existsSync(folder.path('labels.pdf')), errors]).toEqual([true, []])
})

test('a label is translated, checked and approved, and lapses with its English', async () => {
  const { page, button, sees, ask, expectAccessible, errors } = await openAfter(async (desk) => {
    const { address } = await serverFor(() => 'Trois moissonneurs se reposent en 1565.')
    await desk.ask('server.set', { server: { address } })
  })
  const label = page.getByRole('region', { name: 'Wall label' })
  await button(/The Harvest/).click()
  await button('French').click()
  await label.hover()
  await button('Translate wall label').click()
  await label.getByText('The English does not have the number 1565.').waitFor()
  await expectAccessible()
  await button('Edit wall label').click()
  await label.getByRole('textbox').fill('Des moissonneurs se reposent.')
  await page.keyboard.press('Escape')
  await page.keyboard.press('a')
  await label.getByText('Approved by Ada').waitFor()

  await button('English').click()
  await button('Edit wall label').click()
  await label.getByRole('textbox').fill('Reapers rest under an oak.')
  await button('French').click()
  await sees('The English text has changed.')
  expect((await ask('translations.read', { work: 'A2', language: 'fr' })).texts.label.isOutdated).toBe(true)

  await page.keyboard.press('ArrowLeft')
  await sees(FRENCH.label)
  await button('Arabic').click()
  await label.locator('[lang=ar][dir=rtl]').waitFor()
  expect(errors).toEqual([])
})

test('axe finds no fault in the web page', async () => {
  const { app, prepared } = await openAfter(async ({ edit, exported }) => {
    await edit({ long: 'Blue lies above green.', alt: 'Two bands of colour.', keywords: 'sea' })
    return exported('html', { unapproved: true })
  })
  const violations = await app.evaluate(
    async ({ BrowserWindow }, [path, script]) => {
      const { webContents } = new BrowserWindow({ webPreferences: { partition: 'page' } })
      await webContents.loadFile(path)
      return webContents.executeJavaScript(script)
    },
    [prepared.path, RUN_AXE],
  )
  expect([prepared.words.includes('aria-describedby'), violations]).toEqual([true, []])
})
