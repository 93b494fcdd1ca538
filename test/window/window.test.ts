import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { painting, toJsonLines, writeCollection } from '../support/collection.ts'
import { filledProject, testFolder } from '../support/engine.ts'
import { openWindow } from '../support/session.ts'

/** The window on the small collection, with Ada at work. */
async function openFilled(prepare = async () => {}, options = {}) {
  const engine = await filledProject(options)
  await engine.ask('settings.change', { person: 'Ada' })
  await prepare(engine)
  await engine.close()
  const window = await openWindow(engine.folder, engine.project)
  await window.page.getByRole('region', { name: 'Works' }).locator('strong').first().waitFor()
  return { ...window, folder: engine.folder, project: engine.project }
}

test('a curator imports, describes, labels, quits, reopens and finds everything there', async () => {
  const folder = testFolder()
  const { catalogue, articles } = await writeCollection(folder)
  const first = await openWindow(folder)
  await first.willChoose(folder.path('Gallery'))
  await first.button(/New project/).click()
  await first.sees('No works yet')
  await first.willChoose(articles)
  await first.menu('File', 'Add Articles')
  await first.sees('articles: 13 articles')

  await first.drop([catalogue])
  await first.page.getByLabel('lender holds').selectOption('school')
  await first.button('Import 3 works').click()
  await expect
    .poll(() => first.page.locator('.card [data-drawn]').evaluateAll((all) => all.map((canvas) => canvas.clientWidth)))
    .toEqual([120, 120])

  await first.button(/The Birth of Venus/).click()
  await first.button('Source: The Birth of Venus').click()
  await first.page.getByRole('complementary', { name: 'Source' }).getByText('However, she is not alone').waitFor()
  await first.button('Edit form').click()
  await first.page.getByLabel('Name').fill('Ada')
  await first.page.keyboard.press('Enter')
  await first.page.getByRole('textbox', { name: 'form' }).fill('Thin and pale.')
  await first.sees('Edited by Ada')

  await first.show('Annotate')
  for (const [article, key] of [
    ['The Birth of Venus', '1'],
    ['Sandro Botticelli', '3'],
  ]) {
    await first.page.getByTitle(article).click()
    await first.page.keyboard.press(key)
  }
  await first.sees('2 labels on 1 work')
  await first.saved()
  await first.quit()

  const second = await openWindow(folder)
  await second.button(/^Gallery/).click()
  await second.button(/^Edited 1/).click()
  await expect.poll(second.cards).toEqual(['The Birth of Venus'])
  await second.button(/The Birth of Venus/).click()
  for (const text of ['Thin and pale.', 'a goddess standing on a shell', 'School Mrs Grey']) await second.sees(text)
  await second.show('Annotate')
  await second.button('Sandro Botticelli Author').waitFor()
  await second.judging('Venus (mythology)')
  await second.page.keyboard.press('Control+z')
  await second.judging('Sandro Botticelli')
  await second.sees('1 label on 1 work')
  expect([...first.errors, ...second.errors]).toEqual([])
})

test('typed text reaches the right work when the user moves on, or closes the window, at once', async () => {
  const first = await openFilled()
  await first.button(/The Birth of Venus/).click()
  await first.button('Edit content').click()
  await first.page.getByRole('textbox', { name: 'content' }).fill('For the first.')
  await first.button('Next work').click()
  await first.sees('dates from 1565')
  await first.button('Edit content').click()
  await first.page.getByRole('textbox', { name: 'content' }).fill('For the second.')
  await first.quit()

  const { button, sees } = await openWindow(first.folder, first.project)
  await button(/The Birth of Venus/).click()
  await sees('For the first.')
  await button('Next work').click()
  await sees('For the second.')
})

test('the engine comes back after a crash, on the same project', async () => {
  const { page, project, show, sees } = await openFilled()
  await show('Annotate')
  await page.getByRole('article').waitFor()
  const holder = () => Number(/process (\d+)/.exec(readFileSync(join(project, 'lock.txt'), 'utf8'))?.[1])
  const killed = holder()
  process.kill(killed, 'SIGKILL')
  await expect.poll(holder).toSatisfy((pid) => pid > 0 && pid !== killed)
  await page.keyboard.press('1')
  await sees('1 label on 1 work')
})

