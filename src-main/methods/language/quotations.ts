// Splits an article or a museum text into sentences that can be quoted, each with its passage.
import type { ColumnUse } from '#shared/api/review.ts'
import { type Article, baseTitle, hasLanguagePrefix } from '#shared/article.ts'
import type { Sentence } from '#shared/description.ts'
import { splitParagraphs, splitSentences } from '#shared/sentences.ts'
import { capitalise, foldedWords } from '#shared/text.ts'
import { digestOf } from '#platform/project/digest.ts'
import { BRACKET, withoutGlosses } from './glosses.ts'

/** A text by the museum itself: a catalogue column that the house style allows, or a note on a work or a maker. */
export interface MuseumText {
  use: ColumnUse
  title: string
  text: string
}

/** A sentence of an article or of the museum's own writing, with its neighbours as the passage. */
export interface Quotation extends Sentence {
  /** How many sentences come before it. */
  position: number
  /** The sentence as it stands in the source, with its aliases, pronunciations and opening pronoun. */
  original: string
}

/** In characters. Only the start of an article is read, since what a short description needs comes early. */
const MAX_SOURCE_LENGTH = 20_000

/** Short enough to type on the command line. Ids need differ only among one work's facts. */
export const factIdOf = (...identity: string[]) => digestOf(identity).slice(0, 8)

/** What an article calls its subject for short: "Monet", "Van Gogh", "Leonardo". */
function findShortName({ title, text }: Article, isPainter: boolean): string {
  const fullName = baseTitle(title)
  const [firstName = '', ...otherNames] = fullName.split(' ')
  const candidates = [firstName, ...otherNames.map((_, index) => capitalise(otherNames.slice(index).join(' ')))]
  const countSentenceOpenings = (name: string) =>
    text.split(`. ${name}`).filter((rest, index) => index > 0 && /^(?:['’]s)? \p{Ll}{3}/u.test(rest)).length
  const surname = otherNames.at(-1) ?? fullName
  // Not "El Greco", "Georges de La Tour" or "Frans Francken II".
  const isPlainName = [firstName, ...otherNames].every((name) => name.length > 3 && name === capitalise(name))
  const namesInUse = candidates.filter(
    (name) => !['The', 'Saint', 'Master'].includes(name) && countSentenceOpenings(name),
  )
  return (
    namesInUse.sort((a, b) => countSentenceOpenings(b) - countSentenceOpenings(a))[0] ??
    (isPainter && isPlainName ? surname : fullName)
  )
}

/** An article's first sentence: the names and titles of its subject, the verb, and what the subject is. */
const DEFINITION = /^(.{3,300}?),? ((?:is|was) (?:an?|the|one of) .+)$/
const DEPICTION = /\b(?:depicting|showing|portraying|(?:which|that) (?:depicts|shows|portrays)) (.+)$/
const OPENING_PRONOUN =
  /^((?:[^,]{3,80}, )?)(he|she|his|her|it)\b(?! (?:is|was|has been) (?:\w+ ){1,2}(?:that|to|whether)\b)/i
const RELATIVES = ['son', 'daughter', 'father', 'mother', 'brother', 'sister', 'wife', 'husband', 'uncle', 'teacher']

type Topic = { name: string; isWork: boolean }

function describeTopic(article: Article, firstSentence: string): Topic {
  const [, , definition = ''] = DEFINITION.exec(firstSentence.replace(BRACKET, '')) ?? []
  const words = foldedWords(definition.split(' by ')[0] ?? '')
  const isPerson = definition.startsWith('was') && words.some((word) => ['painter', 'artist'].includes(word))
  const isWork =
    !isPerson &&
    words.some((word) => ['painting', 'portrait', 'fresco', 'altarpiece', 'triptych', 'print', 'work'].includes(word))
  return { name: findShortName(article, isPerson), isWork }
}

/** "Sir Peter Paul Rubens (…), also spelt…, was a Flemish artist" loses all but the name. A work keeps only what it shows. */
function shortenDefinition(text: string, { name, isWork }: Topic, title: string): string {
  const [, subject = '', definition] = DEFINITION.exec(text.replace(BRACKET, '')) ?? []
  if (!definition || !foldedWords(title).some((word) => word.length > 2 && foldedWords(subject).includes(word)))
    return text
  const depicted = isWork && DEPICTION.exec(definition)?.[1]
  if (depicted) return `The work shows ${depicted}`
  const article = subject.startsWith('The ') && !name.startsWith('The ') ? 'The ' : ''
  return isWork ? text : `${article}${article ? baseTitle(title) : name} ${definition}`
}

/** Names the subject in place of an opening "He" or "It", if the previous sentence began with that subject too. */
export function resolvePronoun(text: string, { name, isWork }: Topic, previous: string): string {
  const [whole, lead = '', pronoun = ''] = OPENING_PRONOUN.exec(text) ?? []
  if (!whole || isWork !== (pronoun.toLowerCase() === 'it') || lead.includes(name)) return text
  const opening = foldedWords(previous).slice(0, 8)
  const isOnTopic = isWork
    ? ['the work', 'the painting'].includes(opening.slice(0, 2).join(' ')) || DEFINITION.test(previous)
    : previous.slice(0, 90 + name.length).includes(name)
  if (!isOnTopic || opening.some((word) => RELATIVES.includes(word))) return text
  const person = ['his', 'her'].includes(pronoun.toLowerCase()) ? `${name}’s` : name
  return capitalise(lead + (isWork ? 'the work' : person) + text.slice(whole.length))
}

/** "Duccio also painted…" points to a sentence that is not quoted. */
const withoutAlso = (text: string) =>
  text.split(' ').slice(1, 5).includes('also') && !text.includes('also known') ? text.replace(' also ', ' ') : text

/** Makes each of an article's sentences, given in order, fit to be quoted. */
function createCleaner(article: Article) {
  let topic: Topic | undefined
  return (original: string, previous: string) => {
    const text = withoutGlosses(original)
    if (topic) return withoutAlso(resolvePronoun(text, topic, previous))
    topic = describeTopic(article, original)
    return shortenDefinition(text, topic, article.title)
  }
}

export function extractQuotations(document: Article | MuseumText, maxLength = MAX_SOURCE_LENGTH): Quotation[] {
  const { title } = document
  const sourceText = document.text.slice(0, maxLength)
  // Drafts are in English, so an article in another language gives no quotations.
  if ('url' in document && hasLanguagePrefix(title)) return []
  const clean = 'url' in document ? createCleaner({ ...document, text: sourceText }) : (original: string) => original
  const origin =
    'url' in document ? ({ kind: 'article', title, url: document.url } as const) : ({ kind: 'record', title } as const)
  let position = 0
  return splitParagraphs(sourceText).flatMap((paragraph) => {
    let end = 0
    let previous = ''
    let antecedentStart = 0
    const spans = splitSentences(paragraph).map((original) => {
      const start = paragraph.indexOf(original, end)
      end = start + original.length
      return { original, start, end }
    })
    return spans.map(({ original, ...span }, index): Quotation => {
      const text = clean(original, previous)
      // If a pronoun was resolved, the passage reaches back to the sentence that names the subject.
      const isResolved = index > 0 && text !== withoutAlso(withoutGlosses(original)) && origin.kind === 'article'
      const passage = paragraph.slice(
        isResolved ? antecedentStart : (spans[index - 1] ?? span).start,
        (spans[index + 1] ?? span).end,
      )
      if (!isResolved) antecedentStart = span.start
      previous = text
      return { text, original, position: position++, source: { ...origin, passage, fact: factIdOf(original) } }
    })
  })
}
