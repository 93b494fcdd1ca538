// The spell checker, Hunspell. Loading a dictionary and suggesting words are slow, so it runs in its own thread.
import { createHunspellFromFiles, type Hunspell } from 'hunspell-wasm'
import { serveThread } from '#platform/jobs/threads.ts'

/** The paths of its two files. */
export interface Dictionary {
  affixes: string
  words: string
}

const loaded = new Map<string, Promise<Hunspell>>()

function open({ affixes, words }: Dictionary): Promise<Hunspell> {
  const hunspell = loaded.get(words) ?? createHunspellFromFiles(affixes, words)
  loaded.set(words, hunspell)
  return hunspell
}

/** Art-historical terms that a general dictionary lacks. */
const ART_WORDS =
  `alla prima altarpiece altarpieces brushwork brushstroke brushstrokes chiaroscuro contrapposto craquelure
  grisaille impasto maulstick oeuvre pentimento pentimenti plein polyptych predella putto putti repoussoir sfumato staffage
  tenebrism tondo trompe underdrawing underpainting vanitas veduta vedute woodblock`.split(/\s+/)

/** Finding suggestions is slow, and much slower for long words, so it is limited. */
const MAX_WORDS_WITH_SUGGESTIONS = 8
const MAX_WORD_LENGTH_FOR_SUGGESTIONS = 15
const MAX_SUGGESTIONS = 3

async function findUnknown(words: string[], dictionary: Dictionary): Promise<string[]> {
  const hunspell = await open(dictionary)
  return words.filter(
    (word) => !ART_WORDS.includes(word.toLowerCase()) && !hunspell.testSpelling(word.replaceAll('’', "'")),
  )
}

const tasks = {
  findUnknown,

  /** Each word that is not in the dictionary, with suggested corrections. */
  async findMisspellings(words: string[], dictionary: Dictionary): Promise<[string, string[]][]> {
    const hunspell = await open(dictionary)
    return (await findUnknown(words, dictionary)).map((word, index) => {
      const getsSuggestions = index < MAX_WORDS_WITH_SUGGESTIONS && word.length <= MAX_WORD_LENGTH_FOR_SUGGESTIONS
      return [word, getsSuggestions ? hunspell.getSpellingSuggestions(word).slice(0, MAX_SUGGESTIONS) : []]
    })
  },
}
export type SpellingTasks = typeof tasks

serveThread(tasks)
