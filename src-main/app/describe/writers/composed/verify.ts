// Decides whether a sentence that a language model wrote may stand, and which of its notes it rests on.
import { ETHNICITY } from '#shared/ethnicity.ts'
import { plainText, restsOn, type Sentence, sourcesOf, toldIn } from '#shared/description.ts'
import type { NonEmpty } from '#shared/lists.ts'
import { foldedWords } from '#shared/text.ts'
import type { Work } from '#shared/work.ts'
import { hasMainClause, isBalanced } from '#methods/language/clauses.ts'
import type { Infer } from '#methods/language/entailment.ts'
import { tagWords } from '#methods/language/parts-of-speech.ts'
import { dependsOnPrevious, refersToTheWork } from '#methods/language/self-contained.ts'
import { findUnsourcedName, findUnsourcedNumber } from '../../support/rules.ts'
import { stemsOf } from '../../support/statements.ts'
import { losesDoubt, touchesDoubtfulRecord } from './doubts.ts'

export type Fault =
  | 'not prose'
  | 'no source'
  | 'two sources'
  | 'generality'
  | 'antecedent'
  | 'record'
  | 'name or number'
  | 'doubt'
  | 'not entailed'
  | 'incomplete'

const MIN_ENTAILMENT = 0.9
/** Words that join facts, and state none. */
const NEUTRAL_STEMS = stemsOf(
  'also appear depict feature include known show seen while painting picture painter artist',
)

const isBackground = ({ aspect }: Sentence) => aspect === 'record'

/** What is true of a story, a movement or a maker need not be true of this picture. */
const isGeneral = (note: Sentence) =>
  toldIn(note).every(({ source, aspect }) => source.kind === 'handbook' || aspect === 'maker')

/** The fewest notes that have a sentence's words between them, in the notes' order. The background is searched last. */
export function findNotesUsed(text: string, notes: Sentence[]): Sentence[] {
  const used: Sentence[] = []
  let missing = stemsOf(text).difference(NEUTRAL_STEMS)
  for (;;) {
    const [best] = notes
      .map((note) => ({ note, shared: stemsOf(note.text).intersection(missing) }))
      .filter(({ shared }) => shared.size)
      .sort((a, b) => Number(isBackground(a.note)) - Number(isBackground(b.note)) || b.shared.size - a.shared.size)
    if (!best) return notes.filter((note) => used.includes(note))
    used.push(best.note)
    missing = missing.difference(best.shared)
  }
}

/** A model's sentence, with the sources of the notes that it was verified against. */
export function toVerifiedSentence(text: string, used: NonEmpty<Sentence>, model: string): Sentence {
  const { source, aspect } = used.find((note) => !isBackground(note)) ?? used[0]
  const sources = [...new Set([source, ...used.flatMap(sourcesOf)])]
  const composed = { model, from: [...new Set(used.flatMap(restsOn))] }
  return { text, source, ...(sources.length > 1 && { sources }), ...(aspect && { aspect }), composed }
}

