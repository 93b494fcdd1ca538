// Finds known works in a photograph: a shortlist by vector for each window (a crop), then geometric verification.
import { itemAt, zip } from '#shared/lists.ts'
import {
  areaOf,
  type Box,
  boxToOutline,
  centreOf,
  containsPoint,
  isSameRegion,
  mapCorners,
  type Outline,
  rotateCorners,
  scaleOutline,
  WHOLE_PICTURE,
} from '#shared/outline.ts'
import { type ImageSource, type Raster, readRaster } from '#data/catalogue/pictures/imaging.ts'
import type { PictureEmbedder } from '#methods/embeddings/encoder.ts'
import type { Fit } from './alignment.ts'
import type { Comparer } from './comparer.ts'
import type { Gallery, Neighbour } from './gallery.ts'
import type { KeypointView } from './keypoints.ts'
import { isSameWork, viewOfPicture } from './same-work.ts'

export interface MatchingContext {
  gallery: Gallery
  comparers: Comparer[]
  /** Without an image matcher, only works that fill the photograph are found. */
  imageMatcher: PictureEmbedder | undefined
}

export interface FoundWork extends Fit {
  work: string
}

/** A crop of the photograph that may hold a work. */
interface SearchWindow {
  /** A picture frame that was found in the photograph, or the whole photograph. */
  frame: Outline
  /** Where the work would lie in the frame's view, which is the frame rectified. */
  prior: Outline
}

/** A reference picture on a window's shortlist. */
interface Candidate extends SearchWindow, Neighbour {
  /** 0 for a window's nearest picture. */
  rank: number
}

const PHOTOGRAPH_SIDE = 1280
/** Scales of a frame's outline: enlarged for its view, and shrunk for its windows to omit a moulding or a mount. */
const SCALE_WITH_WALL = 1.1
const SCALE_WITHIN_FRAME = 0.8
const SCALE_WITHIN_MOUNT = 0.6
const CANDIDATES_PER_WINDOW = 6
const CANDIDATES_BY_ENCODER = 2
const MAX_CHECKS = 40
/** Only the first few checks also align from their window's `prior`, since that is slow. */
const MAX_CHECKS_WITH_PRIOR = 8

/** From this cosine up, a candidate is checked even if its frame has a match: the catalogue may hold a work twice. */
const DUPLICATE_COSINE = 0.8
const RESOLUTION = { whole: { side: 720, keypoints: 1800 }, frame: { side: 520, keypoints: 1100 } }

const WHOLE_PHOTOGRAPH = boxToOutline(WHOLE_PICTURE)
const viewScaleOf = (frame: Outline) => (frame === WHOLE_PHOTOGRAPH ? 1 : SCALE_WITH_WALL)

function windowsOf(frames: Outline[]) {
  const crop = (frame: Outline, scale: number, quarterTurns = 0) => ({
    frame,
    outline: rotateCorners(scaleOutline(frame, scale), quarterTurns),
    prior: rotateCorners(scaleOutline(WHOLE_PHOTOGRAPH, scale / viewScaleOf(frame)), quarterTurns),
  })
  const largestFrame = frames[0] ?? WHOLE_PHOTOGRAPH
  return [
    ...[1, SCALE_WITHIN_FRAME].map((scale) => crop(WHOLE_PHOTOGRAPH, scale)),
    ...frames.map((frame) => crop(frame, SCALE_WITHIN_FRAME)),
    ...frames.map((frame) => crop(frame, SCALE_WITHIN_MOUNT)),
    crop(largestFrame, frames.length ? 1 : SCALE_WITHIN_MOUNT),
    ...[1, 2, 3].map((quarterTurns) => crop(largestFrame, SCALE_WITHIN_FRAME, quarterTurns)),
  ]
}

const toCandidates = ({ frame, prior }: SearchWindow, neighbours: Neighbour[]) =>
  neighbours.map((neighbour, rank): Candidate => ({ frame, prior, ...neighbour, rank }))

/** A framed reference picture resembles every frame on a wall, so it loses priority for each further frame it is in. */
function sortByPriority(candidates: Candidate[]): Candidate[] {
  const nearestFirst = candidates.toSorted((a, b) => b.cosine - a.cosine)
  const prioritised = nearestFirst.map((candidate) => {
    const samePicture = nearestFirst.filter(({ picture }) => picture.id === candidate.picture.id)
    const earlierFrames = [...new Set(samePicture.map(({ frame }) => frame))].indexOf(candidate.frame)
    return { candidate, priority: candidate.cosine - 0.03 * candidate.rank - 0.08 * earlierFrames }
  })
  return prioritised.sort((a, b) => b.priority - a.priority).map(({ candidate }) => candidate)
}

