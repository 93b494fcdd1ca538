import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import Sqlite from 'better-sqlite3'
import { expect, test } from 'vitest'
import { filledProject } from '../support/engine.ts'
import { openWindow } from '../support/session.ts'

async function openWork(title, prepare = (engine) => engine.close()) {
  const engine = await filledProject()
  await engine.ask('settings.change', { person: 'Ada' })
  await prepare(engine)
  const window = await openWindow(engine.folder, engine.project)
  await window.button(title).click()
  const region = (name) => window.page.getByRole('region', { name, exact: true })
  const field = (name) => window.page.getByRole('textbox', { name })
  const textOf = (name) => () => region(name).innerText()
  const fact = (hasText) => region('Facts').getByRole('listitem').filter({ hasText })
  const press = (place, name) => place.getByRole('button', { name, exact: true }).press('Enter')
  await region('Facts').waitFor()
  return { ...engine, ...window, region, field, textOf, fact, press }
}

const openVenus = () => openWork(/The Birth of Venus/)
const editHarvest = (fields) => (engine) => engine.ask('records.edit', { works: ['A2'], fields }).then(engine.close)

test('a curator mends what the checks find, swaps and restores, reviews by keyboard and publishes', async () => {
  // Without a look at its picture, a second work has alt text only if it has a subject.
  const window = await openWork(/The Birth of Venus/, editHarvest({ subject: 'Annunciation' }))
  const { page, button, sees, region, field, folder, willChoose, errors } = window
  await button('Edit form').click()
  await field('form').fill('Thin and payle, as in Lisbon.')
  await expect.poll(() => region('Form').locator('.flagged').allTextContents()).toEqual(['payle', 'Lisbon'])
  await region('Checks').getByRole('button', { name: 'pale', exact: true }).click()
  await expect.poll(() => field('form').inputValue()).toBe('Thin and pale, as in Lisbon.')
  await expect.poll(() => region('Form').locator('.flagged').allTextContents()).toEqual(['Lisbon'])
  await region('Checks')
    .getByRole('button', { name: /Lisbon/ })
    .click()
  await page.locator('textarea:focus').waitFor()
  await page.keyboard.type('Florence')
  await page.keyboard.press('Escape')
  await region('Form').getByText('Florence.').waitFor()
  await sees('The maker and date agree with the record')

  await region('Context').getByRole('button', { name: 'Source: The Birth of Venus' }).click()
  await button('Swap').click()
  await page
    .getByRole('dialog')
    .getByRole('region', { name: 'Sandro Botticelli' })
    .getByRole('button', { name: /Italian painter/ })
    .click()
  await region('Context').getByRole('button', { name: 'Source: Sandro Botticelli' }).click()
  await button('Remove').click()
  await expect.poll(() => region('Context').getByText('Italian painter').count()).toBe(0)
  await button('History').click()
  await page.getByRole('dialog').locator('del', { hasText: 'Uffizi' }).waitFor()
  await page.getByRole('button', { name: 'Restore' }).last().click()
  await page.keyboard.press('Escape')
  await region('Context').locator('.words', { hasText: 'Uffizi' }).waitFor()

  await button('Texts').click()
  await page.getByRole('menuitem', { name: 'Alt text only' }).click()
  await sees('1 of 2')
  await page.keyboard.press('a')
  await sees('2 of 2')
  await region('Alt text').waitFor()
  await page.keyboard.press('a')
  await sees('1 of 6 texts approved')

  await button('Texts').click()
  await page.getByRole('menuitem', { name: 'Publish' }).click()
  await page.getByRole('dialog').getByText('More', { exact: true }).click()
  await page.getByRole('radio', { name: /^Spreadsheet/ }).check()
  await sees('2 approved texts, on 2 of 3 works')
  await willChoose(folder.path('out.csv'))
  await button('Publish…').click()
  await sees('Wrote out.csv: 2 works')
  expect(readFileSync(folder.path('out.csv'), 'utf8')).toContain('Approved by Ada')
  expect(errors).toEqual([])
})

