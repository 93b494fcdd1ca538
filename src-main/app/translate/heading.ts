// A label's heading in English and in other languages. Code words who made a work and when, and a model never does.
import type { HeadingPart } from '#shared/description.ts'
import { isDated, type WorkDate } from '#shared/records/dates/date.ts'
import { makerLine } from '#shared/records/makers/maker.ts'
import { capitalise } from '#shared/text.ts'
import type { Work } from '#shared/work.ts'
import type { LanguageWording } from './lang/language-wording.ts'
import { nameCentury, wordingOf } from './lang/wording.ts'

export type Heading = Record<HeadingPart, string>

/** The maker and the date keep the record's qualifiers. */
export const headingOf = ({ title, maker, date, technique }: Work): Heading => ({
  title: capitalise(title),
  maker: makerLine(maker),
  date: isDated(date) ? date.text : '',
  technique,
})

/** A decade, a century, or a part of a century. The years tell which of the first two "the 1800s" was read as. */
function translatePeriod({ phrase, earliest, latest }: WorkDate, wording: LanguageWording): string | undefined {
  const match = /^the (?:(early|mid|late)[ -])?(?:\d{3}0s|\d+\w\w century)$/.exec(phrase ?? '')
  if (!match || earliest === null || latest === null) return undefined
  const part = match[1] as keyof LanguageWording['centuryParts'] | undefined
  if (latest - earliest < 10) return part ? undefined : wording.decade(earliest)
  const century = nameCentury(wording, Math.ceil((earliest + latest) / 200))
  return part ? `${wording.centuryParts[part]} ${century}` : century
}

/** Any date but a period, or a qualifier with its years, stays as the record has it until a person words it. */
function translateDate(date: WorkDate, wording: LanguageWording): string | undefined {
  const { text, qualifier, doubt } = date
  if (doubt) return undefined
  if (!qualifier) return translatePeriod(date, wording)
  const years = /^[\p{L}.]+ ?(\d[\d/–-]*)$/u.exec(text)?.[1]
  const isKnown = qualifier === 'circa' || qualifier === 'before' || qualifier === 'after'
  return years && isKnown ? `${wording.dates[qualifier]} ${years}` : undefined
}

/** In a language that Docent has no words for, both are the record's. */
export function translateMakerAndDate(work: Work, language: string): Pick<Heading, 'maker' | 'date'> {
  const wording = wordingOf(language)
  const { maker, date } = headingOf(work)
  if (!wording) return { maker, date }
  return {
    maker: Object.entries(wording.epithets).reduce(
      (line, [english, epithet]) => line.replaceAll(english, epithet),
      makerLine(work.maker, wording.maker),
    ),
    date: translateDate(work.date, wording) ?? date,
  }
}
