import type { AnnotatorProgress, Pair } from '#shared/api/annotate.ts'
import type { Database } from '../../project/database.ts'
import { retrieve, type Sources } from '../retrieve/retrieve.ts'
import { readArticle } from '../wiki/library.ts'
import { standingJudgements } from './judgements.ts'

/** As in the paper's study. */
const ARTICLES_A_WORK = 3

/** What a person has to judge on a work: its best candidates, and whatever else has been judged on it. */
export async function pairsOf(sources: Sources, work: string, by: string): Promise<Pair[]> {
  const candidates = await retrieve(sources, work, 'linked', ARTICLES_A_WORK)
  const judgements = standingJudgements(sources.project.db, work)
  const titles = new Set([...candidates.map(({ title }) => title), ...judgements.map(({ article }) => article)])
  return Array.from(titles, (title) => {
    const given = judgements.filter(({ article }) => article === title)
    const { url, text } = readArticle(sources.library, title) ?? {
      url: given[0]?.url ?? '',
      text: given[0]?.passage ?? '',
    }
    return { article: title, url, text, label: given.find((judgement) => judgement.by === by)?.label ?? null }
  })
}

export function progressOf(db: Database, by: string): AnnotatorProgress {
  const own = standingJudgements(db).filter((judgement) => judgement.by === by)
  return { labels: own.length, works: new Set(own.map(({ work }) => work)).size, lastWork: own.at(-1)?.work ?? null }
}
