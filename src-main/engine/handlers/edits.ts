import type { Handlers } from '#shared/api/index.ts'
import { listComments } from '#app/edits/comments.ts'
import { resolveComment } from '#app/edits/take-edits.ts'
import type { Jobs } from '../jobs.ts'
import type { Workspace } from '../workspace.ts'

export function editHandlers(workspace: Workspace, jobs: Jobs) {
  return {
    'edits.preview': (request) => jobs.start('preview-edits', workspace.project.folder, request),
    'edits.take': (request) => jobs.start('edits', workspace.writableProject.folder, request),
    'comments.list': ({ works }) => listComments(workspace.project.db, works),
    'comments.resolve': (request) => resolveComment(workspace, request),
  } satisfies Partial<Handlers>
}
