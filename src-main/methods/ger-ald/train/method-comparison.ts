// The paper's method comparison and ablations. Each trial trains from scratch, with a third of the painters held out.
import { readFile, rm } from 'node:fs/promises'
import { join } from 'node:path'
import {
  type Ablation,
  type AblationRequest,
  type AblationResult,
  CODE_KINDS,
  DECODER_SIZES,
  QUESTIONS,
  type RecogniserRecipe,
  TOKEN_SELECTIONS,
} from '#shared/api/recognition.ts'
import { itemAt, zip } from '#shared/lists.ts'
import { mean } from '#shared/metrics/statistics.ts'
import { Problem } from '#shared/problem.ts'
import { shuffled } from '#shared/random.ts'
import type { ReportProgress } from '#platform/jobs/progress.ts'
import { writeFileAtomically } from '#platform/project/atomic-write.ts'
import { digestOf } from '#platform/project/digest.ts'
import type { EngineContext } from '#data/context.ts'
import { allTitles, type Library } from '#data/library/library.ts'
import { openCaptioner } from '#methods/captions/captioner.ts'
import { checkpointFolder, type TrainingRun } from '#methods/training/trainer.ts'
import { distinctEntities, makeEntity, promptsOf, type RecogniserEntity } from '../entities.ts'
import { openRuntime, type Recogniser, trainedRecogniser, untrainedRecogniser } from '../recogniser/recogniser.ts'
import { namePaintersByCaptioner } from './captioner-baseline.ts'
import { loadRecogniserDataset, type RecogniserDataset, type DatasetWork, titlesFor } from './dataset.ts'
import { checkTopEntity, searchLogitBias, rankEvalCases, type RecognitionCase } from './evaluation.ts'
import { buildTrainingSet } from './examples.ts'
import { completeRecipe } from './recipe.ts'
import { assembleModel, trainDecoder, trainDualEncoder } from './stages.ts'

interface TrialPlan extends Pick<AblationResult, 'series' | 'setting' | 'method'> {
  /** Departures from the default recipe. */
  changes?: Partial<RecogniserRecipe>
  /** How many unrelated titles are added to the entities. */
  distractors?: number
}

/** Fewer than in normal training, since there are over twenty trials. */
const EPOCHS = 2
/** Increase this when training changes, so that the trials in a project's cache are run again. */
const TRIALS_VERSION = 3
/** The harmonic mean is zero under every bias if no unseen painter is ever right. Accuracy on the seen then decides. */
const TIE_BREAK = 1e-6

function planTrials({ table: withAblations, captioner: withCaptioner }: AblationRequest): TrialPlan[] {
  const planSeries = <Value>(
    series: Ablation,
    values: readonly Value[],
    methods: TrialPlan['method'][],
    change: (value: Value) => Partial<TrialPlan>,
  ) =>
    values.flatMap((value) =>
      methods.map((method): TrialPlan => ({ series, setting: String(value), method, ...change(value) })),
    )
  const baselines = [...(withCaptioner ? (['captioner'] as const) : []), 'zero-shot', 'dual'] as const
  const methodTrials = planSeries('method', [''], [...baselines, ...CODE_KINDS], () => ({}))
  if (!withAblations) return methodTrials
  return [
    ...methodTrials,
    ...planSeries('distractors', [0, 2000, 10_000], ['atomic', 'ald'], (distractors) => ({ distractors })),
    ...planSeries('data', [1, 5, 100], ['atomic', 'ald'], (captions) => ({ changes: { captions } })),
    ...planSeries('size', DECODER_SIZES, ['atomic', 'ald'], (size) => ({ changes: { size } })),
    ...planSeries('selection', TOKEN_SELECTIONS, ['ald'], (selection) => ({ changes: { selection } })),
    ...planSeries('length', [1, 2, 4], ['ald'], (length) => ({ changes: { length } })),
  ]
}

/** The library's other titles in a seeded order, assigned to the questions round-robin. */
function listDistractors(library: Library, entities: RecogniserEntity[]): RecogniserEntity[] {
  const entityTitles = new Set(entities.map(({ title }) => title))
  return shuffled(allTitles(library), 'distractors', (title) => title).flatMap((title, index) =>
    entityTitles.has(title) ? [] : makeEntity(title, itemAt(QUESTIONS, index % QUESTIONS.length)),
  )
}

