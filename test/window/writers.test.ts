import { expect, test } from 'vitest'
import { describedProject, SAID } from '../support/described.ts'
import { openWindow } from '../support/session.ts'
import { writeTinyEntailment } from '../support/tiny-language.ts'

test('a curator trains a decoder, sees how it wrote, and takes a sentence that stays marked', async () => {
  const { folder, project, run, close } = await describedProject()
  await run('models.add', { folder: writeTinyEntailment(folder.path('entailment')) })
  await close()
  const { page, button, show, sees, errors } = await openWindow(folder, project)
  const dialog = page.getByRole('dialog')
  async function compare() {
    await show('Describe')
    await button('Texts').click()
    await page.getByRole('menuitem', { name: 'Compare writers' }).click()
  }

  await compare()
  await button('Go to Train').click()
  await page.getByText('Advanced').click()
  await page.getByRole('group', { name: 'Decoder', exact: true }).getByRole('button', { name: 'Train' }).click()
  await page.getByText('A conditional decoder, trained on 63 works').waitFor({ timeout: 120_000 })
  await button('Measure the writers').click()
  await page.getByRole('row', { name: /^Conditional decoder 18/ }).waitFor({ timeout: 60_000 })

  await compare()
  await dialog.getByText('The picture was painted by Titian in 1540.').waitFor()
  expect(await dialog.getByText(SAID.Titian.form).count()).toBe(0)
  await dialog.getByText('Advanced').click()
  await dialog.getByText(SAID.Titian.form).waitFor()
  await button('How it was written').click()
  await dialog.getByText('“Titian”: The catalogue record').first().waitFor()
  await dialog.getByRole('button', { name: 'stubble' }).hover()
  expect(await dialog.getByRole('img', { name: 'Where the decoder looked' }).locator('span').count()).toBe(16)
  await button('Back to all writers').click()

  await button('Use the conditional decoder’s form').click()
  await page.getByRole('textbox', { name: 'Name' }).fill('Ada')
  await page.keyboard.press('Enter')
  await expect.poll(() => dialog.getByText(SAID.Titian.form).count()).toBe(2)
  await button('Close').click()
  await sees('Unsourced prose')
  expect(errors).toEqual([])
}, 300_000)
