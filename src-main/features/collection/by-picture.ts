import type { Filters } from '#shared/api/collection.ts'
import type { Project } from '../../project/project.ts'
import { mainPicture } from '../catalogue/pictures.ts'
import { readWork } from '../catalogue/works.ts'
import type { Encoder } from '../recognise/encoder.ts'
import { nearestWorks, vectorOf } from '../recognise/stored.ts'
import { NEUTRAL } from '../recognise/zero-shot.ts'
import { findWorks } from './find.ts'

const MOST_SHOWING = 100
/** Logits. A picture must fit the words better than it fits the bare "a painting", and not far worse than the best. */
const [MARGIN, SPREAD] = [2, 6]

function nearestPassing(project: Project, model: string, vector: Float32Array, filters: Filters) {
  const passing = new Set(findWorks(project.db, '', filters))
  return nearestWorks(project, model, vector).filter(({ id }) => passing.has(id))
}

export async function worksShowing(project: Project, encoder: Encoder, search: string, filters: Filters) {
  const vector = (await encoder.texts([`${NEUTRAL} of ${search}`], 'now'))[0]!
  const neutral = (await encoder.prompts([NEUTRAL], 'now')).get(NEUTRAL)!
  const baseline = new Map(nearestWorks(project, encoder.id, neutral).map(({ id, cosine }) => [id, cosine]))
  const nearest = nearestPassing(project, encoder.id, vector, filters)
  const least = (id: string) =>
    Math.max(encoder.logit(baseline.get(id)!) + MARGIN, encoder.logit(nearest[0]!.cosine) - SPREAD)
  return nearest.flatMap(({ id, cosine }) => (encoder.logit(cosine) >= least(id) ? id : [])).slice(0, MOST_SHOWING)
}

/** Empty until the work's picture has been analysed. */
export function similarWorks(project: Project, model: string, work: string, top: number, filters: Filters): string[] {
  const picture = mainPicture(project.db, readWork(project.db, work).id)
  const vector = picture && vectorOf(project, model, picture.hash)
  const nearest = vector ? nearestPassing(project, model, vector, filters) : []
  return nearest.flatMap(({ id }) => (id === work ? [] : id)).slice(0, top)
}
