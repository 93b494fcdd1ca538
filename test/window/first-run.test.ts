import { once } from 'node:events'
import { createServer } from 'node:http'
import { expect, onTestFinished, test } from 'vitest'
import { filledProject, homeIn } from '../support/engine.ts'
import { launchWindow } from '../support/window.ts'

test('the models are offered once, and the user works on while they arrive', async () => {
  const { folder, project, close } = await filledProject()
  await close()
  const asked = []
  // A mirror that never answers, so the download stays under way.
  const mirror = createServer(({ url }) => asked.push(url))
  await once(mirror.listen(0, '127.0.0.1'), 'listening')
  const env = { ...homeIn(folder), HF_ENDPOINT: `http://127.0.0.1:${mirror.address().port}` }
  const { app, page, button, show, errors } = await launchWindow(env, [project])
  onTestFinished(() => app.close().finally(() => mirror.close().closeAllConnections()))
  const dialog = page.getByRole('dialog')

  await button('Analyse pictures').click()
  await dialog.getByText('Alt text, and words for what is visible: 1.2 GB').waitFor()
  expect(asked).toEqual([])
  await dialog.getByRole('button', { name: /^Download all/ }).click()
  await expect.poll(() => asked).toEqual([expect.stringContaining('siglip2')])

  await show('Describe')
  await page.getByText('a goddess standing on a shell').first().waitFor()
  await page.getByRole('button', { name: /^Look at the picture/ }).click()
  await page.waitForTimeout(1000)
  expect([await dialog.count(), errors]).toEqual([0, []])
})
