// The log of answers: only ever added to, here and in every copy of the project.
import { randomUUID } from 'node:crypto'
import type { Campaign } from '#shared/api/campaigns.ts'
import type { Verdict } from '#shared/labels.ts'
import { type Database, sql } from '../../project/database.ts'
import type { Command } from '../../project/undo.ts'

export const MAIN = 'main'
export const RULING = 'ruling'

/** A pilot's answers are apart from all others. A main round's are the project's own. */
export function roundOf({ id, round }: Pick<Campaign, 'id' | 'round'>): string {
  return round === 'pilot' ? `pilot ${id}` : MAIN
}

export interface AnswerKey {
  round: string
  work: string
  article: string
  by: string
}

export interface Answer extends AnswerKey {
  verdict: Verdict | null
  note: string
  seconds: number
  url: string
  passage: string
  /** When it was given, if that was not now. */
  at?: string | undefined
}

export interface Entry extends Answer {
  uid: string
  revision: number
  at: string
}

const COLUMNS = [
  'uid',
  'round',
  'work',
  'article',
  'by',
  'revision',
  'verdict',
  'note',
  'seconds',
  'url',
  'passage',
  'at',
]
const SELECT = `SELECT ${COLUMNS.join(', ')}`

export function answerTo(db: Database, { round, work, article, by }: AnswerKey): Entry | undefined {
  const query = `${SELECT} FROM standing WHERE work = ? AND article = ? AND by = ? AND round = ?`
  return sql<Entry>(db, query).get(work, article, by, round)
}

/** The answers that stand, on one work or on all, in an order that does not depend on when they arrived. */
export function standingAnswers(db: Database, work?: string): Entry[] {
  const query = `${SELECT} FROM standing ${work === undefined ? '' : 'WHERE work = ?'} ORDER BY work, article, by, round`
  return sql<Entry>(db, query).all(...(work === undefined ? [] : [work]))
}

/** Every row of one person's, replaced ones too. */
export function entriesBy(db: Database, by: string): Entry[] {
  return sql<Entry>(db, `${SELECT} FROM answers WHERE by = ? ORDER BY id`).all(by)
}

/** Adds a row, and says whether it was new. */
export function addEntry(db: Database, entry: Entry): boolean {
  const values = COLUMNS.map((name) => `@${name}`).join(', ')
  const insert = `INSERT INTO answers (${COLUMNS.join(', ')}) VALUES (${values}) ON CONFLICT (uid) DO NOTHING`
  return sql(db, insert).run(entry).changes > 0
}

function apply(db: Database, answers: Answer[]): Answer[] {
  const reversal = answers.map((answer): Answer => {
    const before = answerTo(db, answer)
    const at = answer.at ?? new Date().toISOString()
    addEntry(db, { ...answer, uid: randomUUID(), revision: (before?.revision ?? 0) + 1, at })
    // Undo takes back the verdict and the note, but the time was still spent.
    return { ...answer, verdict: before?.verdict ?? null, note: before?.note ?? '', at: undefined }
  })
  return reversal.reverse()
}

export const judging: Command<Answer[]> = { kind: 'judgement', apply }
export const ruling: Command<Answer[]> = { kind: 'ruling', apply }
