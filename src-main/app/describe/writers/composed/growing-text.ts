import { plainText, type Sentence } from '#shared/description.ts'
import { countWords } from '#shared/text.ts'
import { tagWords } from '#methods/language/parts-of-speech.ts'
import { dependsOnPrevious } from '#methods/language/self-contained.ts'
import { stemsOf } from '../../support/statements.ts'
import type { Brief } from './briefs.ts'

/** A sentence that has more than this share of its words from earlier ones says nothing new. */
const MAX_REPEATED_SHARE = 0.7
/** A sentence that takes only a name from a note has not told it. */
const MIN_TOLD_SHARE = 0.25

/** The share of a text's words that another has too. */
export function shareFoundIn(text: string, other: string): number {
  const stems = stemsOf(text)
  return stems.intersection(stemsOf(other)).size / (stems.size || 1)
}

/** A text as it grows, with the notes that each of its sentences tells. */
export class GrowingText {
  ranOutOfRoom = false
  #entries: { sentence: Sentence; told: Sentence[]; isQuotation: boolean }[] = []
  readonly #brief: Brief
  readonly #kept: Sentence[]

  /** Room is held for the `kept` notes, which the model never sees. */
  constructor(brief: Brief, kept: Sentence[]) {
    this.#brief = brief
    this.#kept = kept
  }

  get sentences(): Sentence[] {
    return this.#entries.map(({ sentence }) => sentence)
  }

  /** For the model's sentences. */
  get wordsLeft(): number {
    return this.#unusedWords - countWords(plainText(this.#kept.filter((note) => !this.quotes(note))))
  }

  get #unusedWords(): number {
    return this.#brief.maxWords - countWords(plainText(this.sentences))
  }

  quotes = (note: Sentence) => this.#entries.some(({ told, isQuotation }) => isQuotation && told.includes(note))

  /** What the model has made of a note. */
  retellingOf = (note: Sentence) =>
    plainText(
      this.#entries.flatMap(({ sentence, told, isQuotation }) => (!isQuotation && told.includes(note) ? sentence : [])),
    )

  tells = (note: Sentence) => this.quotes(note) || shareFoundIn(note.text, this.retellingOf(note)) > MIN_TOLD_SHARE

  repeats = (text: string) => shareFoundIn(text, plainText(this.sentences)) > MAX_REPEATED_SHARE

  /** Whether a "he" in this note would still mean the same person: the last sentence tells it, or the note before it. */
  leadsUpTo = (note: Sentence) => {
    const { notes } = this.#brief
    const lastTold = this.#entries.at(-1)?.told ?? []
    return lastTold.some((told) => told === note || told === notes[notes.indexOf(note) - 1])
  }

  /** It is left out if there is no room for it. */
  add(candidate: Sentence, told: Sentence[]): void {
    const sentence = this.#brief.adapt ? this.#brief.adapt(candidate) : candidate
    const room = this.#kept.includes(candidate) ? this.#unusedWords : this.wordsLeft
    if (sentence && countWords(sentence.text) <= room)
      this.#entries.push({ sentence, told, isQuotation: told.includes(candidate) })
    else this.ranOutOfRoom = true
  }

  /** Adds, in the brief's order, the wanted notes that are not told yet. One that needs the note before it brings that along. */
  quote(isWanted: (note: Sentence, index: number) => boolean): void {
    const { notes, mayOmit } = this.#brief
    for (const [index, note] of notes.entries()) {
      if (!isWanted(note, index) || this.tells(note)) continue
      const needsPrevious = mayOmit && index > 0 && dependsOnPrevious(tagWords(note.text))
      if (needsPrevious) this.quote((_, other) => other === index - 1)
      if (!needsPrevious || this.leadsUpTo(note)) this.add(note, [note])
    }
  }

  /** Puts quotations in place of the sentences that retell a note. The text may grow past its length. */
  giveWay(note: Sentence): void {
    const withdrawn = new Set([note])
    // A sentence that is withdrawn takes its other notes with it.
    for (const one of withdrawn)
      for (const { told } of this.#entries) if (told.includes(one)) told.forEach((other) => withdrawn.add(other))
    const isWithdrawn = ({ told }: { told: Sentence[] }) => told.some((one) => withdrawn.has(one))
    const place = this.#entries.findIndex(isWithdrawn)
    if (place < 0) return
    const quotations = this.#brief.notes
      .filter((one) => withdrawn.has(one))
      .map((sentence) => ({ sentence, told: [sentence], isQuotation: true }))
    this.#entries = this.#entries.filter((entry) => !isWithdrawn(entry)).toSpliced(place, 0, ...quotations)
  }
}
