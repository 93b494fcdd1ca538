// Which of WordNet's nouns name things. The dictionary favours a title, and tells its kind, but a title need not be in it.
import { type NounSense, nounSenses } from '#methods/language/wordnet.ts'

/** Every painting is one of these, so none of them answers what is in it. */
const KINDS_OF_PICTURE = ['picture', 'graphic art', 'portrayal', 'genre', 'masterpiece']

const isA = ({ names, kinds }: NounSense, kind: string) => names.includes(kind) || kinds.includes(kind)

/** Something that a picture can show, and that is no person. Of single things, only what was built or has a shape to know it by. */
export function isThing(sense: NounSense): boolean {
  const { category, kinds, isInstance } = sense
  if (!category || category === 'person' || !kinds.includes('physical entity')) return false
  if (KINDS_OF_PICTURE.some((kind) => isA(sense, kind))) return false
  return (
    !isInstance ||
    category === 'artifact' ||
    ['peak', 'natural elevation', 'waterfall'].some((kind) => kinds.includes(kind))
  )
}

export const isNamedPerson = ({ category, isInstance }: NounSense) => category === 'person' && isInstance

export const thingSenses = (noun: string) => nounSenses(noun).filter(isThing)

/** Whether its commonest sense is a thing. People's names are passed over: WordNet's first crane is a novelist. */
export function isPlainThing(noun: string): boolean {
  const commonest = nounSenses(noun).find((sense) => !isNamedPerson(sense))
  return commonest !== undefined && isThing(commonest)
}

/** Whether the noun can mean that kind of thing, or a narrower one. */
export const isOfKind = (noun: string, kind: string) => thingSenses(noun).some((sense) => isA(sense, kind))

/** The noun with the capitals that the dictionary gives it: `Bernese mountain dog`. */
export const dictionarySpelling = (noun: string) =>
  thingSenses(noun)[0]?.names.find((name) => name.toLowerCase() === noun)

export const toPrompt = (name: string) => `a photo of a ${name}`
