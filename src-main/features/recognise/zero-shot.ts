import { createHash } from 'node:crypto'
import type { Guess, Prediction, Subject, SubjectGroup } from '#shared/api/recognise.ts'
import { dot, meanDirection, softmax } from '#shared/vectors.ts'
import vocabulary from '../../../models/subjects.json' with { type: 'json' }
import type { Report } from '../../jobs/progress.ts'
import type { Urgency } from '../../ml/runtime/worker.ts'
import { type Choice, type Choices, SCENES } from './choices.ts'
import type { Encoder } from './encoder.ts'

export interface Predictor {
  /** A digest of all that it chooses among. A prediction made under another is out of date. */
  digest: string
  predict(picture: Float32Array): Prediction
}

const GUESSES = 5
const MOST_SUBJECTS = 8
const LEAST_CONFIDENCE = 0.1

const SUBJECTS = Object.entries(vocabulary).flatMap(([group, titles]) =>
  Object.entries(titles).map(([phrase, title]) => {
    return { group: group as SubjectGroup, phrase, title, prompt: `a painting of ${phrase}` }
  }),
)
export const NEUTRAL = 'a painting'
/** Logits by which it usually leads the middling subject. */
const NEUTRAL_LEAD = 7
const TELLS_A_STORY = /religious|mythological|historical|nude/

/**
 * A picture may show several subjects, so they do not share one probability. A subject must beat the bare
 * "a painting" by three logits to reach a half, and it fades with its distance from the best. Not calibrated.
 */
function subjectConfidence(logit: number, best: number, neutral: number): number {
  return Math.exp((logit - best) / 3) / (1 + Math.exp(neutral + 3 - logit))
}

const rounded = (confidence: number) => Math.round(confidence * 1000) / 1000

/** Computes, or fetches, the vector of every prompt. After that a prediction is a few dot products. */
export async function preparePredictor(
  encoder: Encoder,
  choices: Choices,
  urgency: Urgency,
  report?: Report,
): Promise<Predictor> {
  const prompts = [...Object.values(choices), SCENES].flat().flatMap((choice) => choice.prompts)
  const vectors = await encoder.prompts([...prompts, NEUTRAL, ...SUBJECTS.map(({ prompt }) => prompt)], urgency, report)
  const vectorOf = (texts: string[]) => meanDirection(texts.map((text) => vectors.get(text)!))

  function chooser(options: Choice[]): (picture: Float32Array) => Guess[] {
    const directions = options.map((option) => vectorOf(option.prompts))
    return (picture) =>
      softmax(directions.map((direction) => encoder.logit(dot(picture, direction))))
        .map((confidence, at) => ({ value: options[at]!.value, confidence }))
        .sort((a, b) => b.confidence - a.confidence)
        .slice(0, GUESSES)
        .map(({ value, confidence }) => ({ value, confidence: rounded(confidence) }))
  }

  function subjectsOf(picture: Float32Array, scenes: Guess[]): Subject[] {
    const logitOf = (prompt: string) => encoder.logit(dot(picture, vectors.get(prompt)!))
    // Any portrait of a woman is a little like a Lucretia, so a story counts only in a picture that tells one.
    const telling = scenes
      .filter(({ value }) => TELLS_A_STORY.test(value))
      .reduce((sum, scene) => sum + scene.confidence, 0)
    const logits = SUBJECTS.map(({ group, prompt }) => logitOf(prompt) + (group === 'story' ? Math.log(telling) : 0))
    const best = Math.max(...logits)
    // A photograph of a gallery wall is above all "a painting", so the typical subject caps that baseline.
    const neutral = Math.min(logitOf(NEUTRAL), logits.toSorted((a, b) => a - b)[logits.length >> 1]! + NEUTRAL_LEAD)
    return SUBJECTS.map(({ group, phrase, title }, at) => {
      return { group, phrase, title, confidence: rounded(subjectConfidence(logits[at]!, best, neutral)) }
    })
      .filter(({ confidence }) => confidence >= LEAST_CONFIDENCE)
      .sort((a, b) => b.confidence - a.confidence)
      .slice(0, MOST_SUBJECTS)
  }

  const [type, school, timeframe] = [chooser(choices.type), chooser(choices.school), chooser(choices.timeframe)]
  const [author, scene] = [chooser(choices.author), chooser(SCENES)]
  return {
    digest: createHash('sha256')
      .update(JSON.stringify([choices, SCENES, SUBJECTS, NEUTRAL]))
      .digest('hex')
      .slice(0, 16),
    predict(picture) {
      const attributes = {
        type: type(picture),
        school: school(picture),
        timeframe: timeframe(picture),
        author: author(picture),
      }
      const scenes = scene(picture)
      return { model: encoder.id, attributes, scene: scenes[0]!, subjects: subjectsOf(picture, scenes) }
    },
  }
}
