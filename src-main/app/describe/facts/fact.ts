// What a provider of facts is given, and what it returns.
import type { Swatch } from '#shared/api/analyse.ts'
import type { RelatedArticle } from '#shared/api/describe.ts'
import type { Fact } from '#shared/api/facts.ts'
import type { HouseStyle } from '#shared/api/review.ts'
import type { Aspect, Sentence, SentenceSource, Topic } from '#shared/description.ts'
import type { Work } from '#shared/work.ts'
import type { WorkPassage } from '#data/documents/passages.ts'
import type { Tones } from '#methods/attributes/tones.ts'
import type { Look } from '#methods/captions/look.ts'
import type { VerifiedClaim } from '#methods/captions/verifier.ts'
import { factIdOf, type MuseumText } from '#methods/language/quotations.ts'
import type { SentenceEncoder } from '#methods/language/sentence-encoder.ts'
import type { TopicClassifier } from '#methods/language/topic-classifier.ts'
import type { SubjectReading } from '../subject.ts'
import type { FactDecision } from './decisions.ts'

/** What has been measured in a work's main picture, and what the models made of it. */
export interface PictureEvidence {
  hash: string
  /** In pixels, after any crop. */
  size: { width: number; height: number }
  palette: Swatch[]
  tones: Tones | undefined
  /** Undefined until the picture has had a look. */
  look: Look | undefined
  claims: VerifiedClaim[]
}

/** Everything that a draft may be written from. */
export interface DraftEvidence {
  work: Work
  style: HouseStyle
  subject: SubjectReading
  picture: PictureEvidence | undefined
  /** Best first. */
  articles: (RelatedArticle & { text: string })[]
  museumTexts: MuseumText[]
  /** From the documents, on the work and on its maker. Best first. */
  passages: WorkPassage[]
  decisions: Map<string, FactDecision>
  sentenceEncoder: SentenceEncoder | undefined
  classifyTopics: TopicClassifier
}

/** A fact, with what the writer needs to choose it. */
export interface RatedFact extends Fact {
  aspect: Aspect
  /** All its sources, beginning with `source`, if it has several. */
  sources?: SentenceSource[]
  /** A person's wording, as a sentence of their own. The fact keeps its source. */
  corrected?: Sentence
  /** From 0 to 1: how much it would give a reader, among the facts of its aspect. */
  interest: number
  /** For a fact from the picture. It is worded together with the other claims, and not quoted. */
  claim?: VerifiedClaim
  /** For the one fact that words the whole scene. Only alt text takes it. */
  isCaption?: boolean
  /** For the fact on colour: the main colours' names, which alt text and the long description word in their own ways. */
  colours?: { names: string[]; isDrab: boolean }
}

export type FactProvider = (evidence: DraftEvidence) => RatedFact[] | Promise<RatedFact[]>

const TOPIC_OF: Record<Aspect, Topic> = {
  story: 'content',
  shown: 'content',
  meaning: 'content',
  manner: 'form',
  colour: 'form',
  record: 'context',
  making: 'context',
  maker: 'context',
  history: 'context',
}

/** A stated fact, unless `more` says otherwise. */
export function toFact({ text, source }: Sentence, aspect: Aspect, more: Partial<RatedFact> = {}): RatedFact {
  const id = source.fact ?? factIdOf(text)
  const defaults = { topic: TOPIC_OF[aspect], standing: 'stated', reason: '', decidedBy: null, interest: 1 } as const
  return { id, text, source: { ...source, fact: id }, aspect, ...defaults, ...more }
}

export function toSentence({ text, source, sources, aspect, corrected }: RatedFact): Sentence {
  return corrected ?? { text, source, ...(sources && { sources: [source, ...sources.slice(1)] }), aspect }
}
