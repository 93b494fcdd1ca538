import type { Candidate } from '#shared/article.ts'
import type { Work } from '#shared/work.ts'
import { fileOf, idInUse } from '../../../ml/train/trained.ts'
import type { Project } from '../../../project/project.ts'
import { predictionOf } from '../../recognise/stored.ts'
import { recordQuery } from '../query.ts'
import type { Sources } from '../retrieve.ts'
import type { Evidence } from './evidence.ts'
import { type Ranker, rankerOf, readRankerModel } from './model.ts'

export function rankerInUse(project: Project): Ranker | undefined {
  const id = idInUse(project.db, 'ranker')
  return id ? rankerOf(readRankerModel(fileOf(project, id))) : undefined
}

function queryFor({ project, model }: Sources, work: Work, top: number) {
  return { ...recordQuery(work, predictionOf(project, model, work.id)?.subjects), top }
}

export function evidenceFor(sources: Sources, work: Work, recalled: string[], top: number): Promise<Evidence[]> {
  return sources.matcher.tasks.gather(sources.library.name, queryFor(sources, work, top), recalled)
}

/** With no ranker, the linker answers: it is what every ranker starts as. */
export async function rankWith(
  sources: Sources,
  ranker: Ranker | undefined,
  work: Work,
  top: number,
): Promise<Candidate[]> {
  if (!ranker) return sources.matcher.tasks.match(sources.library.name, 'linked', queryFor(sources, work, top))
  return ranker.rank(work, await evidenceFor(sources, work, ranker.recall(work), top)).slice(0, top)
}
