// Chooses the wall label and the web description from the topics' sentences, each by what its reader wants first.
import type { HouseStyle } from '#shared/api/review.ts'
import {
  type Aspect,
  type Description,
  isQuotation,
  originOf,
  plainText,
  type Sentence,
  sentencesOf,
  type Topic,
  TOPICS,
} from '#shared/description.ts'
import { splitSentences } from '#shared/sentences.ts'
import { countWords } from '#shared/text.ts'
import { cutToClause } from '#methods/language/clauses.ts'

export type SentencesByTopic = Pick<Description, Topic>
interface Fitting {
  /** May shorten a sentence, or refuse it. */
  adapt?(sentence: Sentence): Sentence | undefined
  /** A longer sentence counts as this many words, since a language model will condense it. */
  condensedWords?: number
}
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
const SOURCE_BONUS = { person: 8, record: 5, document: 4, article: 0.5, handbook: 0, picture: -1, model: 0 }
/** For a sentence that was typed, or stored before aspects were. */
const ASPECT_BY_TOPIC: Record<Topic, Aspect> = { content: 'shown', form: 'manner', context: 'making' }

function aspectOf({ aspect, source }: Sentence, topic: Topic): Aspect {
  if (aspect) return aspect
  if (source.kind === 'record' && source.title === null) return 'record'
  return source.kind === 'picture' && topic === 'form' ? 'colour' : ASPECT_BY_TOPIC[topic]
}

/** The most valuable sentences that fit in `maxWords`, in their order. */
function choose(
  topics: SentencesByTopic,
  weights: Weights,
  maxWords: number,
  { adapt = (sentence) => sentence, condensedWords = Infinity }: Fitting = {},
) {
  const candidates = TOPICS.flatMap((topic) =>
    topics[topic].flatMap((original) => {
      const aspect = aspectOf(original, topic)
      // A decoder's unsourced sentence stays in the one text where a person put it.
      const sentence = weights[aspect] > 0 && original.source.kind !== 'model' && adapt(original)
      return sentence ? { sentence, topic, aspect } : []
    }),
  )
  const values = candidates.map(({ sentence: { source }, aspect }, index) => {
    const earlier = candidates.slice(0, index).filter((other) => other.aspect === aspect).length
    // A long life from a document would leave no room for the work.
    const hasBonus = aspect !== 'record' && !(source.kind === 'document' && ['maker', 'making'].includes(aspect))
    return weights[aspect] - REPEAT_PENALTY * earlier + (hasBonus ? SOURCE_BONUS[source.kind] : 0)
  })
  const chosen = new Set<string>()
  let wordsLeft = maxWords
  for (const index of [...candidates.keys()].sort((a, b) => (values[b] ?? 0) - (values[a] ?? 0))) {
    const text = candidates[index]?.sentence.text ?? ''
    const words = Math.min(countWords(text), condensedWords)
    if (words > wordsLeft || chosen.has(text)) continue
    chosen.add(text)
    wordsLeft -= words
  }
  return candidates.filter(({ sentence }) => chosen.delete(sentence.text))
}

/** A catalogue's sentences are long. One that cannot be cut may run this far over the limit, and the checks warn of it. */
const DOCUMENT_LEEWAY = 1.6

export function shortenForLabel(sentence: Sentence, { sentenceWords }: HouseStyle): Sentence | undefined {
  // One stored sentence may hold several, if they were quoted together.
  const parts = splitSentences(sentence.text)
  const fitsIn = (words: number) => parts.every((part) => countWords(part) <= words)
  // A person's own long sentence stays, and the checks warn of it.
  if (sentence.source.kind === 'person' || fitsIn(sentenceWords)) return sentence
  const text = isQuotation(sentence) && parts.length === 1 ? cutToClause(sentence.text, sentenceWords) : undefined
  if (text) return { ...sentence, text }
  return sentence.source.kind === 'document' && fitsIn(DOCUMENT_LEEWAY * sentenceWords) ? sentence : undefined
}

/** Of several sentences that were quoted together, the first few. Of one, its first clauses. */
function openingThatFits(sentence: Sentence, maxWords: number): string | undefined {
  if (!isQuotation(sentence)) return undefined
  const parts = splitSentences(sentence.text)
  const openings = parts.map((_, index) => parts.slice(0, index + 1).join(' '))
  return openings.findLast((text) => countWords(text) <= maxWords) ?? cutToClause(parts[0] ?? '', maxWords)
}

/** The sentences of a label that the museum has written, in its order and as far as they fit. */
function takeOwnLabel(topics: SentencesByTopic, maxWords: number): Sentence[] {
  const positionOf = (sentence: Sentence) => originOf(sentence).labelPosition ?? NaN
  const label = sentencesOf(topics)
    .filter((sentence) => positionOf(sentence) >= 0)
    .sort((a, b) => positionOf(a) - positionOf(b))
  const taken: Sentence[] = []
  for (const sentence of label) {
    const wordsLeft = maxWords - countWords(plainText(taken))
    const text = countWords(sentence.text) <= wordsLeft ? sentence.text : openingThatFits(sentence, wordsLeft)
    if (text) taken.push({ ...sentence, text })
    if (text !== sentence.text) break
  }
  return taken
}

/** Empty if the museum has no label of its own for the work, or people have written about it since. */
export function findOwnLabel(topics: SentencesByTopic, { labelWords }: HouseStyle): Sentence[] {
  const hasNewerWriting = sentencesOf(topics).some(
    (sentence) => ['person', 'record'].includes(originOf(sentence).kind) && sentence.source.title !== null,
  )
  return hasNewerWriting ? [] : takeOwnLabel(topics, labelWords)
}

/** Beside a story, the handbook's definition of a movement or a technique is a digression. */
const withoutDefinitions = (topics: SentencesByTopic) => ({
  ...topics,
  form: topics.form.filter(({ source }) => source.kind !== 'handbook'),
})

/** A label opens on this object. One that would open on its maker or its movement is left for a person to write. */
export function chooseForVisitor(topics: SentencesByTopic, maxWords: number, fitting: Fitting): Sentence[] {
  const hasStory = topics.content.some(({ aspect }) => aspect === 'story')
  const chosen = choose(hasStory ? withoutDefinitions(topics) : topics, VISITOR, maxWords, fitting)
  const [first] = chosen
  const isGeneral = first?.aspect === 'maker' || (first?.topic === 'form' && first.sentence.source.kind === 'handbook')
  return isGeneral ? [] : chosen.map(({ sentence }) => sentence)
}

export function draftWallLabel(topics: SentencesByTopic, style: HouseStyle): Sentence[] {
  const own = findOwnLabel(topics, style)
  if (!own.length)
    return chooseForVisitor(topics, style.labelWords, { adapt: (sentence) => shortenForLabel(sentence, style) })
  // The museum's label gains a sentence at most, and is not padded with a stock life of its maker.
  const isFree = ({ source, aspect }: Sentence) =>
    source.labelPosition === undefined && source.kind !== 'picture' && aspect !== 'maker'
  const adapt = (sentence: Sentence) => (isFree(sentence) ? shortenForLabel(sentence, style) : undefined)
  const [added] = choose(withoutDefinitions(topics), VISITOR, style.labelWords - countWords(plainText(own)), { adapt })
  return added ? [...own, added.sentence] : own
}

export const draftWebDescription = (topics: SentencesByTopic, { webWords }: HouseStyle): Sentence[] =>
  choose(topics, WEB_READER, webWords).map(({ sentence }) => sentence)
