// The engine's handle on the models that put a picture into words.
import type { Point } from '#shared/outline.ts'
import { dot, topPlaces } from '#shared/vectors.ts'
import { unstack } from '../../../ml/graph/arrays.ts'
import { requireModel } from '../../../ml/runtime/models.ts'
import { openDetr } from '../../../ml/runtime/published.ts'
import { setupOn } from '../../../ml/runtime/setup.ts'
import type { ModelWorker } from '../../../ml/runtime/worker.ts'
import type { Home } from '../../../project/home.ts'
import { squarePixels } from '../../catalogue/imaging.ts'
import { openEncoder } from '../encoder.ts'
import { SUBJECTS } from '../zero-shot.ts'
import { type Captioner, openCaptioner } from './captioner.ts'
import type { LookingTasks } from './model-tasks.ts'

export interface Detected {
  label: string
  confidence: number
  /** In shares of the picture. */
  centre: Point
  area: number
}

export interface Looker {
  captioner: Captioner
  /** The models that the captioner's words are put to. */
  checkers: string[]
  detect(path: string): Promise<Detected[]>
  weigh(path: string): Promise<Fits>
}

/** How well each phrase fits a picture: SigLIP's logit, above that of the middling subject. */
export type Fits = (phrases: string[]) => Promise<Map<string, number>>

const DETECTOR_SIDE = 512
const LEAST_CONFIDENCE = 0.35

export function openLooker(home: Home, worker: ModelWorker): Looker {
  const [encoder, detector] = [openEncoder(home, worker), requireModel(home, 'detector')]
  const run = <Result>(call: Parameters<typeof worker.run<LookingTasks, Result>>[1]) => worker.run('background', call)
  return {
    captioner: openCaptioner(home, worker),
    checkers: [encoder.id, detector.id],

    async detect(path) {
      const [pixels, labels] = [await squarePixels(path, DETECTOR_SIDE), openDetr(detector.folder).config.id2label]
      const { classes, boxes } = await run((tasks, device) => tasks.detect(setupOn(device, detector.folder), pixels))
      const rows = unstack(classes, (4 * classes.length) / boxes.length)
      return unstack(boxes, 4).flatMap(([x = 0, y = 0, width = 0, height = 0], at): Detected[] => {
        const best = topPlaces(rows[at]!.subarray(0, -1), 1)[0]!
        const [label = '', confidence = 0] = [labels[best], rows[at]![best]]
        return confidence >= LEAST_CONFIDENCE ? [{ label, confidence, centre: [x, y], area: width * height }] : []
      })
    },

    async weigh(path) {
      const picture = (await encoder.pictures([await squarePixels(path, encoder.side)], 'background'))[0]!
      const logitOf = (vector: Float32Array) => encoder.logit(dot(picture, vector))
      const prompts = SUBJECTS.map(({ prompt }) => prompt)
      const usual = await encoder.prompts(prompts, 'background')
      const middling = Array.from(usual.values(), logitOf).sort((a, b) => a - b)[usual.size >> 1]!
      return async (phrases) => {
        const texts = phrases.map((phrase) => `a painting of ${phrase}`)
        const vectors = await encoder.texts(texts, 'background')
        return new Map(phrases.map((phrase, at) => [phrase, logitOf(vectors[at]!) - middling]))
      }
    },
  }
}
