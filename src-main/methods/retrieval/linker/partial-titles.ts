// Tells whether a record's title is a longer or a half-translated form of one of an article's names.
import { splitSentences } from '#shared/sentences.ts'
import type { ArticleProfile } from '#methods/article-profile/profile.ts'
import { distinctiveWords, sharedWords, titleSimilarity, titleWords } from './titles.ts'
import { isGlossaryWord, translateKnownWords, translateTitle } from './translation.ts'

const MIN_SIMILARITY = 0.5

/** One word, with or without stock words, would fit too many works. */
const isTelling = (words: string[]) => distinctiveWords(words).length > 1

/**
 * The name must be there unbroken, and what the record adds must be in the article's opening: "Saint Peter Nolasco and
 * a Donor" may be another work. A title shorter than the name is never enough, since it may be that of many.
 */
function extendsName(words: string[], name: string[], opening: string): boolean {
  if (!isTelling(name) || !` ${words.join(' ')} `.includes(` ${name.join(' ')} `)) return false
  return sharedWords(words, [...name, ...titleWords(opening)]).length === words.length
}

/** Words that cannot be translated are passed over. A word that both languages share, such as Breda, is telling alone. */
function translatesName(words: string[], name: string[], knownWords: string[]): boolean {
  if (name.length > words.length + 1 || sharedWords(knownWords, name, true).length < knownWords.length) return false
  const shared = sharedWords(words, name, true)
  return isTelling(shared) || distinctiveWords(shared).some((word) => !isGlossaryWord(word))
}

/** A title that the opening cites only after its first sentence is another work's: "As with the Equestrian Portrait…". */
function citesAsAnotherWork({ firstSentences }: ArticleProfile, title: string): boolean {
  return splitSentences(firstSentences).findIndex((sentence) => sentence.includes(title)) > 0
}

export function isPartialMatch(profile: ArticleProfile, title: string): boolean {
  if (citesAsAnotherWork(profile, title)) return false
  const english = translateTitle(title)
  const isTranslated = english !== undefined
  const words = titleWords(english ?? title)
  const names = profile.names
    .map(titleWords)
    .filter((name) => titleSimilarity(words, name, isTranslated) >= MIN_SIMILARITY)
  if (!isTranslated) return names.some((name) => extendsName(words, name, profile.firstSentences))
  const knownWords = titleWords(translateKnownWords(title))
  return names.some((name) => translatesName(words, name, knownWords))
}
