// The training loop: steps, validation, early stopping and checkpoints.
import type { Device } from '#shared/api/settings.ts'
import type { CurvePoint, TrainingMetrics } from '#shared/learning-curve.ts'
import { Problem } from '#shared/problem.ts'
import { type NamedArrays, pickArrays } from '../graph/arrays.ts'
import { readCheckpoint, saveCheckpoint, type TrainingCheckpoint } from './checkpoint.ts'
import { averageMetrics, stepsPerEpoch, type TrainingTask } from './task.ts'
import { initialOptimiserState, openTrainingSession, openValidator } from './training-session.ts'

export interface TrainingProgress {
  step: number
  /** The most steps that the run will take. Early stopping may end it sooner. */
  steps: number
  curve: CurvePoint[]
}

export interface TrainingResult extends TrainingProgress {
  parameters: NamedArrays
  /** The step at which the parameters had these values. */
  bestStep: number
}

/** The interval between checkpoints starts at the minimum and doubles up to the maximum. */
const MIN_CHECKPOINT_INTERVAL_MS = 500
const MAX_CHECKPOINT_INTERVAL_MS = 5000
/** A large model is saved less often, so that saving takes no more than this share of the time. */
const MAX_SAVING_SHARE = 0.05

/** The validation metrics of a task's initial parameters. */
export async function evaluateInitialParameters(task: TrainingTask, device: Device): Promise<TrainingMetrics> {
  const validator = await openValidator(task, device)
  return averageMetrics(await Array.fromAsync(validator.validate(task.initialParameters)).finally(validator.close))
}

function requireFinite(step: number, ...numbers: number[]): void {
  if (numbers.every(Number.isFinite)) return
  const cause = step ? 'The learning rate is too high for this data' : 'The data holds a value that is not a number'
  const remedy = step ? 'Train again at a lower rate' : 'Delete the project’s cache folder, analyse, and train again'
  throw new Problem(`Training stopped at step ${step + 1}: its loss is no longer a number. ${cause}. ${remedy}.`)
}

/**
 * The earliest point with the lowest validation loss. Step 0 counts too, so a run never returns parameters that are
 * worse than the initial ones.
 */
const bestPoint = (curve: CurvePoint[]) =>
  curve.reduce((best, point) => (point.val.loss < best.val.loss ? point : best))

/** Trains, yielding after each batch. It resumes from the checkpoint file, and saves to it whenever it is stopped. */
export async function* trainingLoop(
  task: TrainingTask,
  device: Device,
  checkpointPath: string,
): AsyncGenerator<TrainingProgress, TrainingResult> {
  const { initialParameters, settings } = task
  const { checkEvery = stepsPerEpoch(task), patience = Infinity } = settings
  const maxSteps = settings.epochs * stepsPerEpoch(task)
  const checkpoint: TrainingCheckpoint = readCheckpoint(checkpointPath) ?? {
    step: 0,
    state: initialOptimiserState(initialParameters),
    best: initialParameters,
    curve: [],
    recent: [],
  }
  const progress = () => ({ step: checkpoint.step, steps: maxSteps, curve: checkpoint.curve })
  const session = await openTrainingSession(task, device, checkpoint.state)
  let lastSavedAt = Date.now()
  let checkpointInterval = MIN_CHECKPOINT_INTERVAL_MS

  async function save(): Promise<void> {
    checkpoint.state = await session.state()
    await saveCheckpoint(checkpointPath, checkpoint)
  }

  async function* validate() {
    checkpoint.state = await session.state()
    const batches = []
    for await (const batch of session.validate(checkpoint.state)) {
      requireFinite(checkpoint.step, batch.loss)
      batches.push(batch)
      yield progress()
    }
    const point = {
      step: checkpoint.step,
      train: checkpoint.recent.length ? averageMetrics(checkpoint.recent) : null,
      val: averageMetrics(batches),
    }
    checkpoint.curve = [...checkpoint.curve, point]
    checkpoint.recent = []
    if (bestPoint(checkpoint.curve) === point)
      checkpoint.best = pickArrays(checkpoint.state, Object.keys(initialParameters))
  }

  try {
    for (;;) {
      const isValidationDue = checkpoint.step % checkEvery === 0 || checkpoint.step === maxSteps
      if (isValidationDue && checkpoint.curve.at(-1)?.step !== checkpoint.step) yield* validate()
      const validationsSinceBest = checkpoint.curve.length - 1 - checkpoint.curve.indexOf(bestPoint(checkpoint.curve))
      if (checkpoint.step === maxSteps || validationsSinceBest >= patience) break

      const { loss, accuracy, gradientNorm } = await session.step(checkpoint.step)
      requireFinite(checkpoint.step, loss, gradientNorm)
      checkpoint.step += 1
      checkpoint.recent = [...checkpoint.recent, { loss, accuracy }]
      if (Date.now() - lastSavedAt > checkpointInterval) {
        const startedAt = Date.now()
        await save()
        lastSavedAt = Date.now()
        const doubled = Math.min(2 * checkpointInterval, MAX_CHECKPOINT_INTERVAL_MS)
        checkpointInterval = Math.max(doubled, (lastSavedAt - startedAt) / MAX_SAVING_SHARE)
      }
      yield progress()
    }
    return { ...progress(), parameters: checkpoint.best, bestStep: bestPoint(checkpoint.curve).step }
  } finally {
    await save().finally(session.close)
  }
}
