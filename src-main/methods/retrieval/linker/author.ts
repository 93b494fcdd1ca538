// Finds the article on a record's maker, by name and dates. That article gets the label Author.
import { parseDate } from '#shared/records/dates/parse.ts'
import { isOwnHand, type Maker } from '#shared/records/makers/maker.ts'
import { ftsTerm } from '#platform/project/database.ts'
import { findWordsOneEditAway } from '#data/library/spelling.ts'
import type { ArticleProfile } from '#methods/article-profile/profile.ts'
import type { QueryRecord } from '../query.ts'
import type { ArticleLink } from './link.ts'
import { arePartsWithin, type ComparableName, isSameNamePart, toComparableName } from './person-names.ts'
import { type ProfileCache, uniqueByTitle } from './profile-cache.ts'

/** An article that scores less is shown only as a possibility, with no label. */
const MIN_LABELLED_SCORE = 0.7
/** Two articles whose scores are closer than this are tied, and neither is labelled. */
const TIE_MARGIN = 0.02
/** Below this score, a name is only similar to the maker's. */
const SIMILAR_NAME_SCORE = 0.77
/** Above this score, a name is the maker's in full. */
const SAME_NAME_SCORE = 0.96

/** Nobody paints before this age. */
const MIN_PAINTING_AGE = 5
/** How much older than `MIN_PAINTING_AGE` someone must be, if their name is only similar to the maker's. */
const YEARS_TO_ADULTHOOD = 10
/** Others may finish a work for this long after its maker's death. */
const POSTHUMOUS_YEARS = 5
/** How far a record's rounded date may be out. */
const MISDATING_YEARS = 25
/** How far two sources may differ on a birth or a death. */
const LIFE_DATE_TOLERANCE_YEARS = 6

const MENTIONS_PAINTING =
  /\b(?:paint(?:ers?|ed|ings?)|drawings?|(?:an?|and|visual) artist|draught?sman|art(?:istic)? (?:group|movement|collective))\b/i

/** A mismatch of "the Elder" or "the Younger". An article that says neither is seldom about the younger. */
function generationPenalty(expected: ComparableName['generation'], actual: ComparableName['generation']): number {
  if (expected === actual) return 0
  return expected === 'younger' ? 0.35 : 0.08
}

/** How well a name matches the names in an article, from 0 to 1. */
function scoreNameMatch(name: ComparableName, article: ArticleProfile): number {
  const [articleTitle, ...otherNames] = article.names
  const title = toComparableName(articleTitle)
  const aliases = otherNames.map(toComparableName)
  const generation = title.generation ?? aliases.find((alias) => alias.generation)?.generation ?? null
  if (!title.parts.length || (name.generation && generation && name.generation !== generation)) return 0
  const hasSameParts = ({ parts }: ComparableName) =>
    parts.length === name.parts.length && arePartsWithin(name.parts, parts)
  const spellingPenalty = title.parts.join() === name.parts.join() ? 0 : 0.03
  const penalty = generationPenalty(name.generation, generation)
  if (hasSameParts(title)) return 1 - spellingPenalty - penalty
  if (aliases.some(hasSameParts)) return 0.9 - penalty

  const surname = name.parts.at(-1) ?? ''
  const sharesSurname = [title, ...aliases].some(({ parts }) => isSameNamePart(surname, parts.at(-1) ?? ''))
  const articleParts = [...new Set([title, ...aliases].flatMap(({ parts }) => parts))]
  const containsTitle = arePartsWithin(title.parts, name.parts)
  // "Rembrandt Harmenszoon van Rijn" contains the title "Rembrandt", and the article gives the rest of the name.
  if (containsTitle && arePartsWithin(name.parts, articleParts)) return 0.88 - penalty
  if (!sharesSurname) return 0
  // A one-word name may be a town: "Correggio" is Antonio da Correggio.
  if (name.parts.length === 1 && /\bda \S+$/.test(articleTitle)) return 0.76 - penalty
  // One of the two names has an extra middle name. That could be a son's name, which the dates will rule out.
  const sharesGivenName = isSameNamePart(name.parts[0] ?? '', title.parts[0] ?? '')
  if (name.parts.length > 1 && arePartsWithin(name.parts, title.parts)) return (sharesGivenName ? 0.8 : 0.76) - penalty
  if (title.parts.length > 1 && containsTitle) return (sharesGivenName ? 0.78 : 0.6) - penalty
  return arePartsWithin(name.parts, articleParts) || containsTitle ? 0.6 - penalty : 0
}

/** Full weight for an artist, less for anyone else whose opening mentions painting, and least for the rest. */
function occupationWeight({ kind, firstSentences }: ArticleProfile): number {
  if (kind === 'artist') return 1
  return kind !== 'place' && MENTIONS_PAINTING.test(firstSentences) ? 0.85 : 0.6
}

interface ScoredProfile {
  profile: ArticleProfile
  score: number
}

