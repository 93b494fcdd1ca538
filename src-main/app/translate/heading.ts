// A label's heading in English and in other languages. Code words who made a work and when, and a model never does.
import type { HeadingPart } from '#shared/description.ts'
import { isDated, type WorkDate } from '#shared/records/dates/date.ts'
import { makerLine } from '#shared/records/makers/maker.ts'
import { capitalise } from '#shared/text.ts'
import type { Work } from '#shared/work.ts'
import { wordingOf } from './lang/wording.ts'

export type Heading = Record<HeadingPart, string>

/** The maker and the date keep the record's qualifiers. */
export const headingOf = ({ title, maker, date, technique }: Work): Heading => ({
  title: capitalise(title),
  maker: makerLine(maker),
  date: isDated(date) ? date.text : '',
  technique,
})

/** Only for a qualifier and a year or a range of years. Any other date stays as the record has it, until a person words it. */
function translateDate({ text, qualifier, doubt }: WorkDate, language: string): string | undefined {
  const years = /^[\p{L}.]+ ?(\d[\d/–-]*)$/u.exec(text)?.[1]
  const isKnown = qualifier === 'circa' || qualifier === 'before' || qualifier === 'after'
  const word = isKnown && !doubt && wordingOf(language)?.dates[qualifier]
  return years && word ? `${word} ${years}` : undefined
}

/** In a language that Docent has no words for, both are the record's. */
export function translateMakerAndDate(work: Work, language: string): Pick<Heading, 'maker' | 'date'> {
  return {
    maker: makerLine(work.maker, wordingOf(language)?.maker),
    date: translateDate(work.date, language) ?? headingOf(work).date,
  }
}
