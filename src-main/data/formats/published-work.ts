// The input of the IIIF, Linked Art and XMP serialisers.
import { type Keyword, type TextPart, TOPICS } from '#shared/description.ts'
import type { WorkDate } from '#shared/records/dates/date.ts'
import type { FieldWith } from '#shared/records/fields.ts'
import type { Maker } from '#shared/records/makers/maker.ts'
import type { TextRef } from '#shared/text-keys.ts'

export interface PublishedText extends TextRef {
  text: string
  /** Whether a machine wrote it and who approved it, its licence, and the articles whose wording it uses. */
  termsOfUse: string
  keywords?: Keyword[]
}

export interface PublishedWork extends Record<FieldWith<'published'>, string> {
  id: string
  title: string
  maker: Maker
  date: WorkDate
  /** The museum's own columns that the house style makes public, by header. */
  columns: Record<string, string>
  /** In every language, English first. */
  texts: PublishedText[]
}

/** One string in each of some languages, by tag. */
export type InLanguages = Map<string, string>

/** In each language, the first of the `choices` that it has any text of. The parts of one choice are joined. */
export function chooseTexts({ texts }: PublishedWork, ...choices: (readonly TextPart[])[]): InLanguages {
  const chosen = Array.from(
    Map.groupBy(texts, ({ language }) => language),
    ([language, own]) => {
      const join = (parts: readonly TextPart[]) =>
        parts.flatMap((part) => own.find((text) => text.part === part)?.text ?? []).join(' ')
      return [language, choices.map(join).find(Boolean) ?? ''] as const
    },
  )
  return new Map(chosen.filter(([, text]) => text))
}

/** The one text that stands for a work: its web description, or else its three topics joined, or else its wall label. */
export const chooseSummaries = (work: PublishedWork) => chooseTexts(work, ['web'], TOPICS, ['label'])

export const distinctTermsOfUse = (texts: PublishedText[]) => [...new Set(texts.map(({ termsOfUse }) => termsOfUse))]

/** `dog (34B11)`, for a format that has no place for a notation. */
export const textWithNotations = ({ text, keywords }: PublishedText) =>
  keywords?.map(({ term, notation }) => (notation ? `${term} (${notation})` : term)).join('; ') ?? text
