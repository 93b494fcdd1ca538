// What a returned file says, whether it is a Word file or a spreadsheet.
import type { ReturnedComment } from '#shared/api/edits.ts'
import type { TextRef } from '#shared/text-keys.ts'

export interface ReturnedText extends TextRef {
  work: string
  text: string
  /** The digest of the text as it was exported. That of the empty text, if it was not in the file. */
  exported: string
  /** Those who made its tracked changes. */
  authors: string[]
}

export interface ReturnedFile {
  texts: ReturnedText[]
  /** `by` is empty if the file does not say. */
  comments: ReturnedComment[]
  problems: string[]
  /** Whether it was saved in an encoding that has "?" for the letters that it lacks. */
  mayLackLetters?: boolean
}
