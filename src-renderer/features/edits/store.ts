import { defineStore } from 'pinia'
import { shallowRef } from 'vue'
import type { EditsReport } from '#shared/api/edits.ts'
import { fileName } from '#shared/files.ts'
import { formatCount } from '#shared/text.ts'
import { ask } from '../../engine.ts'
import { useJobStore } from '../../stores/jobs.ts'
import { useNoticeStore } from '../../stores/notices.ts'

/** The files that have come back from an editor: each is previewed, and then taken in. */
export const useEditsStore = defineStore('edits', () => {
  const jobs = useJobStore()
  /** `answer` takes the editor's name, which may be empty, or null to cancel. */
  const question = shallowRef<{ preview: EditsReport; answer(by: string | null): void }>()

  function confirm(preview: EditsReport): Promise<string | null> {
    question.value?.answer(null)
    return new Promise((resolve) => {
      question.value = {
        preview,
        answer(by) {
          question.value = undefined
          resolve(by)
        },
      }
    })
  }

  async function takeIn(path: string): Promise<void> {
    const preview = (await jobs.waitFor(ask('edits.preview', { path })))?.result
    if (!preview) return
    const notices = useNoticeStore()
    if (!preview.edits.length && !preview.comments.length)
      return notices.showReport(`${fileName(path)} has no edit or comment that is not here already`, preview.problems)
    const by = await confirm(preview)
    const report = by !== null && (await jobs.waitFor(ask('edits.take', { path, by: by || undefined })))?.result
    if (!report) return
    const conflictCount = report.edits.filter(({ isConflict }) => isConflict).length
    const waiting = report.comments.length + conflictCount
    const advice = waiting
      ? `. To see ${formatCount(waiting, 'comment or conflict', 'comments and conflicts')}, choose Texts with editors’ comments`
      : ''
    notices.show(`Took in ${formatCount(report.edits.length - conflictCount, 'edited text')}${advice}.`)
  }

  async function takeInAll(paths: string[]): Promise<void> {
    for (const path of paths) await takeIn(path)
  }

  return { question, takeInAll }
})
