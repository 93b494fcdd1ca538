// An answer is cut into claims, so that each can be put to another model: "a man", "riding a horse", "in a field".
import { either, oneOf } from '#shared/patterns.ts'
import { ETHNICITY } from '#shared/people.ts'

const COLOUR = oneOf('black, white, red, blue, green, yellow, brown, gr[ae]y, gold, pink, orange, purple, dark, light')
const COUNT = oneOf('an?, the, some, one, two, three, four, five, several, various, other')
const PLACING = oneOf(
  'with, in, on, at, near, next to, under, beside, around, against, behind, by, over, through, along',
)
const NOUN_IN_ING = oneOf(
  'building, painting, drawing, clothing, ceiling, evening, morning, setting, s?t?ring, spring, [kw]ing, \\w*thing',
)
const PARTICIPLE = `(?!${NOUN_IN_ING}\\b)(?:\\w+ing\\b|(?:\\w+ed|set) ${PLACING} )`
/** After one of these, the phrase is not over. */
const UNFINISHED = `(?:\\b(?:${COUNT}|${PLACING}|of|and|close|set|\\w{3,}ed|(?!${NOUN_IN_ING}\\b)\\w+ing)|,)`

const BOUNDARY = new RegExp(
  `(?<!${UNFINISHED})(?:(?= ${PLACING} | ${PARTICIPLE})|` +
    `(?<!\\b${COLOUR})(?=,? and |, (?:${COUNT}|${PLACING}|${PARTICIPLE}|\\w+s[,.]|\\w+s and|likely|they|which)))`,
)

/** A name, a date or a place; a guess; a new clause; or talk of the picture as a thing. */
const BARRED = either(
  /[\p{Lu}\d"“”:;(]/u,
  new RegExp(
    `\\b${oneOf('is, are, was, has, they, there, which, that, who, what, likely, possibly, specifically, seemingly, appears?, perhaps')}\\b`,
  ),
  new RegExp(
    `\\b${oneOf(`paintings?, pictures?, image, photo\\w*, frame, text, colou?rs?, objects?, things, something, style,
    manner, position, century, era, traditional, historical`)}\\b`,
  ),
  new RegExp(`\\b${oneOf('jesus, christ, mary, madonna, buddha, god, goddess, saint, venus, greek, roman')}\\b`),
  new RegExp(ETHNICITY.source),
)

const BRITISH: Record<string, string> = {
  gray: 'grey',
  center: 'centre',
  colorful: 'colourful',
  colored: 'coloured',
  armor: 'armour',
  harbor: 'harbour',
}

/** The claims in order, each with the words that join it to the one before. They end before the first that is barred. */
export function claimsOf(answer: string): string[] {
  const plain = answer
    .replace(/\.+$| (?:is|are) (?:displayed|depicted|shown)\b.*/, '')
    .replace(/ colou?r (?=\w)/g, ' ')
    .replace(/\b(?:a )?(?:beautiful|serene|lively|peaceful|stunning|picturesque),? (?=[^aeiou])/g, (praise) =>
      praise.startsWith('a ') ? 'a ' : '',
    )
    .replace(/[a-z]+/g, (word) => (Object.hasOwn(BRITISH, word) ? BRITISH[word]! : word))
  const claims = plain.split(BOUNDARY)
  const barred = claims.findIndex((claim, at) => BARRED.test(claim) || claims.indexOf(claim) < at)
  return claims.slice(0, barred < 0 ? undefined : barred).filter(Boolean)
}

/** Claims as a phrase. A list that was cut short gets its "and" back. */
export function phraseOf(claims: string[]): string {
  const last = claims.findLastIndex((claim) => /^(?:,| and )/.test(claim))
  const isItem = last >= 0 && new RegExp(`^, (?!and |${PLACING} |${PARTICIPLE})`).test(claims[last]!)
  return (isItem ? claims.with(last, ` and${claims[last]!.slice(1)}`) : claims).join('').replace(/, and /g, ' and ')
}