const paintersOf = ({ linked, judged }: DatasetWork) => titlesFor([...linked, ...judged], 'author')

const FOLDS = 3

/**
 * Takes every picture by a third of the painters out of `train`, and leaves only the question of who painted it. Three
 * seeds in a row hold out each painter once.
 */
function holdOutPainters(dataset: RecogniserDataset, seed: number) {
  const painters = [...new Set([dataset.train, dataset.val, dataset.test].flat().flatMap(paintersOf))]
  const dealt = shuffled(painters, `unseen ${Math.ceil(seed / FOLDS)}`, (title) => title)
  const unseen = new Set(dealt.filter((_, index) => index % FOLDS === (seed - 1) % FOLDS))
  const isWithheld = (work: DatasetWork) => paintersOf(work).some((title) => unseen.has(title))
  const train = dataset.train.filter((work) => !isWithheld(work))
  const withheld = dataset.train
    .filter(isWithheld)
    .map((work) => ({ ...work, truth: work.judged.length ? work.judged : work.linked }))
  const keepAuthorTruth = (works: DatasetWork[]) =>
    works.map((work) => ({ ...work, truth: work.truth.filter(({ question }) => question === 'author') }))
  const seen = new Set(train.flatMap(paintersOf))
  const val = keepAuthorTruth(dataset.val)
  // `val` alone has too few works by unseen painters to choose a logit bias on.
  const forBias = [...val, ...keepAuthorTruth(withheld)]
  return { ...dataset, train, val, test: keepAuthorTruth(dataset.test), forBias, seen, unseen }
}
type ComparisonDataset = ReturnType<typeof holdOutPainters>

/** For each work, its true painters and whether the top answer was one of them. */
type Outcomes = { truths: string[]; isRight: boolean }[]

/** Top-1 accuracy on seen and on unseen painters, and `hm`, the harmonic mean of the two. */
function accuracies({ seen, unseen }: ComparisonDataset, outcomes: Outcomes) {
  const hitsAmong = (painters: Set<string>) =>
    outcomes.flatMap(({ truths, isRight }) => (painters.has(itemAt(truths, 0)) ? Number(isRight) : []))
  const seenHits = hitsAmong(seen)
  const unseenHits = hitsAmong(unseen)
  const seenAccuracy = mean(seenHits) || 0
  const unseenAccuracy = mean(unseenHits) || 0
  return {
    n: seenHits.length + unseenHits.length,
    nSeen: seenHits.length,
    nUnseen: unseenHits.length,
    seen: seenAccuracy,
    unseen: unseenAccuracy,
    hm: (2 * seenAccuracy * unseenAccuracy) / (seenAccuracy + unseenAccuracy || 1),
  }
}

async function captionerOutcomes(run: TrainingRun, { entities }: ComparisonDataset, split: DatasetWork[]) {
  const works = split.filter(({ truth }) => truth.length)
  return zip(works, await namePaintersByCaptioner(run, works, entities)).map(([work, painter]) => {
    const truths = titlesFor(work.truth, 'author')
    return { truths, isRight: truths.includes(painter) }
  })
}

