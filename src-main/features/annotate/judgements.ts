import type { Judgement } from '#shared/api/annotate.ts'
import type { Label } from '#shared/labels.ts'
import { Problem } from '#shared/problem.ts'
import { opening } from '#shared/sentences.ts'
import { capitalise } from '#shared/text.ts'
import { type Database, sql } from '../../project/database.ts'
import type { Project } from '../../project/project.ts'
import { type Command, perform } from '../../project/undo.ts'
import { readWork } from '../catalogue/works.ts'
import { type Library, readArticle } from '../wiki/library.ts'

type Answer = Pick<Judgement, 'work' | 'article' | 'label' | 'by'>
/** A row of the table, where a null label withdraws a person's answer. */
type Entry = Omit<Judgement, 'label'> & { label: Label | null }

/** Characters of an article's opening kept with a judgement, so that it can be read without the library. */
const PASSAGE = 600

function labelOf(db: Database, { work, article, by }: Omit<Answer, 'label'>): Label | null {
  const query = 'SELECT label FROM judgements WHERE work = ? AND article = ? AND by = ? ORDER BY id DESC'
  return sql<Pick<Entry, 'label'>>(db, query).get(work, article, by)?.label ?? null
}

export const judging: Command<Entry[]> = {
  kind: 'judgement',
  apply(db, entries) {
    const insert = sql(
      db,
      `INSERT INTO judgements (work, article, url, passage, label, by, at)
       VALUES (@work, @article, @url, @passage, @label, @by, @at)`,
    )
    const reversal = entries.map((entry) => {
      const before = { ...entry, label: labelOf(db, entry) }
      insert.run({ ...entry, at: new Date().toISOString() })
      return before
    })
    return reversal.reverse()
  },
}

/** An article as the library has it, or else as an earlier judgement kept it. */
function cite(db: Database, library: Library, title: string): Pick<Judgement, 'url' | 'passage'> | undefined {
  const article = readArticle(library, title)
  if (article) return { url: article.url, passage: opening(article.text, PASSAGE) }
  return sql<Judgement>(db, 'SELECT url, passage FROM judgements WHERE article = ?').get(title)
}

export function judge(project: Project, library: Library, answer: Answer): void {
  const { work, article, label } = answer
  readWork(project.db, work)
  const citation = cite(project.db, library, article)
  if (!citation) throw new Problem(`The library has no article "${article}". "docent lookup" finds its exact title.`)
  if (labelOf(project.db, answer) === label) return
  const step = { summary: `${capitalise(label)} for “${article}”`, place: { work, article } }
  perform(project, judging, [{ ...answer, ...citation }], step)
}

/** Stores answers made elsewhere, even on articles that this library lacks. Returns how many were new. */
export function judgeAll(project: Project, library: Library, answers: Answer[], summary: string): number {
  const latest = new Map(answers.map((answer) => [JSON.stringify([answer.work, answer.article, answer.by]), answer]))
  const entries = [...latest.values()]
    .filter((answer) => labelOf(project.db, answer) !== answer.label)
    .map(({ work, article, label, by }) => {
      return { work, article, label, by, url: '', passage: '', ...cite(project.db, library, article) }
    })
  if (entries.length) perform(project, judging, entries, { summary, place: {} })
  return entries.length
}

/** The judgements that stand, oldest first: on one work, or on all. */
export function standingJudgements(db: Database, work?: string): Judgement[] {
  const query = `SELECT work, article, url, passage, label, by FROM judgements
    WHERE label IS NOT NULL AND id IN (
      SELECT max(id) FROM judgements ${work === undefined ? '' : 'WHERE work = ?'} GROUP BY work, article, by
    ) ORDER BY id`
  return sql<Judgement>(db, query).all(...(work === undefined ? [] : [work]))
}
