// Names one of a work's texts in one language, as columns and options do: `label`, or `label:fr`.
import { type TextPart, TEXT_PART_NAMES, TEXT_PARTS, isPart } from './description.ts'
import { languageName, ORIGINAL_LANGUAGE, parseLanguage } from './languages.ts'

import { formatList } from './text.ts'

export interface TextRef {
  part: TextPart
  language: string
}

export const toTextKey = ({ part, language }: TextRef) =>
  language === ORIGINAL_LANGUAGE ? part : `${part}:${language}`

export function parseTextKey(key: string): TextRef | undefined {
  const [name, tag = ORIGINAL_LANGUAGE, ...rest] = key.split(':')
  const part = TEXT_PARTS.find((known) => known === name)
  const language = part && !rest.length && parseLanguage(tag)
  // In English, the heading is the record's.
  return language && (isPart(part) || language !== ORIGINAL_LANGUAGE) ? { part, language } : undefined
}

/** `wall label and title in French`. */
export const formatTextKeys = (keys: string[]) =>
  formatList(keys.flatMap((key) => parseTextKey(key) ?? []).map((text) => uncapitalise(textName(text))))

const uncapitalise = (name: string) => name.charAt(0).toLowerCase() + name.slice(1)

export const isSameText = (a: TextRef, b: TextRef) => a.part === b.part && a.language === b.language

/** `Wall label`, or `Wall label in French`. */
export function textName({ part, language = ORIGINAL_LANGUAGE }: { part: TextPart; language?: string }): string {
  return TEXT_PART_NAMES[part] + (language === ORIGINAL_LANGUAGE ? '' : ` in ${languageName(language)}`)
}
