// Gives a sentence that is about the work itself its topic, its aspect and its interest.
import type { Topic } from '#shared/description.ts'
import { zip } from '#shared/lists.ts'
import { rateWorkSentences, type WorkAspect } from '#methods/language/aspects.ts'
import type { DraftEvidence } from './fact.ts'

const ASPECTS_BY_TOPIC = {
  content: ['shown', 'meaning'],
  form: ['manner'],
  context: ['making', 'history'],
} as const satisfies Record<Topic, WorkAspect[]>

/** The topic is the classifier's, which people can train. The aspect is the likeliest one of that topic. */
export async function rateOnTheWork(texts: string[], { sentenceEncoder, classifyTopics }: DraftEvidence) {
  const rated = zip(await classifyTopics(texts), await rateWorkSentences(texts, sentenceEncoder))
  return rated.map(([{ topic }, probabilities]) => {
    const [first, second = first] = ASPECTS_BY_TOPIC[topic]
    const aspect = probabilities[first] >= probabilities[second] ? first : second
    // A sentence that is part description and part interpretation is no less use for that.
    const interest =
      probabilities[aspect] + (topic === 'content' ? Math.min(probabilities.shown, probabilities.meaning) / 2 : 0)
    return { topic, aspect, interest, probabilities }
  })
}
