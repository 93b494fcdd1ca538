// What an entailment model lets pass: a changed name or number.
import { foldedWords } from '#shared/text.ts'
import { tagWords } from '#methods/language/parts-of-speech.ts'
import { nounMeaning } from '#methods/language/wordnet.ts'

const NUMBER_WORDS =
  `zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen
  eighteen nineteen twenty`.split(/\s+/)

/** `1637–38` gives 1638 too, and "three" gives 3. */
function numbersIn(text: string): string[] {
  const ends = Array.from(text.matchAll(/(\d\d)\d\d[–-](\d\d)\b/g), ([, century = '', year = '']) => century + year)
  const spelt = foldedWords(text).flatMap((word) =>
    NUMBER_WORDS.includes(word) ? String(NUMBER_WORDS.indexOf(word)) : [],
  )
  return [...(text.replace(/(?<=\d),(?=\d{3})/g, '').match(/\d+/g) ?? []), ...ends, ...spelt]
}

/** A number in the claim that the source lacks. "One" and "two" are often only a manner of speaking. */
export function findUnsourcedNumber(claim: string, source: string): string | undefined {
  const known = numbersIn(source)
  // "The 1800s" is a century, which the model can compare with "nineteenth".
  return numbersIn(claim.replace(/\d\d00s/g, '')).find((number) => Number(number) > 2 && !known.includes(number))
}

/** Names are compared by their first letters, so that "Venetian" is borne out by "Venice". */
const NAME_STEM_LENGTH = 3

/** The tagger takes many a sentence's first word for a name. */
function isEnglishWord(word: string): boolean {
  const lowered = word.toLowerCase()
  const tag = tagWords(`the ${lowered} one`)[1]?.tag
  return (
    tag === 'ADJ' ||
    tag === 'VERB' ||
    ['s', 'ing'].some((ending) => word.endsWith(ending)) ||
    nounMeaning(lowered).isKnown
  )
}

export function findUnsourcedName(claim: string, source: string): string | undefined {
  const known = foldedWords(source).map((word) => word.slice(0, NAME_STEM_LENGTH + 1))
  const isKnown = (word: string) =>
    word.length <= NAME_STEM_LENGTH || known.some((start) => word.startsWith(start) && start.length > NAME_STEM_LENGTH)
  const isName = (text: string, index: number) =>
    /^\p{Lu}\p{Ll}/u.test(text) && text !== 'Saint' && (index > 0 || !isEnglishWord(text))
  return tagWords(claim).find(
    ({ text, tag }, index) => tag === 'PROPN' && isName(text, index) && !foldedWords(text).every(isKnown),
  )?.text
}