test('a curator says once that a maker has no article, and the draft follows', async () => {
  const { page, show, button, sees } = await openFilled()
  await show('Annotate')
  await button('Makers').click()
  await page.getByRole('group', { name: 'Sandro Botticelli' }).getByRole('button', { name: 'There is none' }).click()
  await sees('Confirmed by Ada')
  await show('Describe')
  await button('Source: The Birth of Venus').waitFor()
  expect(await page.getByRole('button', { name: /(?<!Note on )Sandro Botticelli/ }).count()).toBe(0)
})

test('pictures are analysed, compared and identified, and names looked up', async () => {
  const { page, button, sees, drop, show, cards, folder, errors } = await openFilled(undefined, { model: true })
  await button('Analyse pictures').click()
  await sees('Download another model?')
  await button('Cancel').click()
  await page.locator('.similar').first().waitFor({ state: 'attached', timeout: 60_000 })
  // The button shows only under the pointer, which another test's window may take away.
  await expect
    .poll(() =>
      page
        .locator('.card')
        .first()
        .hover()
        .then(() => button('Similar').isVisible()),
    )
    .toBe(true)
  await page.locator('.similar').first().dispatchEvent('click')
  await expect.poll(cards).toEqual(['The Harvest'])

  await show('Look up')
  await drop([folder.write('photo.png', await painting('#88b8e0', '#2a6a4a').png().toBuffer())])
  await page.getByRole('heading', { name: 'The Birth of Venus' }).waitFor()
  await page.getByRole('searchbox', { name: 'Type a name' }).fill('manet edouard')
  await button(/Édouard Manet/).click()
  await page.getByRole('dialog').getByText('modern life in Paris').waitFor()
  await page.keyboard.press('Escape')
  await show('Library')
  await sees(/Models run on: /)
  expect(errors).toEqual([])
})

test('a long collection is drawn a screenful at a time, and walked by keyboard', async () => {
  const rows = Array.from({ length: 3000 }, (_, n) => `N${n},Study ${n}`)
  const { page, button, cards, sees } = await openFilled(({ run, folder }) =>
    run('import.start', { paths: [folder.write('many.csv', `id,title\n${rows.join('\n')}`)] }),
  )
  expect((await cards()).length).toBeLessThan(60)
  const reaches = async (key, title) => {
    await page.keyboard.press(key)
    await page.locator('.work:focus').getByText(title).waitFor()
  }
  await button('Records').press('Enter')
  await page.getByRole('menu').press('Escape')
  await page.locator('button:focus').getByText('Records').waitFor()
  await page.getByRole('searchbox').focus()
  await reaches('ArrowDown', 'The Birth of Venus')
  await reaches('End', 'Study 2999')
  await reaches('ArrowRight', 'Study 2999')
  await page.keyboard.press('Enter')
  await sees('3,003 of 3,003')
})

test('the page has no Node and no network, and shows an article’s markup as text', async () => {
  const markup = '<b id="injected">bold</b>'
  const { app, page, show, button, sees } = await openFilled(({ run, folder }) =>
    run('library.add', {
      paths: [folder.write('odd.jsonl', toJsonLines([{ title: 'Markup', text: markup, url: 'javascript:1' }]))],
    }),
  )
  await show('Look up')
  await page.getByRole('searchbox').fill('markup')
  await button(/Markup/).click()
  await sees('From the library')
  await page.getByRole('dialog').getByText(markup).waitFor()
  expect(await page.locator('#injected, a[href]').count()).toBe(0)
  expect(await page.evaluate(() => [typeof require, typeof process])).toEqual(['undefined', 'undefined'])
  const preferences = await app.evaluate(({ BrowserWindow }) =>
    BrowserWindow.getAllWindows()[0].webContents.getLastWebPreferences(),
  )
  expect(preferences).toMatchObject({ sandbox: true, contextIsolation: true, nodeIntegration: false })
  const blocked = await app.evaluate(({ net }) => net.fetch('http://127.0.0.1:65000/').catch((error) => error.message))
  expect(blocked).toContain('BLOCKED_BY_CLIENT')
})

test('the sample opens from the first screen, with no model and no library', async () => {
  const { button, sees, errors } = await openWindow(testFolder())
  await button(/Try the sample/).click()
  await button(/The Starry Night/).click()
  await sees('is after Vincent van Gogh')
  expect(errors).toEqual([])
})
