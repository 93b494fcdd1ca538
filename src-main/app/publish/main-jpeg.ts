import { messageOf } from '#shared/problem.ts'
import type { Project } from '#platform/project/project.ts'
import { toJpeg } from '#data/catalogue/pictures/imaging.ts'
import { pictureFile } from '#data/catalogue/pictures/picture-cache.ts'
import { mainPicture } from '#data/catalogue/pictures/pictures.ts'

const JPEG_QUALITY = 82

/** The work's main picture. Tries its working copy ('full'), then its thumbnail, and adds a remark if both fail. */
export async function readMainJpeg(
  { project, remarks }: { project: Project; remarks: string[] },
  workId: string,
  maxSide: number,
) {
  const picture = mainPicture(project.db, workId)
  if (!picture) return undefined
  const readJpeg = async (size: 'full' | 'thumbnail') =>
    toJpeg(await pictureFile(project, picture, size), maxSide, JPEG_QUALITY)
  try {
    return await readJpeg('full').catch(() => readJpeg('thumbnail'))
  } catch (error) {
    remarks.push(messageOf(error))
    return undefined
  }
}
