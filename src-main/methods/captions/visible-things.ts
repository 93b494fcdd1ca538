// Reduces a noun phrase to what can be seen: "a beautiful medieval stone bridge" is "a stone bridge", and "a beggar" is
// "a figure". Praise, names, periods and nationalities go because only listed adjectives are kept.
import words from '#models/visible-words.json' with { type: 'json' }
import type { NounPhrase } from '#methods/language/noun-phrases.ts'
import type { TaggedWord } from '#methods/language/parts-of-speech.ts'
import { nounMeaning } from '#methods/language/wordnet.ts'

export interface VisibleThing {
  /** In the singular. */
  noun: string
  /** `a black hat`, then `a hat`. A commonplace such as "the sky" has only the wording with its adjective. */
  wordings: string[]
  isPerson: boolean
  isPlural: boolean
}

/** The words for people that looks can justify. Any other, such as "servant", needs a written source. */
export const PEOPLE: Partial<Record<string, { plural: string; opposite?: string }>> = words.people
export const ANYONE = 'figure'
const COUNTS = ['two', 'three']

/** "Mrs" and "Duke" in a title are a written source for "woman" and "man". */
export const sexesNamedBy = (titleWords: string[]) =>
  Object.entries(words.titlesOf).flatMap(([noun, titles]) =>
    titles.some((title) => titleWords.includes(title)) ? noun : [],
  )

const GREYS = ['black', 'white', 'gray', 'grey', 'dark']
export const hasColour = (phrase: string) =>
  phrase.split(' ').some((word) => words.colours.includes(word) && !GREYS.includes(word))

export const withArticle = (phrase: string) => `${/^(?!eu|uni|uk)[aeiou]/i.test(phrase) ? 'an' : 'a'} ${phrase}`

const CROWDS = ['people', 'crowd', 'family', 'couple']

/** A lemma also differs from its word by its spelling, which is American. */
const isPlural = ({ text, lemma }: TaggedWord) =>
  CROWDS.includes(lemma) || (text !== lemma && (text.endsWith('s') || lemma in PEOPLE))

/** "snow", "bread" and "armour" take no article. */
function isMassNoun(noun: string): boolean {
  const { category, kinds } = nounMeaning(noun)
  return category === 'food' || category === 'weather' || kinds.has('matter') || words.uncounted.includes(noun)
}

function toPerson({ modifiers, head }: NounPhrase, writtenNouns: ReadonlySet<string>): VisibleThing {
  const isAllowed = head.lemma in PEOPLE || writtenNouns.has(head.lemma)
  const noun = isAllowed && !CROWDS.includes(head.lemma) ? head.lemma : ANYONE
  const texts = modifiers.map(({ text }) => text.replace('naked', 'nude'))
  const age = texts.findLast((text) => words.ages.includes(text))
  if (!isPlural(head)) {
    const wordings = [...(age ? [`${age} ${noun}`] : []), noun].map(withArticle)
    return { noun, wordings, isPerson: true, isPlural: false }
  }
  const plural = PEOPLE[noun]?.plural ?? head.text
  const detail = [texts.find((text) => COUNTS.includes(text)), age].filter(Boolean).join(' ')
  return { noun, wordings: [...(detail ? [`${detail} ${plural}`] : []), plural], isPerson: true, isPlural: true }
}

function isSeenInPictures(noun: string): boolean {
  const { category, kinds } = nounMeaning(noun)
  const isArt = kinds.has('graphic_art') || kinds.has('representation')
  const isBodyPart = category === 'body' && !kinds.has('hair') && !kinds.has('bone')
  return words.alsoVisible.includes(noun) || (category !== undefined && !isArt && !isBodyPart)
}

function toThing({ modifiers, head }: NounPhrase): VisibleThing | undefined {
  const last = modifiers.at(-1)
  const isCompound =
    last?.tag === 'NOUN' &&
    !isPlural(last) &&
    ((isSeenInPictures(last.lemma) && !namesPerson(last.lemma) && !words.ofThePicture.includes(last.lemma)) ||
      nounMeaning(`${last.text} ${head.lemma}`).isKnown)
  const adjectives = modifiers
    .filter((word, index) => modifiers[index + 1]?.text !== '-' && !(isCompound && word === last))
    .map(({ text }) => text)
    .filter((text) => words.colours.includes(text) || words.states.includes(text))
  const isTwoColours =
    modifiers.some(({ tag }) => tag === 'CCONJ') && adjectives.every((text) => words.colours.includes(text))
  const qualities = adjectives
    .slice(-2)
    .join(isTwoColours ? ' and ' : ' ')
    .replace('dark black', 'black')
  const detail = [qualities, isCompound && last.text].filter(Boolean).join(' ')
  const isCommonplace = words.commonplace.includes(head.lemma)
  if (!isCommonplace && !isSeenInPictures(head.lemma)) return undefined
  const bare = [...(detail ? [`${detail} ${head.text}`] : []), ...(isCommonplace ? [] : [head.text])]
  const determiner = modifiers.find(({ tag }) => tag === 'DET' || tag === 'PRON')?.lemma
  const isUnique = words.unique.includes(head.lemma)
  const wordings = bare.map((phrase) => {
    if (isPlural(head) || (!determiner && isMassNoun(head.lemma)) || words.uncounted.includes(head.lemma)) return phrase
    return isUnique ? `the ${phrase}` : withArticle(phrase)
  })
  return wordings.length ? { noun: head.lemma, wordings, isPerson: false, isPlural: isPlural(head) } : undefined
}

/** WordNet files dragons and unicorns under people. */
export function namesPerson(noun: string): boolean {
  const { category, kinds } = nounMeaning(noun)
  return (
    noun in PEOPLE ||
    noun === 'person' ||
    CROWDS.includes(noun) ||
    (category === 'person' && !kinds.has('imaginary_being'))
  )
}

/** "A beak" adds nothing to a bird and "a region" names nothing. Nor can a picture show that people are "daughters". */
export function isWorthSaying(noun: string): boolean {
  const { category, kinds } = nounMeaning(noun)
  const isPartOfCreature = category === 'animal' && kinds.has('body_part')
  const isRelation = !(noun in PEOPLE) && ['relative', 'neighbor'].some((kind) => kinds.has(kind))
  return !isPartOfCreature && !isRelation && !words.vague.includes(noun)
}

/** Undefined for a name or an abstraction. `writtenNouns` are those that a written source uses of this picture. */
export function toVisibleThing(phrase: NounPhrase, writtenNouns: ReadonlySet<string>): VisibleThing | undefined {
  const { head } = phrase
  if (head.text !== head.text.toLowerCase() || words.ofThePicture.includes(head.lemma)) return undefined
  return namesPerson(head.lemma) ? toPerson(phrase, writtenNouns) : toThing(phrase)
}
