// Looks up a photograph: as one of the project's works, as an article's picture, or by what it resembles.
import assert from 'node:assert'
import type { Subject } from '#shared/api/analyse.ts'
import type { Identification, IdentifiedEntity, PictureQuery, WorkMatch } from '#shared/api/lookup.ts'
import { MIN_SHOWN_CONFIDENCE, type RecognisedEntity } from '#shared/api/recognition.ts'
import { isPositiveLabel } from '#shared/labels.ts'
import { groupBy } from '#shared/lists.ts'
import { byline, displayTitle } from '#shared/work.ts'
import { squarePixels } from '#data/catalogue/pictures/imaging.ts'
import { readWork } from '#data/catalogue/works.ts'
import type { EngineContext, LookupContext } from '#data/context.ts'
import { hasArticlePictures } from '#data/library/article-pictures.ts'
import type { Library } from '#data/library/library.ts'
import { attributeChoices } from '#methods/attributes/choices.ts'
import { openActiveClassifier } from '#methods/attributes/classifier.ts'
import { roundConfidence, topGuessesByAttribute } from '#methods/attributes/guesses.ts'
import { openZeroShotPredictor } from '#methods/attributes/zero-shot.ts'
import { readPrediction } from '#methods/embeddings/analysis-cache.ts'
import { openEncoder } from '#methods/embeddings/encoder.ts'
import { computeEmbedding } from '#methods/embeddings/image-embedding.ts'
import { openRecogniser, recogniseWork, summariseRecogniser } from '#methods/ger-ald/open-recogniser.ts'
import { recognise } from '#methods/ger-ald/recogniser/answers.ts'
import { findWorks, type FoundWork, type MatchingContext } from '#methods/matching/find-works.ts'
import { type Gallery, libraryGallery, projectGallery } from '#methods/matching/gallery.ts'
import { explainMatch, matchConfidence } from '#methods/matching/same-work.ts'
import { relatedArticles } from '#methods/retrieval/related-articles.ts'
import { entitiesFromArticlePicture } from './by-article-picture.ts'
import { summariseArticle } from './by-name.ts'

const ANSWERS_PER_RELATION = 3
/** An article that is linked to a record with at least this score is shown as likely. */
const LIKELY_LINK_SCORE = 0.7

/**
 * A picture has one story, but may have many motifs, so those that analysis finds are added. Their confidence is not
 * calibrated, so it is halved, and they never come before a subject of the recogniser's that is shown.
 */
function withMotifs(recognised: RecognisedEntity[], subjects: Subject[]): RecognisedEntity[] {
  const themes = recognised.filter(
    ({ relation, confidence }) => relation === 'theme' && confidence >= MIN_SHOWN_CONFIDENCE,
  )
  const motifs = subjects
    .filter(({ group, title }) => group !== 'story' && !themes.some((theme) => theme.title === title))
    .map(({ title, phrase, confidence }): RecognisedEntity => ({
      title,
      relation: 'theme',
      confidence: roundConfidence(Math.min(confidence / 2, themes[0]?.confidence ?? 1)),
      isLikely: false,
      reason: `The picture seems to show ${phrase}.`,
    }))
  return [...recognised, ...motifs].sort((a, b) => b.confidence - a.confidence)
}

/** Drops answers of low confidence, except makers: the nearest makers are always shown. */
function answersToEntities(library: Library, answers: RecognisedEntity[]): IdentifiedEntity[] {
  return answers
    .filter(({ relation, confidence }) => relation === 'author' || confidence >= MIN_SHOWN_CONFIDENCE)
    .map((answer) => ({ ...summariseArticle(library, answer.title), ...answer, basis: 'picture' }))
}

async function recognisePicture(context: LookupContext, { path, box, method, isUnconstrained }: PictureQuery) {
  const { project, library } = context
  const encoder = openEncoder(context)
  const pixels = await squarePixels(path, encoder.side, box)
  const [vector] = await encoder.embedPictures([pixels], 'now')
  assert(vector)
  const prediction = (await openZeroShotPredictor(encoder, attributeChoices(project?.db), 'now')).predict(vector)
  const classifier = project && (await openActiveClassifier({ project, encoder, urgency: 'now' }))
  const attributes = classifier
    ? topGuessesByAttribute(await classifier.classify(pixels, vector))
    : prediction.attributes

  const recogniser = await openRecogniser(context, { urgency: 'now', method, isUnconstrained })
  const embedding = await computeEmbedding(recogniser, pixels, { vector })
  const answers = withMotifs(await recognise(recogniser, embedding, ANSWERS_PER_RELATION), prediction.subjects)
  return {
    vector,
    entities: answersToEntities(library, answers),
    attributes,
    ...(classifier && { trained: classifier.id }),
    recogniser: summariseRecogniser(recogniser),
  }
}

