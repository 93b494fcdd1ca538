import type { ImportRequest } from '#shared/api/catalogue.ts'
import type { Job } from '#shared/api/jobs.ts'
import { importFiles } from '../features/exchange/import.ts'
import { analyse } from '../features/recognise/analyse.ts'
import { attributeChoices } from '../features/recognise/choices.ts'
import { preparePredictor } from '../features/recognise/zero-shot.ts'
import { addToLibrary } from '../features/wiki/change.ts'
import type { Report } from '../jobs/progress.ts'
import { JobQueue } from '../jobs/queue.ts'
import { addModel, downloadModels } from '../ml/runtime/install.ts'
import type { Workspace } from './workspace.ts'

/** Every kind of job. A kind's name and input are stored, so a later release must still understand them. */
export function createJobs(w: Workspace, env: NodeJS.ProcessEnv, announce: (job: Job) => void) {
  const hub = (env.HF_ENDPOINT || 'https://huggingface.co').replace(/\/$/, '')
  const runners = {
    import: (request: ImportRequest, report: Report) => importFiles(w.project, request, report),
    analyse: ({ only }: { only?: 'vectors' }, report: Report) => analyse(w.project, w.encoder, only, report),
    prompts: async (_: object, report: Report) => {
      await preparePredictor(w.encoder, attributeChoices(w.current?.db), 'now', report)
    },
    library: ({ file, paths }: { file: string; paths: string[] }, report: Report) => addToLibrary(file, paths, report),
    download: ({ names }: { names: string[] }, report: Report, signal: AbortSignal) =>
      downloadModels(w.home, names, hub, report, signal),
    model: ({ folder }: { folder: string }, report: Report) => addModel(w.home, folder, report),
  }
  return new JobQueue(w.home.db, runners, announce)
}

export type Jobs = ReturnType<typeof createJobs>
