// What a retriever is told of a work when its record is kept from it.
import type { Detected } from '#shared/api/explain.ts'
import type { Prediction } from '#shared/api/recognise.ts'
import { Problem } from '#shared/problem.ts'
import type { Urgency } from '../../ml/runtime/worker.ts'
import { mainPicture, type ReadPicture } from '../catalogue/pictures.ts'
import { decode, decodersIn } from '../explain/decode.ts'
import { slotIn } from '../explain/masks.ts'
import { objectsIn } from '../recognise/looking/detector.ts'
import { predictionOf } from '../recognise/stored.ts'
import { pictureQuery } from './query.ts'
import type { Sources } from './retrieve.ts'

export interface Sighting {
  picture: ReadPicture
  prediction: Prediction
}

/** Null for a work with no picture. A picture that was not analysed is a step left out. */
export function sightingOf({ project, model }: Sources, work: string): Sighting | null {
  const [picture, prediction] = [mainPicture(project.db, work), predictionOf(project, model, work)]
  if (picture && !prediction)
    throw new Problem(`The picture of ${work} has not been analysed. Analyse the pictures, then try again.`)
  return picture && prediction ? { picture, prediction } : null
}

/** The paper's query, and the objects in it. Where DETR is missing, SigLIP's subjects stand in for them. */
export async function papersQuery(sources: Sources, { picture, prediction }: Sighting, urgency: Urgency) {
  if (!sources.published.has('detector')) return { query: pictureQuery(prediction), objects: [] as Detected[] }
  const objects = await objectsIn(sources, picture, urgency)
  return { query: pictureQuery(prediction, [...new Set(objects.map(({ label }) => label))]), objects }
}

/** The words that the project's best decoder writes on a picture, without the masks. */
export async function maskedWords(sources: Sources, { picture }: Sighting, urgency: Urgency): Promise<string> {
  const [decoder = 'conditional'] = decodersIn(sources.project.db)
  const { sentences } = await decode(sources, decoder, picture, urgency)
  return sentences.flatMap(({ words }) => words.map(({ text }) => (slotIn(text) ? ',' : text))).join(' ')
}
