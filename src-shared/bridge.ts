// What passes between the window, the shell (Electron's main process) and the engine's process.
import type { Tile } from './api/catalogue.ts'
import type { CallName, EngineEvent } from './api/index.ts'
import type { Failure } from './problem.ts'

export interface EngineFunctions {
  /** Resolves to the result as JSON. */
  ask(name: CallName, input: unknown): Promise<string | undefined>
}

export interface ShellFunctions {
  onEngineEvent(event: EngineEvent): void
  /** The system's proxy for a URL, or the empty string for a direct connection. */
  proxyFor(url: string): Promise<string>
}

export const SCREEN_NAMES = {
  collection: 'Collection',
  describe: 'Describe',
  annotate: 'Annotate',
  lookup: 'Look up',
  train: 'Train',
  library: 'Library',
  documents: 'Documents',
}
export type Screen = keyof typeof SCREEN_NAMES
export const SCREENS = Object.keys(SCREEN_NAMES) as Screen[]

/** The native open and save dialogs, named for what the user picks in them. The names are stored in folders.json. */
export type FileDialogKind =
  | 'new-project'
  | 'project'
  | 'works' // Catalogues, pictures and documents to import
  | 'picture-folder'
  | 'picture'
  | 'documents'
  | 'edits'
  | 'document-folder'
  | 'articles'
  | 'article-folder'
  | 'bundle'
  | 'model' // The folder of a published model
  | 'language-model' // A GGUF file
  | 'trained' // The file of a model trained in Docent
  | 'pack'
  | 'pack-folder'
  | 'answers' // Judgements to import
  | 'run' // A retriever's results
  | 'output' // Where to save an export
  | 'backup'

/** What a menu item asks the window to do. */
export type MenuAction =
  | { action: 'new-project' | 'open-project' | 'open-sample' | 'open-pack' | 'close-project' }
  | { action: 'import' | 'import-folder' | 'add-articles' | 'identify-picture' }
  | { action: 'add-documents' | 'add-document-folder' | 'take-in-edits' }
  | { action: 'find-moved-pictures' | 'read-changed-pictures' | 'check-project' | 'show-backups' }
  | { action: 'undo' | 'redo' | 'find' | 'show-shortcuts' | 'check-computer' }
  | { action: 'open-recent'; folder: string }
  | { action: 'show'; screen: Screen }

/** `restarted` says that the engine's process was started again. */
export type WindowEvent = EngineEvent | ({ type: 'menu' } & MenuAction) | { type: 'engine-crashed' }

/**
 * The reply to a call. A failure is sent as data, because Electron would reduce an Error to its message. A result is
 * sent as a JSON string, because each process boundary would otherwise clone a long list item by item.
 */
export type Reply = { json: string | undefined } | { failure: Failure }

/** Everything that the sandboxed page can do, exposed as `window.docent`. */
export interface Bridge<DroppedFile = never> {
  ask(name: CallName, input: unknown): Promise<Reply>
  listen(listener: (event: WindowEvent) => void): void
  /** Resolves to an empty list if the user cancels. `name` is the suggested file name in an `output` dialog. */
  choose(kind: FileDialogKind, name?: string): Promise<string[]>
  /** Selects a file in the system's file manager. It is not opened, so the page cannot start a program. */
  showInFolder(path: string): Promise<void>
  pathOf(file: DroppedFile): string
}

export const APP_ORIGIN = 'docent://app'

/** The `full` size is the working copy. */
export function pictureUrl(hash: string, size: 'thumbnail' | 'full'): string {
  return `${APP_ORIGIN}/picture/${hash}/${size}`
}

export const tileUrl = ({ hash, level, column, row }: Tile) => `${APP_ORIGIN}/tile/${hash}/${level}/${column}/${row}`
