import type { Handlers } from '#shared/api/index.ts'
import { addToSet, createSet, deleteSet, readSet, removeFromSet, renameSet } from '#data/catalogue/sets.ts'
import { readSetProgress, summariseSets } from '#app/sets/progress.ts'
import type { Workspace } from '../workspace.ts'

export function setHandlers(workspace: Workspace) {
  return {
    'sets.list': () => summariseSets(workspace.project.db),
    'sets.read': ({ name }) => readSet(workspace.project.db, name),
    'sets.progress': ({ name }) => readSetProgress(workspace, name),
    'sets.create': ({ name, works }) => createSet(workspace.project, name, works),
    'sets.add': ({ name, works, position }) => addToSet(workspace.project, name, works, position),
    'sets.remove': ({ name, works }) => removeFromSet(workspace.project, name, works),
    'sets.rename': ({ name, to }) => renameSet(workspace.project, name, to),
    'sets.delete': ({ name }) => deleteSet(workspace.project, name),
  } satisfies Partial<Handlers>
}
