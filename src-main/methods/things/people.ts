// Keeps people out of the answers. A bare title does not say what it names, so several tests share the work.
import { baseTitle } from '#shared/article.ts'
import { shuffled } from '#shared/random.ts'
import { foldedWords } from '#shared/text.ts'
import { dot, meanDirection } from '#shared/vectors.ts'
import type { Encoder } from '#methods/embeddings/encoder.ts'
import { allNouns, type NounSense, nounSenses } from '#methods/language/wordnet.ts'
import { isNamedPerson, isThing, toPrompt } from './dictionary.ts'
import type { Centres, TermIndex } from './term-index.ts'

const EXAMPLES = 128

/** From the dictionary's people, and its things. A third of those are named buildings and landmarks, which sound most like people. */
export async function measureCentres(encoder: Encoder): Promise<Centres> {
  const nouns = shuffled(allNouns(), 'centres', (noun) => noun)
  const draw = (count: number, isWanted: (sense: NounSense) => boolean) =>
    nouns
      .values()
      .filter((noun) => nounSenses(noun).slice(0, 1).some(isWanted))
      .take(count)
      .toArray()
  const centreOf = async (names: string[]) =>
    meanDirection(await encoder.embedShortTexts(names.map(toPrompt), 'background', 'close'))
  return {
    people: await centreOf(draw(EXAMPLES, isNamedPerson)),
    things: await centreOf([
      ...draw(EXAMPLES, isThing),
      ...draw(EXAMPLES / 2, (sense) => isThing(sense) && sense.isInstance),
    ]),
  }
}

export const soundsLikePerson = (vector: Float32Array, { people, things }: Centres) =>
  dot(vector, people) > dot(vector, things)

const MAX_NAME_WORDS = 3

/** "Ernie Dingo" is no dog, and "Sam" no thing. */
export function isSpeltLikePerson(index: TermIndex, title: string): boolean {
  const words = baseTitle(title).split(' ')
  const isCapitalised = words.every((word) => /^\p{Lu}/u.test(word))
  return isCapitalised && words.length <= MAX_NAME_WORDS && index.isGivenName(foldedWords(title)[0] ?? '')
}

export const PERSON_PROMPTS = [
  'a portrait of a man',
  'a portrait of a woman',
  'a portrait of a child',
  'a photo of a person',
  'a group of people',
]
/** In logits. Portraits are mostly above 10, and pictures of things below 5. */
const MIN_PERSON_FIT = 6.5

/** `prompts` are the vectors of `PERSON_PROMPTS`. */
export function showsSomebody(
  picture: Float32Array,
  prompts: Float32Array[],
  { things }: Centres,
  logitScale: number,
): boolean {
  return prompts.some((prompt) => logitScale * (dot(picture, prompt) - dot(picture, things)) > MIN_PERSON_FIT)
}
