// A work and its texts as the JSON export holds them.
import type { HouseStyle } from '#shared/api/review.ts'
import type { Part, TextPart } from '#shared/description.ts'
import { ORIGINAL_LANGUAGE } from '#shared/languages.ts'
import { fieldsWith, mapFields } from '#shared/records/fields.ts'
import { makerLine } from '#shared/records/makers/maker.ts'
import { textName, type TextRef } from '#shared/text-keys.ts'
import type { Database } from '#platform/project/database.ts'
import { readWork } from '#data/catalogue/works.ts'
import type { PublishedWork } from '#data/formats/published-work.ts'
import { readMarkedCells } from '#app/describe/museum-texts.ts'
import { buildExportedText, type ExportedText, licenceAndCreditLine, type SourcedText } from './exported-text.ts'

export function buildExportedWork(db: Database, id: string, sourcedTexts: SourcedText[], style: HouseStyle) {
  const byLanguage: Record<string, Partial<Record<TextPart, ExportedText>>> = {}
  for (const text of sourcedTexts) (byLanguage[text.language] ??= {})[text.part] = buildExportedText(db, text, style)
  const { [ORIGINAL_LANGUAGE]: texts = {}, ...translations } = byLanguage
  const work = readWork(db, id)
  const publicCells = readMarkedCells(db, id, style).filter(({ use }) => use === 'public')
  return {
    id,
    title: work.title,
    maker: makerLine(work.maker),
    date: work.date.text,
    ...mapFields(fieldsWith('published'), (field) => work[field]),
    columns: Object.fromEntries(publicCells.map(({ title, text }) => [title, text])),
    texts: texts as Partial<Record<Part, ExportedText>>,
    /** By language. */
    translations,
  }
}
export type ExportedWork = ReturnType<typeof buildExportedWork>

export const textsIn = (work: ExportedWork, language: string): Partial<Record<TextPart, ExportedText>> =>
  language === ORIGINAL_LANGUAGE ? work.texts : (work.translations[language] ?? {})

export const findText = (work: ExportedWork, { part, language }: TextRef) => textsIn(work, language)[part]

/** In every language, English first. */
export const listTexts = ({ texts, translations }: ExportedWork) =>
  [texts, ...Object.values(translations)].flatMap((inOneLanguage) =>
    Object.entries(inOneLanguage).map(([part, text]) => ({ ...text, part: part as TextPart })),
  )

export const allTexts = (works: ExportedWork[]) => works.flatMap(listTexts)

/** Each text's status, licence and credits. Texts with the same terms share a line. */
export function listTermsLines(work: ExportedWork): string[] {
  const byTerms = Map.groupBy(listTexts(work), licenceAndCreditLine)
  return Array.from(byTerms, ([terms, texts]) => `${texts.map(textName).join(', ')}: ${terms}`)
}

/** The lines under a work's title. */
export function listRecordLines(work: ExportedWork): string[] {
  const lines = [
    [work.maker, work.date],
    fieldsWith('published').map((field) => work[field]),
    [work.id],
    ...Object.entries(work.columns).map((cell) => [cell.join(': ')]),
  ]
  // A catalogue may have a dash for a date that is not known.
  return lines.map((cells) => cells.filter((cell) => /[\p{L}\d]/u.test(cell)).join(', ')).filter(Boolean)
}

export function toPublishedWork(db: Database, work: ExportedWork): PublishedWork {
  const { maker, date } = readWork(db, work.id)
  const texts = listTexts(work).map((text) => ({ ...text, termsOfUse: licenceAndCreditLine(text) }))
  return { ...work, maker, date, texts }
}
