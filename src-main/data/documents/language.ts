import { franc } from 'franc-min'
import { plainText } from '#shared/description.ts'
import { countWords } from '#shared/text.ts'
import { commonest } from './layout/line.ts'

/** The codes of ISO 639-3, as franc and Tesseract both use them. A scan can be read in any of these. */
export const SCANNED_LANGUAGES = ['eng', 'fra', 'deu', 'ita', 'spa', 'nld']
const LANGUAGES = [
  ...SCANNED_LANGUAGES,
  'por',
  'swe',
  'pol',
  'ces',
  'hun',
  'ron',
  'tur',
  'rus',
  'ukr',
  'arb',
  'jpn',
  'cmn',
  'kor',
]
export const ENGLISH = 'eng'

/** Trigrams mistake a shorter text, above all one with foreign names. */
const MIN_LENGTH = 160
const ENGLISH_WORDS = /\b(?:the|and|of|with|this|which|his|from|by)\b/gi
const MIN_ENGLISH_SHARE = 0.08

/** Undefined for a text that is too short to tell. */
export function detectLanguage(text: string): string | undefined {
  const words = countWords(text)
  if (words > 4 && (text.match(ENGLISH_WORDS)?.length ?? 0) >= Math.max(2, MIN_ENGLISH_SHARE * words)) return ENGLISH
  const language = franc(text, { only: LANGUAGES, minLength: MIN_LENGTH })
  return language === 'und' ? undefined : language
}

/** A short block is taken to be in its document's language. */
export function withLanguages<Block extends { text: string }>(blocks: Block[]): (Block & { language: string })[] {
  const detected = blocks.map((block) => ({ ...block, language: detectLanguage(block.text) }))
  const usual =
    commonest(
      detected.filter(({ language }) => language),
      ({ language }) => language,
    ) ??
    detectLanguage(plainText(blocks).padEnd(MIN_LENGTH)) ??
    ENGLISH
  return detected.map((block) => ({ ...block, language: block.language ?? usual }))
}

export const languageName = (code: string) => new Intl.DisplayNames('en', { type: 'language' }).of(code) ?? code
