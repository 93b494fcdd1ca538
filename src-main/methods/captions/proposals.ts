// Pools the claims that are worth verifying: the captioner's, the encoder's, and those that written sources expect.
import type { Swatch } from '#shared/api/analyse.ts'
import type { DetectedObject } from '#shared/api/explain.ts'
import { groupBy, zip } from '#shared/lists.ts'
import { foldedWords } from '#shared/text.ts'
import { findNounPhrases } from '#methods/language/noun-phrases.ts'
import type { Answer } from './captioner.ts'
import { type Claim, extractClaims, toClaim } from './claims.ts'
import type { CaptionerQuestion } from './model-tasks.ts'
import { hasMainFigure, standardClaims } from './standard-claims.ts'
import { namesPerson, PEOPLE, sexesNamedBy, withArticle } from './visible-things.ts'

/** `frame` turns an answer into a description. Its `…` stands for the answer. */
type Question = CaptionerQuestion & { frame: string }

const onTheScene = (text: string, opening: string): Question => ({ text, opening, maxTokens: 30, frame: '…' })

/** The scene is asked for in several ways, since any one answer may be a platitude, and agreement is evidence. */
export const QUESTIONS: Question[] = [
  onTheScene('Describe this painting in one sentence.', 'The painting shows'),
  onTheScene('Write alt text for this image.', 'An oil painting of'),
  onTheScene('Describe this painting in detail.', 'The painting depicts'),
  onTheScene('Write a short caption.', 'A painting of'),
  onTheScene('What is happening in this picture?', 'The picture shows'),
  { text: 'What is in the foreground?', opening: 'In the foreground we see', maxTokens: 18, frame: 'a scene with …' },
  { text: 'What is in the background?', opening: 'In the background we see', maxTokens: 18, frame: 'a scene with …' },
  {
    text: 'Describe the clothes of the main figure.',
    opening: 'The figure is dressed in',
    maxTokens: 18,
    frame: 'a figure wearing …',
  },
]
export const SCENE_QUESTION_COUNT = 5
const BACKGROUND_QUESTION = 6
const CLOTHES_QUESTION = 7

/** What the models volunteered, before any claim was verified. */
export interface Impressions {
  /** One for each of `QUESTIONS`. */
  answers: Answer[]
  /** The handbook's motifs that the encoder finds nearest, such as `a windmill`. */
  motifs: string[]
  objects: DetectedObject[]
  /** The colours of the largest person's body, by the detector's box. Empty if there is nobody. */
  figurePalette: Swatch[]
}

/** What the written sources lead one to expect in a picture. */
export interface Expectations {
  title: string
  /** The subject's usual attributes, such as `a lion`. */
  things: string[]
}

export interface ProposedClaim extends Omit<Claim, 'span'> {
  /** How many of the captioner's answers make this claim, and how many name its noun at all. */
  votes: number
  nounVotes: number
  /** How many answers open with it. */
  mainVotes: number
  /** The captioner's probability for its least likely word, in the answer where that is highest. 0 if it never said it. */
  fluency: number
  isMotif: boolean
  isInTitle: boolean
  isAttribute: boolean
}

const DETECTED_LABELS = ['horse', 'dog', 'cat', 'cow', 'sheep', 'bird', 'boat', 'book']
const MIN_DETECTION_CONFIDENCE = 0.8
/** Each costs about a twentieth of a second. */
const MAX_CLAIMS = 64

function claimsOfAnswer({ frame }: Question, { text, tokens }: Answer, writtenNouns: ReadonlySet<string>) {
  const offset = frame.indexOf('…')
  return extractClaims(
    frame.replace('…', () => text),
    writtenNouns,
  ).flatMap((claim) => {
    const [start, end] = claim.span.map((position) => position - offset) as Claim['span']
    const covering = tokens.filter((token, index) => token.end > start && (tokens[index - 1]?.end ?? 0) < end)
    return end > 0 ? { ...claim, fluency: Math.min(1, ...covering.map(({ probability }) => probability)) } : []
  })
}

/** The captioner's claims, answer by answer. */
function claimsOfAnswers(answers: Answer[], writtenNouns: ReadonlySet<string>) {
  const byAnswer = zip(QUESTIONS, answers).map(([question, answer]) => claimsOfAnswer(question, answer, writtenNouns))
  return byAnswer.map((claims, index) => {
    // Asked about clothes, the captioner dresses even a landscape.
    if (index === CLOTHES_QUESTION)
      return claims.filter(({ kind }) => hasMainFigure(byAnswer.flat()) && kind === 'clothing')
    if (index !== BACKGROUND_QUESTION) return claims
    const behind = claims.filter(({ kind, rival }) => kind === 'thing' && !rival)
    return [
      ...claims,
      ...behind.map((claim) => ({
        ...claim,
        kind: 'background' as const,
        statement: `${claim.phrase} in the background`,
      })),
    ]
  })
}

export function nounsOfTitle(title: string): Set<string> {
  const heads = findNounPhrases(title.toLowerCase()).map(({ head }) => head.lemma)
  return new Set([...heads, ...sexesNamedBy(foldedWords(title))])
}

export function proposeClaims(impressions: Impressions, expected: Expectations): ProposedClaim[] {
  const { answers, motifs, objects } = impressions
  const title = expected.title.toLowerCase()
  const titleNouns = nounsOfTitle(title)
  const byAnswer = claimsOfAnswers(answers, titleNouns)
  const attributes = expected.things.map((thing) => toClaim(thing))
  const detected = objects.filter(
    ({ label, confidence }) => DETECTED_LABELS.includes(label) && confidence >= MIN_DETECTION_CONFIDENCE,
  )
  const unasked = [
    ...standardClaims(byAnswer.flat(), impressions),
    ...attributes,
    // "Bathers" are people, but "Smith" and "Fisher" may be names.
    ...extractClaims(title, titleNouns).filter(
      ({ noun, isPlural }) => !namesPerson(noun) || isPlural || noun in PEOPLE,
    ),
    ...sexesNamedBy(foldedWords(title)).flatMap((noun) => extractClaims(withArticle(noun), titleNouns)),
    ...motifs.map((motif) => toClaim(motif)),
    ...detected.map(({ label }) => toClaim(withArticle(label))),
  ].map((claim) => ({ ...claim, isMain: false, fluency: 0 }))

  const countAnswers = (matches: (claim: Claim) => boolean) => byAnswer.filter((claims) => claims.some(matches)).length
  const pooled = groupBy([...unasked, ...byAnswer.flat()], ({ statement }) => statement)
  const claims = Array.from(pooled, ([statement, versions]): ProposedClaim => {
    const [{ span: _span, ...claim }] = versions
    return {
      ...claim,
      votes: countAnswers((other) => other.statement === statement),
      nounVotes: countAnswers((other) => other.noun === claim.noun),
      mainVotes: countAnswers((other) => other.statement === statement && other.isMain),
      fluency: Math.max(...versions.map(({ fluency }) => fluency)),
      isMotif: motifs.includes(statement),
      isInTitle: titleNouns.has(claim.noun),
      isAttribute: attributes.some(({ noun }) => noun === claim.noun),
    }
  })
  return claims.slice(0, MAX_CLAIMS)
}
