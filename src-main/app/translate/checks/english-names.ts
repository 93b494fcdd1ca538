// Finds the names in an English text. A word that is English in lower case too, such as "King", is simply translated.
import { isGivenName } from '#shared/records/makers/given-names.ts'
import type { EngineContext } from '#data/context.ts'
import { tagWords } from '#methods/language/parts-of-speech.ts'
import { englishDictionary, spellingTasks } from '#methods/language/spelling.ts'

export interface Name {
  word: string
  /** "Venetian" or "Impressionists", which every language forms in its own way. */
  isDerived: boolean
  /** Part of the maker's name, which is not translated as a saint's is. */
  isMakers: boolean
}

const DERIVED_ENDING = /(?:ans?|ists?|ism|ish|ese|ic|ines?|esque|ites?|eeks?|al|ch)$/
/** In a maker's name, these are translated all the same. */
const EPITHETS = ['Master', 'Elder', 'Younger', 'Saint', 'School', 'The']

const isCapitalised = (word: string) => /^\p{Lu}\p{Ll}/u.test(word)

/** The tagger splits a word at a letter that is not Western European. */
const withPlainLetters = (text: string) =>
  text.replace(/(?![\0-ÿ])\p{sc=Latin}/gu, (letter) => letter.normalize('NFD').charAt(0))

const listWords = (text: string) =>
  tagWords(withPlainLetters(text)).map((word) => ({ ...word, text: word.text.replace(/['’]s$/, '') }))

/** The lister works on any part of `english`. With `isTitle`, a name may be in lower case, as a file's name leaves it. */
export async function createNameLister(context: Pick<EngineContext, 'threads'>, english: string, makerName: string) {
  let unknown = [...new Set(listWords(english).map(({ text }) => text.toLowerCase()))]
  for (const spelling of ['british', 'american'] as const)
    unknown = await spellingTasks(context).findUnknown(unknown, englishDictionary(spelling))
  const unknownWords = new Set(unknown)

  return (text: string, { isTitle }: { isTitle: boolean }): Name[] =>
    listWords(text).flatMap(({ text: word, tag }, index, words) => {
      if (!/^\p{L}{3}/u.test(word) || EPITHETS.includes(word) || !(isCapitalised(word) || isTitle)) return []
      const isMakers = withPlainLetters(makerName).split(' ').includes(word)
      const previous = words[index - 1]?.text ?? ''
      const isSurname = isCapitalised(previous) && isGivenName(previous)
      const isPersonal = isCapitalised(word) && (isSurname || (tag === 'PROPN' && isGivenName(word)) || isMakers)
      if (!isPersonal && !unknownWords.has(word.toLowerCase())) return []
      return { word, isDerived: DERIVED_ENDING.test(word) && !isSurname && !isMakers, isMakers }
    })
}
