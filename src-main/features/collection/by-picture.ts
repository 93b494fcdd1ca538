import type { Filters } from '#shared/api/collection.ts'
import type { Project } from '../../project/project.ts'
import { mainPicture } from '../catalogue/pictures.ts'
import { readWork } from '../catalogue/works.ts'
import type { Encoder } from '../recognise/encoder.ts'
import { nearestWorks, vectorOf } from '../recognise/stored.ts'
import { findWorks } from './find.ts'

const MOST_SHOWING = 100
/** A picture is listed if its logit is this close to the best one's, and above the floor where matches are chance. */
const SPREAD = 4
const FLOOR = -8

function nearestPassing(project: Project, model: string, vector: Float32Array, filters: Filters) {
  const passing = new Set(findWorks(project.db, '', filters))
  return nearestWorks(project, model, vector).filter(({ id }) => passing.has(id))
}

export async function worksShowing(project: Project, encoder: Encoder, search: string, filters: Filters) {
  const vector = await encoder.text(`a painting of ${search}`)
  const nearest = nearestPassing(project, encoder.id, vector, filters).slice(0, MOST_SHOWING)
  const least = Math.max(FLOOR, encoder.logit(nearest[0]?.cosine ?? 0) - SPREAD)
  return nearest.filter(({ cosine }) => encoder.logit(cosine) >= least).map(({ id }) => id)
}

/** Empty until the work's picture has been analysed. */
export function similarWorks(project: Project, model: string, work: string, top: number, filters: Filters): string[] {
  const picture = mainPicture(project.db, readWork(project.db, work).id)
  const vector = picture && vectorOf(project, model, picture.hash)
  const nearest = vector ? nearestPassing(project, model, vector, filters) : []
  return nearest.flatMap(({ id }) => (id === work ? [] : id)).slice(0, top)
}
