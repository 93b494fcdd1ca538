import type { ThreadPool } from '#platform/jobs/threads.ts'
import type { LanguageModels } from '#platform/language-model/language-models.ts'
import type { PublishedModels } from '#platform/ml/published/registry.ts'
import type { ModelWorker } from '#platform/ml/runtime/worker.ts'
import type { Home } from '#platform/project/home.ts'
import type { Project } from '#platform/project/project.ts'
import type { Library } from '#data/library/library.ts'

/** What the engine holds open, as it is passed to the tiers below. A function that needs less narrows it with `Pick`. */
export interface EngineContext {
  /** The user's data folder and settings. */
  home: Home
  project: Project
  /** The article library. */
  library: Library
  worker: ModelWorker
  threads: ThreadPool
  languageModels: LanguageModels
  /** The installed pretrained models. */
  published: PublishedModels
  /** The id of the picture encoder in use. Its vectors and predictions are stored under it. */
  encoderId: string
}

/** The context of the Look up screen, which also works while no project is open. */
export type LookupContext = Omit<EngineContext, 'project'> & { project: Project | null }
