// Builds the training set from the dataset: entities sorted by their codes, and (picture, entity) examples.
import { QUESTIONS, type RecogniserRecipe } from '#shared/api/recognition.ts'
import { groupBy, itemAt, pickByIndex, zip } from '#shared/lists.ts'
import { Problem } from '#shared/problem.ts'
import { shuffled } from '#shared/random.ts'
import { openingSentences } from '#shared/sentences.ts'
import { mapWithProgress } from '#platform/jobs/progress.ts'
import { readArticle } from '#data/library/library.ts'
import { openEncoder } from '#methods/embeddings/encoder.ts'
import { type EmbeddingOptions, loadEmbedding } from '#methods/embeddings/image-embedding.ts'
import type { TrainingRun } from '#methods/training/trainer.ts'
import { keyOfEntity, promptsOf, type RecogniserEntity } from '../entities.ts'
import { entityPriors } from '../priors.ts'
import { toPictureTokens } from '../recogniser/picture-tokens.ts'
import { quartersTuning } from '../recogniser/recogniser.ts'
import { loadArticlePictureExamples } from './article-pictures.ts'
import {
  type DatasetWork,
  embedInOrder,
  type EntityRef,
  featuresOf,
  type PictureFeatures,
  type RecogniserDataset,
  recordAsCaption,
} from './dataset.ts'
import type { Groundwork } from './groundwork.ts'
import type { CodeInput, SortedCodes } from './make-codes.ts'
import type { RecogniserPreparationTasks } from './model-tasks.ts'
import { assignCaptions } from './pretraining-set.ts'
import type { EntityExample } from './sampler.ts'

export type WorkExample = EntityExample & { datasetWork: DatasetWork }

/** In characters. HKC codes cluster entities by this much of their articles. */
const SUMMARY_LENGTH = 400
/** These cap the pool of pictures for noise and blends, each of which is scored against every name. */
const MAX_POOL_SIZE = 2000
const MAX_PICTURE_NAME_PAIRS = 4e7

/** A picture and one of its answers, which is an index into the dataset's entities. */
interface Pair<Picture> {
  picture: Picture
  entity: number
}

interface WorkPicture extends PictureFeatures {
  datasetWork: DatasetWork
}

/** A work whose file is unreadable is left out. */
async function loadPictures(run: TrainingRun, works: DatasetWork[], options: EmbeddingOptions): Promise<WorkPicture[]> {
  const embeddings = await mapWithProgress(works, 'Looking at the brushwork', run.report, ({ picture }) =>
    loadEmbedding(options, run.project, picture),
  )
  return zip(works, embeddings).flatMap(([datasetWork, embedding]) =>
    embedding ? { datasetWork, ...featuresOf(embedding) } : [],
  )
}

/** Ties pictures to entities: by captions, by labels and by articles' pictures. */
async function gatherPairs(
  run: TrainingRun,
  dataset: RecogniserDataset,
  nameVectors: Float32Array[],
  { captions: maxCaptions, patches: withQuarters }: RecogniserRecipe,
  withArticlePictures: boolean,
) {
  const encoder = openEncoder(run)
  const tuning = withQuarters ? quartersTuning(encoder) : undefined
  const embeddingOptions: EmbeddingOptions = { encoder, tuning, withTexture: true, urgency: 'background' }
  const pictures = await loadPictures(run, [...dataset.train, ...dataset.val], embeddingOptions)
  const trainWorks = new Set(dataset.train)
  const train = pictures.filter(({ datasetWork }) => trainWorks.has(datasetWork))
  const indexByKey = new Map(dataset.entities.map((entity, index) => [keyOfEntity(entity), index]))
  const indicesOf = (answers: EntityRef[]) => answers.flatMap((answer) => indexByKey.get(keyOfEntity(answer)) ?? [])
  const pairUp = <Picture>(some: Picture[], answersOf: (picture: Picture) => EntityRef[]) =>
    some.flatMap((picture) => indicesOf(answersOf(picture)).map((entity) => ({ picture, entity })))

  const linked = train.filter(({ datasetWork }) => datasetWork.linked.length)
  const judged = pairUp(train, ({ datasetWork }) => datasetWork.judged)
  const val = pairUp(pictures, ({ datasetWork }) => (trainWorks.has(datasetWork) ? [] : datasetWork.truth))
  if (!(linked.length + judged.length) || !val.length) {
    const cause =
      'Too few of the works are tied to articles for a recogniser to learn from some and be checked on others'
    throw new Problem(
      `${cause}, once near copies are left out. Add their makers’ articles to the library, or label more works, then train again.`,
    )
  }

  const captions = linked.map(({ datasetWork }) => recordAsCaption(datasetWork.work))
  const captionVectors = await embedInOrder(run, encoder.embedPrompts, captions)
  // A collection shows few of the entities, so most would be assigned a caption that is about something else.
  // A caption may therefore go only to the entities that the linker finds for its record.
  const pretraining = QUESTIONS.flatMap((asked) => {
    const captioned = zip(linked, captionVectors).map(([item, caption]) => {
      const candidates = indicesOf(item.datasetWork.linked.filter(({ question }) => question === asked))
      return { item, candidates, caption }
    })
    return assignCaptions(captioned, nameVectors, maxCaptions).map(({ item, entity }) => ({ picture: item, entity }))
  })
  const articlePictures = withArticlePictures ? await loadArticlePictureExamples(run, dataset, embeddingOptions) : []
  return { train, pretraining, judged, val, fromArticlePictures: pairUp(articlePictures, ({ answers }) => answers) }
}

function countPictures(pairs: Pair<PictureFeatures>[]): Map<number, number> {
  const byEntity = groupBy(pairs, ({ entity }) => entity)
  return new Map(Array.from(byEntity, ([entity, own]) => [entity, new Set(own.map(({ picture }) => picture)).size]))
}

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
  const groundwork = await run.worker.run<RecogniserPreparationTasks, Groundwork>('background', (tasks) =>
    tasks.layGroundwork({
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
    const tokens = tokensByPicture.get(picture) ?? toPictureTokens(groundwork.standard, picture.tokens, picture.texture)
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
    groundwork,
    fromArticlePictures: await convert(pairs.fromArticlePictures, toExample),
    pretraining: await convert(pairs.pretraining, toWorkExample),
    judged: await convert(pairs.judged, toWorkExample),
    val: await convert(pairs.val, toWorkExample),
  }
}
export type RecogniserTrainingSet = Awaited<ReturnType<typeof buildTrainingSet>>