async function runTrial(
  run: TrainingRun,
  dataset: ComparisonDataset,
  method: TrialPlan['method'],
  recipe: RecogniserRecipe,
  split: 'val' | 'test',
) {
  if (method === 'captioner') return accuracies(dataset, await captionerOutcomes(run, dataset, dataset[split]))
  const runtime = await openRuntime(run, 'background')
  async function measure(recogniser: Recogniser) {
    const outcomesOf = (cases: RecognitionCase[], logitBias: number): Outcomes =>
      cases.map((evalCase) => ({
        truths: evalCase.truths,
        isRight: checkTopEntity(recogniser, evalCase, logitBias)?.isRight ?? false,
      }))
    const forBias = await rankEvalCases(run, recogniser, dataset.forBias, 'Checking')
    const logitBias = searchLogitBias((candidate) => {
      const { hm, seen } = accuracies(dataset, outcomesOf(forBias, candidate))
      return hm + TIE_BREAK * seen
    })
    const cases = await rankEvalCases(run, recogniser, dataset[split], 'Testing')
    return { cases, figures: accuracies(dataset, outcomesOf(cases, logitBias)) }
  }
  if (method === 'zero-shot') {
    await runtime.encoder.names.embed(promptsOf(dataset.entities), 'background', run.report)
    return (await measure(untrainedRecogniser(runtime, dataset.entities, new Map()))).figures
  }

  // Article pictures are left out, because they would show the held-out painters.
  const seed = run.request.seed ?? 1
  const trainingSet = await buildTrainingSet(run, dataset, recipe, { seed, withArticlePictures: false })
  const dual = await trainDualEncoder(run, trainingSet)
  const arrays = method === 'dual' ? dual : (await trainDecoder(run, trainingSet, recipe, dual)).arrays
  const model = assembleModel(trainingSet, recipe, arrays)
  const recogniserWith = ({ isUnconstrained }: { isUnconstrained: boolean }) =>
    trainedRecogniser(runtime, digestOf(model.arrays), model, { method, isUnconstrained })
  const { figures } = await measure(recogniserWith({ isUnconstrained: false }))
  if (method === 'dual') return figures
  const unconstrained = await measure(recogniserWith({ isUnconstrained: true }))
  const beams = unconstrained.cases.flatMap(({ ranking }) => ranking)
  const validCodeShare = mean(beams.map(({ entity }) => Number(entity >= 0)))
  const { hm: unconstrainedHarmonicMean } = unconstrained.figures
  return { ...figures, valid: validCodeShare, freeHm: unconstrainedHarmonicMean }
}

export async function runTrials(
  context: EngineContext,
  request: AblationRequest,
  report: ReportProgress,
): Promise<AblationResult[]> {
  const { split, seed = 1, epochs = EPOCHS } = request
  const checkpoints = checkpointFolder(context.project, 'trials')
  const run: TrainingRun = { ...context, request: { skill: 'recogniser', seed, epochs }, checkpoints, report }
  const dataset = holdOutPainters(await loadRecogniserDataset(run), seed)
  if (!dataset[split].some(({ truth }) => truth.length))
    throw new Problem(
      `No work of the ${split} split has an analysed picture and an article on its maker. Label some, then try again.`,
    )
  const distractors = listDistractors(context.library, dataset.entities)
  const plans = planTrials(request)
  const datasetDigest = digestOf([context.encoderId, dataset.train, dataset.val, dataset[split]])

  const trials: AblationResult[] = []
  for (const [index, { changes, distractors: distractorCount = 0, ...plan }] of plans.entries()) {
    const entities = distinctEntities([...dataset.entities, ...distractors.slice(0, distractorCount)])
    const codes = CODE_KINDS.find((kind) => kind === plan.method)
    const recipe = completeRecipe({ ...changes, ...(codes && { codes }) }, entities.length)
    const method = plan.method === 'captioner' ? openCaptioner(context).id : plan.method
    const key = digestOf([TRIALS_VERSION, datasetDigest, entities, method, recipe, seed, epochs])
    const path = join(context.project.folder, 'cache', 'trials', `${key}.json`)
    let result = await readFile(path, 'utf8')
      .then((text) => JSON.parse(text) as Omit<AblationResult, keyof typeof plan>)
      .catch(() => undefined)
    if (!result) {
      const start = performance.now()
      const reportTrial: ReportProgress = ({ stage, ...progress }) =>
        report({ ...progress, stage: `Trial ${index + 1} of ${plans.length}. ${stage}` })
      const trialRun = { ...run, report: reportTrial }
      const figures = await runTrial(trialRun, { ...dataset, entities }, plan.method, recipe, split)
      result = { entities: entities.length, ...figures, seconds: Math.round((performance.now() - start) / 1000) }
      await writeFileAtomically(path, JSON.stringify(result))
      await rm(checkpoints, { recursive: true, force: true })
    }
    const setting = plan.series === 'distractors' ? String(entities.length - dataset.entities.length) : plan.setting
    trials.push({ ...plan, setting, ...result })
  }
  return trials
}
