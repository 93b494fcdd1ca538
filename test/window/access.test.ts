// Every screen and dialog, for those who use a screen reader, the dark theme, a small screen or a large zoom.
import axe from 'axe-core'
import { expect, test } from 'vitest'
import { filledProject, openEngine } from '../support/engine.ts'
import { openWindow } from '../support/session.ts'
import { writeTinySiglip } from '../support/tiny-model.ts'
import { tour } from '../support/tour.ts'

async function sampleStudy() {
  const { ask, run, folder, close } = openEngine()
  await run('models.add', { folder: writeTinySiglip(folder.path('tiny')) })
  await ask('settings.change', { person: 'Ada' })
  await ask('project.openSample', {})
  await run('analyse.start', {})
  const [work] = await ask('works.find', {})
  const [{ pictures }] = await ask('works.read', { ids: [work] })
  await ask('records.edit', { works: ['S12'], fields: { date: 'zorblat 1900' } })
  const { pairs } = await ask('annotate.sheet', { work, by: 'Ada' })
  for (const [by, verdicts] of Object.entries({ Ada: ['correct', 'author'], Ben: ['correct', 'theme'] }))
    for (const [at, verdict] of verdicts.entries())
      await ask('annotate.answer', { work, article: pairs[at].article, by, verdict })
  await close()
  const table = folder.write('more.csv', 'id,title,artist\nx1,Harbour,Ada Verel (zorblat)\nS02,Quay,Ada Verel')
  return { folder, files: { table, picture: pictures[0].path, project: 'Sample' } }
}

/** In the page. */
async function seriousFaults() {
  const faults = []
  for (const theme of ['light', 'dark']) {
    document.documentElement.dataset.theme = theme
    const { violations } = await window.axe.run({ resultTypes: ['violations'] })
    for (const { id, nodes } of violations.filter(({ impact }) => /serious|critical/.test(impact)))
      faults.push(`${theme}, ${id}: ${nodes[0].html.slice(0, 160)} ${nodes[0].failureSummary}`)
  }
  return faults
}

/** In the page: controls that lie beyond the window's side, where no scrolling brings them into view. */
function outOfReach() {
  const scrolls = (box) => box && (/auto|scroll/.test(getComputedStyle(box).overflowX) || scrolls(box.parentElement))
  const controls = [...document.querySelectorAll('button, input, select, a, [role=menuitem]')]
  const isOut = ({ right, bottom }) => right > innerWidth + 1 || bottom > innerHeight + 1
  return controls
    .filter((one) => isOut(one.getBoundingClientRect()) && !scrolls(one))
    .map((one) => one.outerHTML.slice(0, 160))
}

const resize = ({ app }, width, height, zoom) =>
  app.evaluate(
    ({ BrowserWindow }, [bounds, factor]) => {
      const [window] = BrowserWindow.getAllWindows()
      window.setBounds(bounds)
      window.webContents.setZoomFactor(factor)
    },
    [{ x: 30, y: 40, width, height }, zoom],
  )

/** The faults of what is in view, on 1280 × 720 and then at 200%. */
async function faultsAtBothZooms(window, place) {
  const { page } = window
  const found = await page.evaluate(seriousFaults)
  await resize(window, 1280, 720, 2)
  await page.waitForFunction(() => innerWidth <= 640)
  found.push(...(await page.evaluate(outOfReach)), ...(await page.evaluate(seriousFaults)))
  await resize(window, 1280, 720, 1)
  await page.waitForFunction(() => innerWidth > 640)
  return [...new Set(found)].map((fault) => `${place}: ${fault}`)
}

test('axe finds no serious fault in either theme, and at 200% on 1280 × 720 every control is in reach', async () => {
  const { folder, files } = await sampleStudy()
  const window = await openWindow(folder)
  const { page } = window
  await page.evaluate(axe.source)
  const faults = []
  await resize(window, 1280, 720, 1)
  await tour(window, files, async (place) => faults.push(...(await faultsAtBothZooms(window, place))))
  expect(faults).toEqual([])
  expect(window.errors).toEqual([])
}, 300_000)

test('axe finds no serious fault in the subject, the facts or their dialogs', async () => {
  const { ask, close, folder, project } = await filledProject()
  await ask('settings.change', { person: 'Ada' })
  await ask('records.edit', { works: ['A2'], fields: { title: 'Judith' } })
  const note = 'A woman stands in a field. Much restored. It was valued at £40,000 in 1990.'
  await ask('works.writeNote', { work: 'A2', text: note, by: 'Ada' }).then(close)
  const { page, button, sees } = await openWindow(folder, project)
  await page.evaluate(axe.source)
  await button(/Judith/).click()
  await page.getByText('Guesses from the picture').click()
  await button('Correct it').click()
  await page.getByLabel('Your wording').waitFor()
  const faults = await page.evaluate(seriousFaults)

  await button('Set the subject…').click()
  await page.getByRole('combobox').fill('saint')
  await sees('The article “saint”')
  faults.push(...(await page.evaluate(seriousFaults)))
  await page.keyboard.press('Escape')
  await button('Note on this work…').click()
  await page.getByRole('dialog').waitFor()
  faults.push(...(await page.evaluate(seriousFaults)))
  expect(faults).toEqual([])
})

test('axe finds no serious fault in Documents or its dialogs, and at 200% every control is in reach', async () => {
  const { run, close, folder, project } = await filledProject()
  const notes = folder.write('notes.md', '# The Harvest\n\nReapers rest under a pear tree, and share their bread.')
  await run('documents.add', { paths: [notes] }).then(close)
  const window = await openWindow(folder, project)
  const { page, button, sees, show } = window
  await page.evaluate(axe.source)
  await resize(window, 1280, 720, 1)
  const faults = []
  async function visit(text) {
    await sees(text)
    faults.push(...(await faultsAtBothZooms(window, text)))
  }
  await button(/The Harvest/).waitFor()
  await show('Documents')
  await page.getByRole('searchbox').fill('reapers')
  await visit('Reapers rest')
  await page.getByRole('searchbox').fill('')
  await button('Terms of notes.md').click()
  await page.getByLabel('Yes').check()
  await visit('Licence')
  await button('Save').click()
  await visit('May be quoted')
  await button('Links in doubt').click()
  await visit('Is this about the work?')
  await page.keyboard.press('o')
  await visit(notes)
  expect(faults).toEqual([])
})

test('the window opens as it was left', async () => {
  const { folder } = openEngine()
  const placeOf = ({ app }) =>
    app.evaluate(({ BrowserWindow }) => {
      const [window] = BrowserWindow.getAllWindows()
      return { ...window.getBounds(), zoom: window.webContents.getZoomFactor() }
    })
  const first = await openWindow(folder)
  await first.sees('New project')
  await resize(first, 1000, 640, 1.5)
  await first.quit()
  const second = await openWindow(folder)
  await second.sees('New project')
  expect(await placeOf(second)).toEqual({ x: 30, y: 40, width: 1000, height: 640, zoom: 1.5 })
})
