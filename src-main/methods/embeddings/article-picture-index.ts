// Caches the vectors of the library's article pictures, in a database beside the library that is safe to delete.
import { join } from 'node:path'
import { inBatches, zip } from '#shared/lists.ts'
import { toBytes, toFloats } from '#shared/vectors.ts'
import { mapWithProgress, type ReportProgress } from '#platform/jobs/progress.ts'
import { type Database, openDatabase, sql } from '#platform/project/database.ts'
import { fileProblem } from '#platform/project/file-problem.ts'
import { squarePixels } from '#data/catalogue/pictures/imaging.ts'
import { type ArticlePictureRow, articlePictureSource, listArticlePictures } from '#data/library/article-pictures.ts'
import type { Library } from '#data/library/library.ts'
import type { PictureEmbedder } from './encoder.ts'

export const pictureIndexFile = (libraryFile: string) => libraryFile.replace(/(\.db)?$/, '.pictures.db')

export function openPictureIndex(libraryFile: string): Database {
  try {
    return openDatabase(pictureIndexFile(libraryFile), { migrations: join(import.meta.dirname, 'migrations') })
  } catch (error) {
    throw fileProblem(pictureIndexFile(libraryFile), error)
  }
}

function withIndex<Result>(library: Library, use: (index: Database) => Result): Result {
  const index = openPictureIndex(library.name)
  try {
    return use(index)
  } finally {
    index.close()
  }
}

/** Article pictures that have no vector from this model are left out. */
export function readArticlePictureVectors(
  library: Library,
  modelId: string,
  articlePictures = listArticlePictures(library),
) {
  if (!articlePictures.length) return []
  const rows = withIndex(library, (index) =>
    sql<[string, Buffer]>(index, 'SELECT hash, vector FROM vectors WHERE model = ?').raw().all(modelId),
  )
  const byHash = new Map(rows)
  return articlePictures.flatMap((articlePicture) => {
    const bytes = byHash.get(articlePicture.hash)
    return bytes ? { articlePicture, vector: toFloats(bytes) } : []
  })
}

export function unindexedArticlePictures(
  library: Library,
  modelId: string,
  articlePictures = listArticlePictures(library),
): ArticlePictureRow[] {
  if (!articlePictures.length) return []
  const indexedHashes = new Set(
    withIndex(library, (index) => sql<string>(index, 'SELECT hash FROM vectors WHERE model = ?').pluck().all(modelId)),
  )
  return articlePictures.filter(({ hash }) => !indexedHashes.has(hash))
}

const BATCH_SIZE = 8

export async function indexArticlePictures(
  library: Library,
  embedder: PictureEmbedder,
  articlePictures: ArticlePictureRow[],
  report: ReportProgress,
): Promise<void> {
  const batches = inBatches(articlePictures, BATCH_SIZE)
  const reportPictures: ReportProgress = (progress) =>
    report({ ...progress, done: progress.done * BATCH_SIZE, total: articlePictures.length })
  await mapWithProgress(batches, 'Preparing the library’s pictures', reportPictures, async (batch) => {
    const sources = batch.map((articlePicture) => articlePictureSource(library, articlePicture))
    const squares = await Promise.all(sources.map((source) => squarePixels(source, embedder.side)))
    const vectors = await embedder.embedInBulk(squares)
    withIndex(library, (index) => {
      const insert = sql(index, 'REPLACE INTO vectors VALUES (?, ?, ?)')
      index.transaction(() => {
        for (const [{ hash }, vector] of zip(batch, vectors)) insert.run(embedder.id, hash, toBytes(vector))
      })()
    })
  })
}
