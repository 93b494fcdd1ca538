// A folder with a IIIF manifest and a picture for each work, and a collection that lists the manifests.
import { formatCount } from '#shared/text.ts'
import { type FolderFiles, writeFolder } from '#platform/project/atomic-write.ts'
import { readImageInfo } from '#data/catalogue/pictures/imaging.ts'
import { toCollection, toManifest } from '#data/formats/iiif.ts'
import { type ExportJob, type FormatWriter, publishedWorks, titleOf, toJsonFile, toSlug } from '../format-writer.ts'
import { readMainJpeg } from '../main-jpeg.ts'

const MAX_PICTURE_SIDE = 2048

async function* iiifFiles(job: ExportJob): FolderFiles {
  const { baseAddress, remarks } = job
  const manifests: ReturnType<typeof toManifest>[] = []
  for (const work of publishedWorks(job)) {
    const jpeg = await readMainJpeg(job, work.id, MAX_PICTURE_SIDE)
    if (!jpeg) continue
    const slug = toSlug(work.id)
    const { width, height } = await readImageInfo({ path: work.id, bytes: jpeg })
    const manifest = toManifest(work, `${baseAddress}/${slug}`, { width, height })
    manifests.push(manifest)
    yield [`${slug}/picture.jpg`, jpeg]
    yield [`${slug}/manifest.json`, toJsonFile(manifest)]
  }
  const skippedCount = job.works.length - manifests.length
  if (skippedCount)
    remarks.push(`${formatCount(skippedCount, 'work has', 'works have')} no picture, and so no manifest.`)
  yield ['collection.json', toJsonFile(toCollection(titleOf(job), baseAddress, manifests))]
}

export const write: FormatWriter = (job) => writeFolder(job.output.path, iiifFiles(job))
