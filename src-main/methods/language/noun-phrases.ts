// Cuts a phrase into noun phrases and the words that link them: [a woman] seated at [a table], holding [a knife].
import { type TaggedWord, tagWords } from './parts-of-speech.ts'

export interface NounPhrase {
  /** The words between the previous noun phrase and this one. */
  link: TaggedWord[]
  /** Its determiners, numbers, adjectives and noun modifiers. */
  modifiers: TaggedWord[]
  head: TaggedWord
}

const isNoun = (word: TaggedWord | undefined) => word?.tag === 'NOUN' || word?.tag === 'PROPN'
const opensPhrase = (word: TaggedWord | undefined) => word?.tag === 'DET' || word?.tag === 'NUM' || word?.tag === 'PRON'

/** Whether the word at `index` belongs to the noun phrase that continues to its right. */
function isModifier(words: TaggedWord[], index: number): boolean {
  const before = words[index - 1]
  const { text, tag } = words[index] ?? {}
  if (opensPhrase(words[index + 1])) return false
  if (text === '-') return true
  // "a flowing robe" and "a long, dark coat", but not "a man holding flowers" or "trees and rocks".
  const followsModifier =
    before?.tag === 'ADJ' || before?.tag === 'ADV' || before?.tag === 'DET' || before?.text === '-'
  if (tag === 'VERB') return followsModifier || (before?.text === ',' && words[index - 2]?.tag === 'ADJ')
  if (text === ',' || tag === 'CCONJ')
    return before?.tag === 'ADJ' || (before?.text === ',' && words[index - 2]?.tag === 'ADJ')
  return tag === 'ADJ' || tag === 'ADV' || isNoun(words[index]) || opensPhrase(words[index])
}

/** The tagger needs a whole sentence to tell nouns from verbs. */
const FRAME = 'It shows '

/** The offsets of the words are those in `phrase`. */
export function findNounPhrases(phrase: string): NounPhrase[] {
  const words = tagWords(FRAME + phrase)
    .slice(2)
    .map((word) => ({ ...word, start: word.start - FRAME.length, end: word.end - FRAME.length }))
  const phrases: NounPhrase[] = []
  let linkStart = 0
  for (const [index, head] of words.entries()) {
    const next = words[index + 1]
    if (!isNoun(head) || isNoun(next) || next?.text === '-') continue
    let start = index
    while (start > linkStart && isModifier(words, start - 1)) start--
    phrases.push({ link: words.slice(linkStart, start), modifiers: words.slice(start, index), head })
    linkStart = index + 1
  }
  return phrases
}