test('text typed during a redraft is on the right work after a switch, and a kill once it is saved', async () => {
  const { app, page, button, sees, saved, field, folder, project } = await openVenus()
  await button('Edit content').click()
  await field('content').waitFor()
  await page.evaluate(() => {
    const press = (name) => document.querySelector(`header ${name}`).click()
    const typing = document.querySelector('textarea')
    press('button:has(.lucide-refresh-cw)')
    typing.value = 'Typed meanwhile.'
    typing.dispatchEvent(new Event('input'))
    press('[aria-label="Next work"]')
  })
  await sees('dates from 1565')
  await saved()
  const engine = Number(/process (\d+)/.exec(readFileSync(join(project, 'lock.txt'), 'utf8'))[1])
  for (const pid of [app.process().pid, engine]) process.kill(pid, 'SIGKILL')

  const second = await openWindow(folder, project)
  await second.button(/The Harvest/).click()
  await second.sees('Draft, machine-written')
  await second.button('Previous work').click()
  await second.sees('Typed meanwhile.')
})

test('a second import previews one change, adds no work, and leaves an edit, marked', async () => {
  const { page, button, sees, saved, show, drop, cards, region, field, folder, catalogue } = await openVenus()
  await button('Edit form').click()
  await field('form').fill('Thin and pale.')
  await saved()
  await show('Collection')
  await drop([
    folder.write('catalogue.csv', readFileSync(catalogue, 'utf8').replace('The Birth of Venus', 'Venus Ashore')),
  ])
  await page.getByRole('dialog').getByText('0 new works, 1 to update').waitFor()
  await button('Import 3 works').click()
  await expect.poll(cards).toEqual(['Venus Ashore', 'The Harvest', 'Untitled'])
  await button(/Venus Ashore/).click()
  await sees('Thin and pale.')
  await region('Form').getByText('Facts changed').waitFor()
})

test('text that cannot be saved is explained, kept through a change of work, and saved once it can be', async () => {
  const { button, sees, saved, field, project } = await openVenus()
  await button('Edit form').click()
  const other = new Sqlite(join(project, 'project.db')).exec('BEGIN IMMEDIATE')
  await field('form').fill('Thin and pale.')
  await sees('Not saved')
  await sees('project.db')
  other.exec('ROLLBACK')

  await button('Next work').click()
  await saved()
  await button('Previous work').click()
  await sees('Thin and pale.')
  expect(other.prepare("SELECT count(*) FROM texts WHERE sentences LIKE '%Thin and pale%'").pluck().get()).toBe(1)
  other.close()
})

test('a rejected fact leaves the drafts and a corrected one changes them, by keyboard, with undo', async () => {
  const { page, button, sees, region, field, textOf, fact, press, errors } = await openVenus()
  const panel = page.getByRole('complementary', { name: 'What is known' })
  expect(await panel.locator('h2, summary').allTextContents()).toEqual([
    'Record',
    'Subject',
    'Facts',
    'Documents',
    'Articles',
    'Guesses from the picture',
  ])
  await region('Articles').getByText('About this work?').waitFor()
  await fact('on a shell at the edge').getByText('In use').waitFor()

  await button('Edit form').click()
  await field('form').fill('Thin and pale.')
  await press(fact('on a shell at the edge'), 'Reject')
  await fact('on a shell at the edge').getByText('Rejected by Ada.').waitFor()
  for (const part of ['Content', 'Wall label']) expect(await textOf(part)()).not.toContain('edge of the sea')
  expect(await field('form').inputValue()).toBe('Thin and pale.')
  await page.keyboard.press('Control+z')
  await expect.poll(textOf('Content')).toContain('edge of the sea')
  await page.keyboard.press('Control+Shift+z')
  await expect.poll(textOf('Content')).not.toContain('edge of the sea')
  await press(fact('on a shell at the edge'), 'Put back')
  await expect.poll(textOf('Content')).toContain('edge of the sea')

  const corrected = 'The painting shows a goddess standing on a scallop at the edge of the sea.'
  await press(fact('on a shell at the edge'), 'Correct it')
  await field('Your wording').fill(corrected)
  await button('Next work').click()
  await sees('dates from 1565')
  await button('Previous work').click()
  await field('Your wording').press('Enter')
  await expect.poll(textOf('Content')).toContain('on a scallop')
  await fact(corrected).getByText('Corrected by Ada.').waitFor()
  await region('Facts').locator('li:focus', { hasText: corrected }).waitFor()

  await press(fact('dates from c. 1485'), 'Edit the record')
  await page.getByRole('dialog').getByLabel('Iconclass').waitFor()
  expect(errors).toEqual([])
})

