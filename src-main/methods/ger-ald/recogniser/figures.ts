// Where a picture could be any of several stories, it can still be plain who is in it.
import { baseTitle } from '#shared/article.ts'
import { groupBy } from '#shared/lists.ts'
import { sum } from '#shared/metrics/statistics.ts'
import { findEntryByArticle } from '#data/handbook/handbook.ts'

export interface Candidate {
  title: string
  probability: number
  reason: string
  code?: string[] | undefined
}

/** A subject's article, and those of the figures who are in every picture of it. */
export const withFigures = (title: string) => [...new Set([title, ...(findEntryByArticle(title)?.figures ?? [])])]

/** A subject that is at least this likely comes before its figures, although they are likelier. */
const MIN_LEADING_PROBABILITY = 0.5

/** Adds the subjects' figures as answers. A figure's probability is the sum over the subjects that have it. */
export function addFigures<Subject extends Candidate>(subjects: Subject[]): Subject[] {
  const shown = subjects.flatMap((subject) => withFigures(subject.title).map((title) => ({ title, subject })))
  const answers = Array.from(
    groupBy(shown, ({ title }) => title),
    ([title, sources]) => {
      const likeliest = sources[0].subject
      const probability = sum(sources.map(({ subject }) => subject.probability))
      const isOwn = likeliest.title === title
      const name = findEntryByArticle(likeliest.title)?.name ?? baseTitle(likeliest.title)
      const reason = isOwn ? likeliest.reason : `The picture fits subjects that have this figure, most of all ${name}.`
      const leads = isOwn && likeliest.probability >= MIN_LEADING_PROBABILITY
      return { leads, answer: { ...likeliest, title, probability, reason, code: isOwn ? likeliest.code : undefined } }
    },
  )
  return answers
    .sort((a, b) => Number(b.leads) - Number(a.leads) || b.answer.probability - a.answer.probability)
    .map(({ answer }) => answer)
}
