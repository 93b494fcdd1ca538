// The slips of grammar that a small model makes, and that a tagger can see.
import { stemmer } from 'stemmer'
import { isFiniteVerb, SUBORDINATORS } from './clauses.ts'
import type { TaggedWord } from './parts-of-speech.ts'

const JOINING_WORDS = [...SUBORDINATORS, 'who', 'which', 'whose', 'that', 'where']

/** Undefined for a form that has no number, or that may be a participle. */
function numberOfVerb(word: TaggedWord, index: number, words: TaggedWord[]) {
  // After a preposition, it is a plural noun that the tagger has mistaken.
  if (!isFiniteVerb(word, index, words) || words[index - 1]?.tag === 'ADP') return undefined
  return word.text.endsWith('s') ? 'singular' : ['are', 'were'].includes(word.text) ? 'plural' : undefined
}

/** Whether a second verb comes with nothing to join it on: "The panel is signed on the left, is typical of his style." */
export function runsOn(words: TaggedWord[]): boolean {
  let hasVerb = false
  for (const [index, word] of words.entries()) {
    const isVerb = numberOfVerb(word, index, words) !== undefined
    if (hasVerb && isVerb) return true
    hasVerb = isVerb || (hasVerb && word.tag !== 'CCONJ' && !JOINING_WORDS.includes(word.lemma))
  }
  return false
}

const isPlural = (word: TaggedWord | undefined) =>
  word?.tag === 'NOUN' && word.text.endsWith('s') && word.text.toLowerCase() !== word.lemma

/** The last noun of the phrase that begins at `start`. */
function headFrom(words: TaggedWord[], start: number): TaggedWord | undefined {
  const rest = words.slice(start)
  const isInPhrase = ({ tag }: TaggedWord, index: number) =>
    ['NOUN', 'PROPN', 'PART'].includes(tag) || (['ADJ', 'ADV', 'VERB'].includes(tag) && rest[index - 1]?.tag !== 'NOUN')
  const end = rest.findIndex((word, index) => !isInPhrase(word, index))
  return rest.slice(0, end).findLast(({ tag }) => tag === 'NOUN')
}

function subjectDisagrees(words: TaggedWord[]): boolean {
  const verb = words.findIndex(isFiniteVerb)
  const number = words.map(numberOfVerb)[verb]
  const subject = words.slice(words.slice(0, verb).findLastIndex(({ text }) => text === ',') + 1, verb)
  const preposition = subject.findIndex(({ tag }) => tag === 'ADP')
  const head = preposition < 0 ? subject : subject.slice(0, preposition)
  if (head.some(({ lemma }) => lemma === 'and') || isPlural(head.at(-1))) return number === 'singular'
  return head.at(-1)?.tag === 'NOUN' && number === 'plural'
}

/** "a keys", "one of the best work", or "the colour of the robes are". */
export function disagreesInNumber(words: TaggedWord[]): boolean {
  const determinerDisagrees = words.some(({ text }, index) => {
    const head = headFrom(words, index + 1)
    if (/^an?$/i.test(text)) return isPlural(head)
    const followsOneOf = words[index - 2]?.lemma === 'one' && words[index - 1]?.lemma === 'of'
    return followsOneOf && text === 'the' && head !== undefined && !isPlural(head)
  })
  return determinerDisagrees || subjectDisagrees(words)
}

/** "the saint Saint Peter", or "the young the Virgin Mary", where a name brings a word that it has been given already. */
export const stutters = (words: TaggedWord[]) =>
  words.some(({ text, lemma }, index) => {
    const previous = words[index - 1]
    const repeatsArticle = lemma === 'the' && (previous?.tag === 'DET' || previous?.tag === 'ADJ')
    return repeatsArticle || stemmer(text) === stemmer(previous?.text ?? '')
  })
