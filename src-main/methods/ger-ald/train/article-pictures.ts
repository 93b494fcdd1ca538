// Turns the pictures of the library's articles on works into training examples, for the work and for its painter.
import { mapWithProgress } from '#platform/jobs/progress.ts'
import { squarePixels } from '#data/catalogue/pictures/imaging.ts'
import { articlePictureSource, listArticlePictures } from '#data/library/article-pictures.ts'
import {
  indexArticlePictures,
  readArticlePictureVectors,
  unindexedArticlePictures,
} from '#methods/embeddings/article-picture-index.ts'
import { openEncoder } from '#methods/embeddings/encoder.ts'
import { computeEmbedding, type EmbeddingOptions } from '#methods/embeddings/image-embedding.ts'
import type { TrainingRun } from '#methods/training/trainer.ts'
import { findPainterOfWorkArticle } from '../open-recogniser.ts'
import {
  dropNearDuplicates,
  type EntityRef,
  featuresOf,
  type PictureFeatures,
  type RecogniserDataset,
} from './dataset.ts'

interface ArticlePictureExample extends PictureFeatures {
  answers: EntityRef[]
}

export const listWorkArticlePictures = ({ library }: Pick<TrainingRun, 'library'>) =>
  listArticlePictures(library).filter(({ kind }) => kind === 'work')

/** Drops near duplicates of `val` and `test` pictures. */
export async function loadArticlePictureExamples(
  run: TrainingRun,
  { val, test }: RecogniserDataset,
  embeddingOptions: EmbeddingOptions,
): Promise<ArticlePictureExample[]> {
  const { library, report } = run
  const encoder = openEncoder(run)
  const articlePictures = listWorkArticlePictures(run)
  await indexArticlePictures(library, encoder, unindexedArticlePictures(library, encoder.id, articlePictures), report)
  const embedded = readArticlePictureVectors(library, encoder.id, articlePictures)
  const usable = await dropNearDuplicates(run, embedded, [...val, ...test])
  return mapWithProgress(usable, 'Reading the library’s pictures', report, async ({ articlePicture, vector }) => {
    const maker = await findPainterOfWorkArticle(run, articlePicture.title)
    const answers: EntityRef[] = [{ title: articlePicture.title, question: 'correct' }]
    if (maker) answers.push({ title: maker, question: 'author' })
    const square = await squarePixels(articlePictureSource(library, articlePicture), encoder.side)
    return { ...featuresOf(await computeEmbedding(embeddingOptions, square, { vector })), answers }
  })
}
