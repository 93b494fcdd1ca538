// A double click, or a held Enter, acts once.
import { expect, onTestFinished, test } from 'vitest'
import { emptyProject, filledProject, homeIn } from '../support/engine.ts'
import { learnableProject } from '../support/learnable.ts'
import { openWindow } from '../support/session.ts'
import { serveWikimedia } from '../support/wikimedia.ts'
import { launchWindow } from '../support/window.ts'

/** At a person's pace, so that the window has moved on before the second click. */
async function doubleClick(page, control, between = () => page.waitForTimeout(150)) {
  await control.hover()
  for (const clickCount of [1, 2]) {
    await page.mouse.down({ clickCount })
    await page.mouse.up({ clickCount })
    if (clickCount === 1) await between()
  }
  await page.waitForTimeout(400)
}

/** Collects the ids of the jobs of one kind that the window hears of. */
async function watchJobs(page, kind) {
  await page.evaluate((wanted) => {
    window.jobIds = new Set()
    window.docent.listen(({ job }) => job?.kind === wanted && window.jobIds.add(job.id))
  }, kind)
  return () => page.evaluate(() => window.jobIds.size)
}

test('a label is given once, a dialog opens and stays, and the stepper still takes quick clicks', async () => {
  const engine = await filledProject()
  await engine.ask('settings.change', { person: 'Ada' }).then(engine.close)
  const { page, button, show, ask, saved, sees, inView, errors } = await openWindow(engine.folder, engine.project)
  await page.locator('.card').first().dblclick({ delay: 40 })
  await button('Approve all').waitFor()
  expect(await page.evaluate(() => getSelection().toString())).toBe('')
  await show('Annotate')
  const first = await inView()
  await doubleClick(page, button(/Theme/).and(page.locator('.labels button')), () =>
    expect.poll(inView).not.toBe(first),
  )
  await saved()
  expect(await ask('judgements.list')).toMatchObject([{ article: first, label: 'theme' }])

  await page.locator('.labels button').last().focus()
  for (let repeat = 0; repeat < 4; repeat++) await page.keyboard.down('Enter')
  await page.keyboard.up('Enter')
  await sees('2 labels on 1 work')
  await saved()
  expect(await ask('judgements.list')).toHaveLength(2)

  await doubleClick(page, button('Next work'))
  await sees('3 of 3')
  await doubleClick(page, button('Export'), () => page.getByRole('dialog').waitFor())
  expect(await page.getByRole('dialog').count()).toBe(1)
  await page.mouse.click(120, 500)
  await page.getByRole('dialog').waitFor({ state: 'detached' })
  expect(errors).toEqual([])
})

test('Train starts one run, and Accept answers one suggestion', async () => {
  const engine = await learnableProject({ works: 180 })
  await engine.ask('settings.change', { person: 'Ada' }).then(engine.close)
  const { page, button, show, ask, saved, errors } = await openWindow(engine.folder, engine.project)
  await show('Train')
  const runs = await watchJobs(page, 'train')
  const train = page.getByRole('group', { name: 'Attributes', exact: true }).getByRole('button', { name: 'Train' })
  await doubleClick(page, train, () => {})
  await button('Suggestions · 3').click({ timeout: 90_000 })
  expect(await runs()).toBe(1)

  await doubleClick(page, button('Accept'))
  await saved()
  expect(await ask('suggestions.list')).toHaveLength(2)
  expect(errors).toEqual([])
})

test('Fetch starts one fetch', async () => {
  const wiki = await serveWikimedia()
  const { run, folder, project, close } = await emptyProject()
  await run('import.start', { paths: [folder.write('works.csv', 'id,title,artist,date\n1,Red Sail,Ada Verel,1871')] })
  await close()
  const { app, page, button, show } = await launchWindow({ ...homeIn(folder), ...wiki.env }, [project])
  onTestFinished(() => app.close())
  await page.getByText('Red Sail').first().waitFor()
  await show('Library')
  const fetches = await watchJobs(page, 'fetch')
  await button('Fetch for my collection').click()
  await page.getByText('the names of 1 maker').waitFor()
  await page.getByRole('dialog').getByRole('button', { name: 'Fetch' }).dblclick()
  await button('Update P').waitFor()
  expect(await fetches()).toBe(1)
})
