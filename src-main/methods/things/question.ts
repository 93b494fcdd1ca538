// Reads a question on a picture, in English: what it asks for, of what kind, and on which side.
import type { Question } from '#shared/api/things.ts'
import { type TaggedWord, tagWords } from '#methods/language/parts-of-speech.ts'
import { nounSenses } from '#methods/language/wordnet.ts'
import { isThing } from './dictionary.ts'

const SIDES = ['left', 'right', 'top', 'bottom'] as const
const MAKERS = ['painter', 'artist', 'maker', 'author']
const MAKING = ['paint', 'make', 'draw', 'create']
const WORKS = ['painting', 'picture', 'work', 'artwork', 'print']
const SUBJECTS = ['subject', 'story', 'scene', 'saint', 'person']
/** These narrow nothing: "what type of object?". */
const VAGUE_NOUNS = ['thing', 'object', 'type', 'photo', 'photograph', 'image']

/** The nouns that are asked about. In "what is on the table?" and "the bird in the tree", a noun after a preposition is only a place. */
function listAskedNouns(words: TaggedWord[]): string[] {
  const end = words.findIndex(({ tag, lemma }, index) => index > 0 && tag === 'ADP' && lemma !== 'of')
  return words.slice(0, end < 0 ? undefined : end).flatMap(({ tag, text, lemma }, index) => {
    const previous = words[index - 1]?.text
    // The tagger takes the noun of "what building?" for a verb.
    if (tag === 'VERB' && (previous === 'what' || previous === 'which')) return text
    return tag === 'NOUN' || tag === 'PROPN' ? [...(previous ? [`${previous} ${lemma}`] : []), lemma] : []
  })
}

const namesKindOfThing = (noun: string) =>
  ![...VAGUE_NOUNS, ...WORKS, ...SIDES].includes(noun) && nounSenses(noun).slice(0, 2).some(isThing)

/** "Who painted it?", "whose work is it?" and "who is it by?", but not "who is in this painting?" or "who is by the door?". */
function asksWhoMadeIt(tagged: TaggedWord[]): boolean {
  const words = tagged.filter(({ tag }) => tag !== 'PUNCT')
  return words.some(({ text, lemma }, index) => {
    if (text === 'by') return index === 0 || index === words.length - 1
    return WORKS.includes(text) ? words[index - 1]?.text === 'whose' : [...MAKING, ...MAKERS].includes(lemma)
  })
}

export function readQuestion(text: string): Question {
  if (!text.trim()) return { asks: 'thing' }
  const words = tagWords(text.toLowerCase())
  if (words.some(({ lemma }) => ['who', 'whom', 'whose'].includes(lemma)))
    return { asks: asksWhoMadeIt(words) ? 'author' : 'theme' }
  const nouns = listAskedNouns(words)
  const asksFor = (these: string[]) => nouns.some((noun) => these.includes(noun))
  if (asksFor(MAKERS)) return { asks: 'author' }
  if (asksFor(SUBJECTS)) return { asks: 'theme' }
  const kind = nouns.find(namesKindOfThing)
  if (!kind && asksFor(WORKS)) return { asks: 'correct' }
  const side = SIDES.find((name) => words.some(({ text: word }) => word === name))
  return { asks: 'thing', ...(kind && { kind }), ...(side && { side }) }
}
