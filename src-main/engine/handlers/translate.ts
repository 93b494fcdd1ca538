import type { Handlers } from '#shared/api/index.ts'
import { modelsNeededToTranslate } from '#shared/api/translate.ts'
import { requireModel } from '#platform/ml/published/registry.ts'
import { readSettings } from '#platform/project/home.ts'
import { checkTranslation } from '#app/translate/checks/check.ts'
import {
  approveTranslation,
  discardTranslation,
  editTranslation,
  listLanguages,
  readTranslation,
} from '#app/translate/translations.ts'
import type { Jobs } from '../jobs.ts'
import type { Workspace } from '../workspace.ts'

export function translateHandlers(workspace: Workspace, jobs: Jobs) {
  return {
    'translations.languages': () => listLanguages(workspace.project.db),
    'translations.read': (request) => readTranslation(workspace, request),
    'translations.draft': (request) => {
      const { folder } = workspace.writableProject
      for (const role of modelsNeededToTranslate(readSettings(workspace.home))) requireModel(workspace.home, role)
      // The open work does not wait behind a batch.
      return jobs.start(request.works.length === 1 ? 'translate-one' : 'translate', folder, request)
    },
    'translations.edit': (edit) => editTranslation(workspace, edit),
    'translations.approve': (approval) => approveTranslation(workspace, approval),
    'translations.discard': (request) => discardTranslation(workspace, request),
    'translations.check': (request) => checkTranslation(workspace.context, request),
  } satisfies Partial<Handlers>
}
