// Whether a sentence makes sense when it is taken out of its text.
import { hasMainClause, isBalanced } from './clauses.ts'
import { NON_PROSE } from './glosses.ts'
import { type TaggedWord, tagWords } from './parts-of-speech.ts'
import { nounMeaning } from './wordnet.ts'

const wordSet = (list: string) => new Set(list.split(/\s+/))

const WORK_NOUNS = wordSet(
  'painting picture work artwork canvas panel fresco altarpiece portrait piece composition scene image print drawing study',
)
/** These point back to the previous sentence: when they open one, and anywhere in one. */
const CONNECTIVES =
  wordSet(`it its we i that such both each here there then thus also so instead moreover furthermore additionally similarly
  likewise therefore consequently hence indeed meanwhile later afterwards finally eventually subsequently another other others some rather still again`)
const BACK_REFERENCES = wordSet(
  'however nevertheless nonetheless these latter former aforementioned example instance addition thereafter',
)
const SEQUENCES = wordSet('other same first second third last next following two')
const CLASS_NOUNS = wordSet('technique method genre movement school project trip journey term')
const PERSONAL_PRONOUNS = wordSet('he she his her him they them their')

const lower = (word: TaggedWord | undefined) => word?.text.toLowerCase() ?? ''
const isWorkNounNear = (words: TaggedWord[], index: number) =>
  words.slice(index + 1, index + 3).some((word) => WORK_NOUNS.has(lower(word)))

/** "the painting", "this small portrait". Such a phrase means the work being described only in its own article. */
export const refersToTheWork = (words: TaggedWord[]) =>
  words.some(
    (word, index) =>
      (lower(word) === 'this' && isWorkNounNear(words, index)) ||
      (lower(word) === 'the' && WORK_NOUNS.has(lower(words[index + 1])) && lower(words[index + 2]) !== 'of'),
  )

/** A "he" or "they" is clear only if someone has been named before it, or is about to be: "In his youth, Titian…". */
function hasDanglingPronoun(words: TaggedWord[]): boolean {
  const index = words.findIndex((word) => PERSONAL_PRONOUNS.has(lower(word)))
  if (index < 0) return false
  const isPlural = lower(words[index]).startsWith('the')
  const canBeMeant = ({ tag, lemma, text }: TaggedWord, position: number) =>
    (tag === 'PROPN' && words[position - 1]?.tag !== 'ADP') ||
    (tag === 'NOUN' &&
      (isPlural
        ? text !== lemma || lemma === 'people'
        : nounMeaning(lemma).category === 'person' || lemma === 'figure'))
  return !words.slice(0, index).some(canBeMeant)
}

/** "made the technique dominant" means one that an earlier sentence named, and "the technique of fresco" does not. */
function hasBareReference(words: TaggedWord[]): boolean {
  return words.some((word, index) => {
    const [noun, next] = words.slice(index + 1)
    const isQualified = ['of', 'that', 'which', 'known', 'called'].includes(lower(next)) || next?.tag === 'NOUN'
    return lower(word) === 'the' && CLASS_NOUNS.has(noun?.text ?? '') && !isQualified
  })
}

export function dependsOnPrevious(words: TaggedWord[]): boolean {
  const [first, second] = words
  const opensWithConnective =
    first?.tag === 'CCONJ' ||
    CONNECTIVES.has(lower(first)) ||
    (lower(first) === 'the' && SEQUENCES.has(second?.text ?? ''))
  const pointsBack = (word: TaggedWord, index: number) =>
    BACK_REFERENCES.has(lower(word)) ||
    (lower(word) === 'this' && !isWorkNounNear(words, index)) ||
    (['year', 'time', 'period'].includes(lower(word)) &&
      ['that', 'same', 'following', 'next'].includes(lower(words[index - 1])))
  return opensWithConnective || words.some(pointsBack) || hasDanglingPronoun(words) || hasBareReference(words)
}

const MIN_LENGTH = 35

/** Whether it is punctuated as a sentence, and free of markup. */
export const isCleanProse = (text: string) =>
  isBalanced(text) && /^\p{Lu}.*[\p{L}\d)"”]\.["”]?$/u.test(text) && !NON_PROSE.test(text)

/** Extractors leave captions, lists and markup among an article's sentences. */
const isWellFormed = (text: string, words: TaggedWord[]) =>
  isCleanProse(text) && text.length >= MIN_LENGTH && hasMainClause(words)

export function standsAlone(text: string): boolean {
  const words = tagWords(text)
  return isWellFormed(text, words) && !dependsOnPrevious(words)
}
