import { METHOD_NAMES, type RecognitionMethod } from '#shared/api/recognition.ts'
import type { Figure } from '#shared/api/train.ts'
import { itemAt } from '#shared/lists.ts'
import { formatCount } from '#shared/text.ts'
import { argmax } from '#shared/vectors.ts'
import { countArticles } from '#data/library/library.ts'
import { hashesWithVector } from '#methods/embeddings/analysis-cache.ts'
import {
  changesBetween,
  compareFigures,
  describeTestHoldout,
  explainTrainShortage,
  makeModelId,
  sampleChanges,
  summariseSplits,
  type Trainer,
  type TrainerResult,
  type TrainingRun,
} from '#methods/training/trainer.ts'
import { openRecogniser } from '../open-recogniser.ts'
import { RECOGNISER_LAYOUT } from '../recogniser/model-file.ts'
import { openRuntime, trainedRecogniser } from '../recogniser/recogniser.ts'
import { listWorkArticlePictures } from './article-pictures.ts'
import { loadRecogniserDataset, listWorksWithPictures } from './dataset.ts'
import { calibrate, figuresOf, rankEvalCases, type RecogniserEvaluation, scoreOf, topAnswers } from './evaluation.ts'
import { buildTrainingSet } from './examples.ts'
import { completeRecipe } from './recipe.ts'
import { assembleModel, pretrainingHyperparameters, trainDecoder, trainDualEncoder } from './stages.ts'

const MIN_WORKS = 20
/** For the estimate of training time on two cores. Articles cost this much only until their names are cached. */
const SECONDS_PER = { work: 0.1, article: 0.005, articlePicture: 0.3 }

/** How often a recogniser names the maker, as a figure that is keyed and named after `method`. */
function makerFigures(evaluation: RecogniserEvaluation, method: RecognitionMethod): Figure[] {
  // Lower-cases "Dual encoder" and "Codes and…", but not acronyms such as ALD.
  const name = `Maker, by ${METHOD_NAMES[method].replace(/^[DC][a-z]/, (start) => start.toLowerCase())}`
  return figuresOf(evaluation).flatMap((figure) => (figure.key === 'author' ? { ...figure, key: method, name } : []))
}

/** Compares the current recogniser with the best new method in every figure, then with each method on makers. */
function compareMethods(current: RecogniserEvaluation, methods: RecogniserEvaluation[], bestIndex: number) {
  const onMakers = methods.flatMap((evaluation) => {
    const { method } = evaluation.recogniser
    return compareFigures(makerFigures(current, method), makerFigures(evaluation, method))
  })
  return [...compareFigures(figuresOf(current), figuresOf(itemAt(methods, bestIndex))), ...onMakers]
}

async function train(run: TrainingRun): Promise<TrainerResult> {
  const runtime = await openRuntime(run, 'background')
  const dataset = await loadRecogniserDataset(run)
  const recipe = completeRecipe(run.request, dataset.entities.length)
  const settings = pretrainingHyperparameters(run)
  const trainingSet = await buildTrainingSet(run, dataset, recipe, { seed: settings.seed, withArticlePictures: true })
  const dual = await trainDualEncoder(run, trainingSet)
  const { arrays, pretrained } = await trainDecoder(run, trainingSet, recipe, dual)
  const model = assembleModel(trainingSet, recipe, { ...arrays, ...dual })
  const id = makeModelId(run, model.arrays)

  const val: RecogniserEvaluation[] = []
  const test: RecogniserEvaluation[] = []
  for (const method of [recipe.codes, 'dual', 'both'] satisfies RecognitionMethod[]) {
    const uncalibrated = trainedRecogniser(runtime, id, model, { method })
    const cases = await rankEvalCases(run, uncalibrated, dataset.val, 'Checking the new model')
    const calibration = calibrate(uncalibrated, cases)
    model.notes.choices[method] = calibration
    const recogniser = { ...uncalibrated, calibration }
    val.push({ recogniser, cases })
    test.push({ recogniser, cases: await rankEvalCases(run, recogniser, dataset.test, 'Testing the new model') })
  }
  const best = argmax(val.map(scoreOf))
  model.notes.best = itemAt(val, best.index).recogniser.method

  const current = await openRecogniser(run, {
    urgency: 'background',
    split: 'train',
    names: Infinity,
    report: run.report,
  })
  const evaluateCurrent = async (split: 'val' | 'test'): Promise<RecogniserEvaluation> => ({
    recogniser: current,
    cases: await rankEvalCases(run, current, dataset[split], 'Checking the current model'),
  })
  const before = { val: await evaluateCurrent('val'), test: await evaluateCurrent('test') }
  const reported = before.test.cases.length ? { before: before.test, after: test } : { before: before.val, after: val }
  const changes = changesBetween(topAnswers(reported.before), topAnswers(itemAt(reported.after, best.index)))
  const examples = [...trainingSet.pretraining, ...trainingSet.judged, ...trainingSet.fromArticlePictures]
  const pictureEntityPairs = examples.map(({ picture, entity }) => [picture, entity])
  return {
    id,
    contents: model,
    base: run.encoderId,
    data: summariseSplits(dataset, pictureEntityPairs),
    settings: {
      ...settings,
      ...recipe,
      entities: trainingSet.entities.length,
      // The numbers of examples: assigned by captions, labelled by people, and taken from article pictures.
      gathered: trainingSet.pretraining.length,
      judged: trainingSet.judged.length,
      fromLibrary: trainingSet.fromArticlePictures.length,
      best: model.notes.best,
    },
    curve: pretrained.curve,
    bestStep: pretrained.bestStep,
    against: current.trainedId,
    val: compareMethods(before.val, val, best.index),
    test: compareMethods(before.test, test, best.index),
    changes: sampleChanges(changes),
    isBetter: best.score > scoreOf(before.val),
  }
}

export const recogniserTrainer: Trainer = {
  skill: 'recogniser',
  layout: RECOGNISER_LAYOUT,
  offer({ project, library, encoderId }) {
    const works = listWorksWithPictures(project)
    const analysedHashes = hashesWithVector(project, encoderId)
    const articles = countArticles(library)
    const trainable = works.filter(({ work }) => work.split !== 'test')
    const analysed = trainable.filter(({ picture }) => analysedHashes.has(picture.hash))
    const has = `${formatCount(trainable.length, 'work')} with a picture to learn from.${describeTestHoldout(works.length - trainable.length)}`
    const seconds =
      20 +
      SECONDS_PER.work * analysed.length +
      SECONDS_PER.article * articles +
      SECONDS_PER.articlePicture * listWorkArticlePictures({ library }).length
    if (trainable.length < MIN_WORKS)
      return { has, seconds, needs: `It needs ${MIN_WORKS}. Add at least ${MIN_WORKS - trainable.length} more.` }
    if (!articles)
      return { has, seconds, needs: 'It needs articles on painters to choose among. Add some to the library.' }
    if (analysed.length >= MIN_WORKS) return { has, seconds, needs: explainTrainShortage(analysed, MIN_WORKS) }
    const needs = `It needs ${MIN_WORKS} analysed pictures, and has ${analysed.length}. Analyse the pictures first.`
    return { has, seconds, needs, awaitsAnalysis: true }
  },
  train,
}
