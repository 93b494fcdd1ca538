// The models that most users need, in the order in which they are first used. They are offered together, once.
import type { ModelInfo } from './api/models.ts'
import { sum } from './metrics/statistics.ts'
import type { ModelRole } from './model-roles.ts'
import { formatFileSize } from './text.ts'

const STARTER_GROUPS: { roles: ModelRole[]; adds: string }[] = [
  { roles: ['encoder', 'spotter', 'speller'], adds: 'Searching by what pictures show, and identifying photographs' },
  { roles: ['reader'], adds: 'A better choice of sentences for each draft' },
  { roles: ['detector', 'captioner'], adds: 'Alt text, and words for what is visible' },
  { roles: ['tagger', 'entailment'], adds: 'Checking a text against its sources' },
]

export const downloadSize = (models: ModelInfo[]) =>
  formatFileSize(sum(models.map(({ downloadBytes }) => downloadBytes)))

/** Undefined once any of them is on this computer or on its way, or if none of `needed` is among them. */
export function offerStarterModels(models: ModelInfo[], needed: ModelInfo[]) {
  const groups = STARTER_GROUPS.map(({ roles, adds }) => ({
    adds,
    members: roles.flatMap((wanted) => models.filter(({ role, active }) => active && role === wanted)),
  }))
  const starters = groups.flatMap(({ members }) => members)
  const isFirstRun = starters.every(({ installed, isComing }) => !installed && !isComing)
  if (!isFirstRun || !needed.every((model) => starters.includes(model))) return undefined
  return {
    /** What is needed now comes first. */
    models: [...new Set([...needed, ...starters])],
    lines: groups.map(({ adds, members }) => `${adds}: ${downloadSize(members)}`),
  }
}
