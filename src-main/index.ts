// Entry point of Electron's main process, called the shell. It opens the window, supervises the engine's process and
// relays calls between the two.
import assert from 'node:assert'
import { join, resolve } from 'node:path'
import { app, type BrowserWindow, ipcMain, type IpcMainInvokeEvent, shell } from 'electron'
import type { CallName } from '#shared/api/index.ts'
import type { ProjectInfo } from '#shared/api/project.ts'
import { APP_ORIGIN, type FileDialogKind, type Reply, type WindowEvent } from '#shared/bridge.ts'
import { toFailure } from '#shared/problem.ts'
import { keepAwake } from './shell/awake.ts'
import { showFileDialog } from './shell/dialogs.ts'
import { EngineProcess } from './shell/engine-process.ts'
import { setMenu } from './shell/menu.ts'
import { runCommandLineIfAsked } from './shell/node.ts'
import { registerScheme, serveAppScheme } from './shell/protocol.ts'
import { avoidBrokenGpu, openWindow } from './shell/window.ts'

if (process.env.DOCENT_HOME) app.setPath('userData', join(resolve(process.env.DOCENT_HOME), 'window'))
runCommandLineIfAsked()
// Caps V8's young generation, which otherwise holds tens of megabytes in the window's process.
app.commandLine.appendSwitch('js-flags', '--max-semi-space-size=2')
registerScheme()
avoidBrokenGpu()

/** Without a limit, a page that crashes as it loads would be reloaded for ever. */
const MAX_RELOADS = 3

let window: BrowserWindow | undefined
let reloads = 0

function sendToWindow(event: WindowEvent): void {
  if (window && !window.isDestroyed()) window.webContents.send('event', event)
}

function showMenu(recent: string[] = [], project: ProjectInfo | null = null): void {
  const showLog = () => {
    void engine.ask('log.file').then(shell.showItemInFolder)
  }
  setMenu({ recent, project }, (action) => sendToWindow({ type: 'menu', ...action }), showLog)
}

/** Ignores a failure of the engine, since the window reports it. */
async function refreshMenu(): Promise<void> {
  await Promise.all([engine.ask('settings.read'), engine.ask('project.current'), app.whenReady()]).then(
    ([{ recent }, project]) => showMenu(recent, project),
    () => {},
  )
}

const engine = new EngineProcess((event) => {
  if (event.type === 'project') void refreshMenu()
  keepAwake(event)
  sendToWindow(event)
})

function requireAppPage({ senderFrame }: IpcMainInvokeEvent): void {
  if (!senderFrame?.url.startsWith(`${APP_ORIGIN}/`)) throw new Error('Only Docent’s own page may call the shell.')
}

ipcMain.handle('ask', (event, name: CallName, input: unknown): Promise<Reply> => {
  requireAppPage(event)
  return engine.relay(name, input).then(
    (json) => ({ json }),
    (error: unknown) => ({ failure: toFailure(error) }),
  )
})

ipcMain.handle('choose', (event, kind: FileDialogKind, name?: string) => {
  requireAppPage(event)
  assert(window, 'Only the window can ask for a dialog.')
  return showFileDialog(window, kind, name)
})

ipcMain.handle('show-in-folder', (event, path: string) => {
  requireAppPage(event)
  shell.showItemInFolder(path)
})

// A closing window sends any unsaved typing. `engine.stop` waits for those calls before the app exits.
app.on('window-all-closed', () => app.quit())
app.once('will-quit', (event) => {
  event.preventDefault()
  void engine.stop().finally(() => app.exit())
})

// This first call starts the engine, so that it loads in parallel with Electron.
void refreshMenu()
void app.whenReady().then(() => {
  serveAppScheme(join(import.meta.dirname, '../renderer'), engine.ask)
  showMenu()
  const projectArgument = process.argv
    .slice(1)
    .find((argument) => !argument.startsWith('-') && resolve(argument) !== app.getAppPath())
  window = openWindow(join(import.meta.dirname, '../preload/preload.cjs'), projectArgument && resolve(projectArgument))
  window.webContents.on('render-process-gone', (_, { reason }) => {
    void engine.ask('log.note', { text: `The window’s page stopped: ${reason}` }).catch(() => {})
    if (reason === 'clean-exit') return
    reloads++
    if (reloads <= MAX_RELOADS) window?.reload()
  })
})
