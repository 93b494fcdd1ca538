// The input and output of a single check, and the functions that locate a finding in its text.
import type { Finding, HouseStyle } from '#shared/api/review.ts'
import type { Part, Sentence } from '#shared/description.ts'
import type { Work } from '#shared/work.ts'
import type { YearSpan } from '#methods/article-profile/profile.ts'

/** A sentence with its character offset in the whole text. */
export interface PositionedSentence extends Sentence {
  start: number
}

export function withPositions(sentences: Sentence[]): PositionedSentence[] {
  let nextStart = 0
  return sentences.map((sentence) => {
    const start = nextStart
    nextStart += sentence.text.length + ' '.length
    return { ...sentence, start }
  })
}

/** One text, and everything that it is checked against. */
export interface CheckInput {
  part: Part
  sentences: PositionedSentence[]
  work: Work
  style: HouseStyle
  /** The words of the record and of every passage that the work's texts cite, in lower case and without accents. */
  sourcedWords: Set<string>
  makerLifespan: YearSpan | undefined
  /** Articles that people have labelled as not to be used. */
  ruledOutTitles: string[]
  /** The name of a document that may not be quoted, if a sentence has its words. */
  findUnquotableSource(sentence: Sentence): string | undefined
}

/** A finding as a check returns it. The caller adds `part`, and `level` defaults to a warning. */
export type RuleFinding = Omit<Finding, 'part' | 'level'> & Partial<Pick<Finding, 'level'>>

/** Only these sentences are compared with the record. Others are built from it, or quote text on other works. */
export const isByPersonOrDecoder = ({ source }: Sentence) => source.kind === 'person' || source.kind === 'model'

export const sentenceSpan = ({ start, text }: PositionedSentence) => ({ start, end: start + text.length })

/** Every match of a pattern in a sentence, with its span as offsets in the whole text. */
export function findMatches({ text, start }: { text: string; start: number }, pattern: RegExp) {
  const matches = text.matchAll(new RegExp(pattern, `${pattern.flags.replace('g', '')}g`))
  return Array.from(matches, ({ 0: match, index }) => ({
    match,
    span: { start: start + index, end: start + index + match.length },
  }))
}

/**
 * Checks run on text whose white space is normalised. This maps a finding's offsets back to the text as it was typed,
 * by counting the non-space characters, which the two have in common.
 */
export function mapToTypedText<Found extends Pick<Finding, 'start' | 'end'>>(
  typed: string,
  normalised: string,
  finding: Found,
): Found {
  if (!finding.end) return finding
  const typedOffsets = Array.from(typed.matchAll(/\S/g), ({ index }) => index)
  const countNonSpaceBefore = (offset: number) => normalised.slice(0, offset).replace(/\s/g, '').length
  return {
    ...finding,
    start: typedOffsets[countNonSpaceBefore(finding.start)] ?? 0,
    end: (typedOffsets[countNonSpaceBefore(finding.end) - 1] ?? typed.length - 1) + 1,
  }
}
