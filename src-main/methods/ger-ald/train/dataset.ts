// A recogniser's dataset: the library's entities, and each analysed work with the entities that it is tied to.
import assert from 'node:assert'
import { type EntityQuestion, QUESTIONS } from '#shared/api/recognition.ts'
import type { ArticleCandidate } from '#shared/article.ts'
import { isPositiveLabel, type Label } from '#shared/labels.ts'
import { inBatches, itemAt } from '#shared/lists.ts'
import { hasRealTitle, type Split, type Work } from '#shared/work.ts'
import { mapWithProgress } from '#platform/jobs/progress.ts'
import type { Project } from '#platform/project/project.ts'
import { type HashedPicture, mainPicture } from '#data/catalogue/pictures/pictures.ts'
import { allWorks } from '#data/catalogue/works.ts'
import { toGroundTruth } from '#data/judgements/final-labels.ts'
import { findConfirmedMakerArticle } from '#data/judgements/maker-confirmations.ts'
import { readFinalLabels } from '#data/judgements/scope.ts'
import { promptVector } from '#methods/attributes/guesses.ts'
import { distinctByPicture } from '#methods/attributes/train/examples.ts'
import { hashesWithVector, readVector } from '#methods/embeddings/analysis-cache.ts'
import type { ImageEmbedding } from '#methods/embeddings/image-embedding.ts'
import type { TextCache } from '#methods/embeddings/text-cache.ts'
import { linkWork } from '#methods/retrieval/search.ts'
import { splitExamples, type TrainingRun } from '#methods/training/trainer.ts'
import { BUILT_IN_SUBJECTS, distinctEntities, makeEntity, type RecogniserEntity } from '../entities.ts'
import { loadLibraryEntities } from '../entity-cache.ts'
import type { RecogniserPreparationTasks } from './model-tasks.ts'

export type EntityRef = Pick<RecogniserEntity, 'title' | 'question'>

export interface DatasetWork {
  work: Work
  picture: HashedPicture
  vector: Float32Array
  /** The entities that the linker (methods/retrieval) finds by matching the work's record to articles. */
  linked: EntityRef[]
  /** The entities that have a positive final label for the work. */
  judged: EntityRef[]
  /** The ground truth: `judged`, or `linked` if the split has too few judged works. It is empty in `train`. */
  truth: EntityRef[]
}

export interface RecogniserDataset extends Record<Split, DatasetWork[]> {
  entities: RecogniserEntity[]
}

/** A training picture with a higher cosine to a `val` or `test` picture may be a copy of it, and is dropped. */
const MAX_HELD_OUT_COSINE = 0.95
const MIN_LINK_SCORE = 0.7
const LINKS_PER_WORK = QUESTIONS.length + 1
/** With this many judged works, a split is evaluated against its labels rather than the linker. */
const MIN_JUDGED_WORKS = 5
/** In characters. The text tower would truncate a longer description anyway. */
const MAX_DESCRIPTION_LENGTH = 300

/** The work's record as one line of text, which stands in for the paper's web caption. */
export function recordAsCaption(work: Work): string {
  const { title, maker, description } = work
  const byline = maker.name && `a painting by ${maker.name}`
  return [hasRealTitle(work) && title, byline, description.slice(0, MAX_DESCRIPTION_LENGTH)].filter(Boolean).join(', ')
}

export async function embedInOrder({ report }: TrainingRun, embed: TextCache['embed'], texts: string[]) {
  const vectors = await embed(texts, 'background', report)
  return texts.map((text) => promptVector(vectors, text))
}

/** The models' input, before `toPictureTokens`. */
export interface PictureFeatures {
  tokens: Float32Array
  texture: Float32Array
}

export function featuresOf({ vector, tuned = vector, texture }: ImageEmbedding): PictureFeatures {
  assert(texture, 'The picture was embedded without its texture.')
  return { tokens: tuned, texture }
}