function findPeopleNamed(cache: ProfileCache, makerName: string): ScoredProfile[] {
  const name = toComparableName(makerName)
  const parts = name.parts.filter((part) => part.length > 1).slice(0, 8)
  if (!parts.length) return []
  // A `?` replaces a letter that the catalogue file's encoding lacked, most often an accented `e`.
  const ftsQueryByPart = parts.map((part) =>
    cache.memoise(`spellings ${part}`, () =>
      [part, ...findWordsOneEditAway(cache.library, part.replace('?', 'e'))].map(ftsTerm).join(' OR '),
    ),
  )
  const candidates = uniqueByTitle([
    ...cache.byName(makerName, { withNamesakes: true }),
    ...cache.searchTitles(ftsQueryByPart.join(' OR '), 30),
    ...cache.searchOpenings(ftsQueryByPart.map((anySpelling) => `(${anySpelling})`).join(' AND '), 20),
  ])
  return candidates
    .filter(({ kind }) => kind !== 'work')
    .map((profile) => ({ profile, score: scoreNameMatch(name, profile) * occupationWeight(profile) }))
    .filter(({ score }) => score >= 0.5)
}

/**
 * Whether the work's date fits the person's life, or undefined if either is unknown. A follower's or copyist's work
 * may be from any time later. A negative `slackYears` requires the person to have been that much older.
 */
function dateFitsLife({ years: [life] }: ArticleProfile, work: QueryRecord, slackYears = 0): boolean | undefined {
  const { maker, date, timeframe } = work
  const isDated = date.earliest !== null || date.latest !== null
  const { earliest, latest } = isDated ? date : parseDate(timeframe)
  if (!life || (earliest === null && latest === null)) return undefined
  const [born, died] = life
  return (
    (latest ?? Infinity) >= born + MIN_PAINTING_AGE - slackYears &&
    (!isOwnHand(maker) || (earliest ?? -Infinity) <= died + POSTHUMOUS_YEARS + Math.max(0, slackYears))
  )
}

/** Whether the life dates that the record gives after the name are the article's. Undefined if either has none. */
function lifeDatesAgree({ years: [life] }: ArticleProfile, { text }: Maker): boolean | undefined {
  const [, firstYear, secondYear] = /(\d{4})(?:\D{1,9}(\d{4}))?/.exec(text) ?? []
  if (!life || !firstYear) return undefined
  const [born, died] = life
  // Years of activity or of death, or a lifespan that was widened by guessing, are only checked for lying within the life.
  const areBirthAndDeath = died - born <= 100 && !/\b(?:active|fl|documented|d|died)\b/i.test(text)
  const isNear = (year: string | undefined, articleYear: number) =>
    Math.abs(Number(year) - articleYear) <= LIFE_DATE_TOLERANCE_YEARS
  if (areBirthAndDeath) return isNear(firstYear, born) || isNear(secondYear, died)
  return Number(firstYear) >= born - LIFE_DATE_TOLERANCE_YEARS && Number(firstYear) <= died + LIFE_DATE_TOLERANCE_YEARS
}

/** Lowers the score of a name whose dates are unknown or do not fit the record. */
function weighByDates({ profile, score }: ScoredProfile, work: QueryRecord) {
  if (lifeDatesAgree(profile, work.maker) === false) return { profile, datesFit: false, score: score / 2 }
  // A similar name may be that of the maker's child, so the person must have been an adult at the time.
  if (score < SIMILAR_NAME_SCORE && !dateFitsLife(profile, work, -YEARS_TO_ADULTHOOD))
    return { profile, datesFit: undefined, score: score * 0.6 }
  const datesFit = dateFitsLife(profile, work)
  if (datesFit !== false) return { profile, datesFit, score: datesFit ? score : score * 0.97 }
  // Records are misdated more often than two painters share a whole name, so a near miss rules nobody out.
  const mayBeMisdated = score > SAME_NAME_SCORE && dateFitsLife(profile, work, MISDATING_YEARS)
  return { profile, datesFit, score: score * (mayBeMisdated ? 0.75 : 0.6) }
}

/** The maker's article, then the articles on people who might be mistaken for the maker. */
export function linkAuthor(cache: ProfileCache, work: QueryRecord): ArticleLink[] {
  const { name, qualifier } = work.maker
  if (!name) return []
  const ranked = cache
    .memoise(`maker ${name}`, () => findPeopleNamed(cache, name))
    .map((person) => weighByDates(person, work))
    .sort((a, b) => b.score - a.score)
  const [best, runnerUp] = ranked
  const isTied = best && runnerUp && best.score - runnerUp.score < TIE_MARGIN

  return ranked.slice(0, 3).map(({ profile, datesFit, score }, rank): ArticleLink => {
    if (rank > 0 || isTied || score < MIN_LABELLED_SCORE) {
      const doubt = datesFit === false ? 'the dates do not fit' : 'it may be someone else'
      const reason = `The name is like the maker’s, but ${doubt}.`
      return { profile, score: Math.min(score, 0.5), relation: null, reason }
    }
    const attribution = qualifier ? `The record says “${qualifier} ${name}”` : `The record names ${name} as the maker`
    const reason = `${attribution}${datesFit && !qualifier ? ', and the date fits' : ''}.`
    return { profile, score, relation: 'author', reason }
  })
}
