// Facts from Docent's handbook: the subject's story and figures, and the work's genre, movement and technique.
import type { HouseStyle } from '#shared/api/review.ts'
import type { Aspect, Sentence } from '#shared/description.ts'
import { hasRealTitle, type Work } from '#shared/work.ts'
import type { HandbookEntry } from '#data/handbook/handbook.ts'
import { factIdOf } from '#methods/language/quotations.ts'
import { findEntriesIn } from '#methods/subjects/mentions.ts'
import { inHouseSpelling } from '../lang/en/spelling.ts'
import { type FactProvider, type RatedFact, toFact } from './fact.ts'

/** A story is told as a story. None of these sentences says what this picture shows. */
export function handbookSentence({ name, told, sentences }: HandbookEntry, text: string, style: HouseStyle): Sentence {
  const passage = [...(sentences.includes(text) ? sentences : [text]), ...(told ? [`Told in ${told}.`] : [])].join(' ')
  return {
    text: inHouseSpelling(text, style),
    source: { kind: 'handbook', title: name, passage, fact: factIdOf(text) },
  }
}

/** The entries for the kind of work that the record says this is. */
export function findRecordEntries(work: Work) {
  return {
    genres: hasRealTitle(work) ? findEntriesIn(work.title, 'genre') : [],
    movements: findEntriesIn(work.style, 'movement'),
    techniques: findEntriesIn(work.technique, 'technique'),
  }
}

export const fromHandbook: FactProvider = ({ work, style, subject, decisions }) => {
  function factsOf(entry: HandbookEntry, aspects: Aspect[], interests: number[]): RatedFact[] {
    const facts = entry.sentences.map((text, index) =>
      toFact(handbookSentence(entry, text, style), aspects[index] ?? 'meaning', { interest: interests[index] ?? 0 }),
    )
    // An entry's second sentence leans on its first.
    const isRejected = decisions.get(facts[0]?.id ?? '')?.standing === 'rejected'
    const reason = 'It follows a sentence that was rejected.'
    return isRejected ? facts.map((fact) => ({ ...fact, standing: 'suggested', reason })) : facts
  }
  const [main, ...others] = subject.entries
  const { genres, movements, techniques } = findRecordEntries(work)
  // A story introduces its own figures.
  const isIntroduced = ({ kind, article }: HandbookEntry) =>
    kind !== 'figure' || article === main?.article || main?.figures?.includes(article)
  return [
    ...(main ? factsOf(main, ['story'], [1, 0.5]) : []),
    ...others.flatMap((entry) =>
      factsOf(entry, ['story'], [isIntroduced(entry) || entry.article === 'Angel' ? 0.1 : 0.7, 0.1]),
    ),
    ...genres.flatMap((entry) => factsOf(entry, ['meaning'], [0.5, 0.4])),
    ...movements.slice(0, 1).flatMap((entry) => factsOf(entry, ['manner'], [0.45])),
    ...techniques.slice(0, 1).flatMap((entry) => factsOf(entry, ['manner'], [0.4])),
  ]
}
