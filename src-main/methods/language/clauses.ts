// Shortens a sentence by cutting it where a clause ends.
import { countWords } from '#shared/text.ts'
import { mentionsDispute } from './disputes.ts'
import { BRACKET, isHedge } from './glosses.ts'
import { type TaggedWord, tagWords } from './parts-of-speech.ts'

const MIN_WORDS = 9
/** After a comma, these begin something that the sentence is complete and true without. */
const DISPENSABLE = [
  'which',
  'where',
  'who',
  'whose',
  'whom',
  'while',
  'with',
  'including',
  'such',
  'especially',
  'particularly',
  'notably',
  'as',
]
/** What follows these qualifies what went before. */
const QUALIFIERS = ['but', 'although', 'though', 'however', 'yet', 'accord', 'according', 'unless', 'or', 'not']
export const SUBORDINATORS = [
  'when',
  'while',
  'although',
  'though',
  'after',
  'before',
  'as',
  'if',
  'because',
  'since',
  'whereas',
]

/** "-ed" is a participle after a comma or at the start: "Painted in Rome, …". */
export function isFiniteVerb({ tag, text }: TaggedWord, index: number, words: TaggedWord[]): boolean {
  const before = words[index - 1]
  if (tag === 'AUX') return !text.endsWith('ing') && before?.text !== 'to'
  const isParticiple =
    text.endsWith('ing') || (!text.endsWith('s') && (!before || before.text === ',' || words[index + 1]?.text === 'by'))
  return tag === 'VERB' && !isParticiple && before?.text !== 'to' && before?.tag !== 'DET'
}

/**
 * The tagger takes the verbs of "Reapers rest under a tree" and "His style combines delicate lines" for nouns. But a
 * plural seldom qualifies another noun, and a noun is seldom followed at once by an article or an adjective.
 */
function isMistakenVerb({ tag, text }: TaggedWord, index: number, words: TaggedWord[]): boolean {
  const before = words[index - 1]
  if (tag !== 'NOUN' || (before?.tag !== 'NOUN' && before?.tag !== 'PROPN')) return false
  const agrees = before.text.endsWith('s') !== text.endsWith('s')
  // In "a crow perches on", the article rules out a plural.
  const mayBePlural = text.endsWith('s') && !['a', 'an'].includes(words[index - 2]?.text.toLowerCase() ?? '')
  const followers = mayBePlural ? ['DET', 'ADJ'] : ['DET', 'ADJ', 'ADP']
  return agrees && followers.includes(words[index + 1]?.tag ?? '')
}

/** Whether the words have a verb that is not in a relative clause or an opening "When …,". */
export function hasMainClause(words: TaggedWord[]): boolean {
  const start = SUBORDINATORS.includes(words[0]?.lemma ?? '') ? words.findIndex(({ text }) => text === ',') : 0
  const main = start < 0 ? [] : words.slice(start)
  const relatives = main.filter(({ lemma }) => ['who', 'which', 'whose'].includes(lemma)).length
  const firstVerb = main.findIndex(isFiniteVerb)
  if (firstVerb < 0) return main.some(isMistakenVerb)
  const isInRelative = main.slice(0, firstVerb).some(({ lemma }) => ['who', 'which', 'whose', 'that'].includes(lemma))
  return !isInRelative || main.filter(isFiniteVerb).length > relatives + 1
}

function endsClause(words: TaggedWord[], index: number): boolean {
  const mark = words[index]?.text
  const [next, ...rest] = words.slice(index + 1)
  if (!next || QUALIFIERS.includes(next.lemma)) return false
  if (mark === ';') return true
  // "…was a Dutch painter and draughtsman who…" has no comma, and a bare "and was" begins a second predicate.
  if (mark === 'and') return next.tag === 'AUX' && words[index - 1]?.text !== ','
  if (mark !== ',' || ['ADJ', 'CCONJ', 'SCONJ'].includes(words[index - 1]?.tag ?? '')) return false
  // A list's last "and" is followed by no verb.
  if (next.lemma === 'and')
    return rest
      .slice(0, 4)
      .some(
        ({ tag }, position) =>
          tag === 'AUX' || (tag === 'VERB' && position < 2 && !rest[position]?.text.endsWith('ing')),
      )
  return (
    DISPENSABLE.includes(next.lemma) || (next.tag === 'VERB' && (next.text.endsWith('ing') || rest[0]?.tag === 'ADP'))
  )
}

/** Whether every bracket and quotation mark is closed. */
export const isBalanced = (text: string) =>
  text.split('(').length === text.split(')').length &&
  text.split('"').length % 2 === 1 &&
  text.split('“').length === text.split('”').length

/** The sentence, or its longest opening clauses, in at most `maxWords`. Undefined if no cut leaves it whole and true. */
export function cutToClause(sentence: string, maxWords: number): string | undefined {
  if (countWords(sentence) <= maxWords) return sentence
  const text = sentence.replace(BRACKET, (bracket) => (isHedge(bracket) ? bracket : ''))
  if (countWords(text) <= maxWords) return text
  if (mentionsDispute(text)) return undefined
  const words = tagWords(text)
  const cuts = [...words.keys()].filter((index) => endsClause(words, index) && hasMainClause(words.slice(0, index)))
  return cuts
    .map((index) => text.slice(0, words[index]?.start).trimEnd())
    .findLast((head) => countWords(head) <= maxWords && countWords(head) >= MIN_WORDS && isBalanced(head))
    ?.concat('.')
}