async function candidatesInWindows(context: MatchingContext, photograph: Raster): Promise<Candidate[]> {
  const { gallery, comparers, imageMatcher } = context
  if (!imageMatcher) return []
  const comparer = itemAt(comparers, 0)
  const windows = windowsOf(await comparer.findFrames(photograph))
  const outlines = windows.map(({ outline }) => outline)
  const squares = await comparer.cropWindows(photograph, outlines, imageMatcher.side)
  const vectors = await imageMatcher.embedPictures([squares], 'now')
  const shortlists = await gallery(imageMatcher.id, vectors, CANDIDATES_PER_WINDOW)
  return zip(windows, shortlists).flatMap(([window, neighbours]) => toCandidates(window, neighbours))
}

function getOrCompute<Key, Value extends object>(cache: Map<Key, Value>, key: Key, compute: () => Value): Value {
  const value = cache.get(key) ?? compute()
  cache.set(key, value)
  return value
}

async function verify(comparers: Comparer[], photograph: Raster, candidates: Candidate[]): Promise<FoundWork[]> {
  const workViews = new Map<string, Promise<KeypointView | undefined>>()
  const frameViews = new Map<Outline, Promise<KeypointView>>()
  const matches: FoundWork[] = []
  const checked: Candidate[] = []

  function isWorthChecking({ picture, frame, cosine }: Candidate): boolean {
    const occupiesFrame = ({ outline }: FoundWork) =>
      containsPoint(outline, centreOf(frame)) && areaOf(outline) > 0.2 * areaOf(frame)
    const isChecked = checked.some((other) => other.frame === frame && other.picture.id === picture.id)
    const isFound = matches.some(
      (match) => match.work === picture.work || (cosine < DUPLICATE_COSINE && occupiesFrame(match)),
    )
    return checked.length < MAX_CHECKS && !isChecked && !isFound
  }

  async function check(comparer: Comparer, { picture, frame }: Candidate, priors: Outline[]): Promise<FoundWork | []> {
    const resolution = frame === WHOLE_PHOTOGRAPH ? RESOLUTION.whole : RESOLUTION.frame
    const viewOutline = scaleOutline(frame, viewScaleOf(frame))
    const [work, view] = await Promise.all([
      getOrCompute(workViews, picture.hash, () => viewOfPicture(comparer, picture)),
      getOrCompute(frameViews, frame, () => comparer.viewOf(photograph, viewOutline, resolution)),
    ])
    const fit = work && (await comparer.align(work, view, priors))
    return fit && isSameWork(fit) ? { ...fit, work: picture.work } : []
  }

  // Each round waits for every thread, so that the result does not depend on which thread is quicker.
  for (;;) {
    const round = comparers.flatMap((comparer) => {
      const candidate = candidates.find(isWorthChecking)
      if (!candidate) return []
      checked.push(candidate)
      const triesPrior = candidate.rank === 0 && checked.length <= MAX_CHECKS_WITH_PRIOR
      return check(comparer, candidate, triesPrior ? [candidate.prior] : [])
    })
    if (!round.length) return matches
    for (const match of (await Promise.all(round)).flat()) {
      if (!matches.some(({ work }) => work === match.work)) matches.push(match)
    }
  }
}

/** If two works match the same region, the clearly worse fit is only another version of the composition. */
const suppresses = (a: FoundWork, b: FoundWork) =>
  isSameRegion(a.outline, b.outline) && a.correlation > b.correlation + 0.15

/** `embedding` is the encoder's vector of the same box of the photograph. The best match comes first. */
export async function findWorks(
  context: MatchingContext,
  source: ImageSource,
  box: Box,
  embedding: { model: string; vector: Float32Array },
): Promise<FoundWork[]> {
  const photograph = await readRaster(source, PHOTOGRAPH_SIDE, box)
  const wholeWindow = { frame: WHOLE_PHOTOGRAPH, prior: WHOLE_PHOTOGRAPH }
  const [nearest = []] = await context.gallery(embedding.model, [embedding.vector], CANDIDATES_BY_ENCODER)
  const byEncoder = toCandidates(wholeWindow, nearest)
  const candidates = sortByPriority([...byEncoder, ...(await candidatesInWindows(context, photograph))])
  const matches = await verify(context.comparers, photograph, candidates)
  const inPhotograph = (outline: Outline) =>
    mapCorners(outline, ([x, y]) => [box.left + x * box.width, box.top + y * box.height])
  return matches
    .filter((match) => !matches.some((other) => suppresses(other, match)))
    .map((match) => ({ ...match, outline: inPhotograph(match.outline) }))
    .sort((a, b) => b.correlation - a.correlation)
}
