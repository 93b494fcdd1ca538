import { join } from 'node:path'
import { existsSync } from 'node:fs'
import type { EngineEvent } from '#shared/api/index.ts'
import type { ProjectInfo } from '#shared/api/project.ts'
import { messageOf, Problem } from '#shared/problem.ts'
import { ThreadPool } from '#platform/jobs/threads.ts'
import { LanguageModels } from '#platform/language-model/language-models.ts'
import { activeModel, createPublishedModels, hasModel } from '#platform/ml/published/registry.ts'
import { ModelWorker } from '#platform/ml/runtime/worker.ts'
import { type Home, openHome, readSettings } from '#platform/project/home.ts'
import { log } from '#platform/project/log.ts'
import type { OutputFile } from '#platform/project/outputs.ts'
import { type Project, requireWritable } from '#platform/project/project.ts'
import { riskyLocationWarning } from '#platform/project/risky-location.ts'
import { countWorks } from '#data/catalogue/works.ts'
import type { EngineContext, LookupContext } from '#data/context.ts'
import { findPackCampaign } from '#data/judgements/campaigns.ts'
import { type Library, openLibrary, projectLibraryFile } from '#data/library/library.ts'
import { closeZimFiles } from '#data/library/zim/read-in-place.ts'
import { type Encoder, openEncoder, type PictureEmbedder } from '#methods/embeddings/encoder.ts'
import { COMPARER_THREADS, openComparer } from '#methods/matching/comparer.ts'
import type { MatchingContext } from '#methods/matching/find-works.ts'
import type { Gallery } from '#methods/matching/gallery.ts'
import { openImageMatcher } from '#methods/matching/image-matcher.ts'
import { backUpIfDue, HOUR_MS } from '#app/backup/backups.ts'

const BACKUP_CHECK_INTERVAL_MS = HOUR_MS / 6

export const WORKER_SCRIPT = new URL('./model-worker.ts', import.meta.url)

/** What an engine holds open: the project, the library, threads and models. Costly ones start on first use. */
export class Workspace {
  readonly home: Home
  readonly worker: ModelWorker
  readonly languageModels: LanguageModels
  currentProject: Project | null = null
  #library: Library | undefined
  readonly #threads = new ThreadPool()
  pendingBackup: Promise<void> = Promise.resolve()
  readonly #backupTimer = setInterval(() => this.#backUp(), BACKUP_CHECK_INTERVAL_MS).unref()
  readonly #keypointComparers = Array.from({ length: COMPARER_THREADS }, () => openComparer())

  constructor(env: NodeJS.ProcessEnv, emit: (event: EngineEvent) => void) {
    this.home = openHome(env)
    this.languageModels = new LanguageModels(this.home)
    this.worker = new ModelWorker(
      WORKER_SCRIPT,
      () => readSettings(this.home).device,
      (choice) => emit({ type: 'device', choice }),
    )
    this.worker.preparedFolder = join(this.home.cacheFolder, 'weights')
  }

  /** The open project. Throws if there is none; `currentProject` is null instead. */
  get project(): Project {
    if (!this.currentProject) throw new Problem('No project is open. Open one, or make a new one.')
    return this.currentProject
  }

  /** The open project. Throws if there is none, or if it is read-only. */
  get writableProject(): Project {
    requireWritable(this.project)
    return this.project
  }

  get projectInfo(): ProjectInfo {
    const { folder, name, db, readOnly } = this.project
    return {
      folder,
      name,
      works: countWorks(db),
      readOnly,
      warning: riskyLocationWarning(folder),
      ownLibrary: this.libraryFile !== this.home.libraryFile,
      packFor: findPackCampaign(db)?.packFor ?? null,
    }
  }

  /** The project's own library if it has one, else the user's. */
  get libraryFile(): string {
    const projectFile = this.currentProject && projectLibraryFile(this.currentProject.folder)
    return projectFile && existsSync(projectFile) ? projectFile : this.home.libraryFile
  }

  get library(): Library {
    this.#library ??= openLibrary(this.libraryFile)
    return this.#library
  }

  get encoderId(): string {
    return activeModel(this.home, 'encoder').id
  }

  get encoder(): Encoder {
    return openEncoder(this)
  }

  /** Undefined if the model, stored as 'spotter', is missing. A work is then found only if it fills the photograph. */
  get imageMatcher(): PictureEmbedder | undefined {
    return hasModel(this.home, 'spotter') ? openImageMatcher(this) : undefined
  }

  /** Describes a file to export. `kind` lets a later export of the same kind replace it without asking. */
  outputFile(kind: string, { path, replace }: Pick<OutputFile, 'path' | 'replace'>) {
    return { home: this.home, project: this.currentProject, path, kind, replace }
  }

  matchingContext(gallery: Gallery): MatchingContext {
    for (const comparer of this.#keypointComparers) comparer.wake()
    return { gallery, comparers: this.#keypointComparers, imageMatcher: this.imageMatcher }
  }

  /** Like `context`, but it needs no open project. */
  get lookupContext(): LookupContext {
    const { home, currentProject: project, library, worker, languageModels, encoderId } = this
    const published = createPublishedModels(home)
    return { home, project, library, worker, threads: this.#threads, languageModels, published, encoderId }
  }

  get context(): EngineContext {
    return { ...this.lookupContext, project: this.project }
  }

  #backUp(): void {
    this.pendingBackup = this.pendingBackup
      .then(() => (this.currentProject ? backUpIfDue(this.currentProject) : undefined))
      .catch((error: unknown) => log(this.home, `No backup could be made: ${messageOf(error)}`))
  }

  /** Closes the open project, and the library too, since that may have been the project's own. */
  switchTo(project: Project | null): void {
    this.#library?.close()
    this.#library = undefined
    this.currentProject?.close()
    this.currentProject = project
    this.#backUp()
  }

  async close(): Promise<void> {
    await Promise.all([this.#threads, ...this.#keypointComparers].map((threads) => threads.stop()))
    this.worker.stop()
    this.languageModels.builtIn.stop()
    clearInterval(this.#backupTimer)
    await this.pendingBackup
    this.switchTo(null)
    closeZimFiles()
    this.home.db.close()
  }
}
