import { plainText, type Sentence } from '#shared/description.ts'
import { countWords } from '#shared/text.ts'
import { stemsOf } from '../../support/statements.ts'
import type { Brief } from './briefs.ts'

/** A sentence that has more than this share of its words from earlier ones says nothing new. */
const MAX_REPEATED_SHARE = 0.7
const MIN_TOLD_SHARE = 0.25

/** A text as it grows, with the notes that each of its sentences tells. */
export class GrowingText {
  readonly #entries: { sentence: Sentence; told: Sentence[] }[] = []
  readonly #brief: Brief

  constructor(brief: Brief) {
    this.#brief = brief
  }

  get sentences(): Sentence[] {
    return this.#entries.map(({ sentence }) => sentence)
  }

  get wordsLeft(): number {
    return this.#brief.maxWords - countWords(plainText(this.sentences))
  }

  /** The notes of the last sentence. */
  get #lastTold(): Sentence[] {
    return this.#entries.at(-1)?.told ?? []
  }

  quotes = (note: Sentence) =>
    this.#entries.some(({ sentence, told }) => told.includes(note) && sentence.composed === note.composed)

  /** A sentence that takes only a name from a note has not told it. */
  tells = (note: Sentence) => {
    const tellers = this.#entries.flatMap(({ sentence, told }) => (told.includes(note) ? sentence : []))
    const stems = stemsOf(note.text)
    return this.quotes(note) || stems.intersection(stemsOf(plainText(tellers))).size > MIN_TOLD_SHARE * stems.size
  }

  repeats(text: string): boolean {
    const stems = stemsOf(text)
    return stems.intersection(stemsOf(plainText(this.sentences))).size > MAX_REPEATED_SHARE * stems.size
  }

  /** Returns false if there is no room for it. */
  add(candidate: Sentence, told: Sentence[]): boolean {
    const sentence = this.#brief.adapt ? this.#brief.adapt(candidate) : candidate
    if (!sentence || countWords(sentence.text) > this.wordsLeft) return false
    this.#entries.push({ sentence, told })
    return true
  }

  /** Adds, in the brief's order, the wanted notes that are not told yet. */
  quote(isWanted: (note: Sentence, index: number) => boolean): void {
    for (const note of this.#brief.notes.filter(isWanted)) if (!this.tells(note)) this.add(note, [note])
  }

  /** Takes back the last sentence while it tells only these notes. */
  withdraw(notes: Sentence[]): void {
    const isTheirs = () => this.#lastTold.every((note) => notes.includes(note))
    while (this.#entries.length && isTheirs()) this.#entries.pop()
  }
}
