// What an entailment model lets pass: a changed name or number, and a doubt that has been dropped.
import { sum } from '#shared/metrics/statistics.ts'
import { foldedWords } from '#shared/text.ts'
import { tagWords } from '#methods/language/parts-of-speech.ts'
import { nounMeaning } from '#methods/language/wordnet.ts'
import { stemsOf } from './statements.ts'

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

/** A number in the claim, in figures, that the source lacks. */
export function findUnsourcedNumber(claim: string, source: string): string | undefined {
  const known = numbersIn(source)
  return claim
    .replace(/(?<=\d),(?=\d{3})/g, '')
    .match(/\d+/g)
    ?.find((number) => !known.includes(number))
}

/** Names are compared by their first letters, so that "Venetian" is borne out by "Venice". */
const NAME_STEM_LENGTH = 3

export function findUnsourcedName(claim: string, source: string): string | undefined {
  const known = foldedWords(source).map((word) => word.slice(0, NAME_STEM_LENGTH + 1))
  const isKnown = (word: string) =>
    word.length <= NAME_STEM_LENGTH || known.some((start) => word.startsWith(start) && start.length > NAME_STEM_LENGTH)
  const isName = (text: string, index: number) =>
    /^\p{Lu}\p{Ll}/u.test(text) && text !== 'Saint' && (index > 0 || !nounMeaning(text.toLowerCase()).isKnown)
  return tagWords(claim).find(
    ({ text, tag }, index) => tag === 'PROPN' && isName(text, index) && !foldedWords(text).every(isKnown),
  )?.text
}

const HEDGES =
  `probably, probable, possibly, possible, perhaps, presumably, presumed, likely, may, might, could, apparently, appears to,
  appear to, seems, seem, seemingly, supposed, supposedly, said to, is said, thought to, believed, reputed, reputedly, reportedly, purportedly,
  allegedly, attributed, ascribed, conjectured, suggests, suggest, suggesting, traditionally, tradition, according to, plausible, potentially`
    .split(',')
    .map((hedge) => hedge.trim())

const findHedges = (text: string) => {
  const spaced = ` ${foldedWords(text.replace(/\bMay\b(?= \d)|(?<=\d |in )May\b/g, '')).join(' ')} `
  return HEDGES.filter((hedge) => spaced.includes(` ${hedge} `))
}

/** A doubt is over the rest of its clause. The claim must repeat this many of those words to be on the same matter. */
const MIN_SHARED_WORDS = 2
const SCOPE_WORDS = 12

/** The source's word of doubt, if the claim repeats what it doubts and has no such word. */
export function findDroppedHedge(claim: string, source: string): string | undefined {
  if (findHedges(claim).length) return undefined
  const claimed = stemsOf(claim)
  return source.split(/[;:.!?] /).flatMap((clause) =>
    findHedges(clause).filter((hedge) => {
      const words = foldedWords(clause).join(' ')
      const scope = stemsOf(
        words
          .slice(` ${words} `.indexOf(` ${hedge} `) + hedge.length)
          .split(' ', SCOPE_WORDS + 1)
          .join(' '),
      )
      const shared = sum([...scope].map((stem) => Number(claimed.has(stem))))
      return shared >= Math.min(MIN_SHARED_WORDS, scope.size || Infinity)
    }),
  )[0]
}