/** Whether a sentence tells its reader what to do. A model might obey one, and an entailment model would then agree with it. */
export function givesOrders(text: string): boolean {
  const words = tagWords(text)
  const opensClause = (index: number) => index === 0 || /^[:;.!?[(“"]$/.test(words[index - 1]?.text ?? '')
  return words.some(({ text: word, lemma, tag }, index) => {
    const isBareVerb = tag === 'VERB' && word.toLowerCase() === lemma
    return /^(?:you|your|please|must|should|shall)$/i.test(word) || (isBareVerb && opensClause(index))
  })
}

function isProse(text: string): boolean {
  const hasMarkup = /[*#<>[\]{}|`_\\]|^[-•\d]+[.)]? /.test(text)
  // After an aside, as in "Catherine, leaning on her wheel, gazes up", the tagger takes the verb for a noun or a participle.
  const isSentence = hasMainClause(tagWords(text)) || /^[^,]+,.+, \p{Ll}+(?:ed|s) /u.test(text)
  return /[.!?]["”’)]?$/.test(text) && !hasMarkup && isBalanced(text) && isSentence && !givesOrders(text)
}

const MAX_PARAPHRASED_SHARE = 0.65

/** An entailment model lets "influenced" pass for "referenced", and "a serene portrait" for "a portrait". So a retelling keeps its notes' words. */
function addsWords(text: string, used: Sentence[], isParaphrase: boolean): boolean {
  const stems = stemsOf(text)
  const added = stems.difference(stemsOf(plainText(used))).difference(NEUTRAL_STEMS)
  if (isParaphrase) return added.size > MAX_PARAPHRASED_SHARE * stems.size
  if (!used.some(({ source }) => source.kind === 'picture')) return added.size > 0
  // A list of what was seen in the picture needs verbs and prepositions to become a sentence, but no more things.
  const things = tagWords(text).filter(({ tag }) => ['NOUN', 'PROPN', 'ADJ'].includes(tag))
  return !stemsOf(plainText(things)).isDisjointFrom(added)
}

/** For each adjective that stands before nouns, their stems. */
function listQualified(text: string): Map<string, Set<string>> {
  const words = tagWords(text)
  const qualified = new Map<string, Set<string>>()
  for (const [index, { lemma, tag }] of words.entries()) {
    const rest = words.slice(index + 1)
    const phrase = rest.slice(
      0,
      rest.findIndex((word) => !['ADJ', 'NOUN', 'PROPN'].includes(word.tag)),
    )
    const nouns = stemsOf(plainText(phrase.filter((word) => word.tag !== 'ADJ')))
    if (tag === 'ADJ' && nouns.size) qualified.set(lemma, nouns.union(qualified.get(lemma) ?? new Set()))
  }
  return qualified
}

/** "A red dog beside a boat", from "a dog beside a red boat". */
function movesAdjective(text: string, passage: string): boolean {
  const inPassage = listQualified(passage)
  const known = stemsOf(passage)
  return [...listQualified(text)].some(
    ([adjective, nouns]) => !nouns.isDisjointFrom(known) && inPassage.get(adjective)?.isDisjointFrom(nouns),
  )
}

/** Joined, the facts of two sources say more than either does, and an entailment model seldom notices. */
const mixesSources = (told: Sentence[]) => new Set(told.map(({ source }) => `${source.kind} ${source.title}`)).size > 1

export interface Verification {
  work: Work
  infer: Infer
  /** The notes that the sentence has its words from. */
  used: Sentence[]
  /** Whether the sentence before it is the one that its notes lead a reader to expect. */
  followsOn: boolean
  isParaphrase: boolean
}

/** The rules come first, since they cost nothing. */
export async function findFault(text: string, verification: Verification): Promise<Fault | undefined> {
  const { work, infer, used, followsOn, isParaphrase } = verification
  if (!isProse(text)) return 'not prose'
  const passage = plainText(used)
  const told = used.filter((note) => !isBackground(note))
  if (!told.length || addsWords(text, used, isParaphrase) || movesAdjective(text, passage)) return 'no source'
  if (mixesSources(told)) return 'two sources'
  const claimsThisWork = (wording: string) => refersToTheWork(tagWords(wording))
  if (told.every(isGeneral) && claimsThisWork(text) && !told.some((note) => claimsThisWork(note.text)))
    return 'generality'
  if (!followsOn && dependsOnPrevious(tagWords(text))) return 'antecedent'
  if (touchesDoubtfulRecord(text, work)) return 'record'
  const ethnicities = foldedWords(text.match(new RegExp(ETHNICITY, 'gi'))?.join(' ') ?? '')
  const addsEthnicity = ethnicities.some((word) => !foldedWords(passage).includes(word))
  if (addsEthnicity || (findUnsourcedNumber(text, passage) ?? findUnsourcedName(text, passage))) return 'name or number'
  if (losesDoubt(text, used)) return 'doubt'
  return (await infer(passage, text)).entailment < MIN_ENTAILMENT ? 'not entailed' : undefined
}