/** Prefers what the work's record and labels say. Recognition fills the gaps, from the work's own picture. */
async function describeMatchedWork(context: EngineContext, foundWork: FoundWork): Promise<WorkMatch> {
  const work = readWork(context.project.db, foundWork.work)
  const confidence = matchConfidence(foundWork)
  const related = await relatedArticles(context, work.id)
  const linkedEntities = related.flatMap(({ title, relation, score, reason, judged }): IdentifiedEntity[] => {
    if (!isPositiveLabel(relation)) return []
    const linkEvidence = {
      relation,
      reason,
      confidence: roundConfidence(score * confidence),
      isLikely: score >= LIKELY_LINK_SCORE,
    }
    return [{ ...summariseArticle(context.library, title), ...linkEvidence, basis: judged ? 'label' : 'record' }]
  })
  const isAlreadyKnown = ({ title }: IdentifiedEntity) =>
    related.some((other) => other.title === title && (other.judged || isPositiveLabel(other.relation)))
  const answers = await recogniseWork(context, work.id, ANSWERS_PER_RELATION)
  const recognised = answersToEntities(context.library, answers ?? [])
  // If the maker is known, suggesting another painter would wrongly cast doubt on the attribution.
  const isAnonymous = !work.maker.name && !linkedEntities.some(({ relation }) => relation === 'author')
  const guessableRelations = isAnonymous ? ['theme', 'author'] : ['theme']
  const guessed = recognised.filter((entity) => guessableRelations.includes(entity.relation) && !isAlreadyKnown(entity))
  return {
    id: work.id,
    title: displayTitle(work),
    byline: byline(work),
    confidence,
    outline: foundWork.outline,
    reason: explainMatch(foundWork),
    entities: [...linkedEntities, ...guessed].sort((a, b) => b.confidence - a.confidence),
  }
}

/** One entity for each title, preferring one that is likely. */
function uniqueEntities(entities: IdentifiedEntity[]): IdentifiedEntity[] {
  const likelyFirst = entities.toSorted((a, b) => Number(b.isLikely) - Number(a.isLikely))
  return Array.from(groupBy(likelyFirst, ({ title }) => title).values(), ([first]) => first)
}

/** Tries the project's works first, then the library's article pictures, and falls back on recognition alone. */
export async function identifyPicture(
  context: LookupContext,
  openMatcher: (gallery: Gallery) => MatchingContext,
  query: PictureQuery,
): Promise<Identification> {
  const { path, box, works: searchesProject } = query
  const { project, library, encoderId } = context
  const projectMatcher = project && searchesProject ? openMatcher(projectGallery(project)) : undefined
  const { vector, ...recognition } = await recognisePicture(context, query)
  const result = { image: path, model: encoderId, ...recognition, works: [] }
  const findMatches = (matcher: MatchingContext) => findWorks(matcher, path, box, { model: encoderId, vector })

  if (project && projectMatcher) {
    const works: WorkMatch[] = []
    for (const match of await findMatches(projectMatcher))
      works.push(await describeMatchedWork({ ...context, project }, match))
    const [best] = works
    if (best) {
      const { attributes } = readPrediction(project, encoderId, best.id) ?? recognition
      return { ...result, works, entities: best.entities, attributes }
    }
  }

  const articleMatches = hasArticlePictures(library) ? await findMatches(openMatcher(libraryGallery(library))) : []
  const matchedEntities: IdentifiedEntity[] = []
  for (const match of articleMatches) matchedEntities.push(...(await entitiesFromArticlePicture(context, match)))
  const isSuperseded = ({ title, relation }: IdentifiedEntity) =>
    matchedEntities.some((matched) => matched.relation === relation && (matched.isLikely || matched.title === title))
  const guessedEntities = result.entities.filter((entity) => !isSuperseded(entity))
  return { ...result, entities: [...uniqueEntities(matchedEntities), ...guessedEntities] }
}
