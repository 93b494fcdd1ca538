// What Docent itself knows of each language that the model drafts.
import { asDraftedLanguage, type DraftedLanguage } from '#shared/languages.ts'
import { de } from './de.ts'
import type { LanguageWording } from './language-wording.ts'
import { es } from './es.ts'
import { fr } from './fr.ts'
import { it } from './it.ts'
import { pt } from './pt.ts'

const WORDINGS: Record<DraftedLanguage, LanguageWording> = { fr, de, es, it, pt }

export function wordingOf(language: string): LanguageWording | undefined {
  const drafted = asDraftedLanguage(language)
  return drafted && WORDINGS[drafted]
}

const ROMAN_UNITS = ['', 'I', 'II', 'III', 'IV', 'V', 'VI', 'VII', 'VIII', 'IX']

export const nameCentury = (wording: LanguageWording, number: number) =>
  wording.century('X'.repeat(Math.floor(number / 10)) + ROMAN_UNITS[number % 10], number)
