// Tags English words with their parts of speech. wink-nlp carries its own small model, so this needs no download.
import { createRequire } from 'node:module'
import type { default as winkNLP, Model, PartOfSpeech, WinkMethods } from 'wink-nlp'
import { zip } from '#shared/lists.ts'
import { nounMeaning } from './wordnet.ts'

export interface TaggedWord {
  text: string
  /** The dictionary form, in lower case. */
  lemma: string
  /** A tag of Universal Dependencies, such as `NOUN` or `ADP`. */
  tag: PartOfSpeech
  /** Offsets in the text. `end` is exclusive. */
  start: number
  end: number
}

let wink: WinkMethods | undefined

/** Loading takes a fifth of a second, which most commands need not spend. */
function loadWink(): WinkMethods {
  const require = createRequire(import.meta.url)
  return (require('wink-nlp') as typeof winkNLP)(require('wink-eng-lite-web-model') as Model, ['sbd', 'pos'])
}

/** The tagger takes the participle in "boats sailing on a river" for a noun, like that in "a stone building". */
function isMistakenParticiple({ text, tag }: TaggedWord, previous: TaggedWord | undefined): boolean {
  const followsNoun = previous?.tag === 'NOUN' || previous?.text === ','
  return (
    tag === 'NOUN' &&
    followsNoun &&
    text.endsWith('ing') &&
    !nounMeaning(text).kinds.has('structure') &&
    !nounMeaning(text).kinds.has('art') &&
    text.length > 5
  )
}

export function tagWords(text: string): TaggedWord[] {
  wink ??= loadWink()
  const tokens = wink.readDoc(text).tokens()
  const tags = tokens.out(wink.its.pos) as PartOfSpeech[]
  // wink's types wrongly leave `lemma` out of the properties that tokens have.
  const lemmas = tokens.out(wink.its.lemma as typeof wink.its.value) as (string | undefined)[]
  let end = 0
  const words = zip(tokens.out(), zip(tags, lemmas)).map(([word, [tag, lemma]]) => {
    const start = text.indexOf(word, end)
    end = start + word.length
    return { text: word, lemma: (lemma ?? word).toLowerCase(), tag, start, end }
  })
  return words.map((word, index) => (isMistakenParticiple(word, words[index - 1]) ? { ...word, tag: 'VERB' } : word))
}
