// Runs every check on a work's texts in one other language. Findings only warn, as they do in English.
import type { TranslationFinding, TypedTranslation } from '#shared/api/translate.ts'
import { plainText, TEXT_PARTS, type TextPart } from '#shared/description.ts'
import { splitSentences } from '#shared/sentences.ts'
import { countWords, foldedWords } from '#shared/text.ts'
import type { EngineContext } from '#data/context.ts'
import { findDictionary, spellingTasks } from '#methods/language/spelling.ts'
import { findMatches, mapToTypedText, type RuleFinding } from '#app/describe/checks/check-input.ts'
import { type CurrentSources, readCurrentSources } from '#app/describe/current-sources.ts'
import { latestVersions } from '#app/describe/versions.ts'
import { openNameForms } from '../name-forms.ts'
import { createTermFinder } from '../terms.ts'
import { isHandbooksTranslation, translatedFrom } from '../translate-text.ts'
import { readOriginals, type TranslationRef, versionsFromTypedTranslation } from '../translations.ts'
import { checkDoubts } from './doubts.ts'
import { createNameLister } from './english-names.ts'
import { checkNames, checkSubjectNames } from './names.ts'
import { checkNumbers } from './numbers.ts'
import { type Pair, pairSentences } from './pairs.ts'

const MIN_WORDS_TO_COMPARE = 6
/** Among languages that space their words, a translation this much shorter or longer has lost or gained something. */
const MAX_LENGTH_RATIO = 1.9

function checkIsTranslated({ english, translated, span }: Pair): RuleFinding[] {
  if (countWords(english) < MIN_WORDS_TO_COMPARE) return []
  const finding = (message: string): RuleFinding[] => [{ check: 'untranslated', message, ...span }]
  if (
    splitSentences(english).some(
      (sentence) => countWords(sentence) >= MIN_WORDS_TO_COMPARE && translated.includes(sentence),
    )
  )
    return finding('This is still in English.')
  if (/[\p{sc=Han}\p{sc=Hangul}]/u.test(translated)) return []
  if (translated.length > MAX_LENGTH_RATIO * english.length) return finding('This says much more than the English.')
  return MAX_LENGTH_RATIO * translated.length < english.length ? finding('This says much less than the English.') : []
}

const WORD = /(?<![\p{L}\d])\p{L}[\p{Ll}\p{M}]+(?:['’-]\p{L}+)*(?![\p{L}\d])/u

/** A word that the English has too is a name. Without the language's dictionary, nothing is checked. */
async function checkSpelling(
  context: EngineContext,
  language: string,
  english: string,
  text: string,
): Promise<RuleFinding[]> {
  const dictionary = findDictionary(context, language)
  if (!dictionary) return []
  const names = new Set(foldedWords(english))
  const isName = (word: string) =>
    /\p{Lu}/u.test(word) && foldedWords(word).some((part) => names.has(part) || names.has(part.slice(0, -1)))
  const candidates = findMatches({ text, start: 0 }, WORD).filter(({ match }) => !isName(match))
  const words = [...new Set(candidates.map(({ match }) => match))]
  const suggestionsByWord = new Map(await spellingTasks(context).findMisspellings(words, dictionary))
  return candidates.flatMap(({ match, span }): RuleFinding[] => {
    const suggestions = suggestionsByWord.get(match)
    return suggestions
      ? [{ check: 'spelling', message: `“${match}” is not in the dictionary.`, suggestions, ...span }]
      : []
  })
}

/** The checker works on any pair whose English is part of `english`. */
async function createPairChecker(
  context: Pick<EngineContext, 'threads'>,
  sources: Pick<CurrentSources, 'entries' | 'work'>,
  { language, english }: { language: string; english: string },
) {
  const findTerms = createTermFinder(language, sources)
  const listNames = await createNameLister(context, english, sources.work.maker.name ?? '')
  const formsOf = await openNameForms(language)
  return (pair: Pair, part: TextPart): RuleFinding[] => {
    const input = { ...pair, language, terms: findTerms(pair.english) }
    return [
      ...checkIsTranslated(pair),
      ...checkDoubts(input),
      ...checkNumbers(input),
      ...checkSubjectNames(input),
      ...checkNames(input, listNames(pair.english, { isTitle: part === 'title' }), formsOf),
    ]
  }
}

export async function checkTranslation(
  context: EngineContext,
  { work, language, typed }: TranslationRef & { typed: TypedTranslation },
): Promise<TranslationFinding[]> {
  const sources = readCurrentSources(context, work)
  const originals = readOriginals(context, work)
  const current = {
    ...latestVersions<TextPart>(context.project.db, work, language),
    ...versionsFromTypedTranslation(context, { work, language, texts: typed, by: '' }),
  }
  const allEnglish = Object.values(originals).map(plainText).join('\n')
  const checkPair = await createPairChecker(context, sources, { language, english: allEnglish })

  const findings: TranslationFinding[] = []
  for (const part of TEXT_PARTS) {
    const sentences = current[part]?.sentences ?? []
    if (!sentences.length) continue
    const text = plainText(sentences)
    const english = plainText(originals[part])
    const whole = { english, translated: text, span: { start: 0, end: text.length } }
    const pairs = part === 'keywords' ? [whole] : pairSentences(originals[part], sentences)
    // The handbook's own translation of one of its sentences is trusted, with its own forms of names.
    const trusted = sentences.filter(isHandbooksTranslation)
    const isUnchecked = (pair: Pair) =>
      !trusted.some((sentence) => sentence.text === pair.translated && translatedFrom(sentence)?.text === pair.english)
    const misspelt = sources.style.spelling === 'off' ? [] : await checkSpelling(context, language, english, text)
    for (const found of [
      ...(english ? pairs.filter(isUnchecked).flatMap((pair) => checkPair(pair, part)) : []),
      ...misspelt,
    ])
      findings.push({ part, language, level: 'warning', ...mapToTypedText(typed[part] ?? text, text, found) })
  }
  return findings
}
