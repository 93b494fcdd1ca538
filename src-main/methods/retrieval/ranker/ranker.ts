// The engine's side of the trained ranker: finds the project's model, and ranks a work's candidate articles with it.
import type { ArticleCandidate } from '#shared/article.ts'
import type { Work } from '#shared/work.ts'
import { findActiveModelId, trainedModelPath } from '#platform/ml/train/trained-models.ts'
import type { Project } from '#platform/project/project.ts'
import type { EngineContext } from '#data/context.ts'
import { nameWorkThings, THING_REASON } from '#methods/things/work-things.ts'
import { retrievalTasks, searchArticles, workQuery } from '../search.ts'
import type { CandidateFeatures } from './features.ts'
import { loadRanker, readRankerModel, type TrainedRanker } from './model.ts'

export function rankerInUse(project: Project): TrainedRanker | undefined {
  const id = findActiveModelId(project.db, 'ranker')
  return id ? loadRanker(readRankerModel(trainedModelPath(project, id))) : undefined
}

/** The trained recogniser is not asked, since it has learnt the very labels that the ranker trains on. */
export async function gatherCandidates(
  context: EngineContext,
  work: Work,
  suggestedTitles: string[],
  { topK, withThings }: { topK: number; withThings: boolean },
): Promise<CandidateFeatures[]> {
  const query = workQuery(context, work, topK)
  const things = withThings ? await nameWorkThings(context, work.id) : []
  const suggestions = [
    ...suggestedTitles.map((title) => ({ title, reason: 'It was labelled for works like this one.' })),
    ...things.map(({ title }) => ({ title, reason: THING_REASON })),
  ]
  const candidates = await retrievalTasks(context).computeFeatures(context.library.name, query, suggestions)
  return candidates.map((input) => ({
    ...input,
    pictureFeatures: [query.subjects, things].map(
      (seen) => seen.find(({ title }) => title === input.candidate.title)?.confidence ?? 0,
    ),
  }))
}

/** Without a ranker, returns the rule-based linker's results, which are what an untrained ranker would give. */
export async function rankArticles(
  context: EngineContext,
  ranker: TrainedRanker | undefined,
  work: Work,
  topK: number,
): Promise<ArticleCandidate[]> {
  if (!ranker) return searchArticles(context, 'linked', workQuery(context, work, topK))
  const options = { topK, withThings: ranker.readsThings }
  return ranker.rank(work, await gatherCandidates(context, work, ranker.suggestTitles(work), options)).slice(0, topK)
}
