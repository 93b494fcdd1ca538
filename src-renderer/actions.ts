// Runs the actions of the menus and the welcome screen, and routes dropped files.
import { nextTick } from 'vue'
import type { FileDialogKind, MenuAction } from '#shared/bridge.ts'
import {
  ANSWERS_EXTENSION,
  ARTICLE_EXTENSIONS,
  BUNDLE_EXTENSION,
  CATALOGUE_EXTENSIONS,
  extensionOf,
  isPictureFile,
  MODEL_EXTENSION,
  PACK_EXTENSION,
} from '#shared/files.ts'
import { isNonEmpty, type NonEmpty } from '#shared/lists.ts'
import { isTyping } from './composables/useKeys.ts'
import { ask, choosePaths } from './engine.ts'
import { importAnnotationFiles, openPack } from './features/annotate/campaign-files.ts'
import {
  checkProject,
  openOrOfferBackups,
  relinkPictures,
  rescanPictures,
  showBackups,
} from './features/backup/maintenance.ts'
import { useDocumentStore } from './features/documents/store.ts'
import { useEditsStore } from './features/edits/store.ts'
import { useHelpStore } from './features/help/store.ts'
import { useImportStore } from './features/import/store.ts'
import { useLibraryStore } from './features/library/store.ts'
import { useLookupStore } from './features/lookup/store.ts'
import { useTrainStore } from './features/train/store.ts'
import { useAppStore } from './stores/app.ts'
import { useNoticeStore } from './stores/notices.ts'

async function withChosenPaths(kind: FileDialogKind, use: (paths: NonEmpty<string>) => unknown): Promise<void> {
  const paths = await choosePaths(kind)
  if (isNonEmpty(paths)) await use(paths)
}

async function focusSearch(): Promise<void> {
  const app = useAppStore()
  if (app.screen !== 'lookup' && app.screen !== 'documents') app.screen = 'collection'
  await nextTick()
  document.querySelector<HTMLInputElement>('input[type=search]')?.select()
}

/** The edited exports among the files are taken in first, then the documents are added, and the rest are imported as works. */
async function importPaths(paths: string[]): Promise<void> {
  const { documents, edited, others } = await ask('documents.sort', { paths })
  await useEditsStore().takeInAll(edited)
  if (documents.length) await useDocumentStore().add(documents, { withScans: false })
  if (others.length) useImportStore().openDialog(others)
}

function addDocuments(paths: string[]): Promise<void> {
  useAppStore().screen = 'documents'
  return useDocumentStore().add(paths, { withScans: true })
}

export async function runAction(request: MenuAction): Promise<unknown> {
  // A text field saves when it loses the focus, so blur it before an action that may close the project.
  if (request.action !== 'undo' && request.action !== 'redo') (document.activeElement as HTMLElement | null)?.blur()
  switch (request.action) {
    case 'new-project':
      return withChosenPaths('new-project', ([folder]) => ask('project.create', { folder }))
    case 'open-project':
      return withChosenPaths('project', ([folder]) => openOrOfferBackups(folder))
    case 'open-recent':
      return extensionOf(request.folder) === PACK_EXTENSION
        ? openPack(request.folder)
        : openOrOfferBackups(request.folder)
    case 'open-sample':
      return ask('project.openSample', {})
    case 'open-pack':
      return withChosenPaths('pack', ([path]) => openPack(path))
    case 'close-project':
      return ask('project.close')
    case 'import':
      return withChosenPaths('works', importPaths)
    case 'import-folder':
      return withChosenPaths('picture-folder', importPaths)
    case 'take-in-edits':
      return withChosenPaths('edits', useEditsStore().takeInAll)
    case 'add-documents':
      return withChosenPaths('documents', addDocuments)
    case 'add-document-folder':
      return withChosenPaths('document-folder', addDocuments)
    case 'add-articles':
      return withChosenPaths('articles', useLibraryStore().estimateAndAdd)
    case 'identify-picture':
      return withChosenPaths('picture', ([path]) => useLookupStore().identify(path))
    case 'find-moved-pictures':
      return relinkPictures()
    case 'read-changed-pictures':
      return rescanPictures()
    case 'check-project':
      return checkProject()
    case 'show-backups':
      return showBackups()
    case 'show-shortcuts':
      useHelpStore().showsShortcuts = true
      return
    case 'check-computer':
      return useHelpStore().runCheckup()
    case 'show':
      useAppStore().screen = request.screen
      return
    case 'find':
      return focusSearch()
    case 'undo':
    case 'redo':
      // Outside a text field, the current screen handles undo itself (see `useUndo`).
      return isTyping() && document.execCommand(request.action)
  }
}

