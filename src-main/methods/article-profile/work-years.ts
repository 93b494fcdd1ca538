// Reads from an article's opening when its work was made.
import { parseDate } from '#shared/records/dates/parse.ts'

export type YearSpan = [first: number, last: number]

const CREATION_VERBS = /\b(?:painted|executed|completed|created|dat(?:ed|ing|es)|produced|made|finished|begun)\b/i
/** A year, decade or range, such as `1630s` or `c.1503–06`, but not a measurement such as `363 × 437 cm`. */
const YEAR_RANGES =
  /(?<!\d[,.]?|\d ?[x×] ?)\d{3,4}s?(?: ?(?:[-–—/]|and|to|or) ?\d{1,4}s?)?(?! ?(?:[x×]|[cm]m\b)|\d|\.\d)/g
/** `14 February 1779` or `December 23, 1783`. A date to the day is that of an event, such as the one shown. */
const DAYS = /\b(?:\d\d? \p{Lu}\p{Ll}{2,8}|\p{Lu}\p{Ll}{2,8} \d\d?,) \d{4}\b/gu

/** In "by Peale (1741–1827)" the years are the painter's. */
const withoutLifeDates = (text: string) =>
  text.replace(/\([^()]*?(\d{4})\D+(\d{4})\)/g, (whole, from, to) => (to - from > 20 ? '' : whole))

export function findYearSpans(text: string): YearSpan[] {
  return [...withoutLifeDates(text).replace(DAYS, '').matchAll(YEAR_RANGES)].flatMap(([dateText]): YearSpan[] => {
    const { earliest, latest } = parseDate(dateText.replace(' and ', '-'))
    return earliest && latest && earliest > 300 && latest - earliest < 100 ? [[earliest, latest]] : []
  })
}

/** The years in the first of these to give any: the title's suffix, the defining sentence, a sentence on the making. */
export function findWorkYears(
  name: string,
  titleSuffix: string,
  definingSentence: string,
  opening: string[],
): YearSpan[] {
  const creationSentences = opening.filter((sentence) => CREATION_VERBS.test(sentence)).slice(0, 2)
  // A year in the work's name, as in "The Third of May 1808", is that of the scene.
  const isInName = ([first, last]: YearSpan) => first === last && name.includes(String(first))
  const spansByText = [definingSentence, ...creationSentences].map((text) =>
    findYearSpans(text).filter((span) => !isInName(span)),
  )
  return [findYearSpans(titleSuffix), ...spansByText].find((spans) => spans.length) ?? []
}
