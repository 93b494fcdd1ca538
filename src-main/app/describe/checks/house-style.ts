// Checks a text against the house style: word limits, and the conventions for alt text and wall labels.
import { originOf, plainText } from '#shared/description.ts'
import { splitAtPhrases } from '#shared/phrases.ts'
import { surnameOf } from '#shared/records/makers/maker.ts'
import { splitSentences } from '#shared/sentences.ts'
import { countWords, formatCount } from '#shared/text.ts'
import { hasRealTitle } from '#shared/work.ts'
import { type CheckInput, findMatches, type RuleFinding, sentenceSpan } from './check-input.ts'

/** The finding spans the words past the limit. */
export function checkWordLimit({ part, sentences, style }: CheckInput): RuleFinding[] {
  const maxWords = { alt: style.altWords, label: style.labelWords, web: style.webWords }[part as string]
  const text = plainText(sentences)
  const words = [...text.matchAll(/\S+/g)].filter(([word]) => countWords(word))
  const firstExcessWord = maxWords ? words[maxWords] : undefined
  if (!firstExcessWord) return []
  const message = `${formatCount(words.length, 'word')}, and the most is ${maxWords}.`
  return [{ check: 'length', message, start: firstExcessWord.index, end: text.length }]
}

const IMAGE_OF = /\b(?:image|picture|photo(?:graph)?|graphic) of\b/i

export function checkAltText({ part, sentences, work }: CheckInput): RuleFinding[] {
  if (part !== 'alt') return []
  const text = plainText(sentences)
  const redundantPhrases = findMatches({ text, start: 0 }, IMAGE_OF).map(({ match, span }): RuleFinding => {
    return { check: 'alt', message: `Leave out “${match}”: a screen reader says so already.`, ...span }
  })
  // A short title such as "Sunflowers" is also the plainest word for what is visible, so it is allowed.
  // So are the names of its figures or its sitter, and a title that only says what was seen in the picture.
  const isWhatIsShown = sentences.some(
    (sentence) => originOf(sentence).kind === 'handbook' || ['record', 'picture'].includes(sentence.source.kind),
  )
  const title = hasRealTitle(work) && countWords(work.title) > 2 && !isWhatIsShown ? work.title : ''
  const surname = surnameOf(work.maker)
  const pieces = splitAtPhrases(text, [title, work.maker.name ?? '', String(work.date.earliest ?? ''), surname])
  const repeatedFromRecord = pieces.flatMap((piece, index): RuleFinding[] => {
    // The pieces alternate: other text, then one of the phrases.
    const isRecordPhrase = index % 2 === 1
    // A surname in lower case is an ordinary word: "brown" and "church" are not the painters Brown and Church.
    const isPlainWord = piece.toLowerCase() === surname.toLowerCase() && piece !== surname
    if (!isRecordPhrase || isPlainWord) return []
    const start = pieces.slice(0, index).join('').length
    const message = `“${piece}” is in the caption already. Say only what is visible.`
    return [{ check: 'alt', message, start, end: start + piece.length }]
  })
  return [...redundantPhrases, ...repeatedFromRecord]
}

/** "born", life dates in brackets, or "was a Dutch painter". "Venus is born" tells the picture's story. */
const BIOGRAPHICAL_PHRASE =
  /(?<!\b(?:is|are|newly) )\bborn\b|\(\D{0,4}\d{4} ?[–-] ?\D{0,4}\d{4}\)|\b(?:was|is) an? (?:\S+ ){0,3}(?:painter|artist)\b/i

export function checkWallLabel({ part, sentences, style }: CheckInput): RuleFinding[] {
  const [first] = sentences
  if (part !== 'label' || !first) return []
  const findings: RuleFinding[] = []

  const [biography] = findMatches(first, BIOGRAPHICAL_PHRASE)
  if (biography && originOf(first).kind !== 'handbook') {
    const message = 'Open with this object, and not with its maker’s life.'
    findings.push({ check: 'opening', message, ...biography.span })
  }

  for (const sentence of sentences) {
    // One stored sentence may hold several, if they were quoted together.
    const mostWords = Math.max(...splitSentences(sentence.text).map(countWords))
    const message = `A sentence of ${mostWords} words, and the most is ${style.sentenceWords}.`
    if (mostWords > style.sentenceWords) findings.push({ check: 'length', message, ...sentenceSpan(sentence) })
  }

  const { labelLeast: minWords, labelWords: maxWords } = style
  const wordCount = countWords(plainText(sentences))
  if (wordCount < minWords) {
    const message = `${formatCount(wordCount, 'word')}, with room for ${minWords} to ${maxWords}.`
    findings.push({ check: 'length', level: 'note', message, start: 0, end: 0 })
  }
  return findings
}
