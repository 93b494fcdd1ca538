// Checks that a translation has its original's names. A name must be spelt as in English, unless the handbook, the
// glossary or the system's names for countries and languages give it another form.
import { languageName } from '#shared/languages.ts'
import { isGivenName } from '#shared/records/makers/given-names.ts'
import { fold, foldedWords, formatList } from '#shared/text.ts'
import { tagWords } from '#methods/language/parts-of-speech.ts'
import { nounMeaning } from '#methods/language/wordnet.ts'
import { toTerms } from '#methods/subjects/title-terms.ts'
import type { RuleFinding } from '#app/describe/checks/check-input.ts'
import { listFigureNames } from '../terms.ts'
import { listPlaceAndPeopleNames } from './place-names.ts'
import type { PairInput } from './pairs.ts'

/** A case ending adds no more letters than this. */
const MAX_ENDING = 2
/** "Venetian" and "vénitien" share this many. */
const COGNATE_STEM = 3

const isCapitalised = (word: string) => /^\p{Lu}\p{Ll}/u.test(word)

interface Name {
  word: string
  /** "Venetian" or "Impressionists", which every language forms in its own way. */
  isDerived: boolean
}

/** `isOrdinary` says whether a word is English in lower case, as "King" and "Academy" are. Those are simply translated. */
export function listNames(english: string, makerName: string, isOrdinary: (word: string) => boolean): Name[] {
  const words = tagWords(english)
  return words.flatMap(({ text: word, tag }, index) => {
    if (!isCapitalised(word) || word.length < 3) return []
    const previous = words[index - 1]?.text ?? ''
    const isSurname = isCapitalised(previous) && isGivenName(previous)
    const isPersonal = isSurname || (tag === 'PROPN' && isGivenName(word)) || makerName.split(' ').includes(word)
    const isDerived = /(?:ans?|ists?|ism|ish|ese|ic|ines?|esque|ites?)$/.test(word) && !isPersonal
    const isCommon = isOrdinary(word) && !(isPersonal && !['Master', 'Elder', 'Younger'].includes(word))
    return isCommon || word === 'Saint'
      ? []
      : { word, isDerived: isDerived && (tag === 'ADJ' || !nounMeaning(word).isKnown) }
  })
}

/** Whether a translation has each word of a name, whatever its endings. */
function hasName(translatedWords: string[], name: string): boolean {
  const stems = toTerms(name).map(({ word }) => (word.length > 5 ? word.slice(0, -MAX_ENDING) : word))
  return stems.length > 0 && stems.every((stem) => translatedWords.some((word) => word.startsWith(stem)))
}

export function checkSubjectNames({ translated, span, language, terms }: PairInput): RuleFinding[] {
  const words = foldedWords(translated)
  return terms
    .filter(({ isSubject, translations }) => isSubject && !translations.some((name) => hasName(words, name)))
    .map(({ english, translations: [name] }) => ({
      check: 'subject',
      message: `The handbook calls “${english}” “${name}” in ${languageName(language)}.`,
      ...span,
    }))
}

const isInLatinLetters = (language: string) => new Intl.Locale(language).maximize().script === 'Latn'

export function checkNames({ translated, span, language, terms }: PairInput, names: Name[]): RuleFinding[] {
  const words = foldedWords(translated)
  function isKept({ word, isDerived }: Name): boolean {
    const isSpeltAlike = foldedWords(word).every((own) =>
      words.some((other) => other.startsWith(own) && other.length <= own.length + MAX_ENDING),
    )
    const covering = terms.filter(({ english }) => english.split(/[ -]/).includes(word))
    // A subject's name has a check of its own.
    if (isSpeltAlike || covering.some(({ isSubject }) => isSubject)) return true
    const forms = [
      ...covering.flatMap(({ translations }) => translations),
      ...listFigureNames(word, language),
      ...listPlaceAndPeopleNames(word, language),
    ]
    const stem = (text: string) => fold(text).replaceAll('k', 'c').replace('ch', 'c').slice(0, COGNATE_STEM)
    return (
      forms.some((form) => hasName(words, form)) ||
      (isDerived && words.some((other) => other.length > 4 && stem(other) === stem(word)))
    )
  }
  const lost = [...new Set(names.filter((name) => !isKept(name)).map(({ word }) => `“${word}”`))]
  if (!lost.length) return []
  if (isInLatinLetters(language))
    return lost.map((name) => ({
      check: 'name',
      message: `The English has the name ${name}, and this does not.`,
      ...span,
    }))
  const message = `The English has ${formatList(lost)}. Docent cannot check names in ${languageName(language)}.`
  return [{ check: 'name', level: 'note', message, ...span }]
}
