import type { Retriever } from '#shared/api/retrieve.ts'
import type { Candidate } from '#shared/article.ts'
import { startThread, type Thread } from '../../jobs/threads.ts'
import type { Project } from '../../project/project.ts'
import { readWork } from '../catalogue/works.ts'
import { predictionOf } from '../recognise/stored.ts'
import type { Library } from '../wiki/library.ts'
import type { MatchingTasks } from './thread.ts'

export type Matcher = Thread<MatchingTasks>

/** Starts the thread that matches records with articles. It keeps what it has learnt of the library between calls. */
export function startMatcher(): Matcher {
  return startThread<MatchingTasks>(new URL('./thread.ts', import.meta.url))
}

/** Where knowledge of a work comes from. */
export interface Sources {
  project: Project
  library: Library
  matcher: Matcher
  /** The id of the encoder whose predictions count. */
  model: string
}

/** The articles that a retriever proposes for a work, best first. Judgements play no part. */
export function retrieve(
  { project, library, matcher, model }: Sources,
  id: string,
  retriever: Retriever,
  top: number,
): Promise<Candidate[]> {
  const subjects = predictionOf(project, model, id)?.subjects ?? []
  return matcher.tasks.match(library.name, retriever, { work: readWork(project.db, id), subjects, top })
}
