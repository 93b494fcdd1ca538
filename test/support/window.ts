import { _electron } from 'playwright-core'
import { fromFailure } from '#shared/problem.ts'
import { ROOT } from './folders.ts'

/** Opens the real window. `test:slow` builds it and says where Electron is; `test:packages` names a packaged one. */
export async function launchWindow(env, args = []) {
  const executablePath = process.env.DOCENT_ELECTRON
  if (!executablePath) throw new Error('Run the window tests through "npm run test:slow".')
  const app = await _electron.launch({
    executablePath,
    args: process.env.DOCENT_RESOURCES ? args : [ROOT, ...args],
    env: { ...process.env, ...env },
    chromiumSandbox: process.getuid?.() !== 0 && !process.env.DOCENT_NO_SANDBOX,
  })
  const page = await app.firstWindow()
  page.setDefaultTimeout(20_000)
  const errors = []
  page.on('pageerror', (error) => errors.push(error.message))
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()))

  return {
    app,
    page,
    errors,
    button: (name) => page.getByRole('button', { name }).first(),
    show: (name) => page.getByRole('navigation').getByRole('button', { name }).click(),
    saved: () => page.getByRole('status').getByText('Saved', { exact: true }).waitFor(),

    /** Asks the engine, as the page does. */
    async ask(name, input) {
      const { json, failure } = await page.evaluate((call) => window.docent.ask(...call), [name, input])
      if (failure) throw fromFailure(failure)
      return json && JSON.parse(json)
    },

    /** Answers the next native dialogs, which a test cannot click in. */
    willChoose: (...paths) =>
      app.evaluate(({ dialog }, filePaths) => {
        dialog.showOpenDialog = async () => ({ canceled: false, filePaths })
        dialog.showSaveDialog = async () => ({ canceled: false, filePath: filePaths[0] })
      }, paths),

    menu: (...labels) =>
      app.evaluate(({ Menu }, path) => {
        const top = { submenu: Menu.getApplicationMenu() }
        path.reduce((item, label) => item.submenu.items.find((child) => child.label.includes(label)), top).click()
      }, labels),

    /** Drops files from the disk on a point of the page, as the desktop would. They come from elsewhere on it. */
    async drop(files, { x, y } = { x: 700, y: 400 }) {
      const session = await page.context().newCDPSession(page)
      const data = { items: [], files, dragOperationsMask: 1 }
      for (const type of ['dragEnter', 'dragOver'])
        await session.send('Input.dispatchDragEvent', { type, x: 5, y: 5, data })
      await session.send('Input.dispatchDragEvent', { type: 'drop', x, y, data })
    },

    /** Closes the window as its user would, and waits for the program to end. */
    async quit() {
      const closed = app.waitForEvent('close')
      await app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].close())
      await closed
    },
  }
}
