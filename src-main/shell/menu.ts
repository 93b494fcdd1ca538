import { Menu, type MenuItemConstructorOptions as Item } from 'electron'
import type { ProjectInfo } from '#shared/api/project.ts'
import { type MenuAction, SCREEN_NAMES, SCREENS } from '#shared/bridge.ts'

interface MenuState {
  recent: string[]
  project: ProjectInfo | null
}

const SEPARATOR: Item = { type: 'separator' }

export function setMenu({ recent, project }: MenuState, send: (action: MenuAction) => void, showLog: () => void): void {
  const item = (label: string, action: MenuAction, options: Item = {}): Item => ({
    label,
    click: () => send(action),
    ...options,
  })
  const isAnnotatorsPack = Boolean(project?.packFor)
  const isWritable = project?.readOnly === null && !isAnnotatorsPack
  // A single & would mark the item's shortcut letter.
  const recentItems = recent.map((folder) => item(folder.replaceAll('&', '&&'), { action: 'open-recent', folder }))

  const file: Item[] = [
    item('New Project…', { action: 'new-project' }, { accelerator: 'CmdOrCtrl+N' }),
    item('Open Project…', { action: 'open-project' }, { accelerator: 'CmdOrCtrl+O' }),
    { label: 'Open Recent', enabled: recent.length > 0, submenu: recentItems },
    item('Open an Annotator’s Pack…', { action: 'open-pack' }),
    item('Open the Sample', { action: 'open-sample' }),
    SEPARATOR,
    item('Add Works…', { action: 'import' }, { accelerator: 'CmdOrCtrl+I', enabled: isWritable }),
    item('Add a Folder of Pictures…', { action: 'import-folder' }, { enabled: isWritable }),
    item('Add Documents…', { action: 'add-documents' }, { enabled: isWritable }),
    item('Add a Folder of Documents…', { action: 'add-document-folder' }, { enabled: isWritable }),
    item('Take In an Editor’s File…', { action: 'take-in-edits' }, { enabled: isWritable }),
    item('Add Articles…', { action: 'add-articles' }),
    item('Identify a Picture…', { action: 'identify-picture' }),
    SEPARATOR,
    item('Find Moved Pictures…', { action: 'find-moved-pictures' }, { enabled: isWritable }),
    item('Read Changed Pictures', { action: 'read-changed-pictures' }, { enabled: isWritable }),
    item('Check Project', { action: 'check-project' }, { enabled: project !== null }),
    item('Backups…', { action: 'show-backups' }),
    SEPARATOR,
    item('Close Project', { action: 'close-project' }, { accelerator: 'CmdOrCtrl+W', enabled: project !== null }),
    { role: 'quit' },
  ]
  // The page handles these keys itself, because in a text field they must trigger the field's own undo.
  const edit: Item[] = [
    item('Undo', { action: 'undo' }, { accelerator: 'CmdOrCtrl+Z', registerAccelerator: false }),
    item('Redo', { action: 'redo' }, { accelerator: 'CmdOrCtrl+Shift+Z', registerAccelerator: false }),
    SEPARATOR,
    ...(['cut', 'copy', 'paste', 'selectAll'] as const).map((role) => ({ role })),
    SEPARATOR,
    item('Find', { action: 'find' }, { accelerator: 'CmdOrCtrl+F' }),
  ]
  const view: Item[] = [
    ...SCREENS.map((screen, index) =>
      item(SCREEN_NAMES[screen], { action: 'show', screen }, { accelerator: `CmdOrCtrl+${index + 1}` }),
    ),
    SEPARATOR,
    ...(['zoomIn', 'zoomOut', 'resetZoom', 'togglefullscreen'] as const).map((role) => ({ role })),
  ]
  const help: Item[] = [
    item('Keyboard Shortcuts', { action: 'show-shortcuts' }, { accelerator: 'F1' }),
    item('Check This Computer…', { action: 'check-computer' }),
    { label: 'Show the Log File', click: showLog },
    { role: 'about' },
  ]
  const menus: Item[] = [
    { label: '&File', submenu: file },
    { label: '&Edit', submenu: edit },
    { label: '&View', submenu: view },
    { label: '&Help', submenu: help },
  ]
  Menu.setApplicationMenu(
    Menu.buildFromTemplate(process.platform === 'darwin' ? [{ role: 'appMenu' }, ...menus] : menus),
  )
}
