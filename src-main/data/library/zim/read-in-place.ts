// Reads articles straight from a ZIM file. The library stores only their openings.
import { statSync } from 'node:fs'
import { Problem } from '#shared/problem.ts'
import { errorCodeOf } from '#platform/project/file-problem.ts'
import { isPage, type Page } from '../text/page.ts'
import { isArticle, ZimWiki } from './wiki.ts'

/** A file is closed when it has not been read for this long, so that its drive can be ejected. */
const IDLE_MS = 2000

const openFiles = new Map<string, { wiki: ZimWiki; modifiedAt: number; closeTimer: NodeJS.Timeout }>()

function close(path: string): void {
  const file = openFiles.get(path)
  clearTimeout(file?.closeTimer)
  file?.wiki.archive.close()
  openFiles.delete(path)
}

/** Windows may keep an open file, and so its folder, from being deleted. */
export const closeZimFiles = () => [...openFiles.keys()].forEach(close)

/** Reuses the open file, unless it has changed on disk. */
function open(path: string) {
  const modifiedAt = statSync(path).mtimeMs
  const cached = openFiles.get(path)
  if (cached?.modifiedAt === modifiedAt) return cached
  close(path)
  const file = { wiki: new ZimWiki(path), modifiedAt, closeTimer: setTimeout(close, IDLE_MS, path).unref() }
  openFiles.set(path, file)
  return file
}

/** Returns undefined if the file is missing or damaged. */
function withZim<Result>(path: string, read: (wiki: ZimWiki) => Result): Result | undefined {
  try {
    const { wiki, closeTimer } = open(path)
    closeTimer.refresh()
    return read(wiki)
  } catch (error) {
    if (error instanceof Problem || errorCodeOf(error)) return undefined
    throw error
  }
}

/** The file may have been replaced by another version, so the entry must still have the expected title. */
export function readZimPage(path: string, entryIndex: number, title: string): Page | undefined {
  return withZim(path, (wiki) => {
    const entry = wiki.archive.entry(entryIndex)
    const page = isArticle(entry) && wiki.titleOf(entry) === title ? wiki.read(entry) : []
    return isPage(page) ? page : undefined
  })
}

/** Uses the ZIM file's own ordering, so it works before the library has indexed the file. */
export function findZimPagesByPrefix(path: string, prefix: string, limit: number): Page[] {
  const pages = withZim(path, (wiki) => wiki.findByPrefix(prefix, limit).map((entry) => wiki.read(entry)))
  return pages?.filter(isPage) ?? []
}
