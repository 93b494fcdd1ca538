import type { Figure } from '#shared/api/train.ts'
import type { TrainingMetrics } from '#shared/learning-curve.ts'
import { zip } from '#shared/lists.ts'
import { shuffled } from '#shared/random.ts'
import { arraysUnder } from '#platform/ml/graph/arrays.ts'
import { averageMetrics } from '#platform/ml/train/task.ts'
import type { TrainingCalls } from '#platform/ml/train/worker-calls.ts'
import type { TrainingRun } from '#methods/training/trainer.ts'
import type { WorkSentences } from '../corpus.ts'
import type { DecoderModel } from '../model-files.ts'
import { examplesBySubDecoder, readDescribedWorks, withGrids, type WorkWithGrid } from './dataset.ts'
import { DECODER_PRESETS } from './presets.ts'
import { type DecoderTaskData, DECODER_TASK } from './task.ts'

async function computeMetrics({ worker }: TrainingRun, { arrays, notes }: DecoderModel, works: WorkWithGrid[]) {
  const settings = DECODER_PRESETS.laptop.hyperparameters
  const results: (TrainingMetrics & { examples: number })[] = []
  for (const [subDecoder, val] of examplesBySubDecoder(notes, works)) {
    const data: DecoderTaskData = { ...notes, settings, start: arraysUnder(arrays, subDecoder), train: [], val }
    const metrics = await worker.run<TrainingCalls, TrainingMetrics>('background', (tasks, device) =>
      tasks.evaluateTask(DECODER_TASK.reference, data, device),
    )
    const wordCount = val.flatMap(({ words }) => words).length
    results.push({ ...metrics, examples: wordCount })
  }
  return averageMetrics(results)
}

/** Gives each work another work's feature map. The rise in loss shows how much the decoder uses the picture. */
function withMismatchedGrids(works: WorkWithGrid[]): WorkWithGrid[] {
  const seed = 'pictures'
  const order = shuffled(works, seed, ({ work }) => work.id)
  const rotated = [...order.slice(-1), ...order.slice(0, -1)]
  return zip(order, rotated).map(([work, { gridPath }]) => ({ ...work, gridPath }))
}

/** Next-word accuracy and loss on these works' descriptions, with teacher forcing. */
export async function evaluateDecoder(run: TrainingRun, model: DecoderModel, corpus: WorkSentences[]) {
  const described = await readDescribedWorks(run, corpus, model.notes.writes)
  const works = await withGrids(run, model.notes.grid.kind, described)
  if (!examplesBySubDecoder(model.notes, works).size) return []
  run.report({ stage: 'Measuring', done: 0, total: 1, unit: 'parts' })
  const metrics = await computeMetrics(run, model, works)
  const mismatched = await computeMetrics(run, model, withMismatchedGrids(works))
  const n = works.length
  return [
    { key: 'accuracy', name: 'Next word right', unit: 'share', n, value: metrics.accuracy },
    { key: 'loss', name: 'Loss for each word', unit: 'error', n, value: metrics.loss },
    { key: 'shuffledLoss', name: 'The same, with another work’s picture', unit: 'error', n, value: mismatched.loss },
  ] satisfies Figure[]
}
