// Works out the source of each sentence in a typed text, from whether it was kept, reworded or pasted.
import type { Sentence } from '#shared/description.ts'
import { isEditOf, isPastedFrom, MIN_PASTED_WORDS } from '#shared/rewording.ts'
import { splitSentences } from '#shared/sentences.ts'
import { foldedWords, normaliseSpace } from '#shared/text.ts'
import { type Library, readArticle, searchFullText } from '#data/library/library.ts'
import { extractQuotations, type Quotation } from '#methods/language/quotations.ts'

export interface TypingContext {
  by: string
  /** The text before the edit. */
  before: Sentence[]
  /** Sentences that keep their source if typed verbatim. Where two have the same wording, the first wins. */
  usable: Sentence[]
  /** Sentences whose source has changed or is restricted. If pasted, one becomes the person's, with a credit to its source. */
  outdated: Sentence[]
}

/** The sentence itself if it has a source or a model worded it, else the sentence that it was reworded from, if any. */
const sourcedOriginal = (sentence: Sentence | undefined) =>
  sentence?.source.kind === 'person' && !sentence.composed ? sentence.source.from : sentence

export const personSentence = (text: string, by: string, original?: Sentence): Sentence => ({
  text,
  source: { kind: 'person', title: by, passage: '', ...(original && { from: original }) },
})

/** Finds a sentence that was pasted whole from any article of the library, even one that this work never opened. */
export function findPastedInLibrary(library: Library, sentence: string): Quotation[] {
  const words = foldedWords(sentence)
  if (words.length < MIN_PASTED_WORDS) return []
  const [hit] = searchFullText(library, `"${words.join(' ')}"`, 1)
  const article = hit && readArticle(library, hit.title)
  if (!article) return []
  return extractQuotations(article, Infinity).filter(({ original }) => isPastedFrom(sentence, original))
}

/** Splits a text into sentences, without splitting any sentence that is a key of `known`. */
function splitKeepingKnown(text: string, known: Map<string, Sentence>): string[] {
  const pieces = splitSentences(normaliseSpace(text))
  const sentences: string[] = []
  while (pieces.length) {
    // A known sentence may span several pieces: a title such as "Fine Wind. Clear Morning" has a stop in it.
    const pieceCount = [1, 2, 3, 4].find((length) => known.has(pieces.slice(0, length).join(' '))) ?? 1
    sentences.push(pieces.splice(0, pieceCount).join(' '))
  }
  return sentences
}

/**
 * A typed sentence that is in `usable` keeps its source, even under another topic. Any other is the person's own,
 * and credits a source only if it rewords a sentence that it replaced or contains a run of pasted words.
 */
export function attributeSentences(text: string, { by, before, usable, outdated }: TypingContext): Sentence[] {
  const known = new Map(
    [...before, ...usable].toReversed().map((sentence) => [normaliseSpace(sentence.text), sentence]),
  )
  const typed = splitKeepingKnown(text, known)
  const replaced = before.filter((sentence) => !typed.includes(normaliseSpace(sentence.text)))
  const creditable = [...usable, ...outdated].filter(({ source }) => source.kind !== 'person' && source.title !== null)
  return typed.map((typedSentence) => {
    const unchanged = known.get(typedSentence)
    if (unchanged) return unchanged
    const edited = replaced.filter((previous) => isEditOf(typedSentence, previous.text))
    const wasPasted = (source: Sentence) =>
      normaliseSpace(source.text) === typedSentence || isPastedFrom(typedSentence, source.text)
    const original = edited.length ? edited.map(sourcedOriginal).find(Boolean) : creditable.find(wasPasted)
    return personSentence(typedSentence, by, original)
  })
}
