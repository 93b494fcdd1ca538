import type { Handlers } from '#shared/api/index.ts'
import { requireModel } from '#platform/ml/published/registry.ts'
import { acceptThing } from '#app/describe/decide.ts'
import { nameThingInBox, outlineThings } from '#app/lookup/things.ts'
import type { Jobs } from '../jobs.ts'
import type { Workspace } from '../workspace.ts'

export function thingHandlers(workspace: Workspace, jobs: Jobs) {
  return {
    'things.prepare': () => {
      requireModel(workspace.home, 'encoder')
      return jobs.start('things', workspace.currentProject?.folder ?? null, {})
    },
    'things.name': (query) => nameThingInBox(workspace.lookupContext, query),
    'things.outline': ({ picture }) => outlineThings(workspace.lookupContext, picture),
    'things.accept': (acceptance) => acceptThing(workspace.context, acceptance),
  } satisfies Partial<Handlers>
}
