import { computed, watch } from 'vue'
import { modelsNeededToCompose, NOTHING_COMPOSED } from '#shared/api/compose.ts'
import { Problem } from '#shared/problem.ts'
import { formatCount } from '#shared/text.ts'
import { ask } from '../../../engine.ts'
import { useAppStore } from '../../../stores/app.ts'
import { useJobStore } from '../../../stores/jobs.ts'
import { useNoticeStore } from '../../../stores/notices.ts'
import { usePromptStore } from '../../../stores/prompts.ts'

/** Offers the download of whatever composing and rewording lack. */
export const ensureComposingModels = async () =>
  usePromptStore().ensureModels(modelsNeededToCompose(await ask('settings.read')))

/** It runs as a job, outside the queue that saves what is typed. */
export async function composeWorks(works: string[]): Promise<void> {
  if (!(await ensureComposingModels())) return
  const report = (await useJobStore().waitFor(ask('compose.start', { works })))?.result
  if (!report) return
  const { texts, failed, problems } = report
  const notices = useNoticeStore()
  if (works.length === 1 && problems[0]) return notices.showError(new Problem(problems[0]))
  if (!texts && !failed && !problems.length) return notices.show(NOTHING_COMPOSED)
  const remark = failed
    ? `. ${formatCount(failed, 'sentence')} of the model’s failed the checks, and gave way to the sources`
    : ''
  notices.showReport(`Composed ${formatCount(texts, 'text')}${remark}`, problems)
}

/** Composes the current work, and follows the text that is being written for it. */
export function useComposing(reload: () => Promise<void>) {
  const app = useAppStore()
  const jobs = useJobStore()
  const running = computed(() => jobs.unfinished.filter(({ kind }) => kind === 'compose-one'))
  const writing = computed(() => running.value.map((job) => job.writing).find((text) => text?.work === app.currentWork))
  // The text before this one has been stored.
  watch(() => writing.value?.part, reload)

  return {
    writing,
    isComposing: computed(() => running.value.length > 0),
    compose: () => app.currentWork && composeWorks([app.currentWork]),
    stopComposing: () => Promise.all(running.value.map(({ id }) => ask('jobs.cancel', { id }))),
  }
}
