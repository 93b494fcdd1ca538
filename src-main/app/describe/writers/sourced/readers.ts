// Chooses the wall label and the web description from the topics' sentences, each by what its reader wants first.
import type { HouseStyle } from '#shared/api/review.ts'
import { type Aspect, type Description, type Sentence, type Topic, TOPICS } from '#shared/description.ts'
import { splitSentences } from '#shared/sentences.ts'
import { countWords } from '#shared/text.ts'
import { cutToClause } from '#methods/language/clauses.ts'

type SentencesByTopic = Pick<Description, Topic>
type Weights = Record<Aspect, number>

/** A visitor stands before the work, and has its heading. A weight of 0 leaves an aspect out. */
const VISITOR: Weights = {
  story: 10,
  shown: 9,
  meaning: 8,
  maker: 7,
  manner: 6,
  making: 6,
  colour: 0,
  record: 0,
  history: 0,
}
/** A web page may be read without the picture or the record. */
const WEB_READER: Weights = {
  story: 10,
  shown: 10,
  record: 10,
  meaning: 7,
  maker: 7,
  making: 7,
  manner: 6,
  colour: 3,
  history: 3,
}
/** Each further sentence on one aspect is worth this much less, so that a text covers several. */
const REPEAT_PENALTY = 2.5
/** What people wrote for this work comes before anything that Docent found. */
const SOURCE_BONUS = { person: 8, record: 5, article: 0.5, handbook: 0, picture: -1, model: -3 }
/** For a sentence that was typed, or stored before aspects were. */
const ASPECT_BY_TOPIC: Record<Topic, Aspect> = { content: 'shown', form: 'manner', context: 'making' }

function aspectOf({ aspect, source }: Sentence, topic: Topic): Aspect {
  if (aspect) return aspect
  if (source.kind === 'record' && source.title === null) return 'record'
  return source.kind === 'picture' && topic === 'form' ? 'colour' : ASPECT_BY_TOPIC[topic]
}

/** The most valuable sentences that fit in `maxWords`, in their order. `adapt` may shorten a sentence, or refuse it. */
function choose(
  topics: SentencesByTopic,
  weights: Weights,
  maxWords: number,
  adapt = (sentence: Sentence): Sentence | undefined => sentence,
) {
  const candidates = TOPICS.flatMap((topic) =>
    topics[topic].flatMap((original) => {
      const aspect = aspectOf(original, topic)
      const sentence = weights[aspect] > 0 && adapt(original)
      return sentence ? { sentence, topic, aspect } : []
    }),
  )
  const values = candidates.map(({ sentence: { source }, aspect }, index) => {
    const earlier = candidates.slice(0, index).filter((other) => other.aspect === aspect).length
    return weights[aspect] - REPEAT_PENALTY * earlier + (aspect === 'record' ? 0 : SOURCE_BONUS[source.kind])
  })
  const chosen = new Set<string>()
  let wordsLeft = maxWords
  for (const index of [...candidates.keys()].sort((a, b) => (values[b] ?? 0) - (values[a] ?? 0))) {
    const text = candidates[index]?.sentence.text ?? ''
    if (countWords(text) > wordsLeft || chosen.has(text)) continue
    chosen.add(text)
    wordsLeft -= countWords(text)
  }
  return candidates.filter(({ sentence }) => chosen.delete(sentence.text))
}

export function draftWallLabel(topics: SentencesByTopic, { labelWords, sentenceWords }: HouseStyle): Sentence[] {
  function shorten(sentence: Sentence): Sentence | undefined {
    // One stored sentence may hold several, if they were quoted together.
    const parts = splitSentences(sentence.text)
    // A person's own long sentence stays, and the checks warn of it.
    if (sentence.source.kind === 'person' || parts.every((part) => countWords(part) <= sentenceWords)) return sentence
    const isQuotation = sentence.source.kind === 'article' || sentence.source.kind === 'record'
    const text = isQuotation && parts.length === 1 ? cutToClause(sentence.text, sentenceWords) : undefined
    return text ? { ...sentence, text } : undefined
  }
  // Beside a story, the handbook's definition of a movement or a technique is a digression.
  const hasStory = topics.content.some(({ aspect }) => aspect === 'story')
  const form = topics.form.filter(({ source }) => !hasStory || source.kind !== 'handbook')
  const label = choose({ ...topics, form }, VISITOR, labelWords, shorten)
  // A label opens on this object. One that would open on its maker or its movement is left for a person to write.
  const [first] = label
  const isGeneral = first?.aspect === 'maker' || (first?.topic === 'form' && first.sentence.source.kind === 'handbook')
  return isGeneral ? [] : label.map(({ sentence }) => sentence)
}

export const draftWebDescription = (topics: SentencesByTopic, { webWords }: HouseStyle): Sentence[] =>
  choose(topics, WEB_READER, webWords).map(({ sentence }) => sentence)
