import { defineStore } from 'pinia'
import { reactive, shallowRef, watch } from 'vue'
import type { AuditedWork, ReviewQueueKind } from '#shared/api/review.ts'
import { ORIGINAL_LANGUAGE } from '#shared/languages.ts'
import { formatCount } from '#shared/text.ts'
import { isTyping } from '../../composables/useKeys.ts'
import { useQuery } from '../../composables/useQuery.ts'
import { ask } from '../../engine.ts'
import { useAppStore } from '../../stores/app.ts'
import { useJobStore } from '../../stores/jobs.ts'
import { useNoticeStore } from '../../stores/notices.ts'
import { usePromptStore } from '../../stores/prompts.ts'

/** The language in view, bulk drafting, the review queue, the check of earlier descriptions, unsaved corrections of facts, and whether the writers' comparison is open. */
export const useReviewStore = defineStore('review', () => {
  const app = useAppStore()
  const jobs = useJobStore()
  const queue = shallowRef<{ kind: ReviewQueueKind; works: string[] }>()
  /** The language that Describe shows, and those besides English that the project has a text in. */
  const language = shallowRef(ORIGINAL_LANGUAGE)
  const { data: languages } = useQuery(() => (app.project ? ask('translations.languages') : undefined))

  async function draft(works: string[], { withCaptions }: { withCaptions: boolean }): Promise<void> {
    if (withCaptions && !(await usePromptStore().ensureModels(await ask('describe.lookModels')))) return
    const done = (await jobs.waitFor(ask('describe.draft', { works, look: withCaptions })))?.result
    if (done) useNoticeStore().showReport(`Drafted ${formatCount(done.drafted, 'work')}`, done.problems)
  }

  /** Without a language, it is English, but comments are found in any. */
  async function startQueue(candidates: string[], kind: ReviewQueueKind, inLanguage?: string): Promise<void> {
    const works = (await jobs.waitFor(ask('review.queue', { works: candidates, kind, language: inLanguage })))?.result
    if (!works) return
    if (!works[0]) return useNoticeStore().show('No text of that kind is waiting for review.')
    queue.value = { kind, works }
    language.value = inLanguage ?? ORIGINAL_LANGUAGE
    app.openInDescribe(works[0])
  }

  /** The last check of the earlier descriptions. It is slow, so it is kept while the user visits its works. */
  const audit = shallowRef<AuditedWork[]>()
  const showsAudit = shallowRef(false)

  async function runAudit(works: string[]): Promise<void> {
    if (!(await usePromptStore().ensureModels(['entailment']))) return
    const audited = (await jobs.waitFor(ask('review.audit', { works })))?.result
    if (!audited) return
    if (!audited.length) return useNoticeStore().show('None of these works has an earlier description.')
    audit.value = audited
    // A dialog would take the keys from under someone who is writing.
    if (isTyping()) useNoticeStore().show('The earlier descriptions are checked. In Texts, choose Show the last check.')
    else showsAudit.value = true
  }

  const isComparingWriters = shallowRef(false)
  watch(
    () => app.screen,
    (screen) => (isComparingWriters.value &&= screen === 'describe'),
  )

  /**
   * Opens the comparison for the current work on the Describe screen, and elsewhere for the first of the given works.
   */
  function compareWriters([first]: string[]): void {
    if (app.screen !== 'describe' && first) app.openInDescribe(first)
    isComparingWriters.value = true
  }

  /** Corrections that are still being typed, by work and fact. They are held here to survive a change of work. */
  const typedCorrections = reactive(new Map<string, string>())

  watch(
    () => app.project?.folder,
    () => {
      queue.value = undefined
      language.value = ORIGINAL_LANGUAGE
      audit.value = undefined
      showsAudit.value = false
      typedCorrections.clear()
    },
  )
  watch(
    () => app.currentWork,
    (work) => {
      if (!queue.value?.works.includes(work ?? '')) queue.value = undefined
    },
  )
  return {
    queue,
    language,
    languages,
    audit,
    showsAudit,
    typedCorrections,
    isComparingWriters,
    draft,
    startQueue,
    runAudit,
    compareWriters,
  }
})
