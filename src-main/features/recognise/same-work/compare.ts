// The engine's side of the check that two pictures show one work.
import { outlineOf, WHOLE } from '#shared/outline.ts'
import { Problem } from '#shared/problem.ts'
import { startThread, type Thread } from '../../../jobs/threads.ts'
import type { Project } from '../../../project/project.ts'
import { rasterOf } from '../../catalogue/imaging.ts'
import { pictureFile } from '../../catalogue/picture-cache.ts'
import type { ReadPicture } from '../../catalogue/pictures.ts'
import type { ComparingTasks } from '../thread.ts'
import type { View } from './keypoints.ts'
import type { Fit } from './verify.ts'

export type Comparer = Thread<ComparingTasks>

export const startComparer = (): Comparer => startThread(new URL('../thread.ts', import.meta.url))

const DETAIL = { side: 420, keypoints: 600 }

/** It is made from the thumbnail, so that the original's drive need not be connected. Undefined if neither is at hand. */
export async function viewOfPicture(project: Project, { tasks }: Comparer, picture: ReadPicture): Promise<View | undefined> {
  try {
    const raster = await rasterOf(await pictureFile(project, picture, 'thumbnail'), 2 * DETAIL.side)
    return await tasks.viewOf(raster, outlineOf(WHOLE), DETAIL)
  } catch (error) {
    if (error instanceof Problem) return undefined
    throw error
  }
}

export function isSameWork({ inliers, likeness }: Fit): boolean {
  return likeness > (inliers >= 9 ? 0.45 : 0.6)
}

/** Computes each answer once. */
export function once<Input, Result>(compute: (input: Input) => Result, keyOf: (input: Input) => unknown = (input) => input) {
  const known = new Map<unknown, Result>()
  return (input: Input): Result => {
    if (!known.has(keyOf(input))) known.set(keyOf(input), compute(input))
    return known.get(keyOf(input))!
  }
}
