// Finds the (picture, entity) pairs that a recogniser learns from and is checked on.
import { QUESTIONS, type RecogniserRecipe } from '#shared/api/recognition.ts'
import { groupBy, zip } from '#shared/lists.ts'
import { Problem } from '#shared/problem.ts'
import { mapWithProgress } from '#platform/jobs/progress.ts'
import { openEncoder } from '#methods/embeddings/encoder.ts'
import { type EmbeddingOptions, loadEmbedding } from '#methods/embeddings/image-embedding.ts'
import type { TrainingRun } from '#methods/training/trainer.ts'
import { keyOfEntity } from '../entities.ts'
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
import { assignCaptions } from './pretraining-set.ts'

/** A picture and one of its answers, which is an index into the dataset's entities. */
export interface Pair<Picture> {
  picture: Picture
  entity: number
}

export interface WorkPicture extends PictureFeatures {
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
export async function gatherPairs(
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

export function countPictures(pairs: Pair<PictureFeatures>[]): Map<number, number> {
  const byEntity = groupBy(pairs, ({ entity }) => entity)
  return new Map(Array.from(byEntity, ([entity, own]) => [entity, new Set(own.map(({ picture }) => picture)).size]))
}
