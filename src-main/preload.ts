import { contextBridge, ipcRenderer, webUtils } from 'electron'
import type { Bridge } from '#shared/bridge.ts'

const bridge: Bridge<File> = {
  ask: (name, input) => ipcRenderer.invoke('ask', name, input),
  listen: (hear) => void ipcRenderer.on('event', (_, event) => hear(event)),
  choose: (what, name) => ipcRenderer.invoke('choose', what, name),
  pathOf: (file) => webUtils.getPathForFile(file),
}

contextBridge.exposeInMainWorld('docent', bridge)
