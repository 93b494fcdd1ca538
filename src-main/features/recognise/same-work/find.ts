// Finds a project's works in a photograph: a shortlist by vector for each window, then a check of each candidate.
import { areaOf, type Box, centreOf, holds, moved, type Outline, outlineOf, scaled, turned, WHOLE } from '#shared/outline.ts'
import { dot, topPlaces } from '#shared/vectors.ts'
import type { Project } from '../../../project/project.ts'
import { type ImageSource, rasterOf } from '../../catalogue/imaging.ts'
import type { ReadPicture } from '../../catalogue/pictures.ts'
import type { PictureModel } from '../encoder.ts'
import { storedVectors } from '../stored.ts'
import { type Comparer, isSameWork, once, viewOfPicture } from './compare.ts'
import type { Fit } from './verify.ts'

export interface Search {
  project: Project
  comparer: Comparer
  /** Without one, only works that fill the photograph are found. */
  spotter: PictureModel | undefined
}

export interface Sighting extends Fit {
  work: string
}

/** A picture that may be in a window. The window is `turns` quarter turns from the `frame` that it was cut from. */
interface Lead {
  picture: ReadPicture
  frame: Outline
  /** Where in the frame's view the picture would lie. */
  hunch: Outline
  cosine: number
  /** 0 for a window's nearest picture. */
  rank: number
}

const PHOTOGRAPH_SIDE = 1280
/** A frame's view takes in a little wall, and its window leaves out the moulding. */
const [WITH_WALL, WITHIN_FRAME] = [1.1, 0.8]
const [LEADS_A_WINDOW, MOST_CHECKS, MOST_HUNCHES] = [6, 40, 8]

const EVERYTHING = outlineOf(WHOLE)
const marginOf = (frame: Outline) => (frame === EVERYTHING ? 1 : WITH_WALL)

function windowsOf(frames: Outline[]) {
  const of = (frame: Outline, share: number, turns = 0) => ({
    frame,
    outline: turned(scaled(frame, share), turns),
    hunch: turned(scaled(EVERYTHING, share / marginOf(frame)), turns),
  })
  const main = frames[0] ?? EVERYTHING
  return [
    ...[1, WITHIN_FRAME].map((share) => of(EVERYTHING, share)),
    ...frames.map((frame) => of(frame, WITHIN_FRAME)),
    ...[0.55, ...(frames.length ? [1] : [])].map((share) => of(main, share)),
    ...[1, 2, 3].map((turns) => of(main, WITHIN_FRAME, turns)),
  ]
}

function leadsFor(window: Pick<Lead, 'frame' | 'hunch'>, query: Float32Array, stored: ReturnType<typeof storedVectors>) {
  const cosines = stored.map(({ vector }) => dot(query, vector))
  return topPlaces(cosines, LEADS_A_WINDOW).map((at, rank): Lead => {
    return { frame: window.frame, hunch: window.hunch, picture: stored[at]!.picture, cosine: cosines[at]!, rank }
  })
}

/** `seen` is the encoder's vector of the same part of the photograph. The best sighting comes first. */
export async function findWorks(
  { project, comparer, spotter }: Search,
  source: ImageSource,
  box: Box,
  seen: { model: string; vector: Float32Array },
  trace: any = [],
): Promise<Sighting[]> {
  const { tasks } = comparer
  const photograph = await rasterOf(source, PHOTOGRAPH_SIDE, box)
  const leads = leadsFor({ frame: EVERYTHING, hunch: EVERYTHING }, seen.vector, storedVectors(project, seen.model)).slice(0, 2)
  const stored = spotter ? storedVectors(project, spotter.id) : []
  if (spotter && stored.length) {
    const windows = windowsOf(await tasks.findFrames(photograph))
    const squares = await tasks.squaresOf(photograph, windows.map(({ outline }) => outline), spotter.side)
    const vectors = await spotter.pictures([squares], 'now')
    leads.push(...windows.flatMap((window, at) => leadsFor(window, vectors[at]!, stored)))
  }
  const promise = ({ cosine, rank }: Lead) => cosine - 0.04 * rank
  leads.sort((a, b) => promise(b) - promise(a))
  trace.leads = leads

  const viewOfWork = once((picture: ReadPicture) => viewOfPicture(project, comparer, picture), ({ hash }) => hash)
  const viewOfFrame = once((frame: Outline) =>
    tasks.viewOf(photograph, scaled(frame, marginOf(frame)), frame === EVERYTHING ? { side: 720, keypoints: 1800 } : { side: 520, keypoints: 1100 }),
  )
  const sightings: Sighting[] = []
  const checked: Lead[] = []
  for (const lead of leads) {
    const { picture, frame, hunch, rank } = lead
    const isTaken = sightings.some(({ outline }) => holds(outline, centreOf(frame)) && areaOf(outline) > 0.2 * areaOf(frame))
    const isDone = checked.some((other) => other.frame === frame && other.picture.id === picture.id)
    // A second picture of a work that was found is as near as the first, and is checked all the same.
    if (isDone || (isTaken && lead.cosine < 0.8) || sightings.some(({ work }) => work === picture.work)) continue
    if (checked.push(lead) > MOST_CHECKS) break
    const work = await viewOfWork(picture)
    const hunches = rank === 0 && checked.length <= MOST_HUNCHES ? [hunch] : []
    const found = work && (await tasks.fit(work, await viewOfFrame(frame), hunches))
    trace.push({ work: picture.work, cosine: lead.cosine, ...found })
    if (found && isSameWork(found)) sightings.push({ ...found, work: picture.work })
  }
  const inPhotograph = (outline: Outline) => moved(outline, ([x, y]) => [box.left + x * box.width, box.top + y * box.height])
  return sightings.map((one) => ({ ...one, outline: inPhotograph(one.outline) })).sort((a, b) => b.likeness - a.likeness)
}
