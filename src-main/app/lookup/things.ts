// Names the things in a picture: the one in a box, as a question steers it, or each that the detector finds.
import type { NamedThings, OutlinedThing, Question, Thing, ThingPicture, ThingQuery } from '#shared/api/things.ts'
import { groupBy, zip } from '#shared/lists.ts'
import { boundingBox, type Box, boxToOutline, isSameRegion } from '#shared/outline.ts'
import { Problem } from '#shared/problem.ts'
import { squarePixels } from '#data/catalogue/pictures/imaging.ts'
import { pictureFile } from '#data/catalogue/pictures/picture-cache.ts'
import { mainPicture } from '#data/catalogue/pictures/pictures.ts'
import { readWork } from '#data/catalogue/works.ts'
import type { LookupContext } from '#data/context.ts'
import { detect } from '#methods/captions/detector.ts'
import { openEncoder } from '#methods/embeddings/encoder.ts'
import { nameThings } from '#methods/things/name-things.ts'
import { readQuestion } from '#methods/things/question.ts'
import { withTermIndex } from '#methods/things/term-index.ts'
import { summariseArticle } from './by-name.ts'

const MAX_OUTLINES = 6
const MIN_DETECTION_CONFIDENCE = 0.6
/** As shares of the picture. A smaller box is a few pixels, and a larger one is the whole scene. */
const OUTLINED_AREAS = { min: 0.004, max: 0.7 }
const MIN_OUTLINED_CONFIDENCE = 0.15

async function pathOf({ project }: LookupContext, picture: ThingPicture): Promise<string> {
  if ('path' in picture) return picture.path
  const main = project && mainPicture(project.db, readWork(project.db, picture.work).id)
  if (!project || !main)
    throw new Problem(`The work ${picture.work} has no picture that can be read. Add one to its record.`)
  return pictureFile(project, main, 'full')
}

async function nameInBoxes(context: LookupContext, path: string, boxes: Box[], kind?: string) {
  const { library } = context
  const encoder = openEncoder(context)
  const squares = await Promise.all(boxes.map((box) => squarePixels(path, encoder.side, box)))
  const vectors = boxes.length ? await encoder.embedPictures(squares, 'now') : []
  return withTermIndex(context, encoder.id, async (index) => {
    const { isPrepared } = index
    const named = boxes.length ? await nameThings({ library, index, encoder }, vectors, kind) : []
    const answers = named.map((things) =>
      things.map((thing): Thing => ({ ...summariseArticle(library, thing.title), ...thing })),
    )
    return { answers, isPrepared }
  })
}

function halfOf(box: Box, side: NonNullable<Question['side']>): Box {
  const width = box.width / 2
  const height = box.height / 2
  return {
    left: { ...box, width },
    right: { ...box, left: box.left + width, width },
    top: { ...box, height },
    bottom: { ...box, top: box.top + height, height },
  }[side]
}

export async function nameThingInBox(
  context: LookupContext,
  { picture, box, question: text }: ThingQuery,
): Promise<NamedThings> {
  const question = readQuestion(text)
  const boxes = question.asks === 'thing' ? [question.side ? halfOf(box, question.side) : box] : []
  const { answers, isPrepared } = await nameInBoxes(context, await pathOf(context, picture), boxes, question.kind)
  return { question, things: answers.flat(), isPrepared }
}

/** The detector's own labels are few and modern, so only its boxes are used. */
async function proposeBoxes(context: LookupContext, path: string): Promise<Box[]> {
  const outlines = (await detect(context, path, 'now'))
    .filter(({ label, confidence }) => label !== 'person' && confidence >= MIN_DETECTION_CONFIDENCE)
    .filter(
      ({ box: { width, height } }) => width * height >= OUTLINED_AREAS.min && width * height <= OUTLINED_AREAS.max,
    )
    .sort((a, b) => b.confidence - a.confidence)
    .map(({ box }) => boxToOutline(box))
  return outlines
    .filter((outline, index) => !outlines.slice(0, index).some((surer) => isSameRegion(outline, surer)))
    .slice(0, MAX_OUTLINES)
    .map(boundingBox)
}

/** Each thing once, where it is plainest. */
export async function outlineThings(context: LookupContext, picture: ThingPicture): Promise<OutlinedThing[]> {
  const path = await pathOf(context, picture)
  const boxes = await proposeBoxes(context, path)
  const { answers } = await nameInBoxes(context, path, boxes)
  const outlined = zip(boxes, answers)
    .flatMap(([box, [best]]) => (best && best.confidence >= MIN_OUTLINED_CONFIDENCE ? { ...best, box } : []))
    .sort((a, b) => b.confidence - a.confidence)
  return Array.from(groupBy(outlined, ({ title }) => title).values(), ([plainest]) => plainest).sort(
    (a, b) => a.box.left - b.box.left,
  )
}
