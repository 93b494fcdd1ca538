// Finds the phrases in a title or a sentence that name an article of the library, such as a sitter or a place.
import { isOrdinaryEnglish } from '#shared/records/makers/english.ts'
import { foldedWords, toMatchKey } from '#shared/text.ts'
import { ftsTerm } from '#platform/project/database.ts'
import { HANDBOOK, isSubject, MOTIFS } from '#data/handbook/handbook.ts'
import type { ArticleProfile } from '#methods/article-profile/profile.ts'
import { STOP_WORDS } from '../query.ts'
import type { ProfileCache } from './profile-cache.ts'
import { titleWords } from './titles.ts'

/** A run of words that names an article's subject. */
export interface SubjectMention {
  profile: ArticleProfile
  /** Word indexes. `end` is exclusive. */
  start: number
  end: number
  /** Whether the words are the article's title or a redirect's, and no other article has that name. */
  isExact: boolean
}

const MAX_PHRASE_WORDS = 7

/** Words of a title that name the kind of picture, not its subject. */
const GENRE_WORDS = new Set(titleWords('portrait self study view scene sketch detail composition painting young old'))

const foldPhrase = (phrase: string) => titleWords(phrase).join(' ')

/** "Bacchus" is the article Dionysus, and "sunflowers" is Common sunflower. One name may mean several subjects. */
const VOCABULARY = Map.groupBy(
  [
    ...HANDBOOK.filter(isSubject).flatMap(({ article, names }) =>
      (names.en?.split('; ') ?? []).map((phrase) => ({ phrase, title: article })),
    ),
    ...MOTIFS,
  ],
  ({ phrase }) => foldPhrase(phrase),
)

/** Among articles of the same name, the earliest kind here wins. */
const KIND_PREFERENCE: ArticleProfile['kind'][] = ['legend', 'person', 'artist', 'place', 'other']

export const birthYear = ({ years }: ArticleProfile) => years[0]?.[0] ?? -Infinity

/** The article on a common noun writes it in lower case: "a nymph is…". */
export function isCommonNoun({ names, firstSentences }: ArticleProfile): boolean {
  return firstSentences.includes(` ${names[0].toLowerCase()}`)
}

/** Finds titles that add an epithet: "Charles I" is "Charles I of England", and "Saint Eligius" "Eligius of Noyon". */
function findWithEpithet(cache: ProfileCache, phrase: string): ArticleProfile[] {
  const name = /^(?:saint (\S+)|(\S+ [ivx]+))$/.exec(phrase)?.slice(1).find(Boolean)
  if (!name) return []
  const nameWithEpithet = new RegExp(`^${name}(?:$| of | the | (?:holy roman )?(?:emperor|king|duke))`)
  return cache.searchTitles(`^${ftsTerm(name)}`, 12).filter(({ title, kind }) => {
    const isRightKind = kind === 'legend' || (kind === 'person' && !phrase.startsWith('saint'))
    return isRightKind && nameWithEpithet.test(toMatchKey(title))
  })
}

/** Finds places whose titles add one ordinary word to a name: "River Thames", "Mount Vesuvius" and "Niagara Falls". */
function findPlaces(cache: ProfileCache, phrase: string): ArticleProfile[] {
  if (phrase.includes(' ') || isOrdinaryEnglish(phrase)) return []
  function addsOrdinaryWord(title: string): boolean {
    const [added, ...more] = foldedWords(title).filter((word) => word !== phrase)
    return added !== undefined && !more.length && isOrdinaryEnglish(added)
  }
  return cache.searchTitles(ftsTerm(phrase), 30, addsOrdinaryWord).filter(({ kind }) => kind === 'place')
}

const toPhrase = (words: string[]) => words.join(' ').replace(/^(?:st|sts|saints) /, 'saint ')

/** The articles with this very name, best first. A title such as "Venus (band)", of kind `other`, is a rarer sense. */
function findNamed(cache: ProfileCache, phrase: string): ArticleProfile[] {
  return [...new Set([phrase, phrase.replace(/s$/, '')])]
    .flatMap((form) => cache.byName(form))
    .filter(({ kind, titleSuffix }) => kind !== 'work' && (!titleSuffix || kind !== 'other'))
    .sort((a, b) => KIND_PREFERENCE.indexOf(a.kind) - KIND_PREFERENCE.indexOf(b.kind))
}

function findInVocabulary(cache: ProfileCache, phrase: string): ArticleProfile[] {
  const titles = new Set(VOCABULARY.get(foldPhrase(phrase))?.map(({ title }) => title))
  return cache.byTitle(...titles).filter(({ kind }) => kind !== 'work')
}

/** The articles that a whole name, given as folded words, may mean. It makes no full-text search, so it is fast. */
export function findByName(cache: ProfileCache, words: string[]): ArticleProfile[] {
  const phrase = toPhrase(words)
  return mayNameSubject(words) ? [...findNamed(cache, phrase).slice(0, 1), ...findInVocabulary(cache, phrase)] : []
}

/** The articles that a phrase may mean, best first. */
function resolvePhrase(cache: ProfileCache, phrase: string, latestYear: number) {
  // Nobody was painted before their birth.
  const wasBorn = (profile: ArticleProfile) => birthYear(profile) < latestYear
  const toGuess = (profile: ArticleProfile) => ({ profile, isExact: false })
  const known = findInVocabulary(cache, phrase).map(toGuess)
  const [named, ...namesakes] = findNamed(cache, phrase).filter(wasBorn)
  if (named) return [{ profile: named, isExact: !namesakes.length }, ...known]
  if (known.length) return known

  // Of several rulers with one name, prefer those born most recently before the work.
  return [...findWithEpithet(cache, phrase), ...findPlaces(cache, phrase)]
    .filter(wasBorn)
    .sort((a, b) => birthYear(b) - birthYear(a) || 0)
    .slice(0, 2)
    .map(toGuess)
}

function mayNameSubject(phraseWords: string[]): boolean {
  const isGeneric = (word: string) => word.length < 3 || GENRE_WORDS.has(word) || /\d/.test(word)
  const hasStopWordAtEdge = [phraseWords.at(0), phraseWords.at(-1)].some((word) => word && STOP_WORDS.has(word))
  return !hasStopWordAtEdge && !titleWords(phraseWords.join(' ')).every(isGeneric)
}

/** Tries every run of the folded words, longest first. `latestYear` is the latest that the work can have been made. */
export function findSubjectMentions(cache: ProfileCache, textWords: string[], latestYear = Infinity): SubjectMention[] {
  const mentions: SubjectMention[] = []
  for (let length = Math.min(MAX_PHRASE_WORDS, textWords.length); length > 0; length--) {
    for (let start = 0; start + length <= textWords.length; start++) {
      const end = start + length
      const phraseWords = textWords.slice(start, end)
      if (!mayNameSubject(phraseWords)) continue
      const phrase = toPhrase(phraseWords)
      mentions.push(...resolvePhrase(cache, phrase, latestYear).map((subject) => ({ ...subject, start, end })))
    }
  }
  return mentions
}

export function isInsideAnother({ start, end }: SubjectMention, mentions: SubjectMention[]): boolean {
  return mentions.some((other) => other.end - other.start > end - start && other.start <= start && other.end >= end)
}
