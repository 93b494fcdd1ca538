import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { extensionOf } from '#shared/files.ts'
import { Problem } from '#shared/problem.ts'
import type { Project } from '../../project/project.ts'
import { writeWhole } from '../../project/whole-file.ts'
import { type ImageSource, toJpeg } from './imaging.ts'
import { pictureByHash, type ReadPicture } from './pictures.ts'

const COPIES = {
  thumbnail: { folder: 'thumbnails', side: 480, quality: 82 },
  full: { folder: 'working', side: 2048, quality: 92 },
}
type Size = keyof typeof COPIES

const BROWSER_FORMATS = ['jpg', 'jpeg', 'png', 'webp']

/** A small JPEG, PNG or WebP is its own working copy. */
function isOwnCopy({ path, width, height }: ReadPicture): boolean {
  return Math.max(width, height) <= COPIES.full.side && BROWSER_FORMATS.includes(extensionOf(path))
}

/** The file of a picture at a size. A copy that the cache lacks is made, from `original` if that is at hand. */
export async function pictureFile(project: Project, picture: ReadPicture, size: Size, original?: ImageSource) {
  if (size === 'full' && isOwnCopy(picture)) return picture.path
  const { folder, side, quality } = COPIES[size]
  const path = join(project.folder, 'cache', folder, picture.hash.slice(0, 2), `${picture.hash}.jpg`)
  if (existsSync(path)) return path
  const fromOriginal = size === 'full' || isOwnCopy(picture)
  const source: ImageSource = fromOriginal
    ? (original ?? picture.path)
    : await pictureFile(project, picture, 'full', original)
  await writeWhole(path, await toJpeg(source, side, quality))
  return path
}

export function pictureFileByHash(project: Project, hash: string, size: Size): Promise<string> {
  const picture = pictureByHash(project.db, hash)
  if (!picture) throw new Problem('The project has no such picture.')
  return pictureFile(project, picture, size)
}
