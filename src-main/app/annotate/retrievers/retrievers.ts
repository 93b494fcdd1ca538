// Lists and runs retrievers by name: the built-in methods, the trained ranker, the recogniser and imported runs.
import {
  DEPICTED_RETRIEVER,
  isRecogniser,
  MAKERS_RETRIEVER,
  QUERY_KINDS,
  type QueryKind,
  RANKER,
  RECOGNISER,
  RETRIEVAL_METHODS,
  type RetrievalMethod,
  type RetrieverInfo,
  retrieverName,
} from '#shared/api/retrieve.ts'
import type { EntityQuestion } from '#shared/api/recognition.ts'
import type { ArticleCandidate } from '#shared/article.ts'
import { Problem } from '#shared/problem.ts'
import type { Work } from '#shared/work.ts'
import { mapWithProgress, type ReportProgress } from '#platform/jobs/progress.ts'
import { findActiveModelId, listTrainedModels } from '#platform/ml/train/trained-models.ts'
import type { Database } from '#platform/project/database.ts'
import type { Project } from '#platform/project/project.ts'
import { readWork } from '#data/catalogue/works.ts'
import type { EngineContext } from '#data/context.ts'
import { countArticles } from '#data/library/library.ts'
import { readPrediction } from '#methods/embeddings/analysis-cache.ts'
import {
  openRecogniser,
  recogniserTrainedOn,
  recogniseWork,
  toArticleCandidates,
} from '#methods/ger-ald/open-recogniser.ts'
import { hitsToCandidates } from '#methods/retrieval/hits.ts'
import { pictureQuery, recordQuery, type RetrievalQuery } from '#methods/retrieval/query.ts'
import { rankArticles, rankerInUse } from '#methods/retrieval/ranker/ranker.ts'
import { indexForDrqa, searchArticles } from '#methods/retrieval/search.ts'
import { prepareThings } from '#methods/things/prepare.ts'
import { nameWorkThings, THING_REASON } from '#methods/things/work-things.ts'
import { activeDecoders, requireDecoder } from '#methods/topic-decoder/decode.ts'
import {
  buildAttributeObjectQuery,
  decodeTextForQuery,
  readAnalysedPicture,
} from '#methods/topic-decoder/picture-query.ts'
import { listRunNames, readRunHits } from './imported-runs.ts'

const METHOD_TITLES: Record<RetrievalMethod, string> = { linked: 'Docent’s linker', bm25: 'BM25', drqa: 'DrQA' }

const QUERY_TITLES: Record<QueryKind, string> = {
  record: 'the record',
  picture: 'the picture',
  'picture+masked': 'the picture and a decoder’s sentences',
}

type BuiltInRetriever = { method: RetrievalMethod; queryKind: QueryKind }
const BUILT_IN_RETRIEVERS = new Map<string, BuiltInRetriever>(
  QUERY_KINDS.flatMap((queryKind) =>
    RETRIEVAL_METHODS.map((method) => [retrieverName(method, queryKind), { method, queryKind }] as const),
  ),
)

export function listRetrievers(db: Database): RetrieverInfo[] {
  const titles = new Map<string, string>()
  for (const [name, { method, queryKind }] of BUILT_IN_RETRIEVERS) {
    const lacksDecoder = queryKind === 'picture+masked' && !activeDecoders(db).length
    if (!lacksDecoder) titles.set(name, `${METHOD_TITLES[method]}, from ${QUERY_TITLES[queryKind]}`)
  }
  if (listTrainedModels(db).some(({ skill }) => skill === RANKER))
    titles.set(
      RANKER,
      `Your trained ranker${findActiveModelId(db, RANKER) ? '' : ' (not in use, so the linker answers)'}`,
    )
  titles.set(RECOGNISER, `${findActiveModelId(db, RECOGNISER) ? 'Your trained' : 'The untrained'} recogniser`)
  titles.set(MAKERS_RETRIEVER, 'The makers whom the picture resembles')
  titles.set(DEPICTED_RETRIEVER, 'The subjects and things in the picture')
  return [
    ...Array.from(titles, ([name, title]) => ({ name, title, isImported: false })),
    ...listRunNames(db).map((name) => ({ name, title: name, isImported: true })),
  ]
}

