// The entry point for inference: chooses and caches a recogniser, and adapts its answers for look-up and retrieval.
import { METHOD_NAMES, type RecognisedEntity, type RecogniserInfo } from '#shared/api/recognition.ts'
import type { ArticleCandidate } from '#shared/article.ts'
import { Problem } from '#shared/problem.ts'
import type { Split } from '#shared/work.ts'
import type { ReportProgress } from '#platform/jobs/progress.ts'
import type { Urgency } from '#platform/ml/runtime/worker.ts'
import { findActiveModelId, listTrainedModels, trainedModelPath } from '#platform/ml/train/trained-models.ts'
import { digestOf } from '#platform/project/digest.ts'
import type { Project } from '#platform/project/project.ts'
import { mainPicture } from '#data/catalogue/pictures/pictures.ts'
import type { EngineContext, LookupContext } from '#data/context.ts'
import { readArticle, readOpening, stableLibraryVersion } from '#data/library/library.ts'
import { profileArticle } from '#methods/article-profile/profile.ts'
import { readVector } from '#methods/embeddings/analysis-cache.ts'
import { openEncoder } from '#methods/embeddings/encoder.ts'
import { loadEmbedding } from '#methods/embeddings/image-embedding.ts'
import { findMakerArticle } from '#methods/retrieval/search.ts'
import { promptsOf } from './entities.ts'
import { parsePainterName } from './find-entities.ts'
import { likeliestFirst } from './priors.ts'
import { recognise } from './recogniser/answers.ts'
import { shortPictureHash, readRecogniserModel } from './recogniser/model-file.ts'
import {
  openRuntime,
  type RankingOptions,
  type Recogniser,
  trainedRecogniser,
  untrainedRecogniser,
} from './recogniser/recogniser.ts'
import { catalogueMakers, listUntrainedEntities } from './untrained-entities.ts'

export interface RecogniserOptions extends RankingOptions {
  urgency: Urgency
  /** The untrained recogniser takes its list of makers from this split's records only. */
  split?: Split
  /** Untrained, this many of the likeliest names are embedded first. Any other entity whose name has no vector yet is skipped. */
  names?: number | undefined
  report?: ReportProgress | undefined
}

/** The active model if it supports the method, or else the newest that does. Any model supports 'dual' and 'both'. */
function findTrainedModelId({ project, encoderId }: LookupContext, { method }: RankingOptions): string | undefined {
  const activeId = project ? findActiveModelId(project.db, 'recogniser', encoderId) : undefined
  if (!method || method === 'dual') return activeId
  const supporting = (project ? listTrainedModels(project.db) : []).filter(
    ({ skill, base: baseEncoderId, settings }) =>
      skill === 'recogniser' && baseEncoderId === encoderId && (method === 'both' || settings.codes === method),
  )
  const found = supporting.find(({ id }) => id === activeId) ?? supporting[0]
  if (found) return found.id
  const command = `"docent train PROJECT recogniser${method === 'both' ? '' : ` --codes ${method}`}"`
  throw new Problem(
    `${METHOD_NAMES[method]} need a project with such a recogniser. Train one in Train, or with ${command}.`,
  )
}

/** Holds the last two values that were made, since a look-up may use the makers of all splits and then those of `train`. */
function createMemo<Value>() {
  let entries: { key: string; worker: unknown; value: Value }[] = []
  return async ({ worker }: LookupContext, keyParts: unknown[], make: () => Value | Promise<Value>) => {
    const key = digestOf(keyParts)
    const known = entries.find((entry) => entry.key === key && entry.worker === worker)
    if (known) return known.value
    const value = await make()
    entries = [{ key, worker, value }, ...entries.slice(0, 1)]
    return value
  }
}
const entityMemo = createMemo<Awaited<ReturnType<typeof listUntrainedEntities>>>()
const recogniserMemo = createMemo<Recogniser>()

/** Enough for a fair first answer, and a few seconds' work. */
const FIRST_NAMES = 600

