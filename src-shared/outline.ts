// Boxes and quadrilaterals in a picture. Coordinates are fractions of its width and height.
import { itemAt } from './lists.ts'

export type PicturePoint = [x: number, y: number]
/** Clockwise, from the corner that is at the top left when the work hangs upright. */
export type Outline = [PicturePoint, PicturePoint, PicturePoint, PicturePoint]

/** An axis-aligned rectangle. */
export type Box = Record<'left' | 'top' | 'width' | 'height', number>
/** A picture's size in pixels. */
type Size = Pick<Box, 'width' | 'height'>

export const WHOLE_PICTURE: Box = { left: 0, top: 0, width: 1, height: 1 }

/** A large picture is cut into square tiles for zooming. This is their side in pixels. */
export const TILE_SIZE = 512

export function boxInPixels(box: Box, { width, height }: Size): Box {
  const pixels = (fraction: number, size: number, min: number) => Math.max(min, Math.floor(fraction * size))
  const corner = { left: pixels(box.left, width, 0), top: pixels(box.top, height, 0) }
  return { ...corner, width: pixels(box.width, width, 1), height: pixels(box.height, height, 1) }
}

export function boxToOutline({ left, top, width, height }: Box): Outline {
  return [
    [left, top],
    [left + width, top],
    [left + width, top + height],
    [left, top + height],
  ]
}

/** The box is clipped to the picture. */
export function boundingBox(outline: Outline): Box {
  const clip = (fraction: number) => Math.min(1, Math.max(0, fraction))
  const xs = outline.map(([x]) => clip(x))
  const ys = outline.map(([, y]) => clip(y))
  const left = Math.min(...xs)
  const top = Math.min(...ys)
  return { left, top, width: Math.max(...xs) - left, height: Math.max(...ys) - top }
}

export const mapCorners = (outline: Outline, move: (point: PicturePoint) => PicturePoint) =>
  outline.map(move) as Outline

export function centreOf([a, b, c, d]: Outline): PicturePoint {
  return [(a[0] + b[0] + c[0] + d[0]) / 4, (a[1] + b[1] + c[1] + d[1]) / 4]
}

/** Scales an outline about its centre. */
export function scaleOutline(outline: Outline, factor: number): Outline {
  const [cx, cy] = centreOf(outline)
  return mapCorners(outline, ([x, y]) => [cx + factor * (x - cx), cy + factor * (y - cy)])
}

/** The index wraps around, so corner 4 is corner 0. */
const cornerAt = (outline: Outline, index: number) => itemAt(outline, index % 4)

/** Reorders the corners for a work that is rotated clockwise by this many quarter turns. */
export const rotateCorners = (outline: Outline, turns: number) =>
  outline.map((_, index) => cornerAt(outline, index + turns)) as Outline

/** The cross product of ab and ac. It is positive if `c` is to the right of the line from `a` to `b`. */
const cross = (a: PicturePoint, b: PicturePoint, c: PicturePoint) =>
  (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])

export const areaOf = ([a, b, c, d]: Outline) => (cross(a, b, c) + cross(a, c, d)) / 2

export function containsPoint(outline: Outline, point: PicturePoint): boolean {
  return outline.every((corner, index) => cross(corner, cornerAt(outline, index + 1), point) >= 0)
}

/** Whether the centre of `b` is near the middle of `a`, and neither area is over about 1.5 times the other. */
export function isSameRegion(a: Outline, b: Outline): boolean {
  return containsPoint(scaleOutline(a, 0.3), centreOf(b)) && Math.abs(Math.log(areaOf(a) / areaOf(b))) < 0.4
}

/** Whether the outline is convex and not mirrored, like any view of a flat rectangle from the front. */
export function isConvex(outline: Outline): boolean {
  return outline.every((corner, index) => cross(corner, cornerAt(outline, index + 1), cornerAt(outline, index + 2)) > 0)
}

/** The lengths in pixels of the top, right, bottom and left sides. */
export function sideLengths([a, b, c, d]: Outline, { width, height }: Size): [number, number, number, number] {
  const distance = ([x, y]: PicturePoint, [toX, toY]: PicturePoint) => Math.hypot(width * (toX - x), height * (toY - y))
  return [distance(a, b), distance(b, c), distance(c, d), distance(d, a)]
}
