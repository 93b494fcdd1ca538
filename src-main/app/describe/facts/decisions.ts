// People's decisions on a work's facts: to accept, reject or correct one. The subject is decided in the same table.
import type { Sentence } from '#shared/description.ts'
import { isEditOf } from '#shared/rewording.ts'
import { type Database, sql } from '#platform/project/database.ts'
import type { UndoableCommand } from '#platform/project/undo.ts'
import { judgementCommand, type NewJudgement } from '#data/judgements/judgements.ts'
import { personSentence } from '../provenance.ts'

export interface FactDecision {
  /** A fact's id, or `SUBJECT_FACT`. */
  fact: string
  /** Null withdraws the decision. */
  standing: 'stated' | 'rejected' | null
  /** The person's wording, or the name of the subject that they chose. Empty if there is none. */
  correction: string
  by: string
}

export const SUBJECT_FACT = 'subject'

/** The decisions that stand, by fact. */
export function readDecisions(db: Database, work: string): Map<string, FactDecision> {
  const query = 'SELECT fact, standing, correction, by, max(id) FROM fact_decisions WHERE work = ? GROUP BY fact'
  const latest = sql<FactDecision>(db, query).all(work)
  return new Map(latest.filter(({ standing }) => standing).map((decision) => [decision.fact, decision]))
}

/** Everyone who has ever accepted or corrected a fact. */
export function listWhoStated(db: Database, work: string, fact: string): string[] {
  const query = "SELECT DISTINCT by FROM fact_decisions WHERE work = ? AND fact = ? AND standing = 'stated'"
  return sql<string>(db, query).pluck().all(work, fact)
}

/** Setting a subject also labels its article, in the same undo step. */
export const decideFactCommand: UndoableCommand<FactDecision & { work: string; judgements: NewJudgement[] }> = {
  kind: 'fact',
  apply(db, { work, fact, standing, correction, by, judgements }) {
    const before = readDecisions(db, work).get(fact)
    const insert = 'INSERT INTO fact_decisions (work, fact, standing, correction, by, at) VALUES (?, ?, ?, ?, ?, ?)'
    sql(db, insert).run(work, fact, standing, correction, by, new Date().toISOString())
    return {
      work,
      fact,
      standing: before?.standing ?? null,
      correction: before?.correction ?? '',
      by: before?.by ?? by,
      judgements: judgementCommand.apply(db, judgements),
    }
  },
}

/** A correction is the person's own sentence. It still credits its source if it only rewords it. */
export function correctSentence(sentence: Sentence, { fact, correction, by }: FactDecision): Sentence {
  const original = sentence.source.from ?? { text: sentence.text, source: sentence.source }
  const credited = original.source.kind !== 'person' && isEditOf(correction, original.text) ? original : undefined
  const { source } = personSentence(correction, by, credited)
  return { text: correction, source: { ...source, fact }, ...(sentence.aspect && { aspect: sentence.aspect }) }
}
