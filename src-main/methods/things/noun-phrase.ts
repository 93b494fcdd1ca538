import { baseTitle, withoutLanguage } from '#shared/article.ts'
import { toMatchKey } from '#shared/text.ts'
import words from '#models/visible-words.json' with { type: 'json' }
import { withArticle } from '#methods/captions/visible-things.ts'
import { nounSenses } from '#methods/language/wordnet.ts'
import { dictionarySpelling, thingSenses } from './dictionary.ts'

const MASS_KINDS = ['beverage', 'ceramic ware', 'dairy product', 'fabric', 'meat', 'precipitation']

/** A word's spelling inside a sentence: `European`, but `barn`. */
function inRunningText(word: string): string {
  const spellings = nounSenses(word).flatMap(({ names }) => names)
  const lowerCase = word.toLowerCase()
  return spellings.includes(word) && !spellings.includes(lowerCase) ? word : lowerCase
}

/** How a sentence names a thing: `a lute`, `a European goldfinch`, `wine`, `Rouen Cathedral`. `noun` is without the article, in lower case. */
export function toNounPhrase(title: string): { phrase: string; noun: string } {
  const name = baseTitle(withoutLanguage(title))
  const noun = name.toLowerCase()
  const [sense] = thingSenses(noun)
  const [first = '', ...rest] = name.split(' ')
  // Wikipedia gives a common noun a capital only at its start.
  const isProper = sense ? sense.isInstance : rest.some((word) => word !== word.toLowerCase())
  if (isProper) return { phrase: name, noun }
  const spelt = dictionarySpelling(noun) ?? [inRunningText(first), ...rest].join(' ')
  const isMass = words.uncounted.includes(noun) || MASS_KINDS.some((kind) => sense?.kinds.includes(kind))
  return { phrase: isMass ? spelt : withArticle(spelt), noun }
}

/** "A porcelain jar" still names porcelain, but "a flute" no longer names a lute. */
export function stillNames(wording: string, title: string): boolean {
  const noun = toMatchKey(toNounPhrase(title).noun)
  return ['', 's', 'es'].some((ending) => ` ${toMatchKey(wording)} `.includes(` ${noun}${ending} `))
}
