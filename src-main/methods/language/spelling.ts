import { dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { baseLanguage } from '#shared/languages.ts'
import { DICTIONARY_ROLES } from '#shared/model-roles.ts'
import type { EngineContext } from '#data/context.ts'
import type { Dictionary, SpellingTasks } from './spelling-thread.ts'

/** The spell checker's functions, which run in `spelling-thread.ts`. */
export function spellingTasks({ threads }: Pick<EngineContext, 'threads'>) {
  return threads.tasksOf<SpellingTasks>(new URL('./spelling-thread.ts', import.meta.url))
}

const inFolder = (folder: string): Dictionary => ({
  affixes: join(folder, 'index.aff'),
  words: join(folder, 'index.dic'),
})

export function englishDictionary(spelling: 'british' | 'american'): Dictionary {
  const entryPoint =
    spelling === 'british' ? import.meta.resolve('dictionary-en-gb') : import.meta.resolve('dictionary-en')
  return inFolder(dirname(fileURLToPath(entryPoint)))
}

/** Other languages' dictionaries are optional downloads, for their licences. Undefined if this one is not installed. */
export function findDictionary(
  { published }: Pick<EngineContext, 'published'>,
  language: string,
): Dictionary | undefined {
  // Brazil spells otherwise than Portugal, whose dictionary this is.
  const role =
    language !== 'pt-BR' && DICTIONARY_ROLES.find((known) => known === `dictionary-${baseLanguage(language)}`)
  return role && published.has(role) ? inFolder(published.require(role).folder) : undefined
}
