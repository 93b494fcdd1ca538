import { join } from 'node:path'
import { app, type BrowserWindow, dialog, type OpenDialogOptions } from 'electron'
import type { Choosing } from '#shared/bridge.ts'
import { ARTICLE_EXTENSIONS, PICTURE_EXTENSIONS, TABLE_EXTENSIONS } from '#shared/files.ts'

const ANY_FILE = { name: 'All files', extensions: ['*'] }

const files = (title: string, name: string, extensions: string[], several: boolean): OpenDialogOptions => ({
  title,
  filters: [{ name, extensions }, ANY_FILE],
  properties: several ? ['openFile', 'multiSelections'] : ['openFile'],
})
const folder = (title: string): OpenDialogOptions => ({ title, properties: ['openDirectory'] })

const OPENING: Record<Exclude<Choosing, 'new-project'>, OpenDialogOptions> = {
  project: folder('Open a project'),
  works: files('Add works', 'Catalogues and pictures', [...TABLE_EXTENSIONS, ...PICTURE_EXTENSIONS], true),
  'picture-folder': folder('Choose a folder of pictures'),
  picture: files('Identify a picture', 'Pictures', PICTURE_EXTENSIONS, false),
  articles: files('Add articles', 'JSON Lines', ARTICLE_EXTENSIONS, true),
  model: folder('Choose a model’s folder'),
}

/** Shows a native dialog, and resolves to the paths chosen. */
export async function choose(window: BrowserWindow, what: Choosing): Promise<string[]> {
  if (what !== 'new-project') return (await dialog.showOpenDialog(window, OPENING[what])).filePaths
  const defaultPath = join(app.getPath('documents'), 'Collection.docent')
  const { filePath } = await dialog.showSaveDialog(window, { title: 'New project', buttonLabel: 'Create', defaultPath })
  return filePath ? [filePath.replace(/(\.docent)?$/, '.docent')] : []
}
