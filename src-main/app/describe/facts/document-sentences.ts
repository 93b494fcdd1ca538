// The sentences of a document's passage that can be quoted on a work, each with what it is about.
import type { About } from '#shared/api/documents.ts'
import type { Sentence, SentenceSource } from '#shared/description.ts'
import { zip } from '#shared/lists.ts'
import { splitSentences } from '#shared/sentences.ts'
import { countWords, foldedWords } from '#shared/text.ts'
import type { Work } from '#shared/work.ts'
import type { StoredPassage, WorkPassage } from '#data/documents/passages.ts'
import { citesTitle, toWording } from '#methods/document-links/naming.ts'
import { readSentenceSubjects, titleWordsOf } from '#methods/document-links/paragraph-subject.ts'
import { nameWordsOf, titleForms } from '#methods/document-links/work-index.ts'
import { cutToClause } from '#methods/language/clauses.ts'
import { withoutGlosses } from '#methods/language/glosses.ts'
import { pointsAtTheWork, withoutReferences } from '#methods/language/other-works.ts'
import { tagWords } from '#methods/language/parts-of-speech.ts'
import { factIdOf, resolvePronoun } from '#methods/language/quotations.ts'
import { dependsOnPrevious, isCleanProse, refersToTheWork } from '#methods/language/self-contained.ts'
import { MAX_QUOTED_WORDS } from './from-articles.ts'

export interface DocumentSentence extends Sentence {
  about: About
  /** Whether it needs the sentence before it. */
  isDependent: boolean
  introducesWork: boolean
}

export function documentSource({ document, page, digest }: StoredPassage, words: string): SentenceSource {
  return {
    kind: 'document',
    title: document,
    passage: words,
    cited: digest,
    ...(page && { page }),
    fact: factIdOf(words),
  }
}

/** Every sentence, as it stands. */
export const sentencesOfPassage = (passage: StoredPassage): Sentence[] =>
  splitSentences(passage.text).map((text) => ({ text, source: documentSource(passage, text) }))

/** An author's "I" and "we", and directions to other pages, mean nothing on a wall. */
const AUTHORS_WORDS = [
  'i',
  'my',
  'me',
  'we',
  'our',
  'us',
  'essay',
  'article',
  'paper',
  'chapter',
  'fig',
  'figs',
  'exhibition',
  'aforementioned',
]

function isAuthorial(text: string): boolean {
  const withoutRegnalNumbers = text.replace(/(?<=\p{Lu}\p{Ll}+ )I\b/gu, '')
  return foldedWords(withoutRegnalNumbers).some((word) => AUTHORS_WORDS.includes(word))
}

/** In its own entry, "Here…" and "This knotted plum…" need nothing before them. */
function isDependent(text: string, titleWords: string[]): boolean {
  const words = tagWords(text)
  const pointer = words.slice(0, 5).findIndex(({ lemma }) => ['this', 'these', 'here'].includes(lemma))
  const opening = text.slice(words[pointer]?.start, words[pointer + 5]?.end)
  const isOnTheWork = pointer >= 0 && pointsAtTheWork(opening, titleWords) && words[0]?.tag !== 'CCONJ'
  // "Above, …" goes on from a part that has just been described.
  return (
    (words[1]?.text === ',' && ['above', 'below', 'beneath', 'behind'].includes(words[0]?.lemma ?? '')) ||
    dependsOnPrevious(isOnTheWork ? words.slice(pointer + 1) : words)
  )
}

/** Whether a sentence has the work as its subject, and so can open a label. */
function introduces(text: string, identity: Parameters<typeof citesTitle>[1], titleWords: string[]): boolean {
  const words = tagWords(text)
  const subject = words.slice(
    0,
    Math.max(
      0,
      words.findIndex(({ tag, text: word }) => tag === 'AUX' || word === ',' || (tag === 'VERB' && word.endsWith('s'))),
    ),
  )
  const nouns = subject.some(({ tag }) => tag === 'ADP') ? [] : subject.map(({ lemma }) => lemma)
  const opensOnTitle =
    citesTitle(toWording(text.split(' ').slice(0, 8).join(' ')), identity) &&
    titleWords.includes(foldedWords(text).find(({ length }) => length > 3) ?? '')
  return (
    opensOnTitle ||
    refersToTheWork(subject.slice(0, 3)) ||
    (['the', 'this'].includes(nouns[0] ?? '') && titleWords.includes(nouns.at(-1) ?? ''))
  )
}

/** "Her poem reads:" says nothing without what follows. */
const MIN_ANNOUNCING_WORDS = 14

/** An item is undefined where a sentence cannot be quoted, so that the next is not joined to the wrong one. */
export function listDocumentSentences(
  passage: StoredPassage & Pick<WorkPassage, 'about' | 'isInEntry'>,
  work: Work,
): (DocumentSentence | undefined)[] {
  const nameWords = nameWordsOf(work.maker.name ?? '')
  const identity = { title: work.title, titles: titleForms(work.title), nameWords }
  const titleWords = titleWordsOf(identity)
  const sentences = sentencesOfPassage(passage)
  // Verse is left to a person, who can set it out.
  const isVerse = passage.text.includes(' / ')
  const subjects = readSentenceSubjects(
    sentences.map(({ text }) => text),
    identity,
  )
  let previous = ''
  let openQuotations = 0
  return zip(sentences, subjects).map(([{ text: original, source }, subject]) => {
    const name = previous
      .split(' ')
      .slice(0, 8)
      .findLast((word) => nameWords.includes(foldedWords(word).join('')))
    const cleaned = withoutGlosses(withoutReferences(original)).replace(/:$/, '.')
    const resolved = name
      ? resolvePronoun(cleaned, { name: name.replace(/\P{L}+$/u, ''), isWork: false }, previous)
      : cleaned
    previous = resolved
    // The words of someone whom the author quotes are not the document's own.
    const isInQuotation = openQuotations % 2 === 1 || /^["“]/.test(original)
    openQuotations += original.match(/["“”]/g)?.length ?? 0
    const text = cutToClause(resolved, MAX_QUOTED_WORDS)
    const onlyAnnounces = original.endsWith(':') && countWords(original) < MIN_ANNOUNCING_WORDS
    if (
      !text ||
      isVerse ||
      onlyAnnounces ||
      isInQuotation ||
      !isCleanProse(text) ||
      isAuthorial(text) ||
      countWords(text) < 4
    )
      return undefined

    const isOwn = passage.about === 'work' || (passage.isInEntry && subject === 'work')
    const about = isOwn && subject !== 'maker' ? 'work' : 'maker'
    // A life may be from the entry on another of the maker's works.
    const isElsewhere =
      about === 'maker' && !passage.isInEntry && (subject === 'work' || refersToTheWork(tagWords(text)))
    if (subject === 'another work' || subject === 'both works' || isElsewhere) return undefined
    const namesMaker = foldedWords(text).some((word) => nameWords.includes(word))
    return {
      text,
      source,
      about,
      isDependent: isDependent(text, titleWords) || (about === 'maker' && !namesMaker),
      introducesWork: passage.about === 'work' && about === 'work' && introduces(text, identity, titleWords),
    }
  })
}
