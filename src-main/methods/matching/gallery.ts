// The reference pictures that a photograph is matched against: a project's, or the library's.
import type { Project } from '#platform/project/project.ts'
import type { ImageSource } from '#data/catalogue/pictures/imaging.ts'
import { pictureFile } from '#data/catalogue/pictures/picture-cache.ts'
import { type HashedPicture, picturesWithHash } from '#data/catalogue/pictures/pictures.ts'
import { articlePictureSource, listArticlePictures } from '#data/library/article-pictures.ts'
import type { Library } from '#data/library/library.ts'
import { openPictureIndex } from '#methods/embeddings/article-picture-index.ts'
import { loadQuantisedVectors } from '#methods/embeddings/quantised-vectors.ts'

export interface Reference {
  id: number
  hash: string
  /** A work's identifier, or an article's title. */
  work: string
  open(): Promise<ImageSource>
}

export interface Neighbour {
  picture: Reference
  cosine: number
}

/** For each query, the `count` pictures whose vectors from this model are nearest, the nearest first. */
export type Gallery = (modelId: string, queries: Float32Array[], count: number) => Promise<Neighbour[][]>

/** It opens a thumbnail, so that the originals' drive need not be connected. */
export const toReference = (project: Project, picture: HashedPicture): Reference => ({
  ...picture,
  open: () => pictureFile(project, picture, 'thumbnail'),
})

export const projectGallery =
  (project: Project): Gallery =>
  async (modelId, queries, count) => {
    const vectors = await loadQuantisedVectors(project.cache, modelId)
    const find = (hash: string) => picturesWithHash(project.db, hash).map((picture) => toReference(project, picture))
    return queries.map((query) => vectors.nearest(query, count, find))
  }

export const libraryGallery =
  (library: Library): Gallery =>
  async (modelId, queries, count) => {
    const byHash = Map.groupBy(listArticlePictures(library), ({ hash }) => hash)
    const find = (hash: string) =>
      (byHash.get(hash) ?? []).map((picture) => ({
        ...picture,
        work: picture.title,
        open: async () => articlePictureSource(library, picture),
      }))
    const index = openPictureIndex(library.name)
    try {
      const vectors = await loadQuantisedVectors(index, modelId)
      return queries.map((query) => vectors.nearest(query, count, find))
    } finally {
      index.close()
    }
  }
