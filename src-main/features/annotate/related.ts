import type { RelatedArticle } from '#shared/api/describe.ts'
import { capitalise } from '#shared/text.ts'
import { SEARCH_SCORE } from '../retrieve/query.ts'
import { retrieve, type Sources } from '../retrieve/retrieve.ts'
import { standingJudgements } from './judgements.ts'

const CANDIDATES = 8

/** A work's linked articles with judgements applied: the latest label on a pair outranks any prediction. */
export async function relatedArticles(sources: Sources, work: string): Promise<RelatedArticle[]> {
  const candidates = await retrieve(sources, work, 'linked', CANDIDATES)
  const related = new Map(
    candidates
      .filter(({ score }) => score > SEARCH_SCORE)
      .map((candidate) => [candidate.title, { ...candidate, judged: false }]),
  )
  for (const { article: title, url, label, by } of standingJudgements(sources.project.db, work)) {
    const reason = `Labelled ${capitalise(label)} by ${by}.`
    related.set(title, { title, url, score: 1, relation: label, reason, judged: true })
  }
  // A work has one article of its own. Once a person has named it, no other is likely to be.
  const isSettled = [...related.values()].some(({ judged, relation }) => judged && relation === 'correct')
  return [...related.values()].filter(({ judged, relation }) => judged || relation !== 'correct' || !isSettled)
}
