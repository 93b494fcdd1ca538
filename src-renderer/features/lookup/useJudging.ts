import type { Label } from '#shared/labels.ts'
import { useUndo } from '../../composables/useUndo.ts'
import { ask } from '../../engine.ts'
import { useAppStore } from '../../stores/app.ts'
import { useJobStore } from '../../stores/jobs.ts'
import { usePromptStore } from '../../stores/prompts.ts'
import { useLookupStore } from './store.ts'

/** A thing becomes a fact of the work, as well as a label. */
type Acceptance = { thing: string }

export interface LookupJudgement {
  article: string
  verdict: Label
  /** The titles of the articles that this judgement rejects. */
  replaces?: string[]
}

/**
 * Stores the user's confirmation or correction of a result as a judgement. That needs a work, so an unmatched picture
 * is first added as one.
 */
export function useJudging() {
  const app = useAppStore()
  const lookup = useLookupStore()
  const prompts = usePromptStore()
  useUndo(['judgement', 'fact'], {
    revealChange: lookup.retry,
    within: () => ({ by: app.person, campaign: null, round: null }),
  })

  async function addPicture(): Promise<string | undefined> {
    if (!lookup.picture) return undefined
    const { path, box } = lookup.picture
    const title = await prompts.prompt({
      title: 'Add this picture as a work?',
      text: `${box ? 'The part in the box' : 'It'} is copied into ${app.project?.name}, where it can be labelled, described and found again.`,
      confirmLabel: 'Add the work',
      field: { label: 'Title', value: 'Untitled' },
    })
    return title === null ? undefined : app.trackSave(ask('lookup.add', { path, box, title }))
  }

  async function save(judgement?: LookupJudgement | Acceptance): Promise<void> {
    const by = judgement ? await prompts.ensureName() : ''
    if (by === null) return
    const matchedId = (judgement && 'thing' in judgement ? lookup.workWithThing : lookup.matchedWork)?.id
    const work = matchedId ?? (await addPicture())
    if (!work) return
    if (judgement && 'thing' in judgement)
      await app.trackSave(ask('things.accept', { title: judgement.thing, work, by }))
    else if (judgement) await app.trackSave(ask('annotate.answer', { ...judgement, work, by }))
    if (!matchedId) await useJobStore().waitFor(ask('analyse.start', {}))
    lookup.selectedMatchId = work
    await lookup.retry()
  }

  /**
   * With no judgement, only adds the picture as a work. Calls are ignored while a picture is being added, so that it is
   * not added twice.
   */
  return async function judge(judgement?: LookupJudgement | Acceptance): Promise<void> {
    if (lookup.isAddingWork) return
    lookup.isAddingWork = !lookup.matchedWork
    await save(judgement).finally(() => (lookup.isAddingWork = false))
  }
}
