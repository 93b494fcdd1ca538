import type { Handlers } from '#shared/api/index.ts'
import { setServer } from '#platform/language-model/server-settings.ts'
import { listModels, activateModel } from '#platform/ml/published/registry.ts'
import { changeSettings, readSettings } from '#platform/project/home.ts'
import { checkServer } from '#methods/captions/server-captioner.ts'
import type { Jobs } from '../jobs.ts'
import type { Workspace } from '../workspace.ts'

/** Calls that need no project: settings, jobs, published models and the check of this computer. */
export function systemHandlers(workspace: Workspace, jobs: Jobs) {
  return {
    'settings.read': () => readSettings(workspace.home),
    'settings.change': (changes) => {
      const downloads = jobs.unfinished().filter((job) => ['download', 'fetch', 'cuda'].includes(job.kind))
      if (changes.offline) for (const { id } of downloads) jobs.setState(id, 'paused')
      return changeSettings(workspace.home, changes)
    },

    'server.set': ({ server }) => setServer(workspace.home, server),
    'server.check': () => checkServer(workspace.languageModels),

    'jobs.unfinished': () => jobs.unfinished(),
    'jobs.wait': ({ id }) => jobs.wait(id),
    'jobs.pause': ({ id }) => jobs.setState(id, 'paused'),
    'jobs.resume': ({ id }) => jobs.setState(id, 'queued'),
    'jobs.cancel': ({ id }) => jobs.setState(id, 'cancelled'),

    'models.list': () => {
      const coming = jobs.pendingInputs('download').flatMap(({ names }) => names)
      return listModels(workspace.home).map((model) =>
        !model.installed && coming.includes(model.name) ? { ...model, isComing: true } : model,
      )
    },
    'models.download': (input) => jobs.start('download', null, input),
    'models.add': (input) => jobs.start('model', null, input),
    'models.use': ({ name }) => activateModel(workspace.home, name),
    'models.device': () => workspace.worker.device(),
    'doctor.examine': (request) => jobs.start('doctor', null, request),
    'doctor.addCuda': () => jobs.start('cuda', null, {}),
  } satisfies Partial<Handlers>
}
