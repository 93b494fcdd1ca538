// Where the detector's boxes lie in a picture, in the coarse terms that a listener can follow.
import type { DetectedObject } from '#shared/api/explain.ts'
import type { Box } from '#shared/outline.ts'

/** A direction is left out if the thing spans the picture that way. `down` is left out for the middle band too. */
export interface Place {
  across?: 'left' | 'centre' | 'right'
  down?: 'upper' | 'lower'
}

export type Shape = 'wide' | 'upright' | 'tall' | 'even'

/** Sides that differ by less than this ratio look alike, and may be those of a round picture. */
const MAX_EVEN_RATIO = 1.12

export function shapeOf({ width, height }: { width: number; height: number }): Shape {
  if (height > 2 * width) return 'tall'
  if (height > MAX_EVEN_RATIO * width) return 'upright'
  return width > MAX_EVEN_RATIO * height ? 'wide' : 'even'
}

/** A middle that is further than this from the picture's is to one side. */
const MAX_CENTRAL_OFFSET = 0.13
const MIN_SPANNING_WIDTH = 0.75
/** A thing is in the upper or lower part only if it reaches no further than this past the middle. */
const MAX_OVERHANG = 0.05
/** The detector often finds one thing twice. A box that shares this much with a surer one is taken for it. */
const MAX_OVERLAP = 0.6

export const middleOf = ({ left, width }: Box) => left + width / 2

export function placeOf(box: Box): Place {
  const place: Place = {}
  const offset = middleOf(box) - 0.5
  if (box.width < MIN_SPANNING_WIDTH) {
    const side = offset < 0 ? 'left' : 'right'
    place.across = Math.abs(offset) > MAX_CENTRAL_OFFSET ? side : 'centre'
  }
  if (box.top > 0.5 - MAX_OVERHANG) place.down = 'lower'
  else if (box.top + box.height < 0.5 + MAX_OVERHANG) place.down = 'upper'
  return place
}

export function boxAround(boxes: Box[]): Box {
  const left = Math.min(...boxes.map((box) => box.left))
  const top = Math.min(...boxes.map((box) => box.top))
  const right = Math.max(...boxes.map((box) => box.left + box.width))
  const bottom = Math.max(...boxes.map((box) => box.top + box.height))
  return { left, top, width: right - left, height: bottom - top }
}

const areaOf = ({ width, height }: Box) => width * height

function overlapOf(a: Box, b: Box): number {
  const around = boxAround([a, b])
  const shared = Math.max(0, a.width + b.width - around.width) * Math.max(0, a.height + b.height - around.height)
  return shared / Math.max(areaOf(a), areaOf(b))
}

/** The boxes of one kind of object, each thing once, from left to right. */
export function findBoxes(objects: DetectedObject[], label: string, minConfidence: number): Box[] {
  const boxes = objects
    .filter((object) => object.label === label && object.confidence >= minConfidence)
    .sort((a, b) => b.confidence - a.confidence)
    .map(({ box }) => box)
  return boxes
    .filter((box, index) => boxes.slice(0, index).every((surer) => overlapOf(box, surer) < MAX_OVERLAP))
    .sort((a, b) => middleOf(a) - middleOf(b))
}
