import { type AttributeScore, byAttribute, type Prediction, type Subject } from '#shared/api/analyse.ts'
import { itemAt, zip } from '#shared/lists.ts'
import { dot } from '#shared/vectors.ts'
import type { ReportProgress } from '#platform/jobs/progress.ts'
import type { Urgency } from '#platform/ml/runtime/worker.ts'
import { digestOf } from '#platform/project/digest.ts'
import { MOTIFS } from '#data/handbook/handbook.ts'
import type { Encoder } from '#methods/embeddings/encoder.ts'
import { type AttributeChoices, SCENES } from './choices.ts'
import { embedChoices, promptVector, roundConfidence, topGuesses, zeroShotGuesses } from './guesses.ts'
import { narrativeProbability, openSceneClassifier } from './scenes.ts'

export interface ZeroShotPredictor {
  /** A digest of its choices and subjects. A stored prediction with another digest is out of date. */
  digest: string
  predict(vector: Float32Array): Prediction
}

const MAX_SUBJECTS = 8
const MIN_CONFIDENCE = 0.1

export const SUBJECTS = MOTIFS.map((motif) => ({ ...motif, prompt: `a painting of ${motif.phrase}` }))
export const NEUTRAL_PROMPT = 'a painting'
/** The margin, in logits, by which the neutral prompt usually beats the median subject. */
const NEUTRAL_MARGIN = 7

/**
 * A picture may show several subjects, so they do not share one probability. To reach 0.5, a subject's logit must
 * beat the neutral prompt's by 3. The confidence also decays with the gap to the best subject. It is not calibrated.
 */
function subjectConfidence(logit: number, bestLogit: number, neutralLogit: number): number {
  return Math.exp((logit - bestLogit) / 3) / (1 + Math.exp(neutralLogit + 3 - logit))
}

/** Computes, or fetches, the vector of every prompt. After that a prediction is a few dot products. */
export async function openZeroShotPredictor(
  encoder: Encoder,
  choices: AttributeChoices,
  urgency: Urgency,
  report?: ReportProgress,
): Promise<ZeroShotPredictor> {
  const embedded = await embedChoices(encoder, choices, urgency, report)
  const prompts = [NEUTRAL_PROMPT, ...SUBJECTS.map(({ prompt }) => prompt)]
  const vectors = await encoder.embedPrompts(prompts, urgency, report)
  const classifyScene = await openSceneClassifier(encoder, urgency, report)

  function subjectsOf(vector: Float32Array, scenes: AttributeScore[]): Subject[] {
    const logitOf = (prompt: string) => encoder.logit(dot(vector, promptVector(vectors, prompt)))
    const storyBias = Math.log(narrativeProbability(scenes))
    const logits = SUBJECTS.map(({ group, prompt }) => logitOf(prompt) + (group === 'story' ? storyBias : 0))
    const bestLogit = Math.max(...logits)
    const sorted = logits.toSorted((a, b) => a - b)
    const median = itemAt(sorted, Math.floor(sorted.length / 2))
    // A photograph of a gallery wall scores very high on "a painting", so that baseline is capped by the median.
    const neutralLogit = Math.min(logitOf(NEUTRAL_PROMPT), median + NEUTRAL_MARGIN)
    return zip(SUBJECTS, logits)
      .map(([{ group, phrase, title }, logit]) => {
        return { group, phrase, title, confidence: roundConfidence(subjectConfidence(logit, bestLogit, neutralLogit)) }
      })
      .filter(({ confidence }) => confidence >= MIN_CONFIDENCE)
      .sort((a, b) => b.confidence - a.confidence)
      .slice(0, MAX_SUBJECTS)
  }

  return {
    digest: digestOf([choices, SCENES, SUBJECTS, NEUTRAL_PROMPT]),
    predict(vector) {
      const attributes = byAttribute((name) => topGuesses(zeroShotGuesses(embedded[name], vector)))
      const scenes = classifyScene(vector)
      return { model: encoder.id, attributes, scene: itemAt(scenes, 0), subjects: subjectsOf(vector, scenes) }
    },
  }
}
