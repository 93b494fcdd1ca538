// Turns a recogniser's ranking into answers, each with a confidence and a reason.
import { type EntityQuestion, QUESTIONS, type RecognisedEntity } from '#shared/api/recognition.ts'
import { itemAt } from '#shared/lists.ts'
import { formatCount } from '#shared/text.ts'
import { dot } from '#shared/vectors.ts'
import { roundConfidence } from '#methods/attributes/guesses.ts'
import { narrativeProbability } from '#methods/attributes/scenes.ts'
import type { ImageEmbedding } from '#methods/embeddings/image-embedding.ts'
import { isNarrative } from '../entities.ts'
import { calibratedConfidence, confidenceFeatures } from './confidence.ts'
import { addFigures } from './figures.ts'
import { type EntityRanking, reweightRanking } from './rankers.ts'
import type { Recogniser } from './recogniser.ts'

/** One question about one picture, with the ranking before any logit bias. */
export interface RankedQuestion {
  embedding: ImageEmbedding
  question: EntityQuestion
  ranking: EntityRanking
}

const ZERO_SHOT_REASONS: Record<EntityQuestion, string> = {
  correct: 'The picture fits the title and painter of this work. No picture of it was compared.',
  author: 'The picture model links pictures like this with the name.',
  theme: 'The picture fits the name of this subject.',
}

function reasonFor(question: EntityQuestion, pictureCount = 0): string {
  if (!pictureCount) return ZERO_SHOT_REASONS[question]
  const which = { correct: 'of this work', author: 'by this maker', theme: 'of this subject' }[question]
  return `It is like the ${pictureCount > 1 ? formatCount(pictureCount, 'picture') : 'one picture'} ${which} that Docent learnt from.`
}

/** A story's probability is scaled by how much more than this the picture seems to be a narrative scene. */
const USUAL_NARRATIVE_SHARE = 0.5
const MIN_STORY_WEIGHT = 0.01

/** The possible answers, best first, under a logit bias for the entities that have training pictures. */
export function listCandidates(
  { encoder, entities, nameVectors, pictured, classifyScene }: Recogniser,
  { embedding, question, ranking }: RankedQuestion,
  logitBias: number,
) {
  const storyWeight =
    question === 'theme' ? narrativeProbability(classifyScene(embedding.vector)) / USUAL_NARRATIVE_SHARE : 1
  function isUntaughtStory(entity: number): boolean {
    const named = entities[entity]
    return named !== undefined && isNarrative(named) && !pictured.has(entity)
  }
  function weightOf(entity: number): number {
    if (pictured.has(entity)) return Math.exp(logitBias)
    return isUntaughtStory(entity) ? Math.max(MIN_STORY_WEIGHT, storyWeight) : 1
  }
  const candidates = reweightRanking(ranking, weightOf)
    // Where only stories fit at all, weighting them changes nothing. So none may be likelier than its weight.
    .map((ranked) =>
      isUntaughtStory(ranked.entity) ? { ...ranked, probability: Math.min(ranked.probability, storyWeight) } : ranked,
    )
    .sort((a, b) => b.probability - a.probability)
    .filter(({ entity }) => entity >= 0)
    .map(({ entity, probability, code }) => {
      const nameVector = nameVectors[entity]
      const nameLogit = nameVector ? encoder.logit(dot(embedding.vector, nameVector)) : 0
      const reason = reasonFor(question, pictured.get(entity))
      return { title: itemAt(entities, entity).title, probability, reason, nameLogit, code }
    })
  return (question === 'theme' ? addFigures(candidates) : candidates).map(
    ({ probability, nameLogit, ...candidate }) => ({
      ...candidate,
      features: confidenceFeatures(probability, nameLogit),
    }),
  )
}

export function toAnswers(recogniser: Recogniser, ranked: RankedQuestion): RecognisedEntity[] {
  const calibration = recogniser.calibration[ranked.question]
  const { lean: logitBias, likely: likelyThreshold } = calibration
  let confidence = 1
  return listCandidates(recogniser, ranked, logitBias).map(({ title, reason, features, code }, rank) => {
    // The ranker decides the order, so each confidence is capped at that of the answer before it.
    confidence = Math.min(confidence, calibratedConfidence(calibration, features))
    return {
      title,
      relation: ranked.question,
      confidence: roundConfidence(confidence),
      isLikely: rank === 0 && confidence >= likelyThreshold,
      reason,
      ...(code && { code }),
    }
  })
}

/** The `top` answers to each question, grouped by question. */
export async function recognise(
  recogniser: Recogniser,
  embedding: ImageEmbedding,
  top: number,
): Promise<RecognisedEntity[]> {
  const answers: RecognisedEntity[] = []
  for (const question of QUESTIONS) {
    const ranking = itemAt(await recogniser.rank([embedding], question), 0)
    answers.push(...toAnswers(recogniser, { embedding, question, ranking }).slice(0, top))
  }
  return answers
}
