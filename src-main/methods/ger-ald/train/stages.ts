// Trains the decoder in the paper's two stages, pre-training and fine-tuning, and the dual encoder, its baseline and teacher.
import { QUESTIONS, type RecogniserRecipe } from '#shared/api/recognition.ts'
import { itemAt } from '#shared/lists.ts'
import { sum } from '#shared/metrics/statistics.ts'
import { arraysUnder, flatten, mapValues, type NamedArrays, type NumberArray } from '#platform/ml/graph/arrays.ts'
import type { TrainingResult } from '#platform/ml/train/loop.ts'
import type { Hyperparameters } from '#platform/ml/train/task.ts'
import { planTowerTuning, withCrops } from '#methods/embeddings/crop-cache.ts'
import { runTask, type TrainingRun, withUserOverrides } from '#methods/training/trainer.ts'
import type { GerDecoderSizes } from '../decoder.ts'
import { rowsByQuestion } from '../entities.ts'
import { shortPictureHash, type RecogniserModel } from '../recogniser/model-file.ts'
import type { DecoderStart } from './decoder-init.ts'
import { DECODER_TASK, type GerDecoderData, TUNED_DECODER_TASK } from './decoder-tasks.ts'
import { DUAL_ENCODER_TASK } from './dual-task.ts'
import type { RecogniserTrainingSet, WorkExample } from './examples.ts'
import type { RecogniserPreparationTasks } from './model-tasks.ts'
import { DECODER_PRESETS } from './recipe.ts'
import type { EntityExample } from './sampler.ts'

const EPOCHS = 4
const BATCH_SIZE = 192
const CROPS_PER_PICTURE = 3
const MIN_STEPS_PER_EPOCH = 20

/** The trunk, all below the output layer, is shared by all entities. At the full rate it forgets unseen entities. */
const TRUNK_RATE_FACTOR = 0.03

export function pretrainingHyperparameters(run: TrainingRun): Hyperparameters {
  return withUserOverrides(run, {
    seed: 1,
    epochs: EPOCHS,
    batch: BATCH_SIZE,
    rate: 0.0004,
    warmUp: 10,
    schedule: 'cosine',
    // Learning-rate multipliers, by the first prefix that matches a parameter's name.
    paces: { output: 1, '': TRUNK_RATE_FACTOR },
  })
}

const withoutWorks = (examples: WorkExample[]): EntityExample[] =>
  examples.map(({ picture, entity }) => ({ picture, entity }))

/** An epoch draws `draws` examples for each training picture. `gathered` is the pre-training set. */
function samplerData(
  { judged, pretraining, fromArticlePictures, val }: RecogniserTrainingSet,
  shares: Record<'judged' | 'gathered', number>,
  { batch }: Hyperparameters,
  draws: number,
) {
  const gathered = [...withoutWorks(pretraining), ...fromArticlePictures]
  return {
    mix: {
      judged: { share: shares.judged, examples: withoutWorks(judged) },
      gathered: { share: shares.gathered, examples: gathered },
    },
    val: withoutWorks(val),
    count: Math.max(MIN_STEPS_PER_EPOCH * batch, draws * Math.max(judged.length, gathered.length)),
  }
}

const picturedEntities = ({ pictured }: RecogniserTrainingSet) => pictured.map(([entity]) => entity)

/**
 * The dual encoder sees no picture by any other painter. So the more it trains, the more it overrates the painters whom
 * it knows, and this logit bias takes that back.
 */
const picturedBias = (pictures: number) => -Math.min(3, Math.log(1 + pictures / 64))

/** As in the paper, nine examples in ten come from the pre-training set. */
export async function trainDualEncoder(run: TrainingRun, trainingSet: RecogniserTrainingSet): Promise<NamedArrays> {
  const { features, entities, priors } = trainingSet
  const settings: Hyperparameters = {
    seed: run.request.seed ?? 1,
    epochs: 5,
    batch: 256,
    rate: 0.003,
    warmUp: 0,
    schedule: 'linear',
  }
  const data = {
    ...samplerData(trainingSet, { judged: 1, gathered: 9 }, settings, 4),
    settings,
    features,
    priors,
    questions: entities.map(({ question }) => question),
    pictured: picturedEntities(trainingSet),
  }
  const { parameters } = await runTask(run, DUAL_ENCODER_TASK, data, { stage: 'Tuning the names' })
  const bias = picturedBias(sum(trainingSet.pictured.map(([, pictures]) => pictures)))
  const lowered = ({ shape, values }: NumberArray) => ({ shape, values: values.map((value) => value + bias) })
  return flatten({ dual: mapValues(parameters, (array, name) => (name === 'pictured.bias' ? lowered(array) : array)) })
}

