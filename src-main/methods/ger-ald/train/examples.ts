// Builds the training set from the dataset: entities sorted by their codes, and (picture, entity) examples.
import type { RecogniserRecipe } from '#shared/api/recognition.ts'
import { itemAt, pickByIndex, zip } from '#shared/lists.ts'
import { shuffled } from '#shared/random.ts'
import { openingSentences } from '#shared/sentences.ts'
import { mapWithProgress } from '#platform/jobs/progress.ts'
import { readArticle } from '#data/library/library.ts'
import { openEncoder } from '#methods/embeddings/encoder.ts'
import type { TrainingRun } from '#methods/training/trainer.ts'
import { promptsOf, type RecogniserEntity } from '../entities.ts'
import { entityPriors } from '../priors.ts'
import { toPictureTokens } from '../recogniser/picture-tokens.ts'
import { type DatasetWork, embedInOrder, type PictureFeatures, type RecogniserDataset } from './dataset.ts'
import type { FeatureSpace } from './feature-space.ts'
import type { CodeInput, SortedCodes } from './make-codes.ts'
import type { RecogniserPreparationTasks } from './model-tasks.ts'
import { countPictures, gatherPairs, type Pair, type WorkPicture } from './pairs.ts'
import type { EntityExample } from './sampler.ts'

export type WorkExample = EntityExample & { datasetWork: DatasetWork }

/** In characters. HKC codes cluster entities by this much of their articles. */
const SUMMARY_LENGTH = 400
/** These cap the pool of pictures for noise and blends, each of which is scored against every name. */
const MAX_POOL_SIZE = 2000
const MAX_PICTURE_NAME_PAIRS = 4e7

function buildCodes(
  run: TrainingRun,
  {
    entities,
    nameVectors,
    priors,
  }: { entities: RecogniserEntity[]; nameVectors: Float32Array[]; priors: Float32Array },
  options: RecogniserRecipe & { seed: number },
) {
  const summaryOf = (title: string) =>
    `${title} ${openingSentences(readArticle(run.library, title)?.text ?? '', SUMMARY_LENGTH)}`
  const inputs = zip(entities, nameVectors).map(([entity, name], index): CodeInput => {
    const input = { ...entity, prior: itemAt(priors, index) }
    return options.codes === 'hkc' ? { ...input, article: { name, summary: summaryOf(entity.title) } } : input
  })
  run.report({ stage: 'Making codes', done: 0, total: 0, unit: 'items' })
  return run.worker.run<RecogniserPreparationTasks, SortedCodes>('background', (tasks) =>
    // 'speller' is the stored name of the tokenizer's role.
    tasks.makeCodes(inputs, run.published.require('speller').folder, options),
  )
}

/** In the result, an entity's index is its row of the code table. */
export async function buildTrainingSet(
  run: TrainingRun,
  dataset: RecogniserDataset,
  recipe: RecogniserRecipe,
  { seed, withArticlePictures }: { seed: number; withArticlePictures: boolean },
) {
  const encoder = openEncoder(run)
  const nameVectors = await embedInOrder(run, encoder.names.embed, promptsOf(dataset.entities))
  const pairs = await gatherPairs(run, dataset, nameVectors, recipe, withArticlePictures)
  const pictureCounts = countPictures([...pairs.pretraining, ...pairs.judged, ...pairs.fromArticlePictures])
  const priors = entityPriors(dataset.entities, pictureCounts)
  const { order, ...codes } = await buildCodes(run, { ...dataset, nameVectors, priors }, { ...recipe, seed })
  const entities = pickByIndex(dataset.entities, order)

  const poolSize = Math.min(MAX_POOL_SIZE, MAX_PICTURE_NAME_PAIRS / entities.length)
  const pool = shuffled(pairs.train, 'pool', ({ datasetWork }) => datasetWork.picture.hash).slice(0, poolSize)
  const features = await run.worker.run<RecogniserPreparationTasks, FeatureSpace>('background', (tasks) =>
    tasks.fitFeatureSpace({
      pictures: pool.map(({ tokens, texture, datasetWork: { work } }) => ({
        tokens,
        texture,
        maker: work.maker.name ?? '',
      })),
      nameVectors: pickByIndex(nameVectors, order),
      questions: entities.map(({ question }) => question),
      logitScale: encoder.logitScale,
    }),
  )

  const rowByEntity = new Int32Array(order.length)
  for (const [row, entity] of order.entries()) rowByEntity[entity] = row
  const tokensByPicture = new Map<PictureFeatures, Float32Array>()
  function toExample({ picture, entity }: Pair<PictureFeatures>): EntityExample {
    const tokens = tokensByPicture.get(picture) ?? toPictureTokens(features.scaler, picture.tokens, picture.texture)
    tokensByPicture.set(picture, tokens)
    return { picture: tokens, entity: itemAt(rowByEntity, entity) }
  }
  const toWorkExample = (pair: Pair<WorkPicture>): WorkExample => ({
    ...toExample(pair),
    datasetWork: pair.picture.datasetWork,
  })
  const convert = <From, To>(some: From[], transform: (pair: From) => To) =>
    mapWithProgress(some, 'Preparing the examples', run.report, transform)
  return {
    ...codes,
    entities,
    priors: Float32Array.from(pickByIndex(priors, order)),
    /** The entities that have training pictures, with the number of those. */
    pictured: [...order.entries()].flatMap(([row, entity]): [number, number][] => {
      const count = pictureCounts.get(entity)
      return count ? [[row, count]] : []
    }),
    features,
    fromArticlePictures: await convert(pairs.fromArticlePictures, toExample),
    pretraining: await convert(pairs.pretraining, toWorkExample),
    judged: await convert(pairs.judged, toWorkExample),
    val: await convert(pairs.val, toWorkExample),
  }
}
export type RecogniserTrainingSet = Awaited<ReturnType<typeof buildTrainingSet>>
