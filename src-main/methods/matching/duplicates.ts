// Finds duplicate works in a project, with the same geometric check that finds a work in a photograph.
import type { Duplicate } from '#shared/api/lookup.ts'
import { groupBy, inBatches, itemAt, zip } from '#shared/lists.ts'
import { areaOf, boxToOutline, WHOLE_PICTURE } from '#shared/outline.ts'
import { Problem } from '#shared/problem.ts'
import { mapWithProgress, type ReportProgress } from '#platform/jobs/progress.ts'
import type { Project } from '#platform/project/project.ts'
import { allHashedPictures, type HashedPicture } from '#data/catalogue/pictures/pictures.ts'
import { hashesWithVector, readVector } from '#methods/embeddings/analysis-cache.ts'
import type { MatchingContext } from './find-works.ts'
import { type Gallery, type Reference, toReference } from './gallery.ts'
import { isSameWork, matchConfidence, viewOfPicture } from './same-work.ts'

type Pair = Record<'first' | 'second', Reference>

const NEIGHBOURS = 4
const BATCH_SIZE = 32
/** Two pictures whose vectors have a lower cosine than this are not compared. */
const MIN_COSINE = 0.7
/** A picture that covers less than this fraction of its match counts as a detail of it. */
const MAX_DETAIL_AREA = 0.6

const inParts =
  (report: ReportProgress): ReportProgress =>
  (progress) =>
    report({ ...progress, unit: 'parts' })

/** Each pair once, with the picture that was added earlier first. */
async function findLookAlikes(project: Project, gallery: Gallery, modelId: string, report: ReportProgress) {
  const analysed = hashesWithVector(project, modelId)
  const pictures = allHashedPictures(project.db).filter(({ hash }) => analysed.has(hash))
  if (!pictures.length)
    throw new Problem('No picture has been analysed, so none can be compared. Analyse the pictures first.')
  const byWork = groupBy(pictures, ({ work }) => work)

  async function pairsOf(batch: HashedPicture[]): Promise<Pair[]> {
    const vectors = batch.flatMap(({ hash }) => readVector(project, modelId, hash) ?? [])
    // A work's own pictures are among the nearest, and make no pair.
    const ownCount = Math.max(...batch.map(({ work }) => byWork.get(work)?.length ?? 1))
    return zip(batch, await gallery(modelId, vectors, NEIGHBOURS + ownCount)).flatMap(([picture, neighbours]) => {
      const own = toReference(project, picture)
      return neighbours
        .filter(({ picture: other, cosine }) => other.work !== own.work && cosine >= MIN_COSINE)
        .slice(0, NEIGHBOURS)
        .map(({ picture: other }) =>
          other.id < own.id ? { first: other, second: own } : { first: own, second: other },
        )
    })
  }
  const pairs = await mapWithProgress(inBatches(pictures, BATCH_SIZE), 'Finding look-alikes', inParts(report), pairsOf)
  return [...new Map(pairs.flat().map((pair) => [`${pair.first.id} ${pair.second.id}`, pair])).values()]
}

/** The vectors of `modelId` make the shortlist. The most confident pair comes first. */
export async function findDuplicates(
  project: Project,
  { gallery, comparers }: MatchingContext,
  modelId: string,
  report: ReportProgress,
): Promise<Duplicate[]> {
  async function compare({ first, second }: Pair, comparerIndex: number): Promise<Duplicate | []> {
    const comparer = itemAt(comparers, comparerIndex)
    const [a, b] = await Promise.all([first, second].map((picture) => viewOfPicture(comparer, picture)))
    const fit = a && b && (await comparer.align(a, b, [boxToOutline(WHOLE_PICTURE)]))
    if (!fit || !isSameWork(fit)) return []
    const area = areaOf(fit.outline)
    return {
      work: first.work,
      other: second.work,
      confidence: matchConfidence(fit),
      isDetail: Math.min(area, 1 / area) < MAX_DETAIL_AREA,
    }
  }

  const batches = inBatches(await findLookAlikes(project, gallery, modelId, report), comparers.length)
  const compared = await mapWithProgress(batches, 'Comparing pictures', inParts(report), (batch) =>
    Promise.all(batch.map(compare)),
  )
  const bestFirst = compared.flat(2).sort((a, b) => b.confidence - a.confidence)
  const byWorks = groupBy(bestFirst, ({ work, other }) => JSON.stringify([work, other].sort()))
  return Array.from(byWorks.values(), ([best]) => best)
}