test('a curator accepts a subject, changes it, denies it and goes back, and the story follows', async () => {
  const { page, button, ask, region, textOf, press, errors } = await openWork(
    /Judith/,
    editHarvest({ title: 'Judith' }),
  )
  await press(region('What would help'), 'Set the subject')
  await page.getByRole('option', { name: /Judith/ }).waitFor()
  await page.keyboard.press('Escape')
  await press(region('Subject'), 'Accept Judith')
  await expect.poll(textOf('Content')).toContain('Holofernes')

  await page.keyboard.press('s')
  await page.getByRole('combobox', { name: 'Subject' }).fill('flight into egypt')
  await page.keyboard.press('Enter')
  await expect.poll(textOf('Subject')).toMatch(/Flight into Egypt.*Joseph.*Iconclass 73B6.*Set by Ada/s)
  await button(/^Source: Docent’s handbook: .*Egypt/).click()
  await page.getByRole('complementary', { name: 'Source' }).getByText('written by a language model').waitFor()

  await press(region('Subject'), 'Change…')
  await page.getByRole('combobox', { name: 'Subject' }).fill('Zorblat')
  await page.keyboard.press('Enter')
  await page.getByRole('dialog').getByRole('alert').getByText('Neither the handbook nor the library').waitFor()
  await page.getByRole('combobox', { name: 'Subject' }).fill('Harvest')
  await page.getByRole('option', { name: 'The article “Harvest”' }).click()
  await region('Articles')
    .getByRole('button', { name: /Harvest About its theme$/ })
    .waitFor()

  await press(region('Subject'), 'It has no subject')
  await expect.poll(textOf('Subject')).toContain('Ada says that it has no subject.')
  await press(region('Subject'), 'Back to Docent’s finding')
  await button('Accept Judith').waitFor()
  expect((await ask('facts.read', { work: 'A2' })).subjectSetBy).toBe(null)
  expect(errors).toEqual([])
})

test('a short draft leads to a note, whose fragment is in no text until it is accepted', async () => {
  const { page, region, field, textOf, fact, press, errors } = await openWork(/Untitled/)
  expect(await textOf('Content')()).toContain('Nothing yet')
  await press(region('What would help'), 'Write a note')
  await field('Note').fill('A shepherd rests under a tree beside his flock. Much restored.')
  await page.keyboard.press('Escape')
  await expect.poll(textOf('Web description')).toContain('A shepherd rests')
  expect(await textOf('Web description')()).not.toContain('Much restored')

  await press(fact('Much restored'), 'Accept')
  await fact('Much restored').getByText('In use').waitFor()
  expect(await textOf('Web description')()).toContain('Much restored')
  expect(errors).toEqual([])
})

test('a project that is open elsewhere shows its subject and facts, and offers no decision', async () => {
  const { page, region, textOf, fact } = await openWork(/The Birth of Venus/, () => {})
  await fact('on a shell at the edge').getByText('In use').waitFor()
  expect(await textOf('Subject')()).toContain('The title names it.')
  expect(await region('Subject').getByRole('button').count()).toBe(0)
  expect(await page.getByRole('button', { name: /^(Accept|Correct|Reject|Note on)/ }).count()).toBe(0)
})
