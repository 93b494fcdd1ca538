// Cuts a model's description into claims, each of which is true or false alone. "A woman in a red dress, seated at a
// table" claims a woman, someone wearing a red dress, a table, and someone seated at it.
import { findNounPhrases, type NounPhrase } from '#methods/language/noun-phrases.ts'
import { nounMeaning } from '#methods/language/wordnet.ts'
import { ANYONE, PEOPLE, toVisibleThing, type VisibleThing, withArticle } from './visible-things.ts'

export type ClaimKind = 'genre' | 'person' | 'thing' | 'clothing' | 'pose' | 'action' | 'position' | 'background'

export interface Claim {
  kind: ClaimKind
  /** The claim in full, which identifies it: `someone seated at a table`. */
  statement: string
  /** Its words in a sentence: `seated at a table`. */
  phrase: string
  /** What it claims to be there, in the singular: `table`. */
  noun: string
  /** For a `position`, the noun that it places: the `boat` of "boats on a river". */
  of?: string
  /** The statement that it should fit the picture better than: the other sex, or the wording with no adjective. */
  rival?: string
  isPlural: boolean
  /** Whether its description opened with it, and so took it for the main thing. */
  isMain: boolean
  /** Where its words are in the description. */
  span: [start: number, end: number]
}

const POSITIONS = ['on', 'in', 'by', 'beside', 'along', 'over', 'across', 'through', 'under', 'at', 'near', 'against']
/** Participles that only introduce the next thing. */
const EMPTY_VERBS = [
  'include',
  'feature',
  'depict',
  'show',
  'contain',
  'look',
  'set',
  'face',
  'suggest',
  'capture',
  'create',
  'surround',
]
const WEARING = ['in', 'wearing', 'dressed in', 'with', 'and', '']

const isClothing = ({ noun }: VisibleThing) =>
  ['clothing', 'jewelry', 'body_armor', 'armor'].some((kind) => nounMeaning(noun).kinds.has(kind)) ||
  ['collar', 'garment', 'cloak', 'veil'].includes(noun)

/** "a group of people" is about the people, and "a painting of a horse" about the horse. */
function withoutContainers(phrases: NounPhrase[], writtenNouns: ReadonlySet<string>): NounPhrase[] {
  return phrases.reduce<NounPhrase[]>((kept, phrase) => {
    const previous = kept.at(-1)
    const isContained = previous && phrase.link.at(-1)?.text === 'of' && !toVisibleThing(previous, writtenNouns)
    if (!isContained) return [...kept, phrase]
    // "in front of", "on top of": these link two things.
    const link =
      kept.length > 1 && ['front', 'top'].includes(previous.head.text)
        ? [...previous.link, previous.head, ...phrase.link]
        : previous.link
    return [...kept.slice(0, -1), { ...phrase, link }]
  }, [])
}

function rivalOf({ noun, wordings, isPerson, isPlural }: VisibleThing, wording: string): string | undefined {
  const bare = wordings.at(-1)
  if (wording !== bare) return bare
  const opposite = isPerson ? PEOPLE[noun]?.opposite : undefined
  return opposite && (isPlural ? PEOPLE[opposite]?.plural : withArticle(opposite))
}

/** The link as it would be written, such as `seated at`. A finite verb, as in "a man is holding", is left out. */
function readLink({ link }: NounPhrase): { text: string; isAction: boolean } {
  const kept = link.filter(({ tag }) => tag !== 'PUNCT' && tag !== 'AUX' && tag !== 'PRON' && tag !== 'ADV')
  const words = kept.length > 1 && kept[0]?.tag === 'CCONJ' ? kept.slice(1) : kept
  const [verb, ...rest] = words
  const isParticiple =
    verb?.tag === 'VERB' && (verb.text.endsWith('ing') || (verb.text.endsWith('ed') && rest.length > 0))
  const isAction =
    isParticiple && !EMPTY_VERBS.includes(verb.lemma) && rest.every(({ tag }) => tag !== 'VERB' && tag !== 'CCONJ')
  return { text: words.map(({ text }) => text).join(' '), isAction }
}

