import { existsSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { app, BrowserWindow, Menu, nativeTheme, session, shell } from 'electron'
import { APP_ORIGIN } from '#shared/bridge.ts'
import { lastPlacement, savePlacement } from './placement.ts'

/**
 * The Electron 41 from conda-forge lacks its own OpenGL library. Its GPU process can then hang and leave the window blank.
 * Later versions need no such file, since the library is linked in.
 */
export function avoidBrokenGpu(): void {
  const needsLibrary = process.platform === 'linux' && process.versions.electron.startsWith('41.')
  if (needsLibrary && !existsSync(join(dirname(process.execPath), 'libGLESv2.so')))
    app.commandLine.appendSwitch('disable-gpu')
}

/** Denies the page every web request and permission. Spell checking is off, since it would download dictionaries. */
function blockNetworkAccess(): void {
  const { defaultSession } = session
  defaultSession.setSpellCheckerLanguages([])
  defaultSession.setSpellCheckerEnabled(false)
  defaultSession.setPermissionRequestHandler((_contents, _permission, callback) => callback(false))
  defaultSession.setPermissionCheckHandler(() => false)
  const urls = ['http://*/*', 'https://*/*', 'ws://*/*', 'wss://*/*']
  defaultSession.webRequest.onBeforeRequest({ urls }, (_, callback) => callback({ cancel: true }))
}

export function openWindow(preloadScript: string, projectFolder: string | undefined): BrowserWindow {
  blockNetworkAccess()
  const { isMaximised, zoom, ...bounds } = lastPlacement()
  const window = new BrowserWindow({
    ...bounds,
    minWidth: 640,
    minHeight: 400,
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#1c1b19' : '#faf8f4',
    webPreferences: {
      preload: preloadScript,
      sandbox: true,
      contextIsolation: true,
      spellcheck: false,
      zoomFactor: zoom,
    },
  })
  if (isMaximised) window.maximize()
  window.on('close', () => savePlacement(window))
  window.webContents.on('will-navigate', (event) => event.preventDefault())
  window.webContents.on('will-attach-webview', (event) => event.preventDefault())
  // A link that the user follows opens in their own browser.
  window.webContents.setWindowOpenHandler(({ url }) => {
    if (/^https?:\/\//.test(url)) void shell.openExternal(url)
    return { action: 'deny' }
  })
  window.webContents.on('context-menu', (_, { isEditable, selectionText }) => {
    if (!isEditable && !selectionText) return
    const roles = isEditable ? (['cut', 'copy', 'paste'] as const) : (['copy'] as const)
    Menu.buildFromTemplate(roles.map((role) => ({ role }))).popup()
  })
  void window.loadURL(
    `${APP_ORIGIN}/index.html?${new URLSearchParams(projectFolder ? { project: projectFolder } : {})}`,
  )
  return window
}
