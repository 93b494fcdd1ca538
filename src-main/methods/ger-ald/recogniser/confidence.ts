// Turns a ranker's probability into a confidence by logistic regression. The probability assumes that the true answer
// is one of the entities, whereas the confidence allows for a true answer that is not among them.
import { sum } from '#shared/metrics/statistics.ts'
import type { Calibration, RecogniserCalibration } from './model-file.ts'

/** Before training. `likely` is a confidence threshold, `lean` a logit bias for entities with training pictures. */
export const DEFAULT_CALIBRATION: RecogniserCalibration = {
  correct: { weights: [-3, 0.5, 0.5], likely: 0.8, lean: 0 },
  // With the priors, the zero-shot probabilities of makers and subjects are close to calibrated already.
  author: { weights: [-0.1, 0.9, 0.1], likely: 0.65, lean: 0 },
  theme: { weights: [-0.4, 0.9, 0.05], likely: 0.8, lean: 0 },
}

const clamp = (value: number, bound: number) => Math.max(-bound, Math.min(bound, value))

/** An intercept, the probability's log-odds, and the encoder's logit that the entity's name describes the picture. */
export function confidenceFeatures(probability: number, nameLogit: number): number[] {
  return [1, clamp(Math.log(probability / Math.max(1 - probability, 1e-9)), 8), clamp(nameLogit, 15)]
}

export function calibratedConfidence({ weights }: Pick<Calibration, 'weights'>, features: number[]): number {
  const logit = sum(features.map((feature, index) => feature * weights[index]!))
  return 1 / (1 + Math.exp(-logit))
}

export interface CalibrationExample {
  features: number[]
  isRight: boolean
  weight: number
}

/** For each weight, the strength of the pull towards its initial value. */
const L2_PENALTIES = [2, 10, 30]
const SWEEPS = 200

/** Logistic regression by coordinate descent. With few examples, the result stays near `initialWeights`. */
export function fitConfidenceWeights(examples: CalibrationExample[], initialWeights: number[]): number[] {
  const weights = [...initialWeights]
  for (let step = 0; step < SWEEPS * weights.length; step++) {
    const index = step % weights.length
    const weightedSum = (term: (example: CalibrationExample) => number) =>
      sum(examples.map((example) => example.weight * example.features[index]! * term(example)))
    const gradient = weightedSum(
      ({ features, isRight }) => calibratedConfidence({ weights }, features) - Number(isRight),
    )
    // The sigmoid's slope is at most 1/4. That bounds the curvature, so this Newton step never overshoots.
    const curvature = weightedSum(({ features }) => features[index]! / 4)
    const penalty = L2_PENALTIES[index]!
    weights[index]! -= (gradient + penalty * (weights[index]! - initialWeights[index]!)) / (curvature + penalty)
  }
  return weights
}
