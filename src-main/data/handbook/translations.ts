// The handbook's sentences in the languages that Docent drafts. They are model-written, as the English ones are.
import { asDraftedLanguage } from '#shared/languages.ts'
import { HANDBOOK, type HandbookEntry } from './handbook.ts'

/** By the entry's name. Its `sentences` are in the order of the English ones. */
type HandbookTranslation = Partial<Record<string, Pick<HandbookEntry, 'sentences' | 'things'>>>

const listSentences = ({ sentences, things = {} }: Pick<HandbookEntry, 'sentences' | 'things'>) => [
  ...sentences.entries(),
  ...Object.entries(things),
]

/** Each English sentence of the handbook, with its translation. None in a language that Docent does not draft. */
export async function loadHandbookTranslation(language: string): Promise<[english: string, translated: string][]> {
  const drafted = asDraftedLanguage(language)
  if (!drafted) return []
  const file: { default: HandbookTranslation } = await import(`#models/handbook/translations/${drafted}.json`, {
    with: { type: 'json' },
  })
  return HANDBOOK.flatMap((entry) => {
    const translated = new Map<number | string, string>(listSentences(file.default[entry.name] ?? { sentences: [] }))
    return listSentences(entry).flatMap(([key, english]): [string, string][] => {
      const text = translated.get(key)
      return text ? [[english, text]] : []
    })
  })
}
