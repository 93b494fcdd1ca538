import type { Project } from '../../project/project.ts'
import type { Published } from './models.ts'
import type { ModelWorker } from './worker.ts'

/** What it takes to run a model and keep its results. */
export interface Studio {
  project: Project
  worker: ModelWorker
  published: Published
}
