// Runs a trained decoder on a picture's grid (its feature map), to get masked sentences on each topic.
import { type DecodedWord, type DecoderKind, DECODERS, noDecoderMessage } from '#shared/api/explain.ts'
import { type Topic, TOPICS } from '#shared/description.ts'
import { Problem } from '#shared/problem.ts'
import type { Urgency } from '#platform/ml/runtime/worker.ts'
import { findActiveModelId, trainedModelPath } from '#platform/ml/train/trained-models.ts'
import type { Database } from '#platform/project/database.ts'
import type { HashedPicture } from '#data/catalogue/pictures/pictures.ts'
import type { EngineContext } from '#data/context.ts'
import type { DecoderInput } from './decoder-session.ts'
import { createGridCache, requireGridModel } from './feature-grids.ts'
import { endsSentence } from './masking.ts'
import { decoderReaders, requireSameBaseModel } from './model-files.ts'
import type { ExplainTasks } from './model-tasks.ts'
import type { SentenceBounds } from './sentence-rules.ts'

const SENTENCES_PER_TOPIC = 2

interface MaskedTopicSentence {
  /** Null for the baseline decoder, which takes no topic. */
  topic: Topic | null
  words: DecodedWord[]
}

export function requireDecoder(context: EngineContext, decoder: DecoderKind) {
  const id = findActiveModelId(context.project.db, decoder)
  if (!id) throw new Problem(noDecoderMessage(decoder))
  const path = trainedModelPath(context.project, id)
  const model = decoderReaders[decoder](path)
  const { kind: gridKind, model: baseModelId } = model.notes.grid
  requireSameBaseModel(id, baseModelId, requireGridModel(context, gridKind).id)
  return { id, path, model, gridKind }
}

function splitAtFullStops(words: DecodedWord[]): DecodedWord[][] {
  const ends = words.flatMap(({ text }, index) => (endsSentence(text) ? index + 1 : []))
  return ends.map((end, index) => words.slice(ends[index - 1] ?? 0, end))
}

export async function decodeMaskedSentences(
  context: EngineContext,
  decoder: DecoderKind,
  picture: HashedPicture,
  bounds: Pick<DecoderInput & SentenceBounds, 'guide' | 'candidates' | 'stems'>,
  urgency: Urgency,
) {
  const { id, path, model, gridKind } = requireDecoder(context, decoder)
  const gridPath = await createGridCache(context, gridKind, urgency)(picture)
  const { topics, writes } = model.notes
  const turns = writes === 'texts' ? 1 : SENTENCES_PER_TOPIC * (decoder === 'baseline' ? TOPICS.length : 1)
  const written: { topic: Topic; words: DecodedWord[] }[] = []
  // The topics take turns, so that one's second sentence does not use up another's best.
  for (const topic of Array.from({ length: turns }, () => topics).flat()) {
    const earlier = written.map(({ words }) => words.map(({ text }) => text))
    const text = await context.worker.run<ExplainTasks, DecodedWord[]>(urgency, (tasks, device) =>
      tasks.decodeMasked(device, { decoder, path }, { ...bounds, gridPath, topic, earlier }),
    )
    written.push(...splitAtFullStops(text).map((words) => ({ topic, words })))
  }
  const sentences = written
    .toSorted((a, b) => topics.indexOf(a.topic) - topics.indexOf(b.topic))
    .map(({ topic, words }): MaskedTopicSentence => ({ topic: decoder === 'baseline' ? null : topic, words }))
  return { modelId: id, sentences }
}

/** The kinds of decoder that a project has in use, in order of preference. */
export const activeDecoders = (db: Database) =>
  DECODERS.toReversed().filter((decoder) => findActiveModelId(db, decoder))