/** Fine-tunes the decoder together with the image tower's last blocks, which learn at a tenth of the trunk's rate. */
async function fineTuneWithEncoder(
  run: TrainingRun,
  trainingSet: RecogniserTrainingSet,
  decoderData: GerDecoderData,
): Promise<TrainingResult> {
  const { judged, pretraining, features } = trainingSet
  const { scaler } = features
  const textureWidth = scaler['texture.centre'].values.length
  async function loadCrops(examples: WorkExample[], cropCount: number, stage: string) {
    const pictures = examples.map(({ datasetWork, entity, picture: tokens }) => {
      return { picture: datasetWork.picture, entity, texture: tokens.slice(-textureWidth) }
    })
    const cropped = await withCrops(run, pictures, cropCount, stage)
    return cropped.map(({ entity, crops, texture }) => ({ entity, crops, texture }))
  }
  const examples = judged.length ? judged : pretraining
  const train = await loadCrops(examples, CROPS_PER_PICTURE, 'Looking closely at each picture')
  const val = await loadCrops(trainingSet.val, 1, 'Looking at the works set aside')
  const { settings: baseSettings } = decoderData
  const rateMultipliers = { vision_model: 0.1 * TRUNK_RATE_FACTOR, ...baseSettings.paces }
  const settings = { ...baseSettings, batch: 16, rate: baseSettings.rate / 3, paces: rateMultipliers }
  const data = { ...decoderData, ...planTowerTuning(run), settings, scaler, train, val }
  return runTask(run, TUNED_DECODER_TASK, data, { stage: 'Tuning the picture model' })
}

function sizesOf({ features, tokenTexts, table }: RecogniserTrainingSet, { size }: RecogniserRecipe): GerDecoderSizes {
  const pictureTokens = itemAt(features.scaler.centre.shape, 0)
  return {
    ...DECODER_PRESETS[size],
    sight: itemAt(features.pool.shape, 1) / pictureTokens,
    sights: pictureTokens,
    questions: QUESTIONS.length,
    vocabulary: tokenTexts.length,
    length: table.length,
  }
}

/** `dualArrays` are from `trainDualEncoder`. */
export async function trainDecoder(
  run: TrainingRun,
  trainingSet: RecogniserTrainingSet,
  recipe: RecogniserRecipe,
  dualArrays: NamedArrays,
) {
  const { features, priors, table, entities } = trainingSet
  const sizes = sizesOf(trainingSet, recipe)
  const space = { table, rows: rowsByQuestion(entities), vocabulary: sizes.vocabulary }
  const settings = pretrainingHyperparameters(run)
  const teacher = { features, priors, dual: arraysUnder(dualArrays, 'dual'), pictured: picturedEntities(trainingSet) }
  run.report({ stage: 'Matching names with pictures', done: 0, total: 0, unit: 'items' })
  const { start, ...taught } = await run.worker.run<RecogniserPreparationTasks, DecoderStart>('background', (tasks) =>
    tasks.initDecoderFromTeacher(teacher, space, sizes, settings.seed),
  )
  function stageData(stage: GerDecoderData, shares: Record<'judged' | 'gathered' | 'blends', number>, draws: number) {
    const sampling = samplerData(trainingSet, shares, stage.settings, draws)
    const blends = { share: shares.blends, rows: space.rows, ...taught }
    return { ...stage, ...sampling, pool: features.pool, mix: { ...sampling.mix, blends } }
  }

  const pretraining = { settings, start, sizes, space, smoothing: 0.3 }
  const pretrained = await runTask(
    run,
    DECODER_TASK,
    stageData(pretraining, { judged: 0, gathered: 1, blends: 8 }, 5),
    {
      stage: 'Learning names and captions',
      showsCurve: true,
    },
  )

  // So that unlabelled entities are not forgotten, fine-tuning is short, slow, and keeps the blends.
  const slower = { ...settings, seed: settings.seed + 1, epochs: 1, rate: 0.3 * settings.rate }
  const fineTuning = { settings: slower, start: pretrained.parameters, sizes, space, smoothing: 0.1 }
  let final = pretrained
  if (recipe.tuneEncoder) {
    final = await fineTuneWithEncoder(run, trainingSet, fineTuning)
  } else if (trainingSet.judged.length) {
    const data = stageData(fineTuning, { judged: 1, gathered: 0.1, blends: 4 }, 3)
    final = await runTask(run, DECODER_TASK, data, { stage: 'Learning from the labels' })
  }
  const arrays: NamedArrays = Object.fromEntries(
    Object.entries(final.parameters).map(([name, array]) => [`${name in start ? 'decoder' : 'lora'}.${name}`, array]),
  )
  return { arrays, pretrained }
}

/** The model is not calibrated yet: `best` and `choices` (the calibrations) are filled in after evaluation. */
export function assembleModel(
  trainingSet: RecogniserTrainingSet,
  recipe: RecogniserRecipe,
  parameters: NamedArrays,
): RecogniserModel {
  const { codes } = recipe
  const sizes = sizesOf(trainingSet, recipe)
  const { entities, tokenTexts: tokens, table, features, pictured, pretraining, judged } = trainingSet
  const textureWidth = features.scaler['texture.centre'].values.length
  const pictureHashes = [
    ...new Set([...pretraining, ...judged].map(({ datasetWork }) => shortPictureHash(datasetWork.picture))),
  ]
  return {
    arrays: {
      ...features.scaler,
      table: { shape: [entities.length, table.length], values: Float32Array.from(table.tokens) },
      ...parameters,
    },
    notes: { entities, pictured, codes, tokens, sizes, textureWidth, best: codes, choices: {}, marks: pictureHashes },
  }
}
