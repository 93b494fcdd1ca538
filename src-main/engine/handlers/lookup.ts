import type { Handlers } from '#shared/api/index.ts'
import { hasModel, requireModel } from '#platform/ml/published/registry.ts'
import { previewDataUrl } from '#data/catalogue/pictures/imaging.ts'
import { recogniseWork } from '#methods/ger-ald/open-recogniser.ts'
import { lookUpName } from '#app/lookup/by-name.ts'
import { identifyPicture } from '#app/lookup/by-picture.ts'
import { addAsWork, savePastedPicture } from '#app/lookup/save-picture.ts'
import type { Jobs } from '../jobs.ts'
import type { Workspace } from '../workspace.ts'

const MAX_RECOGNISED_PER_QUESTION = 3

export function lookupHandlers(workspace: Workspace, jobs: Jobs) {
  /** The project, if any, for a job that needs the encoder. */
  function embeddingProject() {
    requireModel(workspace.home, 'encoder')
    return workspace.currentProject?.folder ?? null
  }

  return {
    'lookup.name': ({ text, top }) => lookUpName(workspace.library, text, top),
    'lookup.warmUp': () => jobs.start('prompts', embeddingProject(), {}),
    'lookup.embedNames': (request) => jobs.start('names', embeddingProject(), request),
    'lookup.picture': (query) =>
      identifyPicture(workspace.lookupContext, (gallery) => workspace.matchingContext(gallery), query),
    'lookup.paste': ({ base64 }) => savePastedPicture(workspace.home, base64),
    'lookup.add': (addition) => addAsWork(workspace.project, addition),
    'recognise.work': ({ work }) =>
      hasModel(workspace.home, 'encoder') ? recogniseWork(workspace.context, work, MAX_RECOGNISED_PER_QUESTION) : null,
    'lookup.preview': ({ path }) => previewDataUrl(path),

    'works.duplicates': () => jobs.start('duplicates', workspace.project.folder, {}),
  } satisfies Partial<Handlers>
}
