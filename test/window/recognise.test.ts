import { expect, test } from 'vitest'
import { openEngine } from '../support/engine.ts'
import { canvas, galleryProject, photograph, TWO_WORKS } from '../support/gallery.ts'
import { labelsOf, learnableProject } from '../support/learnable.ts'
import { openWindow } from '../support/session.ts'

async function readBack({ folder, project }, name, input) {
  const reader = openEngine(folder)
  await reader.ask('project.open', { folder: project, reading: true })
  return reader.ask(name, input).finally(reader.close)
}

test('labels teach the recogniser, whose candidates come back in a new campaign', async () => {
  const engine = await learnableProject({ works: 60, unlike: true })
  const { folder, project, records } = engine
  const pooled = async (ask, work) =>
    (await ask('articles.retrieve', { work, retriever: 'recogniser', top: 2 })).map(({ title }) => title).sort()
  expect(await pooled(engine.ask, 'W9')).not.toEqual(['Harvest', 'Titian'])
  await engine.ask('settings.change', { person: 'Ada' }).then(engine.close)
  const { page, show, sees, button, drop, errors } = await openWindow(folder, project)

  await page.locator('.card').first().waitFor()
  await show('Annotate')
  await drop([folder.write('labels.csv', labelsOf(records))])
  await sees('59 answers added')
  await show('Train')
  await page.getByText('Advanced').click()
  await page.getByRole('combobox', { name: 'Decoder', exact: true }).selectOption('small')
  await page.getByRole('group', { name: 'Recognition', exact: true }).getByRole('button', { name: 'Train' }).click()
  await page.getByText('It beat the untrained picture model').waitFor({ timeout: 60_000 })

  await show('Describe')
  await page.getByText('Guesses from the picture').click()
  await page.getByRole('region', { name: 'The picture resembles' }).getByText('Titian').waitFor()
  await show('Annotate')
  await page.getByTitle('Choose a campaign').click()
  await page.getByRole('menuitem', { name: 'New campaign' }).click()
  const dialog = page.getByRole('dialog')
  await dialog.getByLabel('Name', { exact: true }).fill('Second round')
  await dialog.getByLabel('People').fill('Bo')
  await dialog.getByLabel('Articles from each').fill('2')
  for (const usual of ['linker', 'BM25']) await dialog.getByLabel(`${usual}, from the record`).uncheck()
  await dialog.getByLabel('Your trained recogniser').check()
  await button('Create').click()
  await dialog.waitFor({ state: 'detached' })

  // W9 is of the test split, and nothing in its record or in the library ties it to the harvest.
  const [campaign] = await readBack(engine, 'campaigns.list')
  const { pairs } = await readBack(engine, 'annotate.sheet', { campaign: campaign.id, by: 'Bo', work: 'W9' })
  expect(pairs.map(({ article }) => article).sort()).toEqual(['Harvest', 'Titian'])
  expect(errors).toEqual([])
})

