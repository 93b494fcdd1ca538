// Languages are BCP 47 tags in their canonical form, such as `fr` or `pt-BR`.
import { fold } from './text.ts'

/** Docent drafts in this language. A text in any other is a translation. */
export const ORIGINAL_LANGUAGE = 'en'

/** Those that the language model drafts. A person can type any other. */
export const DRAFTED_LANGUAGES = ['fr', 'de', 'es', 'it', 'pt'] as const
export type DraftedLanguage = (typeof DRAFTED_LANGUAGES)[number]

const NAMES = new Intl.DisplayNames('en', { type: 'language', fallback: 'none' })
const RIGHT_TO_LEFT_SCRIPTS = ['Arab', 'Hebr', 'Syrc', 'Thaa', 'Nkoo', 'Adlm', 'Rohg', 'Mand', 'Samr']
const LETTERS = [...'abcdefghijklmnopqrstuvwxyz']

export const languageName = (tag: string) => NAMES.of(tag) ?? tag

/** `pt` for `pt-BR`. */
export const baseLanguage = (tag: string) => new Intl.Locale(tag).language

export const asDraftedLanguage = (tag: string) => DRAFTED_LANGUAGES.find((known) => known === baseLanguage(tag))

export const isRightToLeft = (tag: string) =>
  RIGHT_TO_LEFT_SCRIPTS.includes(new Intl.Locale(tag).maximize().script ?? '')

export const directionOf = (tag: string) => (isRightToLeft(tag) ? 'rtl' : 'ltr')

/** The languages that have a two-letter code, by name. */
export function listCommonLanguages(): string[] {
  const codes = LETTERS.flatMap((first) => LETTERS.map((second) => first + second)).filter((code) => NAMES.of(code))
  return [...new Set(codes.map(baseLanguage))].sort((a, b) => languageName(a).localeCompare(languageName(b)))
}

/** Takes a tag or an English name. Every variety of English is the original language. Undefined if it is no language. */
export function parseLanguage(text: string): string | undefined {
  const typed = text.trim().replaceAll('_', '-')
  const isTag = /^[a-z]{2,3}(?:-[a-z]{4})?(?:-(?:[a-z]{2}|\d{3}))?$/i.test(typed) && NAMES.of(baseLanguage(typed))
  const tag = isTag
    ? new Intl.Locale(typed).baseName
    : listCommonLanguages().find((code) => fold(languageName(code)) === fold(typed))
  return tag && baseLanguage(tag) === ORIGINAL_LANGUAGE ? ORIGINAL_LANGUAGE : tag
}

export const isTranslation = (tag: string | undefined): tag is string => tag !== undefined && tag !== ORIGINAL_LANGUAGE
