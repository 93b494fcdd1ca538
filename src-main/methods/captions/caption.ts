// Chooses a caption: the captioner's own phrase for the whole scene, kept as far as its claims are likely. A list of the
// sure things loses how they relate, and "a bridge over a river" says more than "a bridge, with a river".
import { sum } from '#shared/metrics/statistics.ts'
import { type Claim, parseDescription } from './claims.ts'
import { type Impressions, nounsOfTitle, SCENE_QUESTION_COUNT } from './proposals.ts'
import type { VerifiedClaim } from './verifier.ts'

export interface Caption {
  /** `a man in a red robe, sitting on a rock`. */
  phrase: string
  /** The claims that it makes, beginning with the main one. */
  claims: VerifiedClaim[]
}

type Part = ReturnType<typeof parseDescription>[number]

const DEPTHS = ['foreground', 'background', 'distance']
const isRelation = ({ kind }: Claim) => kind === 'action' || kind === 'position'

/** Whether a link only places a thing, or has a participle. Any other would make the caption a clause, or hedge it. */
function isPlainLink({ phrase, link }: Part): boolean {
  const tags = phrase.link.map(({ tag }) => tag)
  const isPlacing = tags.every((tag) => ['ADP', 'CCONJ', 'PUNCT', 'NOUN'].includes(tag))
  return link.text !== '' && (isPlacing || (link.isAction && !tags.includes('PRON') && !tags.includes('AUX')))
}

function toCaption(parts: Part[], believed: Map<string, VerifiedClaim>): Caption | undefined {
  let caption: Caption | undefined
  for (const part of parts) {
    const { phrase, link, claims } = part
    if (caption && link.text === 'in' && DEPTHS.includes(phrase.head.text)) {
      caption.phrase += ` in the ${phrase.head.text}`
      continue
    }
    // "A rural scene with a stream" begins at the stream.
    if (!caption && !claims.length && part === parts[0]) continue
    const [thing] = claims.flatMap((claim) =>
      isRelation(claim) || claim.kind === 'background' ? [] : (believed.get(claim.statement) ?? []),
    )
    const relations = claims.filter(isRelation).map(({ statement }) => believed.get(statement))
    if (!thing) break
    if (!caption) {
      caption = { phrase: thing.phrase === 'people' ? 'a group of people' : thing.phrase, claims: [thing] }
      continue
    }
    const isRepeat = caption.claims.some(({ noun }) => noun === thing.noun)
    if (isRepeat || !isPlainLink(part) || relations.includes(undefined)) break
    const needsComma = link.isAction && caption.claims.length > 1
    const article = thing.isPlural && phrase.modifiers[0]?.text === 'the' ? 'the ' : ''
    caption.phrase += `${needsComma ? ',' : ''} ${link.text} ${article}${thing.phrase}`
    caption.claims.push(thing, ...relations.filter((relation) => relation !== undefined))
  }
  return caption
}

/** A claim counts for more if it is likelier, and if the other answers agree with it. */
const worth = ({ claims }: Caption) =>
  sum(claims.map(({ probability, votes }) => (probability - 0.5) * (1 + Math.min(votes, 3) / 3)))

/** Undefined if no answer relates two things that are among the `believed` claims. */
export function chooseCaption({ answers }: Impressions, title: string, believed: VerifiedClaim[]): Caption | undefined {
  const byStatement = new Map(believed.map((claim) => [claim.statement, claim]))
  const titleNouns = nounsOfTitle(title)
  return answers
    .slice(0, SCENE_QUESTION_COUNT)
    .flatMap(({ text }) => toCaption(parseDescription(text, titleNouns), byStatement) ?? [])
    .filter(({ claims }) => claims.length > 1)
    .sort((a, b) => worth(b) - worth(a))[0]
}
