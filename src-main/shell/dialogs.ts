import { join } from 'node:path'
import { type BrowserWindow, dialog, type OpenDialogOptions } from 'electron'
import type { FileDialogKind } from '#shared/bridge.ts'
import {
  ANSWERS_EXTENSION,
  ARTICLE_EXTENSIONS,
  BUNDLE_EXTENSION,
  CATALOGUE_EXTENSIONS,
  DOCUMENT_EXTENSIONS,
  fileName,
  MODEL_EXTENSION,
  PACK_EXTENSION,
  PICTURE_EXTENSIONS,
  TABLE_EXTENSIONS,
} from '#shared/files.ts'
import { lastFolder, rememberFolder } from './last-folders.ts'

const ANY_FILE = { name: 'All files', extensions: ['*'] }

const fileDialog = (title: string, filterName: string, extensions: string[]): OpenDialogOptions => ({
  title,
  filters: [{ name: filterName, extensions }, ANY_FILE],
  properties: ['openFile'],
})
const multiFileDialog: typeof fileDialog = (...args) => ({
  ...fileDialog(...args),
  properties: ['openFile', 'multiSelections'],
})
const folderDialog = (title: string): OpenDialogOptions => ({ title, properties: ['openDirectory'] })

const OPEN_DIALOGS: Record<Exclude<FileDialogKind, 'new-project' | 'output'>, OpenDialogOptions> = {
  project: folderDialog('Open a project'),
  works: multiFileDialog('Add works', 'Catalogues, pictures, documents and topic sentences', [
    ...CATALOGUE_EXTENSIONS,
    ...PICTURE_EXTENSIONS,
    ...DOCUMENT_EXTENSIONS,
  ]),
  edits: multiFileDialog('Take in an editor’s file', 'Word files and spreadsheets that Docent exported', [
    'docx',
    'xlsx',
    'csv',
  ]),
  'picture-folder': folderDialog('Choose a folder of pictures'),
  picture: fileDialog('Identify a picture', 'Pictures', PICTURE_EXTENSIONS),
  documents: multiFileDialog('Add documents', 'Documents and scans', [...DOCUMENT_EXTENSIONS, ...PICTURE_EXTENSIONS]),
  'document-folder': folderDialog('Choose a folder of documents'),
  articles: multiFileDialog('Add articles', 'ZIM files, dumps and lists', [
    ...ARTICLE_EXTENSIONS,
    'xml',
    'json',
    'txt',
    'tsv',
  ]),
  'article-folder': folderDialog('Choose a folder of WikiExtractor or Parquet files'),
  bundle: fileDialog('Open an offline file', 'Docent offline files', [BUNDLE_EXTENSION]),
  pack: fileDialog('Open a pack', 'Docent packs', [PACK_EXTENSION]),
  'pack-folder': { title: 'Choose a folder for the packs', properties: ['openDirectory', 'createDirectory'] },
  answers: multiFileDialog('Add answers', 'Answers, tables and Label Studio exports', [
    ANSWERS_EXTENSION,
    'json',
    ...TABLE_EXTENSIONS,
  ]),
  run: fileDialog('Import a run', 'TREC runs and tables', ['trec', 'run', ...TABLE_EXTENSIONS]),
  trained: fileDialog('Add a trained model', 'Docent models', [MODEL_EXTENSION, 'safetensors']),
  backup: folderDialog('Choose a backup’s folder'),
  model: folderDialog('Choose a model’s folder'),
  'language-model': fileDialog('Add a language model', 'GGUF files', ['gguf']),
}

async function showDialog(window: BrowserWindow, kind: FileDialogKind, name: string): Promise<string[]> {
  if (kind !== 'new-project' && kind !== 'output')
    return (await dialog.showOpenDialog(window, { ...OPEN_DIALOGS[kind], defaultPath: lastFolder(kind) })).filePaths
  const defaultPath = join(lastFolder(kind), fileName(name))
  const labels = kind === 'output' ? {} : { title: 'New project', buttonLabel: 'Create' }
  const { filePath } = await dialog.showSaveDialog(window, { ...labels, defaultPath })
  if (!filePath) return []
  return [kind === 'output' ? filePath : filePath.replace(/(\.docent)?$/, '.docent')]
}

/** Opens a native dialog in the folder where it was last used. Resolves to the chosen paths, or none if cancelled. */
export async function showFileDialog(
  window: BrowserWindow,
  kind: FileDialogKind,
  name = 'Collection.docent',
): Promise<string[]> {
  const paths = await showDialog(window, kind, name)
  if (paths[0]) rememberFolder(kind, paths[0])
  return paths
}