const NON_DOCUMENT_EXTENSIONS = [...CATALOGUE_EXTENSIONS, ...ARTICLE_EXTENSIONS, MODEL_EXTENSION, ANSWERS_EXTENSION]

/** The engine tells documents from other files. The current screen settles what could be either. */
async function sortDropped(dropped: string[]): Promise<Record<'documents' | 'edited' | 'others', string[]>> {
  const { screen, project } = useAppStore()
  if (project?.packFor) return { documents: [], edited: [], others: dropped }
  const sorted = await ask('documents.sort', { paths: dropped })
  const { edited } = sorted
  const paths = dropped.filter((path) => !edited.includes(path) || sorted.others.includes(path))
  const sortedAsDocuments = new Set(sorted.documents)
  const sortedAsOthers = new Set(sorted.others)
  if (screen === 'documents') {
    // Here a picture is a scan, and a folder is searched for scans.
    const isDocument = (path: string) =>
      sortedAsDocuments.has(path) || !NON_DOCUMENT_EXTENSIONS.includes(extensionOf(path))
    return { documents: paths.filter(isDocument), edited, others: paths.filter((path) => !isDocument(path)) }
  }
  if (screen !== 'library' && screen !== 'annotate') return sorted
  // On these screens a text file is a list of titles or a retriever's run, and a dump's folder may have a README.
  const isOther = (path: string) => sortedAsOthers.has(path) || extensionOf(path) === 'txt'
  return { documents: paths.filter((path) => !isOther(path)), edited, others: paths.filter(isOther) }
}

/** Opens a dropped project, pack, offline file or language model. Of other files, the documents are added and the rest are routed. */
export async function handleDrop(paths: string[], isOnSearchBox: boolean): Promise<unknown> {
  const [first] = paths
  if (!first) return
  if (['docent', PACK_EXTENSION].includes(extensionOf(first)))
    return runAction({ action: 'open-recent', folder: first })
  if (extensionOf(first) === BUNDLE_EXTENSION) return useLibraryStore().openBundle(first)
  if (extensionOf(first) === 'gguf') return ask('models.add', { folder: first })
  const withScans = useAppStore().screen === 'documents'
  const { documents, edited, others } = await sortDropped(paths)
  await useEditsStore().takeInAll(edited)
  if (documents.length) await useDocumentStore().add(documents, { withScans })
  return isNonEmpty(others) && routeDropped(others, isOnSearchBox)
}

/** Routes dropped files by their extension and the current screen. A picture dropped on a search box is identified. */
function routeDropped(paths: NonEmpty<string>, isOnSearchBox: boolean): unknown {
  const app = useAppStore()
  const [first] = paths
  const isForLibrary = (path: string) =>
    ARTICLE_EXTENSIONS.includes(extensionOf(path)) || (app.screen === 'library' && !isPictureFile(path))
  // A JSON Lines file may hold records or articles. On the Collection screen it counts as a catalogue.
  const isCatalogue = app.project && app.screen === 'collection' && CATALOGUE_EXTENSIONS.includes(extensionOf(first))
  if (!isCatalogue && paths.every(isForLibrary)) return useLibraryStore().estimateAndAdd(paths)
  const isLookup = isOnSearchBox || app.screen !== 'collection' || !app.project
  if (isLookup && paths.length === 1 && isPictureFile(first)) return useLookupStore().identify(first)
  if (app.screen === 'lookup' && paths.every(isPictureFile))
    return useNoticeStore().show('Look up takes one picture at a time. To add them as works, drop them on Collection.')
  if (!app.project) return useNoticeStore().show('Make or open a project first, then drop the files again.')
  if (extensionOf(first) === MODEL_EXTENSION) return useTrainStore().add(first)
  const isAnnotating = app.screen === 'annotate' && app.project.works > 0
  if (isAnnotating || extensionOf(first) === ANSWERS_EXTENSION) return importAnnotationFiles(paths)
  return useImportStore().openDialog(paths)
}
