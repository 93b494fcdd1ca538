// Writes an offline bundle. `bundle-contents.ts` describes the format.
import { createHash } from 'node:crypto'
import { createReadStream, statSync } from 'node:fs'
import { mkdtemp, rm } from 'node:fs/promises'
import { join } from 'node:path'
import { pipeline } from 'node:stream/promises'
import { pack } from 'tar-stream'
import { sum } from '#shared/metrics/statistics.ts'
import type { ReportProgress } from '#platform/jobs/progress.ts'
import { fileProblem } from '#platform/project/file-problem.ts'
import type { Home } from '#platform/project/home.ts'
import { type OutputFile, writeOutput } from '#platform/project/outputs.ts'
import type { Library } from '#data/library/library.ts'
import { copyForSharing } from '#data/library/writer.ts'
import { attributeChoices, SCENES } from '#methods/attributes/choices.ts'
import { NEUTRAL_PROMPT, SUBJECTS } from '#methods/attributes/zero-shot.ts'
import { openPictureIndex } from '#methods/embeddings/article-picture-index.ts'
import { BUILT_IN_SUBJECTS } from '#methods/ger-ald/entities.ts'
import { loadLibraryEntities } from '#methods/ger-ald/entity-cache.ts'
import { BUNDLE_FILES, BUNDLE_KIND, BUNDLE_VERSION, type BundledFile, filesToPack } from './bundle-contents.ts'

/**
 * The prompts for Docent's own vocabulary and the library's names. Other cached prompts are private, because they hold
 * a catalogue's makers, titles and descriptions.
 */
async function listPublicPrompts(library: Library): Promise<string[]> {
  const choices = [...Object.values(attributeChoices(undefined)).flat(), ...SCENES]
  const entities = [...SUBJECTS, ...BUILT_IN_SUBJECTS, ...(await loadLibraryEntities(library))]
  return [NEUTRAL_PROMPT, ...choices.flatMap(({ prompts }) => prompts), ...entities.map(({ prompt }) => prompt)]
}

/** Copies the databases, which could change while they are packed. Of `home.db`, only public prompts are copied. */
async function snapshotDatabases(home: Home, library: Library, folder: string) {
  const snapshotNamed = (name: string) => ({ name, path: join(folder, name) })
  const libraryCopy = snapshotNamed(BUNDLE_FILES.library)
  const embeddingsCopy = snapshotNamed(BUNDLE_FILES.pictureEmbeddings)
  const promptsCopy = snapshotNamed(BUNDLE_FILES.prompts)
  const pictureIndex = openPictureIndex(library.name)
  await pictureIndex.backup(embeddingsCopy.path).finally(() => pictureIndex.close())
  await copyForSharing(library.name, libraryCopy.path)
  const prompts = JSON.stringify(await listPublicPrompts(library))
  home.db.prepare('ATTACH ? AS copy').run(promptsCopy.path)
  try {
    const copyPrompts = `CREATE TABLE copy.prompt_vectors AS
                  SELECT * FROM main.prompt_vectors WHERE text IN (SELECT value FROM json_each(?))`
    home.db.prepare(copyPrompts).run(prompts)
  } finally {
    home.db.exec('DETACH copy')
  }
  return [libraryCopy, embeddingsCopy, promptsCopy]
}

async function* streamArchive(bundledFiles: Omit<BundledFile, 'component'>[], report: ReportProgress) {
  const tar = pack()
  const files = bundledFiles.map((file) => ({ ...file, size: statSync(file.path).size }))
  const total = sum(files.map(({ size }) => size))
  const manifest = {
    kind: BUNDLE_KIND,
    version: BUNDLE_VERSION,
    files: files.map(({ name, size }) => ({ name, size })),
  }
  async function addEntries(): Promise<void> {
    const hashes: Record<string, string> = {}
    tar.entry({ name: BUNDLE_FILES.manifest }, JSON.stringify(manifest))
    for (const { name, path, size } of files) {
      const hash = createHash('sha256')
      const file = createReadStream(path, { highWaterMark: 1 << 20 })
      file.on('data', (chunk) => hash.update(chunk))
      await pipeline(file, tar.entry({ name, size }))
      hashes[name] = hash.digest('hex')
    }
    tar.entry({ name: BUNDLE_FILES.hashes }, JSON.stringify(hashes))
    tar.finalize()
  }
  addEntries().catch((error: Error) => tar.destroy(error))
  let done = 0
  for await (const chunk of tar as AsyncIterable<Buffer>) {
    done += chunk.length
    report({ stage: 'Writing', done: Math.min(total, done), total, unit: 'bytes' })
    yield chunk
  }
}

export async function writeBundle(output: OutputFile, library: Library, report: ReportProgress) {
  const { home, path } = output
  const files = filesToPack(home, library)
  const folder = await mkdtemp(join(home.folder, 'packing-'))
  try {
    report({ stage: 'Copying the library', done: 0, total: 0, unit: 'bytes' })
    const snapshots = await snapshotDatabases(home, library, folder).catch((error) =>
      Promise.reject(fileProblem(folder, error)),
    )
    await writeOutput(output, streamArchive([...snapshots, ...files], report))
    return { bytes: statSync(path).size }
  } finally {
    await rm(folder, { recursive: true, force: true })
  }
}
