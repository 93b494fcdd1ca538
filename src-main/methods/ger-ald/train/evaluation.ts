// Evaluates a recogniser on held-out works, and fits its logit bias and confidence on `val`.
import { byQuestion, type EntityQuestion, QUESTION_NAMES, QUESTIONS } from '#shared/api/recognition.ts'
import type { Figure } from '#shared/api/train.ts'
import { inBatches, itemAt, zip } from '#shared/lists.ts'
import { mean, sum } from '#shared/metrics/statistics.ts'
import { mapWithProgress, type ReportProgress } from '#platform/jobs/progress.ts'
import { loadEmbedding } from '#methods/embeddings/image-embedding.ts'
import { shareFigure, type TrainingRun } from '#methods/training/trainer.ts'
import { ANSWERABLE_SHARES } from '../priors.ts'
import { listCandidates, type RankedQuestion, toAnswers } from '../recogniser/answers.ts'
import { calibratedConfidence, DEFAULT_CALIBRATION, fitConfidenceWeights } from '../recogniser/confidence.ts'
import { withFigures } from '../recogniser/figures.ts'
import type { RecogniserCalibration } from '../recogniser/model-file.ts'
import { reweightRanking } from '../recogniser/rankers.ts'
import type { Recogniser } from '../recogniser/recogniser.ts'
import { type DatasetWork, titlesFor } from './dataset.ts'

export interface RecognitionCase extends RankedQuestion {
  datasetWork: DatasetWork
  /** The titles that count as a right answer. */
  truths: string[]
}

const BATCH_SIZE = 32

/** Asks every question that has a ground truth. The recogniser is given only the picture. */
export async function rankEvalCases(
  run: TrainingRun,
  recogniser: Recogniser,
  works: DatasetWork[],
  stage: string,
): Promise<RecognitionCase[]> {
  const labelled = works.filter(({ truth }) => truth.length)
  const batches = inBatches(labelled, BATCH_SIZE)
  const reportParts: ReportProgress = (progress) => run.report({ ...progress, unit: 'parts' })
  const cases = await mapWithProgress(batches, stage, reportParts, async (batch) => {
    const embeddings = await Promise.all(batch.map(({ picture }) => loadEmbedding(recogniser, run.project, picture)))
    const answered: RecognitionCase[] = []
    for (const question of QUESTIONS) {
      const asked = zip(batch, embeddings).flatMap(([datasetWork, embedding]) => {
        const titles = titlesFor(datasetWork.truth, question)
        const truths = question === 'theme' ? titles.flatMap(withFigures) : titles
        return embedding && truths.length ? { datasetWork, question, truths, embedding } : []
      })
      const askedEmbeddings = asked.map(({ embedding }) => embedding)
      const rankings = await recogniser.rank(askedEmbeddings, question)
      answered.push(...zip(asked, rankings).map(([evalCase, ranking]) => ({ ...evalCase, ranking })))
    }
    return answered
  })
  return cases.flat()
}

const casesFor = (asked: EntityQuestion, cases: RecognitionCase[]) => cases.filter(({ question }) => question === asked)

/** The cases as they would be if their true answers were not among the entities. */
function withoutTruths({ entities }: Recogniser, cases: RecognitionCase[]): RecognitionCase[] {
  return cases.map((evalCase) => {
    const weightOf = (entity: number) => (evalCase.truths.includes(entities[entity]?.title ?? '') ? 0 : 1)
    return { ...evalCase, ranking: reweightRanking(evalCase.ranking, weightOf) }
  })
}

/** The top entity's confidence features under a logit bias, and whether it is right. Undefined if nothing is ranked. */
export function checkTopEntity(recogniser: Recogniser, evalCase: RecognitionCase, logitBias: number) {
  const [top] = listCandidates(recogniser, evalCase, logitBias)
  return top && { features: top.features, isRight: evalCase.truths.includes(top.title) }
}

const LOGIT_BIASES = [-4, -3.5, -3, -2.5, -2, -1.5, -1, -0.5, 0, 0.5, 1, 1.5, 2, 2.5, 3, 3.5, 4]

/**
 * Grid search for the lowest bias that scores within `tolerance` of the best. A few hundred works give noisy scores, so
 * neighbours are smoothed.
 */
export function searchLogitBias(scoreWith: (logitBias: number) => number, tolerance = 0): number {
  const scores = LOGIT_BIASES.map(scoreWith)
  const smoothed = scores.map((score, index) => {
    const previous = scores[index - 1] ?? score
    const next = scores[index + 1] ?? score
    return (2 * score + previous + next) / 4
  })
  const best = Math.max(...smoothed)
  const isGoodEnough = (_: number, index: number) => itemAt(smoothed, index) >= best - tolerance
  return Math.min(...LOGIT_BIASES.filter(isGoodEnough))
}