/** Checks that a retriever exists, and loads its model or builds its index if it needs one. */
export async function loadRetriever(context: EngineContext, retriever: string, report: ReportProgress): Promise<void> {
  const names = listRetrievers(context.project.db).map(({ name }) => name)
  if (retriever === RANKER && !names.includes(RANKER))
    throw new Problem('No ranker has been trained yet. Train one in Train, or with "docent train PROJECT ranker".')
  // A built-in retriever is unlisted only if it lacks a decoder. Asking for the default variant throws to say so.
  if (BUILT_IN_RETRIEVERS.has(retriever) && !names.includes(retriever)) requireDecoder(context, 'conditional')
  if (!names.includes(retriever))
    throw new Problem(`There is no retriever "${retriever}". Choose one of: ${names.join(', ')}.`, 'usage')
  // Listing only the training split's makers keeps an evaluation fair.
  if (isRecogniser(retriever))
    await openRecogniser(context, { urgency: 'background', split: 'train', names: Infinity, report })
  const namesThings =
    retriever === RANKER ? rankerInUse(context.project)?.readsThings : retriever === DEPICTED_RETRIEVER
  if (namesThings && countArticles(context.library)) await prepareThings(context, report)
  if (BUILT_IN_RETRIEVERS.get(retriever)?.method === 'drqa') await indexForDrqa(context, report)
}

async function buildQuery(
  context: EngineContext,
  work: Work,
  { method, queryKind }: BuiltInRetriever,
): Promise<Omit<RetrievalQuery, 'top'> | null> {
  if (queryKind === 'record')
    return recordQuery(work, readPrediction(context.project, context.encoderId, work.id)?.subjects)
  const pictureAnalysis = readAnalysedPicture(context, work.id)
  if (!pictureAnalysis) return null
  // The linker uses only the predicted maker and subjects, so the slow object detection is skipped for it.
  const query =
    method === 'linked'
      ? pictureQuery(pictureAnalysis.prediction)
      : (await buildAttributeObjectQuery(context, pictureAnalysis, 'background')).query
  if (queryKind === 'picture') return query
  return { ...query, text: `${query.text}, ${await decodeTextForQuery(context, pictureAnalysis, 'background')}` }
}

async function retrieveByRecogniser(context: EngineContext, work: string, retriever: string, topK: number) {
  const entities = (readAnalysedPicture(context, work) && (await recogniseWork(context, work, topK))) || []
  const answersTo = (asked: EntityQuestion) => entities.filter(({ relation }) => relation === asked)
  if (retriever === RECOGNISER) return toArticleCandidates(context, entities)
  if (retriever === MAKERS_RETRIEVER) return toArticleCandidates(context, answersTo('author'))
  const things = (await nameWorkThings(context, work)).map((thing) => ({
    ...thing,
    relation: 'theme' as const,
    reason: THING_REASON,
  }))
  const depicted = [...answersTo('theme'), ...things].sort((a, b) => b.confidence - a.confidence)
  return toArticleCandidates(context, depicted)
}

/** The articles that a retriever proposes for a work, best first. Needs `loadRetriever`. Never reads judgements. */
export async function retrieveArticles(
  context: EngineContext,
  workId: string,
  retriever: string,
  topK: number,
): Promise<ArticleCandidate[]> {
  const { project, library } = context
  const work = readWork(project.db, workId)
  if (retriever === RANKER) return rankArticles(context, rankerInUse(project), work, topK)
  if (isRecogniser(retriever)) return (await retrieveByRecogniser(context, workId, retriever, topK)).slice(0, topK)
  const builtIn = BUILT_IN_RETRIEVERS.get(retriever)
  if (!builtIn) {
    const hits = readRunHits(project.db, retriever, workId).slice(0, topK)
    return hitsToCandidates(library, hits, `From the run ${retriever}.`)
  }

  const query = await buildQuery(context, work, builtIn)
  return query ? searchArticles(context, builtIn.method, { ...query, top: topK }) : []
}

/** Those of `works` that any of the retrievers was trained on. An evaluation must leave them out. */
export function worksSeenInTraining(project: Project, retrievers: string[], works: string[]): string[] {
  const ranker = retrievers.includes(RANKER) ? rankerInUse(project) : undefined
  const isInRecogniserData = retrievers.some(isRecogniser) ? recogniserTrainedOn(project) : undefined
  return works.filter((work) => ranker?.hasTrainedOn(readWork(project.db, work)) || isInRecogniserData?.(work))
}

/** Loads a retriever and runs it on each work, reporting progress. Returns the candidates by work id. */
export async function retrieveForWorks(
  context: EngineContext,
  works: string[],
  retriever: string,
  topK: number,
  report: ReportProgress,
) {
  await loadRetriever(context, retriever, report)
  const retrieveForWork = async (work: string) =>
    [work, await retrieveArticles(context, work, retriever, topK)] as const
  return new Map(await mapWithProgress(works, `Retrieving with ${retriever}`, report, retrieveForWork))
}
