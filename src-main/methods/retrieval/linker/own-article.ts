// Decides which of the articles on works, if any, is on the very work that a record describes.
import { baseTitle } from '#shared/article.ts'
import { foldedWords } from '#shared/text.ts'
import type { ArticleProfile, YearSpan } from '#methods/article-profile/profile.ts'
import type { QueryRecord } from '../query.ts'
import { matchScore, SAME_TITLE_SIMILARITY, type WorkComparison } from './comparison.ts'
import { isPartialMatch } from './partial-titles.ts'
import { distinctiveWords, titleWords } from './titles.ts'
import { translateTitle } from './translation.ts'

/** The best article is labelled Correct only if it beats the next by this much. */
const MIN_WINNING_MARGIN = 0.03
/** Above this, the record's whole title matches the article's main one, and not only a bracketed part or an alias. */
const MAIN_TITLE_SIMILARITY = 0.98
/** Words of a title that say that the record is of a part of a work, a study or a copy. */
const PART_OR_COPY = new Set(titleWords('detail panel wing fragment study sketch copy replica verso'))

const hasSameTitle = ({ titleSimilarity }: WorkComparison) => titleSimilarity >= SAME_TITLE_SIMILARITY

/** "Study of a Young Woman" is not a study for the work of that name. */
function isPartOrCopy(title: string, { names }: ArticleProfile): boolean {
  const nameWords = names.flatMap(titleWords)
  return titleWords(title).some((word) => PART_OR_COPY.has(word) && !nameWords.includes(word))
}

/** Whether the record's date is written out, alone or as the end of a period. Falling within a period is not enough. */
function namesDate(spans: YearSpan[], { date }: QueryRecord): boolean {
  const from = date.earliest ?? -Infinity
  const to = date.latest ?? Infinity
  if (date.earliest === null && date.latest === null) return false
  return spans.some(([first, last]) =>
    first === last ? from <= first && first <= to : [from, to].every((year) => year === first || year === last),
  )
}

/** A suffix such as "(Rubens, Antwerp)" means that Wikipedia knows of other versions. "(Rubens)" does not. */
function hasVersionSuffix({ titleSuffix }: ArticleProfile, { maker }: QueryRecord, isGeneric: boolean): boolean {
  const neutralWords = ['painting', ...foldedWords(maker.name ?? '')]
  const isNeutral = titleSuffix === '' || foldedWords(titleSuffix).some((word) => neutralWords.includes(word))
  return /[,\d]/.test(titleSuffix) || (isGeneric && !isNeutral)
}

/**
 * How close the date must be depends on how likely the painter is to have reused the title. `hasRivals` says that the
 * library has another of the maker's works with this title.
 */
function isDateCloseEnough(comparison: WorkComparison, work: QueryRecord, hasRivals: boolean): boolean {
  const { profile, titleSimilarity, isTranslated, yearGap } = comparison
  if (profile.isSeries) return !hasRivals && namesDate(profile.mentionedYears, work)

  const englishTitle = (isTranslated ? translateTitle(work.title) : undefined) ?? baseTitle(work.title)
  const isGeneric = !distinctiveWords(titleWords(englishTitle)).length
  if (hasVersionSuffix(profile, work, isGeneric)) return yearGap === 0 && (!isGeneric || namesDate(profile.years, work))

  const isWithin = (years: number) => yearGap !== undefined && yearGap <= years
  const isOnlyVersion = !hasRivals && !profile.mentionsVersions
  const isUnmistakable = isOnlyVersion && titleSimilarity > MAIN_TITLE_SIMILARITY
  // Old works are dated less precisely, and so are those whose date has a qualifier such as "circa".
  const isOld = (work.date.latest ?? Infinity) < 1700
  if (isGeneric) return isWithin(isOld && isUnmistakable ? 1 : 0)
  if (isTranslated) return isWithin(1)
  // With no dates to compare, a one-word title with a suffix is too weak unless the record at least has a date.
  if (yearGap === undefined)
    return titleWords(work.title).length > 1 || !profile.titleSuffix || work.date.latest !== null
  if (isOld) return isWithin(isUnmistakable ? 8 : 3)
  if (isOnlyVersion) return isWithin(5)
  return isWithin(work.date.qualifier ? 3 : 1)
}

/** `comparisons` are sorted by `matchScore`, best first. */
export function findOwnArticle(comparisons: WorkComparison[], work: QueryRecord): WorkComparison | undefined {
  const [best, ...others] = comparisons.filter((each) => hasSameTitle(each) || each.maker === 'same')
  if (best?.maker !== 'same' || isPartOrCopy(work.title, best.profile)) return undefined
  if (others.some((other) => matchScore(best) - matchScore(other) <= MIN_WINNING_MARGIN)) return undefined
  const byMaker = others.filter(({ maker }) => maker === 'same')
  if (hasSameTitle(best)) return isDateCloseEnough(best, work, byMaker.some(hasSameTitle)) ? best : undefined

  // Part of the title is enough if the year agrees, and it fits no other work of the maker's.
  const fits = (each: WorkComparison) => hasSameTitle(each) || isPartialMatch(each.profile, work.title)
  return best.yearGap === 0 && !best.profile.isSeries && fits(best) && !byMaker.some(fits) ? best : undefined
}
