import type { Handlers } from '#shared/api/index.ts'
import { previewPublication } from '#app/publish/preview.ts'
import { countPublishable, requirePublicationOutput } from '#app/publish/publish.ts'
import { resolveReturnColumns } from '#app/publish/return-file.ts'
import type { Jobs } from '../jobs.ts'
import type { Workspace } from '../workspace.ts'

export function publishHandlers(workspace: Workspace, jobs: Jobs) {
  return {
    'publish.count': (scope) => countPublishable(workspace.context, scope),
    'publish.preview': (scope) => previewPublication(workspace.context, scope),
    'publish.start': async (request) => {
      await requirePublicationOutput(workspace.home, workspace.project, request)
      return jobs.start('publish', workspace.project.folder, request)
    },
    'publish.returnColumns': () => resolveReturnColumns(workspace.project.db),
  } satisfies Partial<Handlers>
}
