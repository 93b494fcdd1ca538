// Reads an article for the figures, people, places and events that it names.
import { isOrdinaryEnglish } from '#shared/records/makers/english.ts'
import { splitParagraphs, splitSentences } from '#shared/sentences.ts'
import { foldedWords } from '#shared/text.ts'
import { findEntryByArticle } from '#data/handbook/handbook.ts'
import { anyWordPattern, type ArticleProfile } from '#methods/article-profile/profile.ts'
import { STOP_WORDS } from '../query.ts'
import { findByName, isCommonNoun } from './mentions.ts'
import { type ProfileCache, uniqueByTitle } from './profile-cache.ts'

/** Words that suggest that a sentence says what a work shows. */
const DESCRIBES_SCENE =
  /\b(?:depict|show|portray|represent|illustrat|scene|subject|figure|left|right|saints?\b|view|background|story)/i
/** Words that suggest that a sentence says where a work is or has been. */
const TELLS_WHEREABOUTS = anyWordPattern(
  'mus[eé]\\w+, galler\\w+, collection, exhibit\\w+, housed, held, now, sold, acquired',
)
const PROPER_NAME = /\p{Lu}[\p{L}.-]*(?: (?:(?:of|the|de) )*\p{Lu}[\p{L}.-]*)*/gu
const MAX_NAME_WORDS = 7

export const isLegend = ({ kind, title }: ArticleProfile) =>
  kind === 'legend' || findEntryByArticle(title) !== undefined

/** One word is weak evidence: it may only start a sentence, or be the end of someone else's name. */
function isMeantByOneWord(profile: ArticleProfile, isWholeName: boolean): boolean {
  return isLegend(profile) || (isWholeName && (profile.kind === 'person' || profile.kind === 'place'))
}

/** A name may follow a rank or the first word of a sentence, so its first words are dropped until it is found. */
function resolveName(cache: ProfileCache, name: string): ArticleProfile[] {
  const words = foldedWords(name).slice(-MAX_NAME_WORDS)
  for (const [start, word] of words.entries()) {
    const isOneWord = start === words.length - 1
    if (STOP_WORDS.has(word) || (isOneWord && isOrdinaryEnglish(word))) continue
    const isWholeName = words.slice(0, start).every((earlier) => STOP_WORDS.has(earlier))
    const found = findByName(cache, words.slice(start)).filter((profile) =>
      isOneWord ? isMeantByOneWord(profile, isWholeName) : profile.kind !== 'other' || !isCommonNoun(profile),
    )
    if (found.length) return found
  }
  return []
}

/** An artist is a subject only in a sentence on the scene, and a place is not one if the work hangs there. */
function findInSentence(cache: ProfileCache, sentence: string): ArticleProfile[] {
  const names = sentence.match(PROPER_NAME) ?? []
  const named = names.flatMap((name) => cache.memoise(`subject ${name}`, () => resolveName(cache, name)))
  if (TELLS_WHEREABOUTS.test(sentence)) return named.filter(isLegend)
  return DESCRIBES_SCENE.test(sentence) ? named : named.filter(({ kind }) => kind !== 'artist')
}

/** The subjects of sentences on the scene come first. */
export function findNamedSubjects(cache: ProfileCache, text: string): ArticleProfile[] {
  const sentences = splitParagraphs(text).flatMap(splitSentences)
  const sceneFirst = new Set([...sentences.filter((sentence) => DESCRIBES_SCENE.test(sentence)), ...sentences])
  return uniqueByTitle([...sceneFirst].flatMap((sentence) => findInSentence(cache, sentence)))
}
