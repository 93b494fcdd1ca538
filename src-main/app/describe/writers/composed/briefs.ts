// What the language model is given for each text, out of the facts that the sourced writer chose.
import type { HouseStyle } from '#shared/api/review.ts'
import { plainText, type Sentence } from '#shared/description.ts'
import { countWords } from '#shared/text.ts'
import { hasRealTitle, type Work } from '#shared/work.ts'
import { cutToClause } from '#methods/language/clauses.ts'
import { labelTask, titleNote, topicTask } from '../../lang/en/prompts.ts'
import { chooseForVisitor, findOwnLabel, type SentencesByTopic, shortenForLabel } from '../sourced/readers.ts'

/** One text to write. */
export interface Brief {
  task: string
  notes: Sentence[]
  /** The model may draw on these too, but they are never quoted. */
  background?: Sentence[]
  /** Notes that keep their own words, and that the model never sees. */
  isOnlyQuoted(note: Sentence): boolean
  maxWords: number
  /** Whether the model is asked for other words than the notes have. */
  isParaphrase?: boolean
  /** Whether the model may leave a note out. Otherwise it is quoted, if there is room. */
  mayOmit: boolean
  /** A label opens on this object, so its first note is quoted if the model begins with another. */
  keepsOpening?: boolean
  /** May shorten a sentence, or refuse it. */
  adapt?(sentence: Sentence): Sentence | undefined
}

/** A sentence of the model's that cannot be cut may run this far over the limit, and the checks warn of it. */
const SENTENCE_LEEWAY = 1.25

/**
 * Code words the record. The handbook, a label that the museum wrote and what a person typed were written for visitors
 * already, and a model makes them worse.
 */
const isOnlyQuoted = ({ aspect, source }: Sentence) =>
  aspect === 'record' || ['handbook', 'person', 'model'].includes(source.kind) || source.labelPosition !== undefined

const isDefinition = ({ aspect, source }: Sentence) => aspect === 'manner' && source.kind === 'handbook'
const isScene = ({ aspect, source }: Sentence) => aspect === 'shown' && source.kind === 'picture'

const wordsIn = (sentences: Sentence[]) => countWords(plainText(sentences))

const titleBackground = ({ title }: Work): Sentence => ({
  text: titleNote(title),
  source: { kind: 'record', title: null, passage: `Title: ${title}` },
  aspect: 'record',
})

/** Given any other work's title, a model only repeats it. */
function listBackground(work: Work, notes: Sentence[]): Sentence[] {
  const isPortrait = notes.some((note) => isScene(note) && note.text.includes('portrait'))
  return isPortrait && hasRealTitle(work) ? [titleBackground(work)] : []
}

function fitToLabel(sentence: Sentence, style: HouseStyle): Sentence | undefined {
  if (!sentence.composed) return shortenForLabel(sentence, style)
  const isNearEnough = countWords(sentence.text) <= SENTENCE_LEEWAY * style.sentenceWords
  const text = isNearEnough ? sentence.text : cutToClause(sentence.text, style.sentenceWords)
  return text ? { ...sentence, text } : undefined
}

/** Undefined if there is nothing to retell, or the museum has a label of its own. */
export function labelBrief(topics: SentencesByTopic, work: Work, style: HouseStyle): Brief | undefined {
  if (findOwnLabel(topics, style).length) return undefined
  const chosen = chooseForVisitor(topics, style.labelWords, { condensedWords: style.sentenceWords })
  // The text goes from this object to its maker, and only then to a whole movement.
  const notes = chosen.toSorted((a, b) => Number(isDefinition(a)) - Number(isDefinition(b)))
  if (notes.every(isOnlyQuoted)) return undefined
  return {
    task: labelTask(Math.max(style.sentenceWords, style.labelWords - wordsIn(notes.filter(isOnlyQuoted)))),
    notes,
    background: listBackground(work, notes),
    isOnlyQuoted,
    maxWords: style.labelWords,
    mayOmit: true,
    keepsOpening: true,
    adapt: (sentence) => fitToLabel(sentence, style),
  }
}

/** Undefined if there is only a short quotation to retell. */
export function topicBrief(notes: Sentence[], work: Work, { sentenceWords }: HouseStyle): Brief | undefined {
  const retold = notes.filter((note) => !isOnlyQuoted(note))
  if (wordsIn(retold) <= sentenceWords && !retold.some(isScene)) return undefined
  const background = listBackground(work, notes)
  return { task: topicTask(wordsIn(retold)), notes, background, isOnlyQuoted, maxWords: Infinity, mayOmit: false }
}
