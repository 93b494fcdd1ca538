// Checks that a translation has its original's names. A name must be spelt as in English, unless the handbook, the
// glossary or the system's names for countries and languages give it another form.
import { languageName } from '#shared/languages.ts'
import { fold, foldedWords, formatList } from '#shared/text.ts'
import { toTerms } from '#methods/subjects/title-terms.ts'
import type { RuleFinding } from '#app/describe/checks/check-input.ts'
import type { NameForms } from '../name-forms.ts'
import type { Name } from './english-names.ts'
import type { PairInput } from './pairs.ts'
import { listPlaceAndPeopleNames } from './place-names.ts'

/** A case ending adds no more letters than this. */
const MAX_ENDING = 2
/** "Venetian" and "vénitien" share this many. */
const COGNATE_STEM = 3

/** Whether a translation has each word of a name, whatever its endings. */
function hasName(translatedWords: string[], name: string): boolean {
  const stems = toTerms(name).map(({ word }) => (word.length > 5 ? word.slice(0, -MAX_ENDING) : word))
  // German joins words: "Zentraleuropa".
  const isIn = (stem: string, word: string) => (stem.length > 3 ? word.includes(stem) : word.startsWith(stem))
  return stems.length > 0 && stems.every((stem) => translatedWords.some((word) => isIn(stem, word)))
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

export function checkNames(
  { translated, span, language, terms }: PairInput,
  names: Name[],
  formsOf: NameForms,
): RuleFinding[] {
  const words = foldedWords(translated)
  function isKept({ word, isDerived, isMakers }: Name): boolean {
    const isSpeltAlike = foldedWords(word).every((own) =>
      words.some((other) => other.startsWith(own) && other.length <= own.length + MAX_ENDING),
    )
    const covering = terms.filter(({ english }) => english.split(/[ -]/).includes(word))
    // A subject's name has a check of its own.
    if (isSpeltAlike || covering.some(({ isSubject }) => isSubject)) return true
    const forms = [
      ...covering.flatMap(({ translations }) => translations),
      ...(isMakers ? [] : formsOf(word)),
      ...listPlaceAndPeopleNames(isDerived ? word.replace(/s$/, '') : word, language),
    ]
    const stem = (text: string) => fold(text).replaceAll('k', 'c').replace('ch', 'c').slice(0, COGNATE_STEM)
    return (
      forms.some((form) => hasName(words, form)) ||
      (isDerived && words.some((other) => other.length > 3 && [word, ...forms].map(stem).includes(stem(other))))
    )
  }
  const lost = [...new Set(names.filter((name) => !isKept(name)).map(({ word }) => `“${word}”`))]
  if (!lost.length) return []
  if (isInLatinLetters(language))
    return lost.map((name) => ({
      check: 'name',
      message: `The name ${name} is missing, or is spelt in another way.`,
      ...span,
    }))
  const message = `The English has ${formatList(lost)}. Docent cannot check names in ${languageName(language)}.`
  return [{ check: 'name', level: 'note', message, ...span }]
}
