import type { Article } from '#shared/article.ts'
import type { Sentence } from '#shared/description.ts'
import { either, oneOf } from '#shared/patterns.ts'
import { paragraphs, sentences } from '#shared/sentences.ts'

/** A sentence of an article, word for word, with its neighbours as the passage. */
export interface Quotation extends Sentence {
  /** How many sentences come before it in the article. */
  position: number
  previous: string
}

/** Characters of an article that are read. What matters to a short description comes early. */
const READ = 20_000

export function quotationsOf({ title, url, text }: Article): Quotation[] {
  let position = 0
  return paragraphs(text.slice(0, READ)).flatMap((paragraph) => {
    let end = 0
    const spans = sentences(paragraph).map((sentence) => {
      const start = paragraph.indexOf(sentence, end)
      end = start + sentence.length
      return { text: sentence, start, end }
    })
    return spans.map((span, at): Quotation => {
      const passage = paragraph.slice((spans[at - 1] ?? span).start, (spans[at + 1] ?? span).end)
      const source = { kind: 'article', title, passage, url } as const
      return { text: span.text, source, position: position++, previous: spans[at - 1]?.text ?? '' }
    })
  })
}

const [SHORTEST, LONGEST] = [35, 330]

/** Pronunciations, other scripts, markup, and the holes that an extractor leaves where a template stood. */
const DEBRIS = either(
  /[^\p{Script=Latin}\p{Script=Common}\p{M}]|[ˈˌːəɪɛʁ[\]{}<>|=*]|\bpronounced\b|\([A-Z][a-z]+(?: \w+)?:/u,
  /\(\s*[;,)]|\s[,.;:)]|\b[A-Z]{3,} [A-Z]{2,}|\p{Ll}[.,]\p{Lu}|\.\.\./u,
)
/** Openings that lean on the sentence before. */
const LEANING = new RegExp(
  `^${oneOf(`
  He, She, They, His, Her, Their, Its?, We, I, This, These, That, Those, Such, Both, Each, Here, There, Then,
  Thus, Also, But, And, Yet, So, Or, However, Nevertheless, Nonetheless, Instead, Moreover, Furthermore,
  Additionally, Similarly, Likewise, Therefore, Consequently, Hence, Indeed, Meanwhile, Later, Afterwards,
  Finally, Eventually, Subsequently, Another, Others?, Some, Rather, Still, Again,
  For (?:example|instance|this|other), In (?:addition|contrast|fact|this|these|that|it|both), By contrast,
  On the other hand, As (?:a result|such),
  (?:At|After|During|Around|Despite|From|To|With|Because of) (?:this|that|these|the same),
  The (?:latter|former|other|same|first|second|third|last|next|following|two)`)}\\b`,
)
const LOOKS_BACK = either(
  /\b(?:however|the (?:latter|former)\b|above-mentioned|aforementioned|see (?:above|below))/i,
  /\bthis\b(?! (?:\w+ )?(?:painting|work|picture|portrait|canvas|panel|fresco|print|study))/,
  /\b(?:that|the same|the following|the next) year/,
)
const PERSON =
  /\b(?:wom[ae]n|m[ae]n|girls?|boys?|child|children|figures?|lady|sitter|artist|painter|king|queen|saint|mother|father|couple|people)\b/

/** A "he" or "her" is clear only if someone has been named before it in the same sentence. */
function hasDanglingPronoun(text: string): boolean {
  const at = text.search(/\b(?:he|she|his|her|him|they|them)\b/)
  const before = text.slice(0, Math.max(0, at))
  const unopened = before.replace(
    /^(?:The|An?|In|On|At|As|By|To|For|From|With|After|Before|Behind|Above|Below|When|While|Although|Though|During|Like|Unlike|\w+(?:ing|ed|ly))\b/,
    '',
  )
  return at >= 0 && !PERSON.test(before) && !/\p{Lu}\p{Ll}/u.test(unopened)
}

function isWhole(text: string): boolean {
  const count = (mark: RegExp) => text.match(mark)?.length ?? 0
  const isBalanced = count(/\(/g) === count(/\)/g) && count(/"/g) % 2 === 0 && count(/“/g) === count(/”/g)
  return (
    isBalanced &&
    text.length >= SHORTEST &&
    text.length <= LONGEST &&
    /^\p{Lu}.*[\p{L}\d)"”]\.["”]?$/u.test(text) &&
    !DEBRIS.test(text)
  )
}

/** Whether a sentence reads right out of its article. `opening` is one more way in which it may begin. */
export function standsAlone(text: string, opening?: RegExp): boolean {
  const isClear = opening?.test(text) || !(LEANING.test(text) || hasDanglingPronoun(text))
  return isWhole(text) && isClear && !LOOKS_BACK.test(text)
}

/** "The painting", "this portrait": only a work's own article can mean this work by it. */
export const SPEAKS_OF_THE_WORK =
  /\b(?:the|this|that) (?:painting|picture|work|artwork|canvas|panel|fresco|altarpiece|portrait|piece|composition|scene|image|print|drawing|study)/i
