// Trains the ranker on a project's final labels, and compares it with the ranker in use.
import { DEPICTED_RETRIEVER } from '#shared/api/retrieve.ts'
import { RANKING_DEPTH } from '#shared/metrics/ranking.ts'
import { sum } from '#shared/metrics/statistics.ts'
import { Problem } from '#shared/problem.ts'
import { formatCount } from '#shared/text.ts'
import { mapWithProgress } from '#platform/jobs/progress.ts'
import type { Hyperparameters } from '#platform/ml/train/task.ts'
import { findActiveModelId } from '#platform/ml/train/trained-models.ts'
import type { Database } from '#platform/project/database.ts'
import { listCampaigns } from '#data/judgements/campaigns.ts'
import { readWork } from '#data/catalogue/works.ts'
import { toGroundTruth } from '#data/judgements/final-labels.ts'
import { readFinalLabels } from '#data/judgements/scope.ts'
import { countArticles } from '#data/library/library.ts'
import {
  compareFigures,
  describeTestHoldout,
  explainTrainShortage,
  makeModelId,
  runTask,
  sampleChanges,
  splitExamples,
  summariseSplits,
  type Trainer,
  type TrainingRun,
  withUserOverrides,
} from '#methods/training/trainer.ts'
import { prepareThings } from '#methods/things/prepare.ts'
import { extractCues, type LabelledCase, LabelMemory } from '../label-memory.ts'
import { INPUT_SIZE, loadRanker, RANKER_LAYOUT, type TrainedRanker, workFingerprints } from '../model.ts'
import { gatherCandidates, rankArticles, rankerInUse } from '../ranker.ts'
import { isImprovement, listRankChanges, type RankedWork, rankingFigures } from './evaluation.ts'
import { buildPairs, type LabelledWork, packPairs } from './pairs.ts'
import { RANKER_TASK } from './task.ts'

const MIN_PAIRS = 30
const MIN_WORKS = 10
/** Measured on two cores. */
const SECONDS_PER_WORK = 0.03

/** With few works the batch is small, or else an epoch would be a single step. */
function defaultHyperparameters(workCount: number): Hyperparameters {
  const batch = Math.max(16, Math.min(256, workCount))
  return { seed: 1, epochs: 30, batch, rate: 0.005, warmUp: 0, schedule: 'cosine', patience: 8, decay: 0.05 }
}

function readLabelledWorks(db: Database): LabelledWork[] {
  const labelsByWork = toGroundTruth(readFinalLabels(db, { pilot: false }))
  // Sorted by id, so that a run does not depend on the order in which the labels were given.
  const sorted = [...labelsByWork].sort(([a], [b]) => (a < b ? -1 : 1))
  return sorted.map(([id, labels]) => ({ work: readWork(db, id), labels }))
}

const toCase = ({ work, labels }: LabelledWork): LabelledCase => ({ cues: extractCues(work), labels: [...labels] })

async function fitRanker(
  run: TrainingRun,
  { train, val }: Record<'train' | 'val', LabelledWork[]>,
  hyperparameters: Hyperparameters,
) {
  const trainingCases = new Map(train.map((example) => [example, toCase(example)]))
  const memory = new LabelMemory([...trainingCases.values()])
  // By article: how many training works had it among their candidates.
  const timesCandidate = new Map<string, number>()

  // Naming things takes a second or two for each work, so it is only for a team that has pooled them.
  const readsThings = listCampaigns(run.project.db).some(({ poolings }) =>
    poolings.some(({ retriever }) => retriever === DEPICTED_RETRIEVER),
  )
  if (readsThings) await prepareThings(run, run.report)
  const options = { topK: RANKING_DEPTH, withThings: readsThings }

  const gathered = await mapWithProgress([...train, ...val], 'Gathering candidates', run.report, async (example) => {
    const cues = extractCues(example.work)
    const ownCase = trainingCases.get(example)
    const candidates = await gatherCandidates(run, example.work, memory.suggestTitles(cues, ownCase), options)
    if (ownCase)
      for (const { candidate } of candidates)
        timesCandidate.set(candidate.title, (timesCandidate.get(candidate.title) ?? 0) + 1)
    return { cues, ownCase, pairs: buildPairs(example, candidates, hyperparameters.seed) }
  })
  // The memory's features need the final `timesCandidate`, so they are added after all candidates are gathered.
  const packWorks = (works: typeof gathered) =>
    packPairs(
      works.flatMap(({ cues, ownCase, pairs }) =>
        pairs.map((pair) => {
          const { title } = pair.input.candidate
          return { ...pair, memoryFeatures: memory.features(cues, title, timesCandidate.get(title) ?? 0, ownCase) }
        }),
      ),
    )
  const dataset = { train: packWorks(gathered.slice(0, train.length)), val: packWorks(gathered.slice(train.length)) }
  if (!dataset.train.labels.length || !dataset.val.labels.length)
    throw new Problem(
      'The library has no article that bears on the judged works. Add their articles, then train again.',
    )
  const taskData = { settings: hyperparameters, ...dataset }
  const result = await runTask(run, RANKER_TASK, taskData, { stage: 'Learning', showsCurve: true })
  // These keys are stored in the model file. `marks` lets a later run tell which works this model has seen.
  const notes = {
    cases: [...trainingCases.values()],
    offered: [...timesCandidate],
    marks: train.flatMap(({ work }) => workFingerprints(work)),
    readsThings,
    inputs: INPUT_SIZE,
  }
  return { contents: { arrays: result.parameters, notes }, result, trainingPairs: dataset.train }
}

