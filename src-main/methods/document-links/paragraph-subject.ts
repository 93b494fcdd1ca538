// What a paragraph in a work's entry is about. Catalogues put painters' lives there, and pages on other paintings.
import { splitSentences } from '#shared/sentences.ts'
import { foldedWords } from '#shared/text.ts'
import { citesAnotherWork, pointsAtTheWork, tellsOfLife, withoutReferences } from '#methods/language/other-works.ts'
import { citesTitle, toWording } from './naming.ts'
import { type IndexedWork, keysOf } from './work-index.ts'

export type SentenceSubject = 'work' | 'maker' | 'another work' | 'both works'
type Work = Pick<IndexedWork, 'title' | 'titles' | 'nameWords'>

export const titleWordsOf = ({ title }: Pick<Work, 'title'>) => foldedWords(title).filter(({ length }) => length > 3)

/** A sentence with no clue of its own continues the one before. Undefined until one has had a clue. */
export function readSentenceSubjects(sentences: string[], work: Work): (SentenceSubject | undefined)[] {
  const ownKeys = work.titles.flat()
  const isOwnTitle = (words: string) => {
    const shared = keysOf(words).filter((key) => ownKeys.includes(key))
    return shared.length >= Math.min(2, ownKeys.length || 1)
  }
  let current: SentenceSubject | undefined
  return sentences.map((sentence) => {
    const wording = toWording(sentence)
    const isNamed = work.nameWords.some((word) => wording.words.has(word))
    const pointsHere = pointsAtTheWork(sentence, titleWordsOf(work)) || citesTitle(wording, work)
    if (citesAnotherWork(withoutReferences(sentence), isOwnTitle)) {
      // In a life, other works are part of the life. A sentence on both works does not turn the paragraph away.
      if (current !== 'maker' && !pointsHere) current = 'another work'
      return pointsHere && current !== 'maker' ? 'both works' : 'another work'
    }
    // "The picture" may be the other one that was just cited.
    const returns =
      current !== 'another work' || ['this', 'here', 'our', 'present'].some((word) => wording.words.has(word))
    if (pointsHere && (returns || citesTitle(wording, work))) current = 'work'
    else if (isNamed && (tellsOfLife(sentence) || !current)) current = 'maker'
    return current
  })
}

/** A life is mostly sentences on the maker, with words that lives have. */
const MIN_LIFE_SHARE = 0.2
const MAX_COMPARISON_SENTENCES = 5

export function readParagraphSubject(text: string, work: Work): Exclude<SentenceSubject, 'both works'> {
  const sentences = splitSentences(text)
  const subjects = readSentenceSubjects(sentences, work)
  const count = (subject: SentenceSubject | undefined) => subjects.filter((other) => other === subject).length
  const lifeSentences = sentences.filter(tellsOfLife).length
  const isLife = lifeSentences >= Math.max(1, MIN_LIFE_SHARE * sentences.length)
  const onTheWork = count('work') + count('both works') + count(undefined)
  if (isLife && count('maker') && count('maker') + count('another work') > onTheWork) return 'maker'
  // A long paragraph that opens on a comparison mostly comes back to its own work.
  return subjects[0] === 'another work' && !onTheWork && sentences.length <= MAX_COMPARISON_SENTENCES
    ? 'another work'
    : 'work'
}
