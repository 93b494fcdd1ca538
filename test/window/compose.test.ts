import { expect, test } from 'vitest'
import { composingDesk, JOINED, WINDS_RETOLD } from '../support/composing.ts'
import { notesOf } from '../support/language-server.ts'
import { openWindow } from '../support/session.ts'

test('a curator sets a server, types while it composes, stops it, composes again, shortens and undoes', async () => {
  let labelReply = { text: `${WINDS_RETOLD} The nymph`, ending: 'stall' }
  const { ask, close, folder, project, server } = await composingDesk((body) => {
    const task = String(body.messages.at(-1).content)
    if (task.includes('Shorten')) return 'A maiden holds out a cloak.'
    return task.includes('wall label') ? labelReply : notesOf(body).join(' ')
  })
  await ask('server.set', { server: null })
  await ask('settings.change', { person: 'Ada' }).then(close)
  const { page, button, sees, show, saved, errors } = await openWindow(folder, project)
  const dialog = page.getByRole('dialog')
  const label = page.getByRole('region', { name: 'Wall label', exact: true })

  await page.locator('.card').first().waitFor()
  await show('Describe')
  await button('Compose').click()
  await dialog.getByRole('button', { name: 'Download 6.2 GB' }).waitFor()
  await page.keyboard.press('Escape')

  await show('Library')
  await button('Set the language server').click()
  await dialog.getByLabel('Address').fill('gpu.example.org:8000')
  await dialog.getByText('is not this computer').waitFor()
  await dialog.getByLabel('Address').fill(server.address)
  await button('Use it').click()
  await sees('test-model answers, and does not see pictures.')

  await show('Describe')
  await button('Compose').click()
  await label.getByRole('status').getByText(WINDS_RETOLD).waitFor()
  await button('Edit form').click()
  await page.getByRole('textbox', { name: 'form' }).fill('The outlines are crisp.')
  await page.keyboard.press('Escape')
  await saved()
  await button('Stop composing').click()
  await label.getByRole('status').waitFor({ state: 'detached' })

  labelReply = JOINED
  await button('Compose').click()
  await button('Stop composing').waitFor({ state: 'detached' })
  await label.getByText('Composed', { exact: true }).waitFor()
  await label
    .getByRole('button', { name: /^Source/ })
    .first()
    .click()
  await sees('Worded by test-model')

  await button('Reword wall label').click()
  await page.getByRole('menuitem', { name: 'Shorten' }).click()
  await dialog.locator('del').getByText('two winds').waitFor()
  await button('Use the new text').click()
  await expect.poll(() => label.textContent()).not.toContain('two winds')
  await page.keyboard.press('Control+z')
  await expect.poll(() => label.textContent()).toContain('two winds')
  await sees('crisp')
  expect(errors).toEqual([])
})
