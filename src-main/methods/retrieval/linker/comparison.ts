// Compares an article on a work with a record: their titles, makers and dates.
import { baseTitle } from '#shared/article.ts'
import { isOwnHand } from '#shared/records/makers/maker.ts'
import { fold, toMatchKey } from '#shared/text.ts'
import type { ArticleProfile, YearSpan } from '#methods/article-profile/profile.ts'
import type { QueryRecord } from '../query.ts'
import { isSameNamePart, toComparableName } from './person-names.ts'
import { titleForms, titleSimilarity, titleWords } from './titles.ts'
import { translateTitle } from './translation.ts'

/** How an article on a work compares with the record. */
export interface WorkComparison {
  profile: ArticleProfile
  /** From 0 to 1. */
  titleSimilarity: number
  /** Whether the titles are alike only after the record's is translated into English. */
  isTranslated: boolean
  /** `related` means the same painter with different qualifiers, such as an original and a workshop copy. */
  maker: 'same' | 'related' | 'other'
  /** Years between the two dates, or undefined if either has none. */
  yearGap: number | undefined
}

/** Titles at least this similar count as the same. */
export const SAME_TITLE_SIMILARITY = 0.9
const MAKER_PENALTIES = { same: 0, related: 0.25, other: 0.5 }

/** A qualifier such as "workshop of", at the end of the text that comes before a name. */
const ATTRIBUTION_QUALIFIER =
  /\b(after|workshop|studio|circle|school|follower|manner|style|imitator|copy|pupil|student)(?: of)?(?: the)?(?: \S+){0,3} $/
/** Words after which a capitalised word is probably the start of a person's name. */
const WORDS_BEFORE_A_NAME = /^(?:painter|artist|master|by|of|to|and|a|an|the|is|with|or|\d+)$/

/** The words that a maker is known by: the last of the name, and also the first of one like "Leonardo da Vinci". */
function extractSurnames(name: string): string[] {
  const { parts } = toComparableName(name)
  const first = / (?:d[aie]|del|della|van Rijn)\b/.test(name) ? parts.slice(0, 1) : []
  return [...parts.slice(-1), ...first].filter((part) => part.length > 2)
}

/** The names that the maker goes by: the record's, and those in the maker's article. */
export function collectMakerNames({ maker }: QueryRecord, makerArticle: ArticleProfile | undefined) {
  const mainNames = [maker.name ?? '', baseTitle(makerArticle?.title ?? '')]
  const allNames = [...mainNames, ...(makerArticle?.names ?? [])].map(toComparableName)
  const generation = allNames.find((name) => name.generation)?.generation ?? null
  const surnames = [...new Set(mainNames.flatMap(extractSurnames))]
  return { surnames, parts: allNames.flatMap((name) => name.parts), generation }
}

type MakerNames = ReturnType<typeof collectMakerNames>

