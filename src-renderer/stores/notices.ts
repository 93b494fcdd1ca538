import { defineStore } from 'pinia'
import { shallowRef } from 'vue'
import { messageOf, Problem, toFailure } from '#shared/problem.ts'
import { ask, failedOperations, operationSucceeded } from '../engine.ts'

interface Notice {
  text: string
  isFailure: boolean
  /** The API call or job kind that failed. */
  operation?: string | undefined
  /** The path of the file that the notice says was written. */
  written?: string | undefined
}

const TOAST_DURATION_MS = 4000
/** Long enough to reach its button. */
const WRITTEN_TOAST_DURATION_MS = 12_000
const MAX_NOTICES = 3

/** Toasts and errors. An error stays until it is dismissed, or until the same operation succeeds. */
export const useNoticeStore = defineStore('notices', () => {
  const notices = shallowRef<Notice[]>([])
  /** A list of problems, shown in a dialog. */
  const report = shallowRef<{ title: string; problems: string[] } & Pick<Notice, 'written'>>()

  function dismiss(notice: Notice): void {
    notices.value = notices.value.filter((other) => other !== notice)
  }

  function show(text: string, written?: string): void {
    const notice = { text, isFailure: false, written }
    notices.value = [...notices.value.filter((other) => other.isFailure), notice]
    setTimeout(() => dismiss(notice), written ? WRITTEN_TOAST_DURATION_MS : TOAST_DURATION_MS)
  }

  function showError(error: unknown): void {
    if (!(error instanceof Problem)) {
      console.error(error)
      ask('log.note', { text: `In the window: ${toFailure(error).stack}` }).catch(() => {})
    }
    const text = messageOf(error)
    const operation = error instanceof Error ? failedOperations.get(error) : undefined
    const others = notices.value.filter((other) => other.text !== text)
    notices.value = [...others, { text, isFailure: true, operation }].slice(-MAX_NOTICES)
  }

  /** Shows a toast, or a dialog if there are problems to list. */
  function showReport(title: string, problems: string[], written?: string): void {
    if (problems.length) report.value = { title, problems, written }
    else show(title, written)
  }

  operationSucceeded.on((succeeded) =>
    notices.value.filter(({ operation }) => operation === succeeded).forEach(dismiss),
  )

  return { notices, report, show, showError, showReport, dismiss }
})