export async function openRecogniser(context: LookupContext, options: RecogniserOptions): Promise<Recogniser> {
  const { project, library } = context
  const { urgency, report, method, isUnconstrained = false } = options
  const ranking = { method, isUnconstrained }
  const encoder = openEncoder(context)
  const id = findTrainedModelId(context, options)
  // A trained model's confidence was fitted among all its names.
  const nameCount = id ? Infinity : (options.names ?? FIRST_NAMES)
  const makers = id ? [] : catalogueMakers(context, options.split)
  const entitiesKey = [makers, library.name, stableLibraryVersion(library)]

  async function build(): Promise<Recogniser> {
    const runtime = await openRuntime(context, urgency)
    if (id && project)
      return trainedRecogniser(runtime, id, readRecogniserModel(trainedModelPath(project, id)), ranking)
    const { entities, works } = await entityMemo(context, entitiesKey, () => listUntrainedEntities(context, makers))
    return untrainedRecogniser(runtime, entities, works)
  }

  async function buildWithNames(): Promise<Recogniser> {
    const recogniser = await build()
    const { entities, priors, nameVectors } = recogniser
    const unembedded = new Set(entities.filter((_, index) => !nameVectors[index]))
    const wanted = likeliestFirst(entities, priors).slice(0, nameCount)
    const missing = wanted.filter((entity) => unembedded.has(entity))
    if (!missing.length) return recogniser
    await encoder.names.embed(promptsOf(missing), urgency, report)
    return build()
  }

  const key = [id, ranking, urgency, String(nameCount), entitiesKey, encoder.id, encoder.names.version()]
  return recogniserMemo(context, key, buildWithNames)
}

export function summariseRecogniser({ trainedId, method, entities, nameVectors }: Recogniser): RecogniserInfo {
  const unembeddedNames = nameVectors.filter((vector) => !vector).length
  return { trained: trainedId, method, entities: entities.length, unprepared: unembeddedNames }
}

/** Given the title of an article on a work, finds the article on the painter that its opening names. */
export async function findPainterOfWorkArticle(context: LookupContext, title: string): Promise<string | undefined> {
  const article = readOpening(context.library, title)
  const painter = article && parsePainterName(profileArticle(article))
  return painter && findMakerArticle(context, painter)
}

/** Null if the work has no analysed picture. Only the picture is used, never the work's record or labels. */
export async function recogniseWork(
  context: EngineContext,
  work: string,
  top: number,
): Promise<RecognisedEntity[] | null> {
  const picture = mainPicture(context.project.db, work)
  if (!picture || !readVector(context.project, context.encoderId, picture.hash)) return null
  const recogniser = await openRecogniser(context, { urgency: 'now', split: 'train' })
  const embedding = await loadEmbedding(recogniser, context.project, picture)
  return embedding ? recognise(recogniser, embedding, top) : null
}

/** Interleaves the questions' answers by rank, so that a short list of candidates is not all makers. */
export function toArticleCandidates({ library }: EngineContext, answers: RecognisedEntity[]): ArticleCandidate[] {
  const byTitle = new Map<string, ArticleCandidate>()
  for (const { title, relation, confidence: score, reason } of answers) {
    const article = readArticle(library, title)
    if (article && !byTitle.has(title)) byTitle.set(title, { title, url: article.url, score, relation, reason })
  }
  const candidates = [...byTitle.values()]
  const rankOf = (candidate: ArticleCandidate) =>
    candidates.filter(({ relation }) => relation === candidate.relation).indexOf(candidate)
  return candidates.toSorted((a, b) => rankOf(a) - rankOf(b) || b.score - a.score)
}

/** Returns a test of whether the active recogniser was trained on a work's main picture. */
export function recogniserTrainedOn(project: Project): (work: string) => boolean {
  const id = findActiveModelId(project.db, 'recogniser')
  const trainingPictureHashes = new Set(id ? readRecogniserModel(trainedModelPath(project, id)).notes.marks : [])
  return (work) => trainingPictureHashes.has(shortPictureHash(mainPicture(project.db, work) ?? { hash: '' }))
}
