// An offline bundle is one tar file with the models and the library, for a computer that has no network.
// Its first entry is a manifest of its files, and its last holds their hashes.
import { existsSync, statSync } from 'node:fs'
import { basename, join } from 'node:path'
import { z } from 'zod'
import type { BundleContents } from '#shared/api/library.ts'
import { sum } from '#shared/metrics/statistics.ts'
import { Problem } from '#shared/problem.ts'
import { listMissingModels, listModels, locateModel, requireModelEntry } from '#platform/ml/published/registry.ts'
import { sql } from '#platform/project/database.ts'
import type { Home } from '#platform/project/home.ts'
import { dumpStamp } from '#data/library/formats/files.ts'
import { type Library, openLibrary } from '#data/library/library.ts'
import { sourceRows } from '#data/library/sources.ts'
import { listZimParts } from '#data/library/zim/parts.ts'
import { pictureIndexFile } from '#methods/embeddings/article-picture-index.ts'

export const BUNDLE_KIND = 'docent-offline'
export const BUNDLE_VERSION = 1
export const BUNDLE_FILES = {
  manifest: 'docent-offline.json',
  library: 'library.db',
  pictureEmbeddings: 'library.pictures.db',
  /** Cached embeddings of the text prompts that pictures are compared with. */
  prompts: 'prompts.db',
  hashes: 'hashes.json',
}

/** Only these names are unpacked, so none can lead out of the target folder. */
const ALLOWED_FILE_NAME =
  /^(?:library\.db|library\.pictures\.db|prompts\.db|zim\/\d+\.zim(?:[a-z]{2})?|models(?:\/\w[\w.-]*){2,4})$/

export const bundleManifestSchema = z.object({
  kind: z.literal(BUNDLE_KIND),
  version: z.number(),
  files: z.array(z.object({ name: z.string().regex(ALLOWED_FILE_NAME), size: z.int().nonnegative() })).max(10_000),
})

export interface BundledFile {
  /** Its name inside the tar file. */
  name: string
  path: string
  /** The name of the model or ZIM file that it belongs to. */
  component: string
}

/** The models in use, and the ZIM files that the library reads in place. */
export function filesToPack(home: Home, library: Library): BundledFile[] {
  const models = listModels(home).filter(({ active, installed }) => active && installed)
  const zimSources = sourceRows(library).filter(({ format }) => format === 'ZIM')
  return [
    ...models.flatMap(({ name: model }) => {
      const entry = requireModelEntry(home, model)
      return entry.files.map(({ name }) => ({
        name: `models/${model}/${name}`,
        path: join(locateModel(home, entry).folder, name),
        component: model,
      }))
    }),
    ...zimSources.flatMap(({ id, path: zimPath, name, stamp: fingerprint }) => {
      if (!existsSync(zimPath))
        throw new Problem(`${zimPath} was not found. Connect its drive, or remove ${name} from the library.`)
      if (dumpStamp(zimPath) !== fingerprint)
        throw new Problem(`${zimPath} has changed since it was read. Update ${name} first.`)
      // A split ZIM file's parts end in .zimaa, .zimab and so on.
      const parts = listZimParts(zimPath)
      return parts.map((path) => ({
        name: `zim/${id}.zim${parts.length > 1 ? path.slice(-2) : ''}`,
        path,
        component: basename(zimPath),
      }))
    }),
  ]
}

const fileSize = (path: string) => statSync(path, { throwIfNoEntry: false })?.size ?? 0

export async function withLibrary<Result>(file: string, action: (library: Library) => Result | Promise<Result>) {
  const library = openLibrary(file)
  try {
    return await action(library)
  } finally {
    library.close()
  }
}

/** Opens the library in the user's data folder. Bundles never hold or replace a project's own library. */
export const withUsersLibrary = <Result>(home: Home, action: (library: Library) => Result | Promise<Result>) =>
  withLibrary(home.libraryFile, action)

/** What a bundle would hold and how large each component is, and which active models are not installed. */
export function previewBundle(home: Home, library: Library): BundleContents {
  const sources = sourceRows(library).map(({ name }) => name)
  const pragma = (name: string) => library.pragma(name, { simple: true }) as number
  const promptBytes = Number(sql(home.db, 'SELECT total(length(vector)) FROM prompt_vectors').pluck().get())
  const filesByComponent = Map.groupBy(filesToPack(home, library), ({ component }) => component)
  const parts = [
    ...Array.from(filesByComponent, ([name, files]) => ({ name, bytes: sum(files.map(({ path }) => fileSize(path))) })),
    { name: 'The library', bytes: sources.length && pragma('page_count') * pragma('page_size') },
    { name: 'Prepared pictures and names', bytes: fileSize(pictureIndexFile(library.name)) + promptBytes },
  ]
  return { parts: parts.filter(({ bytes }) => bytes), sources, lacking: listMissingModels(home) }
}