function compareMaker(profile: ArticleProfile, work: QueryRecord, names: MakerNames): WorkComparison['maker'] {
  // The `definition` is the article's "is a painting by…" clause.
  const definitionNamesMaker = /\bby (?:[\p{Ll}\d-]+ )*\p{Lu}/u.test(profile.definition)
  const madeBy = /\b(?:painted|made|created|executed) by(?: \S+){1,8}/.exec(profile.firstSentences)?.[0]
  const opening = madeBy ? `${profile.definition} ${madeBy}` : profile.firstSentences.replace(profile.names[0], '')
  const text = `${definitionNamesMaker ? profile.definition : opening} ; ${profile.titleSuffix}`
  const isMakersName = (word: string) => names.parts.some((part) => isSameNamePart(part, fold(word)))
  // "Andrea" alone may mean Andrea del Verrocchio, but not when another surname follows, as in "Andrea Mantegna".
  const isGivenName = (word: string) => isSameNamePart(fold(word), names.parts[0] ?? '')
  // The pattern matches each word, and captures the next word, past any "da" or "del", if that is capitalised.
  const mention = [...text.matchAll(/\p{L}+(?= (?:d\p{Ll}{1,4} )?(\p{Lu}\p{Ll}+)|)/gu)].find(
    ({ 0: word, 1: next }) =>
      names.surnames.some((surname) => isSameNamePart(surname, fold(word))) &&
      !(next && isGivenName(word) && !isMakersName(next)),
  )
  if (!mention) return 'other'

  const before = text.slice(0, mention.index)
  const after = text.slice(mention.index + mention[0].length)
  // A shared surname is not enough: Orazio Gentileschi is not Artemisia, and Cranach the Younger is not the Elder.
  // The pattern captures the capitalised word before the surname and its particles, and the word before that.
  const [, wordBefore = '', givenName = ''] =
    /(\S+) (\p{Lu}\p{Ll}+)(?: (?!by|for|and)\p{Ll}{2,3})* $/u.exec(before) ?? []
  // "Impressionist", "Flemish" and "Italian" are capitalised too, but are not given names.
  const isAdjective = /(?:ist|ish|an|ch|er)$/.test(givenName)
  const isAnotherPerson =
    toComparableName(givenName).parts.length &&
    WORDS_BEFORE_A_NAME.test(wordBefore) &&
    !isMakersName(givenName) &&
    names.parts.length > 1 &&
    !isAdjective
  // In "a portrait of Van Gogh by Gauguin", the first is the sitter.
  if (/^ by \p{Lu}/u.test(after)) return 'other'
  const generation = /^ the (Elder|Younger)/.exec(after)?.[1]?.toLowerCase()
  if (isAnotherPerson || (generation && names.generation && generation !== names.generation)) return 'other'

  const articleQualifier = ATTRIBUTION_QUALIFIER.exec(before.replace(/ (?:painting|by) .*\bby\b/, ''))?.[1]
  const recordQualifier = isOwnHand(work.maker) ? undefined : work.maker.qualifier?.split(' ')[0]
  return articleQualifier === recordQualifier ? 'same' : 'related'
}

function yearsBetween(profile: ArticleProfile, { date }: QueryRecord, life: YearSpan | undefined): number | undefined {
  // A year outside the painter's life is that of the scene, of a sale, or an inventory number.
  const years = profile.years.filter(([first, last]) => !life || (last >= life[0] && first <= life[1]))
  if (!years.length || (date.earliest === null && date.latest === null)) return undefined
  const from = date.earliest ?? -Infinity
  const to = date.latest ?? Infinity
  return Math.min(...years.map(([first, last]) => Math.max(0, first - to, from - last)))
}

/** The best similarity between any form of the record's title and any of the article's names. Main titles score highest. */
function compareTitle(profile: ArticleProfile, title: string, { isTranslated = false } = {}): number {
  const [mainName, ...aliases] = profile.names
  const mainWords = titleWords(mainName)
  const aliasWords = [profile.title, ...aliases].map(titleWords)
  const similarities = titleForms(title).flatMap((form, index) => {
    const formWords = titleWords(form)
    const similarityTo = (words: string[]) => titleSimilarity(formWords, words, isTranslated)
    const discount = index === 0 ? 1 : 0.97
    return [similarityTo(mainWords) * discount, ...aliasWords.map((alias) => 0.96 * discount * similarityTo(alias))]
  })
  const inexactPenalty = toMatchKey(baseTitle(profile.title)) === toMatchKey(title) ? 0 : 0.01
  return Math.max(...similarities) - inexactPenalty
}

/** At most 1: three quarters for the title and a quarter for the date, less a penalty for another maker. */
export function matchScore({ titleSimilarity, maker, yearGap }: WorkComparison): number {
  const dateScore = yearGap === undefined ? 0.12 : 0.25 / (1 + yearGap / 3)
  return 0.75 * titleSimilarity + dateScore - MAKER_PENALTIES[maker]
}

export function compareWithRecord(
  profiles: ArticleProfile[],
  work: QueryRecord,
  makerArticle: ArticleProfile | undefined,
): WorkComparison[] {
  const names = collectMakerNames(work, makerArticle)
  const english = translateTitle(work.title)
  const life = isOwnHand(work.maker) ? makerArticle?.years[0] : undefined
  return profiles.map((profile) => {
    const asWritten = compareTitle(profile, work.title)
    const translated = english ? 0.98 * compareTitle(profile, english, { isTranslated: true }) : -1
    return {
      profile,
      titleSimilarity: Math.max(asWritten, translated),
      isTranslated: translated > asWritten,
      maker: compareMaker(profile, work, names),
      yearGap: yearsBetween(profile, work, life),
    }
  })
}
