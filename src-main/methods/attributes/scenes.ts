// What kind of scene a picture is, with no training.
import type { AttributeScore } from '#shared/api/analyse.ts'
import { sum } from '#shared/metrics/statistics.ts'
import type { ReportProgress } from '#platform/jobs/progress.ts'
import type { Urgency } from '#platform/ml/runtime/worker.ts'
import type { Encoder } from '#methods/embeddings/encoder.ts'
import { SCENES } from './choices.ts'
import { topGuesses, withDirections, zeroShotGuesses } from './guesses.ts'

/** From a picture's vector to its likeliest kinds of scene. */
export type SceneClassifier = (vector: Float32Array) => AttributeScore[]

const NARRATIVE_SCENE = /religious|mythological|historical|nude/

export async function openSceneClassifier(
  encoder: Encoder,
  urgency: Urgency,
  report?: ReportProgress,
): Promise<SceneClassifier> {
  const prompts = SCENES.flatMap((scene) => scene.prompts)
  const scenes = withDirections(encoder, SCENES, await encoder.embedPrompts(prompts, urgency, report))
  return (vector) => topGuesses(zeroShotGuesses(scenes, vector))
}

/** Any portrait of a woman is a little like a Lucretia, so a story is weighted by this. */
export const narrativeProbability = (scenes: AttributeScore[]) =>
  sum(scenes.flatMap(({ value, confidence }) => (NARRATIVE_SCENE.test(value) ? confidence : [])))
