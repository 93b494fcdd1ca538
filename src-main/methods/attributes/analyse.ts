// The analysis job: embeds each picture of a project, and caches what the models predict from the vectors.
import { existsSync } from 'node:fs'
import { setImmediate as yieldToEventLoop } from 'node:timers/promises'
import type { AnalysisReport } from '#shared/api/analyse.ts'
import { itemAt, zip } from '#shared/lists.ts'
import { messageOf } from '#shared/problem.ts'
import { mapWithProgress, type ReportProgress } from '#platform/jobs/progress.ts'
import { findActiveModelId } from '#platform/ml/train/trained-models.ts'
import type { Project } from '#platform/project/project.ts'
import { squarePixels } from '#data/catalogue/pictures/imaging.ts'
import { pictureFile } from '#data/catalogue/pictures/picture-cache.ts'
import {
  allHashedPictures,
  type HashedPicture,
  hashesAfter,
  setPictureProblem,
} from '#data/catalogue/pictures/pictures.ts'
import {
  cachedHashes,
  hashesWithVector,
  readChoicesDigests,
  readVector,
  storeGuesses,
  storePrediction,
  storeVector,
} from '#methods/embeddings/analysis-cache.ts'
import type { Encoder, PictureEmbedder } from '#methods/embeddings/encoder.ts'
import { attributeChoices } from './choices.ts'
import { type AttributeClassifier, openActiveClassifier } from './classifier.ts'
import { topGuessesByAttribute } from './guesses.ts'
import { loadPalette } from './palette.ts'
import { openZeroShotPredictor } from './zero-shot.ts'

const PAGE_SIZE = 1000

/** Two files with the same bytes are analysed once. */
function distinctPictures(project: Project): HashedPicture[] {
  return [...new Map(allHashedPictures(project.db).map((picture) => [picture.hash, picture])).values()]
}

/** Counts a page at a time, so that a large collection does not block other calls. */
export async function countUnanalysed(
  project: Project,
  encoderId: string,
  matcherId: string | undefined,
): Promise<number> {
  const trainedId = findActiveModelId(project.db, 'attributes', encoderId)
  let count = 0
  let lastHash = ''
  while (project.db.open) {
    const hashes = hashesAfter(project.db, lastHash, PAGE_SIZE)
    const cachedSets = [cachedHashes(project, 'predictions', encoderId, hashes)]
    if (trainedId) cachedSets.push(cachedHashes(project, 'guesses', trainedId, hashes))
    if (matcherId) cachedSets.push(cachedHashes(project, 'vectors', matcherId, hashes))
    count += hashes.filter((hash) => !cachedSets.every((cached) => cached.has(hash))).length
    if (hashes.length < PAGE_SIZE) break
    lastHash = itemAt(hashes, PAGE_SIZE - 1)
    await yieldToEventLoop()
  }
  return count
}

async function storeVectors(project: Project, embedder: PictureEmbedder, stage: string, report: ReportProgress) {
  const pictures = distinctPictures(project)
  const stored = hashesWithVector(project, embedder.id)
  const pending = pictures.filter(({ hash }) => !stored.has(hash))
  const result: AnalysisReport = { analysed: 0, unchanged: pictures.length - pending.length, problems: [] }
  if (!pending.length) return result
  const batchSize = await embedder.batchSize()

  // A batch may still be decoding when its job has stopped and the project has closed.
  function recordProblem(picture: HashedPicture, problem: string | null): void {
    if (!project.readOnly && project.db.open) setPictureProblem(project.db, picture, problem)
  }

  async function decodeBatch(start: number) {
    const decoded: { hash: string; square: Uint8Array }[] = []
    for (const picture of pending.slice(start, start + batchSize)) {
      try {
        const square = await squarePixels(await pictureFile(project, picture, 'full'), embedder.side)
        decoded.push({ hash: picture.hash, square })
        const isRepaired = picture.problem && existsSync(picture.path)
        if (isRepaired) recordProblem(picture, null)
      } catch (error) {
        recordProblem(picture, messageOf(error))
        result.problems.push(messageOf(error))
      }
    }
    return decoded
  }

  let nextBatch = decodeBatch(0)
  for (let start = 0; start < pending.length; start += batchSize) {
    report({ stage, done: result.unchanged + start, total: pictures.length, unit: 'items' })
    const batch = await nextBatch
    // The next batch is decoded while the model embeds the current batch.
    nextBatch = decodeBatch(start + batchSize)
    if (!batch.length) continue
    const squares = batch.map(({ square }) => square)
    const vectors = await embedder.embedInBulk(squares)
    for (const [{ hash }, vector] of zip(batch, vectors)) storeVector(project, embedder.id, hash, vector)
    result.analysed += batch.length
  }
  return result
}

async function storePredictions(project: Project, encoder: Encoder, report: ReportProgress): Promise<void> {
  const predictor = await openZeroShotPredictor(encoder, attributeChoices(project.db), 'background', report)
  const choicesDigests = readChoicesDigests(project, 'predictions', encoder.id)
  const pending = distinctPictures(project).filter(({ hash }) => choicesDigests.get(hash) !== predictor.digest)
  await mapWithProgress(pending, 'Naming subjects', report, async (picture) => {
    await loadPalette(project, picture)
    const vector = readVector(project, encoder.id, picture.hash)
    if (vector) storePrediction(project, picture.hash, predictor.digest, predictor.predict(vector))
  })
}

/** Stores the attributes that a trained model gives to each picture that has a vector. */
export async function storeAllGuesses(
  project: Project,
  classifier: AttributeClassifier,
  report: ReportProgress,
): Promise<void> {
  const choicesDigests = readChoicesDigests(project, 'guesses', classifier.id)
  const pending = distinctPictures(project).filter(({ hash }) => choicesDigests.get(hash) !== classifier.digest)
  await mapWithProgress(pending, 'Applying what was learnt', report, async (picture) => {
    const guesses = await classifier.classifyStored(picture)
    if (guesses) storeGuesses(project, classifier.id, picture.hash, classifier.digest, topGuessesByAttribute(guesses))
  })
}

export async function applyTrainedClassifier(
  project: Project,
  encoder: Encoder,
  report: ReportProgress,
): Promise<void> {
  const classifier = await openActiveClassifier({ project, encoder, urgency: 'background', report })
  if (classifier) await storeAllGuesses(project, classifier, report)
}

/** Stores each picture's vector, palette, prediction and image matcher's vector, unless they are cached already. */
export async function analysePictures(
  project: Project,
  encoder: Encoder,
  imageMatcher: PictureEmbedder | undefined,
  only: 'vectors' | undefined,
  report: ReportProgress,
) {
  const result = await storeVectors(project, encoder, 'Analysing pictures', report)
  if (only === 'vectors' || result.analysed + result.unchanged === 0) return result
  await storePredictions(project, encoder, report)
  await applyTrainedClassifier(project, encoder, report)
  if (!imageMatcher) return { ...result, problems: [...new Set(result.problems)] }
  const { problems } = await storeVectors(project, imageMatcher, 'Preparing to find works in photographs', report)
  return { ...result, problems: [...new Set([...result.problems, ...problems])] }
}
