import assert from 'node:assert'
import { isDeepStrictEqual } from 'node:util'
import { hasJobEnded, type Job, type JobState } from '#shared/api/jobs.ts'
import { Problem, toFailure } from '#shared/problem.ts'
import type { Database } from '#platform/project/database.ts'
import { toUserFacingError } from '#platform/project/file-problem.ts'
import { createTimeLeftEstimator, type ReportProgress } from './progress.ts'
import { deleteJob, listAbandonedJobs, newJob, saveJob, type StoredJob } from './store.ts'

/** Does a job's work. To resume, it is called again with the same input, so it must skip what is already done. */
export type JobRunner = (input: never, report: ReportProgress, signal: AbortSignal) => Promise<unknown>

interface QueueEntry extends StoredJob {
  /** Resolves when the job has ended or is suspended. */
  completion: PromiseWithResolvers<Job>
  /** Set while the job's runner is executing. */
  run?: { controller: AbortController; ended: Promise<void> } | undefined
}

const MIN_NOTIFY_INTERVAL_MS = 200

/** Runs stored jobs, one at a time of each kind. */
export class JobQueue<Runners extends Record<string, JobRunner>> {
  readonly #db: Database
  readonly #runners: Runners
  readonly #onChange: (job: Job) => void
  readonly #snapshotKinds: (keyof Runners)[]
  readonly #entries = new Map<string, QueueEntry>()

  /** A job of the `snapshotKinds` works on the data as it was when the job began, so a later change needs a new job. */
  constructor(db: Database, runners: Runners, onChange: (job: Job) => void, snapshotKinds: (keyof Runners)[] = []) {
    this.#snapshotKinds = snapshotKinds
    this.#db = db
    this.#runners = runners
    this.#onChange = onChange
  }

  /**
   * Queues a job, or returns an unfinished one with the same input. For a snapshot kind, a running job is not reused.
   * Jobs of the same kind that an earlier process left unfinished are deleted.
   */
  start<Kind extends keyof Runners & string>(kind: Kind, project: string | null, input: Parameters<Runners[Kind]>[0]) {
    // The round trip makes the input comparable with those that were read back from the database.
    const storedInput: unknown = JSON.parse(JSON.stringify(input))
    const isSame = (other: StoredJob) =>
      other.job.kind === kind && other.project === project && isDeepStrictEqual(other.input, storedInput)
    const canReuse = ({ job }: QueueEntry) =>
      job.state === 'running' ? !this.#snapshotKinds.includes(kind) : !hasJobEnded(job)
    const existing = [...this.#entries.values()].find((entry) => isSame(entry) && canReuse(entry))
    for (const { job } of listAbandonedJobs(this.#db, project)) {
      if (job.kind === kind && !this.#entries.has(job.id)) deleteJob(this.#db, job.id)
    }
    const entry = existing ?? this.#register(newJob(kind, project, storedInput))
    if (existing?.job.state !== 'running') this.#transition(entry, 'queued')
    return entry.job as Job<Awaited<ReturnType<Runners[Kind]>>>
  }

  /** Resumes the jobs that an earlier process left unfinished. A job that the user paused stays paused. */
  resumeAbandoned(project: string | null): void {
    for (const stored of listAbandonedJobs(this.#db, project)) {
      if (this.#entries.has(stored.job.id) || !(stored.job.kind in this.#runners)) continue
      this.#transition(this.#register(stored), stored.job.state === 'paused' ? 'paused' : 'queued')
    }
  }

  /** Stops a project's jobs, or all jobs, and leaves them stored for a later `resumeAbandoned`. */
  async suspend(project?: string): Promise<void> {
    const entries = [...this.#entries.values()].filter((entry) => project === undefined || entry.project === project)
    for (const entry of entries) {
      this.#entries.delete(entry.job.id)
      entry.run?.controller.abort()
      if (!hasJobEnded(entry.job)) saveJob(this.#db, entry, null)
      entry.completion.resolve(entry.job)
    }
    for (const entry of entries) await entry.run?.ended
  }

  unfinished(): Job[] {
    return [...this.#entries.values()].map((entry) => entry.job).filter((job) => !hasJobEnded(job))
  }

  /** The inputs of the jobs of one kind that are running or queued. */
  pendingInputs<Kind extends keyof Runners>(kind: Kind) {
    const isPending = ({ job }: QueueEntry) => job.kind === kind && (job.state === 'running' || job.state === 'queued')
    return [...this.#entries.values()].filter(isPending).map(({ input }) => input as Parameters<Runners[Kind]>[0])
  }

  wait(id: string): Promise<Job> {
    return this.#requireEntry(id).completion.promise
  }

  /** Pauses, resumes or cancels. Running work stops at its next report. */
  setState(id: string, state: 'paused' | 'queued' | 'cancelled'): void {
    const entry = this.#requireEntry(id)
    if (hasJobEnded(entry.job) || (state === 'queued' && entry.job.state !== 'paused')) return
    entry.run?.controller.abort()
    this.#transition(entry, state)
  }

  #requireEntry(id: string): QueueEntry {
    const entry = this.#entries.get(id)
    if (!entry) throw new Problem('That job is no longer running.')
    return entry
  }

  #register(stored: StoredJob): QueueEntry {
    const entry = { ...stored, completion: Promise.withResolvers<Job>() }
    this.#entries.set(entry.job.id, entry)
    return entry
  }

  #transition(entry: QueueEntry, state: JobState, outcome: Partial<Job> = {}): void {
    entry.job = { ...entry.job, ...outcome, state, secondsLeft: null }
    if (hasJobEnded(entry.job)) {
      entry.completion.resolve(entry.job)
      deleteJob(this.#db, entry.job.id)
    } else {
      saveJob(this.#db, entry)
    }
    this.#onChange(entry.job)
    if (state === 'queued') this.#runNext(entry.job.kind)
  }

  #runNext(kind: string): void {
    const sameKind = [...this.#entries.values()].filter((entry) => entry.job.kind === kind)
    const next = sameKind.find((entry) => entry.job.state === 'queued')
    if (!next || sameKind.some((entry) => entry.run)) return
    const controller = new AbortController()
    const ended = this.#run(next, controller.signal).finally(() => {
      next.run = undefined
      this.#runNext(kind)
    })
    next.run = { controller, ended }
  }

  async #run(entry: QueueEntry, signal: AbortSignal): Promise<void> {
    const estimateSecondsLeft = createTimeLeftEstimator()
    let lastNotifiedAt = 0
    const report: ReportProgress = (progress) => {
      signal.throwIfAborted()
      const isStageBoundary = progress.stage !== entry.job.stage || progress.done === progress.total
      // A sentence may be the last news for many seconds.
      const isNews = isStageBoundary || (progress.writing !== undefined && progress.total <= 1)
      entry.job = { ...entry.job, ...progress, secondsLeft: estimateSecondsLeft(progress) }
      if (!isNews && Date.now() - lastNotifiedAt < MIN_NOTIFY_INTERVAL_MS) return
      lastNotifiedAt = Date.now()
      this.#onChange(entry.job)
    }
    try {
      this.#transition(entry, 'running')
      const runner = this.#runners[entry.job.kind]
      assert(runner, `There is no runner for jobs of the kind ${entry.job.kind}.`)
      const result = await runner(entry.input as never, report, signal)
      if (!signal.aborted) this.#transition(entry, 'done', { result: result ?? null })
    } catch (error) {
      if (!signal.aborted) this.#transition(entry, 'failed', { failure: toFailure(toUserFacingError(error)) })
    }
  }
}