export function listWorksWithPictures({ db }: Project): Pick<DatasetWork, 'work' | 'picture'>[] {
  return distinctByPicture(
    allWorks(db).flatMap((work) => {
      const picture = mainPicture(db, work.id)
      return picture ? { work, picture } : []
    }),
  )
}

const toEntityRefs = (title: string, label: Label | null = null): EntityRef[] =>
  isPositiveLabel(label) ? [{ title, question: label }] : []

/** The linker's confident links. A final label or a confirmed maker article overrides them. */
function linksOf(
  { db }: Project,
  work: Work,
  candidates: ArticleCandidate[],
  labels: ReadonlyMap<string, Label>,
): EntityRef[] {
  const makerConfirmation = findConfirmedMakerArticle(db, work.maker)
  const confident = candidates.filter(
    ({ score, relation }) => score >= MIN_LINK_SCORE && !(makerConfirmation && relation === 'author'),
  )
  const links = [
    ...confident.flatMap(({ title, relation }) => toEntityRefs(title, relation)),
    ...(makerConfirmation?.article ? toEntityRefs(makerConfirmation.article, 'author') : []),
  ]
  return links.filter(({ title, question }) => (labels.get(title) ?? question) === question)
}

type WithVector = Pick<DatasetWork, 'vector'>

export async function dropNearDuplicates<Item extends WithVector>(
  { worker, report }: TrainingRun,
  train: Item[],
  heldOut: WithVector[],
) {
  const vectorsOf = (items: WithVector[]) => items.map(({ vector }) => vector)
  const batches = inBatches(train, 1000)
  const cosinesByBatch = await mapWithProgress(batches, 'Leaving out copies', report, (batch) =>
    worker.run<RecogniserPreparationTasks, number[]>('background', (tasks) =>
      tasks.maxCosines(vectorsOf(batch), vectorsOf(heldOut)),
    ),
  )
  const cosines = cosinesByBatch.flat()
  return train.filter((_, index) => itemAt(cosines, index) <= MAX_HELD_OUT_COSINE)
}

function withTruth(works: DatasetWork[]): DatasetWork[] {
  const hasEnoughJudged = works.filter(({ judged }) => judged.length).length >= MIN_JUDGED_WORKS
  return works.map((work) => ({ ...work, truth: hasEnoughJudged ? work.judged : work.linked }))
}

export async function loadRecogniserDataset(run: TrainingRun): Promise<RecogniserDataset> {
  const { project, library, encoderId, report } = run
  const analysed = hashesWithVector(project, encoderId)
  const labelsByWork = toGroundTruth(readFinalLabels(project.db, { pilot: false }))
  const usable = listWorksWithPictures(project).filter(({ picture }) => analysed.has(picture.hash))
  const works = await mapWithProgress(usable, 'Reading the records', report, async ({ work, picture }) => {
    const labels = labelsByWork.get(work.id) ?? new Map<string, Label>()
    const linked = linksOf(project, work, await linkWork(run, work.id, LINKS_PER_WORK), labels)
    const judged = [...labels.keys()].sort().flatMap((title) => toEntityRefs(title, labels.get(title)))
    const vector = readVector(project, encoderId, picture.hash)
    assert(vector)
    return { work, picture, vector, linked, judged, truth: [] }
  })
  const { train: allTrain, val, test } = splitExamples(works, ({ linked, judged }) => linked.length + judged.length > 0)
  const train = await dropNearDuplicates(run, allTrain, [...val, ...test])
  // Only `train` adds entities, so that the answers of `val` and `test` do not leak into the label space.
  const trainEntities = train
    .flatMap(({ linked, judged }) => [...linked, ...judged])
    .map(({ title, question }) => makeEntity(title, question))
  const entities = distinctEntities([...BUILT_IN_SUBJECTS, ...(await loadLibraryEntities(library)), ...trainEntities])
  return { entities, train, val: withTruth(val), test: withTruth(test) }
}

export const titlesFor = (answers: EntityRef[], asked: EntityQuestion) =>
  answers.flatMap(({ title, question }) => (question === asked ? title : []))
