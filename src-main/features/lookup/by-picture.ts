import type { Entity, Identification, Match, PictureQuery } from '#shared/api/lookup.ts'
import type { Subject } from '#shared/api/recognise.ts'
import { FAINT, type Recognised } from '#shared/api/recognition.ts'
import { isPositive } from '#shared/labels.ts'
import { type Box, boxAround } from '#shared/outline.ts'
import { byline, displayTitle } from '#shared/work.ts'
import { relatedArticles } from '../annotate/related.ts'
import { squarePixels } from '../catalogue/imaging.ts'
import { readWork } from '../catalogue/works.ts'
import { attributeChoices } from '../recognise/choices.ts'
import { guesserInUse } from '../recognise/learnt/guesser.ts'
import { rounded, shortened } from '../recognise/options.ts'
import { recognise } from '../recognise/recogniser/recogniser.ts'
import { confidenceIn, reasonFor } from '../recognise/same-work/compare.ts'
import { findWorks, type Search, type Sighting } from '../recognise/same-work/find.ts'
import { newSight } from '../recognise/sight.ts'
import { preparePredictor } from '../recognise/zero-shot.ts'
import { infoOn, openRecogniser, underLibraryTitles } from '../retrieve/recognised.ts'
import type { Knowledge, Sources } from '../retrieve/retrieve.ts'
import { entryFor } from './by-name.ts'

const ANSWERS_A_QUESTION = 3
/** A link from a record counts as likely from this score up. */
const SURE_LINK = 0.7

function asAnswer({ title, phrase, confidence }: Subject): Recognised {
  return { title, relation: 'theme', confidence, isLikely: false, reason: `The picture seems to show ${phrase}.` }
}

/** What a part of a picture resembles. The nearest makers are always given, however faint. */
async function resemblances(knowledge: Knowledge, { path, method, isFree }: PictureQuery, box: Box) {
  const [{ project, library }, encoder] = [knowledge, knowledge.encoder()]
  const square = await squarePixels(path, encoder.side, box)
  const vector = (await encoder.pictures([square], 'now'))[0]!
  const prediction = (await preparePredictor(encoder, attributeChoices(project?.db), 'now')).predict(vector)
  const trained = project && (await guesserInUse({ project, encoder, urgency: 'now' }))
  const attributes = trained ? shortened(await trained.guess(square, vector)) : prediction.attributes

  const recogniser = await openRecogniser(knowledge, { urgency: 'now', method, isFree })
  const recognised = await recognise(recogniser, await newSight(recogniser, square, vector), ANSWERS_A_QUESTION)
  const answers = await underLibraryTitles(knowledge, [...recognised, ...prediction.subjects.map(asAnswer)])
  const entities = answers
    .filter(({ relation, confidence }) => relation === 'author' || confidence >= FAINT)
    .map((answer): Entity => ({ ...entryFor(library, answer.title), ...answer, basis: 'picture' }))
  return { vector, entities, attributes, ...(trained && { trained: trained.id }), recogniser: infoOn(recogniser) }
}

/** A work's record and labels know its maker and its article better than a resemblance does. */
async function matchOf(sources: Sources, sighting: Sighting, resembled: Entity[]): Promise<Match> {
  const [work, confidence] = [readWork(sources.project.db, sighting.work), confidenceIn(sighting)]
  const related = await relatedArticles(sources, work.id)
  const known = related.flatMap(({ title, relation, score, reason, judged }): Entity[] => {
    if (!isPositive(relation)) return []
    const found = { relation, reason, confidence: rounded(score * confidence), isLikely: score >= SURE_LINK }
    return [{ ...entryFor(sources.library, title), ...found, basis: judged ? 'label' : 'record' }]
  })
  const isSpokenFor = ({ title }: Entity) =>
    related.some((other) => other.title === title && (other.judged || isPositive(other.relation)))
  const subjects = resembled.filter((entity) => entity.relation === 'theme' && !isSpokenFor(entity))
  return {
    id: work.id,
    title: displayTitle(work),
    byline: byline(work),
    confidence,
    outline: sighting.outline,
    reason: reasonFor(sighting),
    entities: [...known, ...subjects].sort((a, b) => b.confidence - a.confidence),
  }
}

/** A work that fills this much of what was asked about is not looked at again by itself. */
const FILLS = 0.7

/** Says which of the project's works a picture holds, and otherwise what it resembles. */
export async function identify(
  knowledge: Knowledge,
  search: Search | undefined,
  query: PictureQuery,
): Promise<Identification> {
  const { path, box } = query
  const { vector, ...whole } = await resemblances(knowledge, query, box)
  const sightings = search ? await findWorks(search, path, box, { model: knowledge.model, vector }) : []
  const part = sightings[0] && boxAround(sightings[0].outline)
  const isSmall = part && part.width * part.height < FILLS * box.width * box.height
  const { entities, attributes } = isSmall ? await resemblances(knowledge, query, part) : whole

  const works: Match[] = []
  for (const sighting of sightings)
    works.push(await matchOf({ ...knowledge, project: search!.project }, sighting, works.length ? [] : entities))
  return { image: path, model: knowledge.model, ...whole, works, attributes, entities: works[0]?.entities ?? entities }
}