/** A description's noun phrases, each with the words that lead to it and the claims that it makes. */
export function parseDescription(description: string, writtenNouns: ReadonlySet<string>) {
  const phrases = withoutContainers(findNounPhrases(description), writtenNouns)
  const claims = claimsOfPhrases(phrases, writtenNouns)
  return phrases.map((phrase) => ({
    phrase,
    link: readLink(phrase),
    claims: claims.filter(({ span }) => span[1] === phrase.head.end),
  }))
}

export const extractClaims = (description: string, writtenNouns: ReadonlySet<string>) =>
  parseDescription(description, writtenNouns).flatMap(({ claims }) => claims)

function claimsOfPhrases(phrases: NounPhrase[], writtenNouns: ReadonlySet<string>): Claim[] {
  const things = phrases.map((phrase) => toVisibleThing(phrase, writtenNouns))
  const [main] = things
  return phrases.flatMap((phrase, index): Claim[] => {
    const thing = things[index]
    if (!thing) return []
    const { noun, wordings, isPlural } = thing
    const link = readLink(phrase)
    const span: Claim['span'] = [(phrase.modifiers[0] ?? phrase.head).start, phrase.head.end]
    const common = { noun, isPlural, span, isMain: index === 0 }
    const inEachWording = (kind: ClaimKind, before = '') =>
      wordings.map((wording): Claim => {
        const rival = rivalOf(thing, wording)
        return {
          ...common,
          kind,
          statement: before + wording,
          phrase: wording,
          ...(rival && { rival: before + rival }),
        }
      })
    // After a second person, nothing tells whose the clothes and actions are.
    const isOnMainPerson = main?.isPerson && things.slice(1, index).every((other) => !other?.isPerson)
    if (isClothing(thing))
      return isOnMainPerson && !main.isPlural && WEARING.includes(link.text)
        ? inEachWording('clothing', 'someone wearing ')
        : []

    const claims = inEachWording(thing.isPerson ? 'person' : 'thing')
    const anyone = isPlural ? 'people' : withArticle(ANYONE)
    if (thing.isPerson) claims.push({ ...common, kind: 'person', statement: anyone, phrase: anyone, noun: ANYONE })
    const plainest = wordings.at(-1) ?? ''
    const related = {
      ...common,
      phrase: `${link.text} ${plainest}`,
      span: [(phrase.link[0] ?? phrase.head).start, span[1]] as Claim['span'],
    }
    const next = phrases[index + 1]
    if (next && !thing.isPerson && readLink(next).text === 'in' && ['background', 'distance'].includes(next.head.text))
      claims.push({
        ...common,
        kind: 'background',
        statement: `${plainest} in the background`,
        phrase: plainest,
        isMain: false,
      })
    if (index > 0 && isOnMainPerson && (link.isAction || (index === 1 && POSITIONS.includes(link.text))))
      claims.push({
        ...related,
        kind: 'action',
        statement: `${main.isPlural ? 'people' : 'someone'} ${related.phrase}`,
      })
    else if (
      index === 1 &&
      main &&
      !main.isPerson &&
      !thing.isPerson &&
      (link.isAction || POSITIONS.includes(link.text) || link.text === 'of')
    )
      claims.push({
        ...related,
        kind: 'position',
        statement: `${main.wordings.at(-1)} ${related.phrase}`,
        of: main.noun,
      })
    return claims
  })
}

/** A claim from a phrase of Docent's own, which needs no cleaning. */
export function toClaim(phrase: string, kind: ClaimKind = 'thing'): Claim {
  const head = findNounPhrases(phrase)[0]?.head
  const noun = head?.lemma ?? phrase
  const isPlural = head !== undefined && head.text !== noun && head.text.endsWith('s')
  return { kind, statement: phrase, phrase, noun, isPlural, isMain: false, span: [0, 0] }
}
