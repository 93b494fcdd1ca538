// The least that an installed Docent must do, on any system.
import { expect, onTestFinished, test } from 'vitest'
import { startDocent } from '../support/cli.ts'
import { homeIn, testFolder } from '../support/engine.ts'
import { writeTinyEntailment, writeTinyGguf } from '../support/tiny-language.ts'
import { writeTinySiglip } from '../support/tiny-model.ts'
import { launchWindow } from '../support/window.ts'

test('the command line drafts and runs both kinds of model, and the window shows what it made', async () => {
  const folder = testFolder()
  const env = homeIn(folder)
  const docent = (...args) => startDocent(args, { env }).ended
  const project = folder.path('home/Sample.docent')
  expect(await docent('demo')).toMatchObject({ code: 0, stdout: expect.stringContaining('Great Wave') })
  await docent('models', 'add', writeTinySiglip(folder.path('tiny')))
  const { lines } = await docent('analyse', project, '--only', 'vectors', '--json')
  expect(lines()).toMatchObject([{ analysed: 12, problems: [] }])

  await docent('models', 'add', writeTinyEntailment(folder.path('entailment')))
  await docent('models', 'add', await writeTinyGguf(folder))
  const [{ work }] = (await docent('describe', project, '--json')).lines()
  expect(await docent('rewrite', project, work, 'plainer', '--text', 'content')).toMatchObject({
    code: 0,
    stderr: expect.stringContaining('no other wording'),
  })

  const { app, page, errors } = await launchWindow(env, [project])
  onTestFinished(() => app.close())
  await page.locator('.card [data-drawn]').first().waitFor()
  expect(await app.evaluate(({ app }) => app.isPackaged)).toBe(Boolean(process.env.DOCENT_RESOURCES))
  expect(errors).toEqual([])
})
