// Has a language model retell some sourced sentences, its notes. Each sentence is verified as it arrives, and one that
// fails gives way to the notes that it drew on.
import type { HouseStyle } from '#shared/api/review.ts'
import type { Sentence } from '#shared/description.ts'
import { isNonEmpty } from '#shared/lists.ts'
import { splitParagraphs, splitSentences } from '#shared/sentences.ts'
import { countWords, normaliseSpace } from '#shared/text.ts'
import type { Work } from '#shared/work.ts'
import { type LanguageModel, type ReplyPiece, withoutThoughts } from '#platform/language-model/language-model.ts'
import { mentionsDispute } from '#methods/language/disputes.ts'
import type { Infer } from '#methods/language/entailment.ts'
import { buildPrompt, type HouseVoice } from '../../lang/en/prompts.ts'
import { inHouseSpelling } from '../../lang/en/spelling.ts'
import type { Brief } from './briefs.ts'
import { touchesDoubtfulRecord } from './doubts.ts'
import { GrowingText, shareFoundIn } from './growing-text.ts'
import { type Fault, findFault, findNotesUsed, givesOrders, toVerifiedSentence } from './verify.ts'

/** What stays the same for all of a work's texts. */
export interface Composer {
  model: LanguageModel
  infer: Infer
  work: Work
  style: HouseStyle
  voice: HouseVoice
  signal: AbortSignal
}

export interface Written {
  sentences: Sentence[]
  /** What was wrong with each of the model's sentences that did not stand. */
  faults: Fault[]
  /** Whether a sentence was left out for lack of room. */
  ranOutOfRoom: boolean
}

const TOKENS_A_WORD = 2
/** With fewer words left than this, no sentence is waited for. */
const MIN_SENTENCE_WORDS = 8
/** A model that has gone astray so often does not come back. */
const MAX_FAULTS = 4

/** A sentence is whole once the next has begun, or the model has chosen to stop. */
async function* toSentences(pieces: AsyncIterable<ReplyPiece>): AsyncGenerator<string> {
  let reply = ''
  let yielded = 0
  for await (const { text, isEnd } of pieces) {
    reply += text
    const sentences = splitParagraphs(withoutThoughts(reply)).map(normaliseSpace).flatMap(splitSentences)
    const whole = isEnd ? sentences : sentences.slice(0, -1)
    yield* whole.slice(yielded)
    yielded = Math.max(yielded, whole.length)
  }
}

const MIN_RETOLD_SHARE = 0.6
const MIN_ENTAILMENT_OF_NOTE = 0.5

/** A paraphrase has other words, so it must entail the note in its turn. */
async function tellsAllOf(note: Sentence, retelling: string, { isParaphrase }: Brief, infer: Infer): Promise<boolean> {
  if (!isParaphrase) return shareFoundIn(note.text, retelling) >= MIN_RETOLD_SHARE
  return (await infer(retelling, note.text)).entailment >= MIN_ENTAILMENT_OF_NOTE
}

export async function writeFromNotes(
  { model, infer, work, style, voice, signal }: Composer,
  brief: Brief,
  onProgress: (sentences: Sentence[]) => void,
): Promise<Written> {
  const { task, notes, background = [], isOnlyQuoted, maxWords, isParaphrase = false, mayOmit, keepsOpening } = brief
  const isSafe = ({ text }: Sentence) =>
    !touchesDoubtfulRecord(text, work) && !mentionsDispute(text) && !givesOrders(text)
  const given = notes.filter((note) => !isOnlyQuoted(note) && isSafe(note))
  const kept = notes.filter((note) => !given.includes(note))
  const shown = [...background.filter(isSafe), ...given]
  const noteTexts = shown.map(({ text }) => text)
  const maxTokens = TOKENS_A_WORD * Math.min(maxWords, 2 * countWords(noteTexts.join(' ')))
  const request = { messages: buildPrompt(noteTexts, task, voice, style), maxTokens }

  const text = new GrowingText(brief, kept)
  const faults: Fault[] = []
  async function take(written: string): Promise<void> {
    const copied = given.find((note) => note.text === written)
    const used = copied ? [copied] : findNotesUsed(written, shown)
    // A note that the model never saw keeps its place, and so does one that it may not omit.
    const place = notes.findIndex((note) => used.includes(note))
    text.quote(
      (note, index) =>
        index < place &&
        ((index === 0 && keepsOpening) || kept.includes(note) || (!mayOmit && !text.retellingOf(note))),
    )
    if (text.repeats(written) || used.some(text.quotes)) return
    if (copied) return text.quote((note) => note === copied)

    const fault = await findFault(written, { work, infer, used, followsOn: used.some(text.leadsUpTo), isParaphrase })
    if (!fault && isNonEmpty(used))
      return text.add(toVerifiedSentence(inHouseSpelling(written, style), used, model.name), used)
    faults.push(fault ?? 'no source')
    // It may have been the second half of a note.
    if (!mayOmit) used.forEach((note) => text.giveWay(note))
    text.quote((note) => used.includes(note))
  }

  for await (const written of given.length ? toSentences(model.reply(request, signal)) : []) {
    await take(written)
    onProgress(text.sentences)
    if (text.wordsLeft < MIN_SENTENCE_WORDS || faults.length >= MAX_FAULTS) break
  }
  for (const note of mayOmit ? [] : given) {
    const retelling = text.retellingOf(note)
    if (!retelling || (await tellsAllOf(note, retelling, brief, infer))) continue
    faults.push('incomplete')
    text.giveWay(note)
  }
  const hasChosen = mayOmit && !faults.length && given.some(text.tells)
  text.quote((note) => kept.includes(note) || (mayOmit ? !hasChosen : !text.retellingOf(note)))
  return { sentences: text.sentences, faults, ranOutOfRoom: text.ranOutOfRoom }
}
