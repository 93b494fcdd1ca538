// Keeps what is written on the `val` and `test` works out of pre-training. A description may have been copied into an
// article, or from one.
import { foldedWords } from '#shared/text.ts'
import type { Work } from '#shared/work.ts'
import { mapWithProgress } from '#platform/jobs/progress.ts'
import { relatedArticles } from '#methods/retrieval/related-articles.ts'
import type { TrainingRun } from '#methods/training/trainer.ts'

/** Two texts that share this many words in a row are taken to have one author. */
const SHARED_RUN_WORDS = 8

function wordRuns(text: string): string[] {
  const words = foldedWords(text)
  return words.slice(SHARED_RUN_WORDS - 1).map((_, start) => words.slice(start, start + SHARED_RUN_WORDS).join(' '))
}

export interface HeldOut {
  works: Set<string>
  /** The titles of the articles on those works. */
  articles: Set<string>
  /** Whether a text has a run of words from one of their descriptions. */
  isQuotedIn(text: string): boolean
}

export async function readHeldOut(run: TrainingRun, works: Work[]): Promise<HeldOut> {
  const related = await mapWithProgress(works, 'Setting articles aside', run.report, ({ id }) =>
    relatedArticles(run, id),
  )
  const runs = new Set(works.flatMap(({ description }) => wordRuns(description)))
  return {
    works: new Set(works.map(({ id }) => id)),
    articles: new Set(related.flat().flatMap(({ title, relation }) => (relation === 'correct' ? title : []))),
    isQuotedIn: (text) => wordRuns(text).some((words) => runs.has(words)),
  }
}