test('a thing is asked for in Describe, accepted, and taken back, and one in Look up joins the work around it', async () => {
  const engine = await galleryProject({ spotter: false, isSure: true })
  await engine.ask('settings.change', { person: 'Ada' })
  await engine.close()
  const { page, show, sees, button, drop, errors } = await openWindow(engine.folder, engine.project)
  const dialog = page.getByRole('dialog')

  await page.locator('.card').first().waitFor()
  await show('Describe')
  await button('Name things').click()
  await dialog.getByLabel('Ask about the picture').fill('which bird?')
  await page.keyboard.press('Enter')
  await sees('Looking for a kind of bird.')
  await dialog.getByText('Docent is preparing').waitFor({ state: 'detached', timeout: 90_000 })
  await dialog
    .getByRole('button', { name: /^Accept / })
    .first()
    .click({ timeout: 90_000 })
  await dialog.getByText('Accepted', { exact: true }).waitFor()
  await button('Close').click()
  await sees('Accepted by Ada.')
  expect(await readBack(engine, 'judgements.list')).toMatchObject([{ label: 'theme' }])

  await page.keyboard.press('Control+z')
  await sees('Undone: Acceptance of')
  expect(await readBack(engine, 'judgements.list')).toEqual([])

  await show('Look up')
  await drop([engine.folder.path('G2.jpg')])
  await page.getByRole('heading', { name: 'Lilies' }).waitFor()
  const { x, y, width, height } = await page.getByRole('img', { name: 'G2.jpg' }).boundingBox()
  await page.mouse.move(x + 0.4 * width, y + 0.4 * height)
  await page.mouse.down()
  await page.mouse.move(x + 0.48 * width, y + 0.48 * height)
  await page.mouse.up()
  await sees('No match')
  await button(/^Accept /).click()
  await page.getByText('Accepted', { exact: true }).waitFor()
  expect(await readBack(engine, 'judgements.list')).toMatchObject([{ work: 'G2', label: 'theme' }])
  expect(errors).toEqual([])
})

test('Look up outlines works, looks in a box, takes a judgement, and adds a pasted picture as a work', async () => {
  const engine = await galleryProject()
  await engine.close()
  const { app, page, show, sees, button, drop, errors } = await openWindow(engine.folder, engine.project)
  const region = (name) => page.getByRole('region', { name, exact: true })

  await page.locator('.card').first().waitFor()
  await show('Look up')
  await drop([engine.folder.write('wall.jpg', await photograph(...TWO_WORKS))])
  await button('Show Lilies').click()
  expect(await page.locator('figure polygon').count()).toBe(2)
  await button('Confirm Claude Monet').click()
  await page.getByRole('dialog').getByLabel('Name').fill('Ada')
  await page.keyboard.press('Enter')
  await region('Maker').getByText('Labelled Author by Ada').waitFor()

  // One undo takes back both halves of a correction.
  await region('Maker').getByRole('button', { name: 'Choose an article' }).click()
  await page.getByRole('dialog').getByRole('searchbox').fill('Titian')
  await page.keyboard.press('Enter')
  await button('Reject Titian').waitFor()
  expect(await button('Reject Claude Monet').count()).toBe(0)
  await page.keyboard.press('Control+z')
  await button('Reject Claude Monet').waitFor()

  const { x, y, width, height } = await page.getByRole('img', { name: 'wall.jpg' }).boundingBox()
  await page.mouse.move(x + 0.02 * width, y + 0.1 * height)
  await page.mouse.down()
  await page.mouse.move(x + 0.5 * width, y + 0.9 * height)
  await page.mouse.up()
  await region('Work').getByRole('heading', { name: 'The Birth of Venus' }).waitFor()
  expect(await page.locator('figure polygon').count()).toBe(1)

  const address = `data:image/png;base64,${(await canvas(7).png().toBuffer()).toString('base64')}`
  await app.evaluate(({ BrowserWindow, clipboard, nativeImage }, picture) => {
    clipboard.writeImage(nativeImage.createFromDataURL(picture))
    BrowserWindow.getAllWindows()[0].webContents.paste()
  }, address)
  await sees('No match in P')
  await region('Maker').getByRole('button', { name: 'Choose an article' }).click()
  await page.getByRole('dialog').getByRole('searchbox').fill('Titian')
  await page.keyboard.press('Enter')
  await page.getByRole('dialog', { name: 'Add this picture as a work?' }).getByLabel('Title').fill('A gift')
  await button('Add the work').click()
  await region('Work').getByRole('heading', { name: 'A gift' }).waitFor()
  await region('Maker').getByText('Labelled Author by Ada').waitFor()

  const judgements = await readBack(engine, 'judgements.list')
  expect(judgements.map(({ work, article, label }) => `${work} ${article} ${label}`).sort()).toEqual([
    'G2 Claude Monet author',
    'lookup-1 Titian author',
  ])
  expect(errors).toEqual([])
})
