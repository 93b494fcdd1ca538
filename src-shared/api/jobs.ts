import { z } from 'zod'
import type { Part } from '../description.ts'
import type { CurvePoint } from '../learning-curve.ts'
import type { Failure } from '../problem.ts'
import type { Skill } from '../skills.ts'
import { formatDuration, formatFileSize, formatPercent } from '../text.ts'
import { takes } from './contract.ts'

export type JobState = 'queued' | 'running' | 'paused' | 'done' | 'failed' | 'cancelled'

export interface Progress {
  /** The current stage, in the user's words: `Analysing pictures`. */
  stage: string
  done: number
  total: number
  /** `parts` are arbitrary fractions of the job, so only a percentage is shown. */
  unit: 'items' | 'bytes' | 'parts'
  /** Training jobs only: the skill, and its learning curve so far. */
  skill?: Skill
  curve?: CurvePoint[]
  /** While a language model writes: the sentences that have been verified so far. */
  writing?: { work: string; part: Part; text: string } | undefined
}

/** Long-running work. It is stored, so that it resumes after a restart. */
export interface Job<Result = unknown> extends Progress {
  id: string
  kind: string
  state: JobState
  secondsLeft: number | null
  result: Result | null
  failure: Failure | null
}

export function hasJobEnded({ state }: Job): boolean {
  return state === 'done' || state === 'failed' || state === 'cancelled'
}

/** `1,540 of 2,481 · 6 min left` */
export function describeProgress({ done, total, unit, secondsLeft }: Job): string {
  const formatAmount = (amount: number) => (unit === 'bytes' ? formatFileSize(amount) : amount.toLocaleString('en'))
  const amountDone = unit === 'parts' ? formatPercent(done / total) : `${formatAmount(done)} of ${formatAmount(total)}`
  if (secondsLeft === null) return amountDone
  return `${amountDone} · ${formatDuration(secondsLeft)} left`
}

const jobIdSchema = z.object({ id: z.string() })

export const jobCalls = {
  'jobs.unfinished': takes(z.void()).returns<Job[]>(),
  /** Resolves when the job has ended. */
  'jobs.wait': takes(jobIdSchema).returns<Job>(),
  'jobs.pause': takes(jobIdSchema).returns(),
  'jobs.resume': takes(jobIdSchema).returns(),
  'jobs.cancel': takes(jobIdSchema).returns(),
}
