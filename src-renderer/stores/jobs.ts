import { useThrottleFn } from '@vueuse/core'
import { defineStore } from 'pinia'
import { shallowRef } from 'vue'
import { hasJobEnded, type Job } from '#shared/api/jobs.ts'
import { ask, onEvent, operationSucceeded, toOperationError } from '../engine.ts'
import { useAppStore } from './app.ts'
import { useNoticeStore } from './notices.ts'

/** How often the screens reload while a job is adding works or articles. */
const REFRESH_EVERY_MS = 1500

/** The engine's unfinished jobs. A job that fails is reported here, whoever started it. */
export const useJobStore = defineStore('jobs', () => {
  const app = useAppStore()
  const unfinished = shallowRef<Job[]>([])
  const throttledRefresh = useThrottleFn(app.refresh, REFRESH_EVERY_MS)

  /** The kinds whose latest job was cancelled, or failed. */
  const stoppedKinds = new Set<string>()

  async function load(): Promise<void> {
    unfinished.value = await ask('jobs.unfinished')
  }

  function update(job: Job): void {
    const others = unfinished.value.filter(({ id }) => id !== job.id)
    unfinished.value = hasJobEnded(job) ? others : [...others, job].sort((a, b) => a.kind.localeCompare(b.kind))
    if (job.state === 'cancelled' || job.state === 'failed') stoppedKinds.add(job.kind)
    else stoppedKinds.delete(job.kind)
    if (job.failure) useNoticeStore().showError(toOperationError(job.kind, job.failure))
    if (job.state === 'done') void operationSucceeded.trigger(job.kind)
    if (hasJobEnded(job)) void app.refresh()
    // The job kind 'library' adds files of articles.
    else if (['import', 'library', 'fetch'].includes(job.kind)) void throttledRefresh()
  }

  /** Resolves to the job's result, or to null if it failed or was cancelled. */
  async function waitFor<Result>(started: Job<Result> | Promise<Job<Result>>): Promise<{ result: Result } | null> {
    const { state, result } = await ask('jobs.wait', { id: (await started).id })
    return state === 'done' ? { result: result as Result } : null
  }

  /** Whether a job of this kind is unfinished. A paused job counts. */
  const isRunning = (kind: string) => unfinished.value.some((job) => job.kind === kind)

  onEvent((event) => {
    if (event.type === 'job') update(event.job)
    if (event.type === 'project' || event.type === 'engine-crashed') void load()
  })
  void load()

  return { unfinished, waitFor, isRunning, wasStopped: (kind: string) => stoppedKinds.has(kind) }
})