/** A lower bias leaves more to the entities without pictures, so it may cost this much accuracy. */
const ACCURACY_TOLERANCE = 0.01
/** A question with fewer cases than this gets its default bias. */
const MIN_CASES_FOR_BIAS_SEARCH = 30
/** The bias for works (`correct`) is negative because image matching already finds the works that have a picture. */
const DEFAULT_LOGIT_BIASES = { correct: -2, author: 0, theme: 0 }
/** The share of `val` cases that may still get a likely answer once their true entity is removed. */
const MAX_FALSE_ALARM_RATE = 0.02
const MIN_LIKELY_THRESHOLD = 0.75

export function calibrate(recogniser: Recogniser, val: RecognitionCase[]): RecogniserCalibration {
  return byQuestion((question) => {
    const cases = casesFor(question, val)
    const checkAll = (subset: RecognitionCase[], logitBias: number) =>
      subset.map((evalCase) => checkTopEntity(recogniser, evalCase, logitBias))
    const accuracyWith = (logitBias: number) => mean(checkAll(cases, logitBias).map((top) => (top?.isRight ? 1 : 0)))
    const logitBias =
      cases.length < MIN_CASES_FOR_BIAS_SEARCH
        ? DEFAULT_LOGIT_BIASES[question]
        : searchLogitBias(accuracyWith, ACCURACY_TOLERANCE)
    const toExamples = (subset: RecognitionCase[], weight: number) =>
      checkAll(subset, logitBias).flatMap((top) => (top ? { ...top, weight } : []))
    // A true figure can come back through other stories, and that is no false alarm.
    const negatives = toExamples(withoutTruths(recogniser, cases), 1 / ANSWERABLE_SHARES[question] - 1).filter(
      ({ isRight }) => !isRight,
    )
    const weights = fitConfidenceWeights([...toExamples(cases, 1), ...negatives], DEFAULT_CALIBRATION[question].weights)
    const confidences = negatives
      .map(({ features }) => calibratedConfidence({ weights }, features))
      .sort((a, b) => b - a)
    const threshold =
      confidences[Math.floor(MAX_FALSE_ALARM_RATE * confidences.length)] ?? DEFAULT_CALIBRATION[question].likely
    return { lean: logitBias, weights, likely: Math.max(MIN_LIKELY_THRESHOLD, threshold + 1e-6) }
  })
}

export interface RecogniserEvaluation {
  recogniser: Recogniser
  cases: RecognitionCase[]
}

/** The recogniser's first answer to each case, checked against the truth. */
export function topAnswers({ recogniser, cases }: RecogniserEvaluation) {
  return cases.map((evalCase) => {
    const { datasetWork, question, truths } = evalCase
    const [top] = toAnswers(recogniser, evalCase)
    const { title: value = '', confidence = 0, isLikely = false } = top ?? {}
    const checked = { work: datasetWork.work.id, about: QUESTION_NAMES[question], truth: itemAt(truths, 0) }
    return { ...checked, value, confidence, isLikely, isRight: truths.includes(value) }
  })
}

/** The number of right answers, plus a fraction that breaks ties in favour of the more confident method. */
export function scoreOf(evaluation: RecogniserEvaluation): number {
  const right = topAnswers(evaluation).filter(({ isRight }) => isRight)
  return right.length + sum(right.map(({ confidence }) => confidence)) / (evaluation.cases.length + 1)
}

export function figuresOf({ recogniser, cases }: RecogniserEvaluation): Figure[] {
  const answersTo = (subset: RecognitionCase[]) => topAnswers({ recogniser, cases: subset })
  const accuracies = QUESTIONS.map((question) => {
    const outcomes = answersTo(casesFor(question, cases)).map(({ isRight }) => isRight)
    return shareFigure(question, QUESTION_NAMES[question], outcomes)
  })
  const makerCases = casesFor('author', cases)
  const rightAndLikely = answersTo(makerCases).map(({ isRight, isLikely }) => isRight && isLikely)
  const falseAlarms = answersTo(withoutTruths(recogniser, makerCases)).map(({ isLikely }) => isLikely)
  return [
    ...accuracies,
    shareFigure('likely', 'Maker right, and called likely', rightAndLikely),
    shareFigure('falseAlarm', 'A maker called likely, with the true one taken out', falseAlarms, 'mistakes'),
  ].filter(({ n }) => n)
}
