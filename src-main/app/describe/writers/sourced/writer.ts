// The sourced writer: chooses a work's description from its stated facts. With few facts, the draft is short.
import { type Aspect, byTopic, type Description, type Sentence, sourcesOf, TOPICS } from '#shared/description.ts'
import { foldedWords } from '#shared/text.ts'
import { type DraftEvidence, type RatedFact, toSentence } from '../../facts/fact.ts'
import { draftKeywords } from '../../keywords.ts'
import { writeLongDescription } from './long-description.ts'
import { describePicture, writeAltText } from './picture-sentences.ts'

/** The wall label and the web description are chosen from the topics, so that they follow a person's edits. */
export const DRAFTED_PARTS = [...TOPICS, 'alt', 'long', 'keywords'] as const
export type Draft = Pick<Description, (typeof DRAFTED_PARTS)[number]>

/** The most sentences on each aspect, in the order in which they are chosen. */
const MAX_SENTENCES: Record<Aspect, number> = {
  story: 3,
  shown: 3,
  meaning: 3,
  manner: 2,
  colour: 1,
  record: 1,
  making: 2,
  maker: 2,
  history: 1,
}
/** The museum's own sentences, and those that a person accepted, may go this far past those limits. */
const EXTRA_FOR_PEOPLE = 2
const MIN_INTEREST = 0.3
const MAX_SHARED_WORDS = 0.55

const isMuseums = ({ source, decidedBy }: RatedFact) =>
  (source.kind === 'record' && source.title !== null) || source.labelPosition !== undefined || decidedBy !== null

const isDocuments = ({ source }: RatedFact) => source.kind === 'document'

function repeats(text: string, earlier: string): boolean {
  const longWords = foldedWords(text).filter((word) => word.length > 3)
  const earlierWords = new Set(foldedWords(earlier))
  return longWords.filter((word) => earlierWords.has(word)).length > MAX_SHARED_WORDS * longWords.length
}

/** The best facts of each aspect, in the order of their sources. */
function chooseFacts(facts: RatedFact[]): RatedFact[] {
  const candidates = facts
    .filter(
      ({ standing, claim, isCaption, interest }) =>
        standing === 'stated' && !claim && !isCaption && interest >= MIN_INTEREST,
    )
    .sort(
      (a, b) =>
        Number(isMuseums(b)) - Number(isMuseums(a)) ||
        Number(isDocuments(b)) - Number(isDocuments(a)) ||
        b.interest - a.interest,
    )
  const chosen: RatedFact[] = []
  for (const fact of candidates) {
    const alike = chosen.filter(({ aspect }) => aspect === fact.aspect)
    const hasRoom = alike.length < MAX_SENTENCES[fact.aspect] + (isMuseums(fact) ? EXTRA_FOR_PEOPLE : 0)
    // The museum's note on a maker takes the place of the article.
    const isSuperseded =
      fact.aspect === 'maker' && !isMuseums(fact) && alike.some(({ source }) => source.kind === 'record')
    const isRepeat =
      fact.aspect !== 'record' &&
      !fact.decidedBy &&
      fact.source.labelPosition === undefined &&
      chosen.some((other) => other.aspect !== 'record' && repeats(fact.text, other.text))
    if (hasRoom && !isSuperseded && !isRepeat) chosen.push(fact)
  }
  return facts.filter((fact) => chosen.includes(fact))
}

/** The museum's own words open a topic. A story comes before the scene, but the scene before a figure's life. */
function placeInTopic({ aspect = 'shown', source, sources }: Sentence, storyTitle: string | undefined): number {
  if (aspect === 'record') return -1
  if (source.kind === 'record' && aspect !== 'maker' && aspect !== 'history') return 0
  if (source.kind === 'document' && (aspect === 'shown' || aspect === 'meaning')) return 0.5
  if (source.kind === 'handbook' && aspect === 'story' && source.title === storyTitle) return 1
  if (aspect === 'shown') return source.kind === 'picture' ? 4 : 2
  // An attribute's meaning has two sources, and follows the sentence on the picture.
  if (aspect === 'meaning') return sources ? 5 : 6
  return { story: source.kind === 'handbook' ? 3 : 5, manner: 7, colour: 8, making: 9, maker: 10, history: 11 }[aspect]
}

export function writeSourced(facts: RatedFact[], evidence: DraftEvidence): Draft {
  const chosen = chooseFacts(facts)
  const explained = chosen
    .map(toSentence)
    .flatMap(sourcesOf)
    .flatMap(({ fact }) => fact ?? [])
  // Written sources outrank the picture. Once they have described it, the models have nothing to add unless a person says so.
  const isDescribed =
    chosen.filter(({ aspect }) => aspect === 'shown').length > 1 &&
    !facts.some(({ claim, decidedBy, standing }) => claim && decidedBy && standing === 'stated')
  const [main] = evidence.subject.entries
  const storyTitle = main?.kind === 'story' ? main.name : undefined
  const topics = byTopic((topic) => {
    const seen = topic === 'content' && !isDescribed ? describePicture(facts, evidence, explained) : []
    const sentences = [...chosen.filter((fact) => fact.topic === topic).map(toSentence), ...seen]
    return sentences.sort((a, b) => placeInTopic(a, storyTitle) - placeInTopic(b, storyTitle))
  })
  return {
    ...topics,
    alt: writeAltText(facts, evidence),
    long: writeLongDescription(facts, evidence),
    keywords: draftKeywords(facts, evidence),
  }
}