const NO_ARTICLES_MESSAGE = 'It needs articles to choose among. Add some to the library.'

function explainLabelShortage(pairCount: number, workCount: number): string | undefined {
  const morePairs = MIN_PAIRS - pairCount
  const moreWorks = MIN_WORKS - workCount
  if (morePairs <= 0 && moreWorks <= 0) return undefined
  const onMoreWorks = moreWorks > 0 ? `, on ${formatCount(moreWorks, 'more work')}` : ''
  const shortfall = formatCount(Math.max(morePairs, moreWorks), 'more pair') + onMoreWorks
  return `It needs ${MIN_PAIRS} labelled pairs on ${MIN_WORKS} works to learn from. Label at least ${shortfall}.`
}

export const rankerTrainer: Trainer = {
  skill: 'ranker',
  layout: RANKER_LAYOUT,
  offer({ project, library }) {
    const labelled = readLabelledWorks(project.db)
    const trainable = labelled.filter(({ work }) => work.split !== 'test')
    const pairCount = sum(trainable.map(({ labels }) => labels.size))
    const available = pairCount
      ? `${formatCount(pairCount, 'labelled pair')} on ${formatCount(trainable.length, 'work')}`
      : 'No labelled pairs'
    const has = `${available} to learn from.${describeTestHoldout(labelled.length - trainable.length)}`
    const needs =
      explainLabelShortage(pairCount, trainable.length) ??
      explainTrainShortage(trainable, MIN_WORKS) ??
      (countArticles(library) ? null : NO_ARTICLES_MESSAGE)
    return { has, needs, seconds: 5 + SECONDS_PER_WORK * labelled.length }
  },

  async train(run) {
    const { project } = run
    const examples = splitExamples(readLabelledWorks(project.db))
    const currentRanker = rankerInUse(project)
    const hyperparameters = withUserOverrides(run, defaultHyperparameters(examples.train.length))
    const { contents, result, trainingPairs } = await fitRanker(run, examples, hyperparameters)

    const newRanker = loadRanker(contents)
    /** Leaves out the works that the current ranker was trained on, which would flatter it. */
    async function rankWithBoth(split: 'val' | 'test', stage: string) {
      const unseen = examples[split].filter(({ work }) => !currentRanker?.hasTrainedOn(work))
      const rank = async (example: LabelledWork, ranker: TrainedRanker | undefined): Promise<RankedWork> => ({
        ...example,
        candidates: await rankArticles(run, ranker, example.work, RANKING_DEPTH),
      })
      const rankings = await mapWithProgress(unseen, stage, run.report, async (example) => ({
        before: await rank(example, currentRanker),
        after: await rank(example, newRanker),
      }))
      return { before: rankings.map(({ before }) => before), after: rankings.map(({ after }) => after) }
    }
    const val = await rankWithBoth('val', 'Checking')
    const test = await rankWithBoth('test', 'Testing')
    const reportedSplit = test.after.length ? test : val
    return {
      id: makeModelId(run, contents.arrays),
      contents,
      base: null,
      data: summariseSplits(examples, trainingPairs),
      settings: { ...hyperparameters },
      curve: result.curve,
      bestStep: result.bestStep,
      against: findActiveModelId(project.db, 'ranker') ?? null,
      val: compareFigures(rankingFigures(val.before), rankingFigures(val.after)),
      test: compareFigures(rankingFigures(test.before), rankingFigures(test.after)),
      changes: sampleChanges(listRankChanges(reportedSplit.before, reportedSplit.after)),
      isBetter: isImprovement(rankingFigures(val.after), rankingFigures(val.before)),
    }
  },
}
