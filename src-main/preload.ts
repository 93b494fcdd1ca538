// Exposes `window.docent`, the sandboxed page's only route to the shell.
import { contextBridge, ipcRenderer, webUtils } from 'electron'
import type { Bridge } from '#shared/bridge.ts'

const bridge: Bridge<File> = {
  ask: (name, input) => ipcRenderer.invoke('ask', name, input),
  listen: (listener) => {
    ipcRenderer.on('event', (_, event) => listener(event))
  },
  choose: (kind, name) => ipcRenderer.invoke('choose', kind, name),
  showInFolder: (path) => ipcRenderer.invoke('show-in-folder', path),
  pathOf: (file) => webUtils.getPathForFile(file),
}

contextBridge.exposeInMainWorld('docent', bridge)
