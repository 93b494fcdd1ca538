import type { Entity, Identification } from '#shared/api/lookup.ts'
import type { Prediction } from '#shared/api/recognise.ts'
import { isPositive, type Label } from '#shared/labels.ts'
import { parseMaker } from '#shared/makers.ts'
import { byline, displayTitle } from '#shared/work.ts'
import type { Project } from '../../project/project.ts'
import { relatedArticles } from '../annotate/related.ts'
import { squarePixels } from '../catalogue/imaging.ts'
import { readWork } from '../catalogue/works.ts'
import { attributeChoices } from '../recognise/choices.ts'
import type { Encoder } from '../recognise/encoder.ts'
import { guesserInUse } from '../recognise/learnt/guesser.ts'
import { shortened } from '../recognise/options.ts'
import { nearestWorks } from '../recognise/stored.ts'
import { preparePredictor } from '../recognise/zero-shot.ts'
import { pictureQuery } from '../retrieve/query.ts'
import type { Sources } from '../retrieve/retrieve.ts'
import { entryFor } from './by-name.ts'

/** Two pictures this close are taken for one work. `npm run bench -- identify` measures what the line lets through. */
const NEAR_IDENTICAL = 0.95
const LEAST_AUTHOR_CONFIDENCE = 0.2

type Setting = Omit<Sources, 'project'> & { project: Project | null }
type Found = { title: string; relation: Label; confidence: number }

function sameWorks(project: Project, model: string, vector: Float32Array): Identification['works'] {
  return nearestWorks(project, model, vector)
    .filter(({ cosine }) => cosine >= NEAR_IDENTICAL)
    .map(({ id, cosine }) => {
      const work = readWork(project.db, id)
      return { id, title: displayTitle(work), byline: byline(work), confidence: Math.min(1, cosine) }
    })
}

/** The likeliest painter, under the library's title for them if it has one. */
async function guessedAuthor({ library, matcher }: Setting, prediction: Prediction): Promise<Found[]> {
  const [guess] = prediction.attributes.author
  if (!guess || guess.confidence < LEAST_AUTHOR_CONFIDENCE || !parseMaker(guess.value).name) return []
  const query = pictureQuery(prediction)
  const [linked] = await matcher.tasks.match(library.name, 'linked', { ...query, top: 1 })
  const title = linked?.relation === 'author' ? linked.title : (query.work.maker.name ?? guess.value)
  return [{ title, relation: 'author', confidence: guess.confidence }]
}

/** Says what a picture is: a work of the project if one is all but identical, and otherwise what the model sees. */
export async function identify(
  setting: Setting,
  encoder: Encoder,
  image: string,
  withWorks: boolean,
): Promise<Identification> {
  const { project, library } = setting
  const square = await squarePixels(image, encoder.side)
  const [vector] = await encoder.pictures([square], 'now')
  const prediction = (await preparePredictor(encoder, attributeChoices(project?.db), 'now')).predict(vector!)
  const trained = project && (await guesserInUse({ project, encoder, urgency: 'now' }))
  if (trained) prediction.attributes = shortened(await trained.guess(square, vector!))
  const works = project && withWorks ? sameWorks(project, encoder.id, vector!) : []

  const [match] = works
  const related = project && match ? await relatedArticles({ ...setting, project }, match.id) : []
  const known = related.flatMap(({ title, relation, score }): Found[] =>
    isPositive(relation) ? [{ title, relation, confidence: score * (match?.confidence ?? 0) }] : [],
  )
  const seen = prediction.subjects.map(({ title, confidence }): Found => ({ title, relation: 'theme', confidence }))
  // The record of a matched work knows its maker better than a guess does.
  const guessed = [...(match ? [] : await guessedAuthor(setting, prediction)), ...seen]
  const entities = new Map<string, Entity>()
  for (const found of [...known, ...guessed]) {
    const isOverruled = related.some(
      ({ title, judged, relation }) => title === found.title && judged && !isPositive(relation),
    )
    if (!isOverruled && !entities.has(found.title))
      entities.set(found.title, { ...entryFor(library, found.title), ...found })
  }
  const best = [...entities.values()].sort((a, b) => b.confidence - a.confidence)
  return {
    image,
    model: encoder.id,
    ...(trained && { trained: trained.id }),
    works,
    entities: best,
    attributes: prediction.attributes,
  }
}
