// From a picture to masked sentences.
import { type Decoder, DECODERS, noDecoder, type WrittenWord } from '#shared/api/explain.ts'
import type { Topic } from '#shared/description.ts'
import { Problem } from '#shared/problem.ts'
import type { Studio } from '../../ml/runtime/studio.ts'
import type { Urgency } from '../../ml/runtime/worker.ts'
import { fileOf, idInUse } from '../../ml/train/trained.ts'
import type { Database } from '../../project/database.ts'
import type { ReadPicture } from '../catalogue/pictures.ts'
import { gridMaker, gridModelOf } from './grids.ts'
import { endsSentence } from './masks.ts'
import type { ExplainTasks } from './model-tasks.ts'
import { readWriter, requireSame } from './models.ts'

interface Decoded {
  /** Null from the baseline, which cannot be asked for one. */
  topic: Topic | null
  words: WrittenWord[]
}

export function requireDecoder(studio: Studio, decoder: Decoder) {
  const id = idInUse(studio.project.db, decoder)
  if (!id) throw new Problem(noDecoder(decoder))
  const path = fileOf(studio.project, id)
  const model = readWriter[decoder](path)
  const { kind, model: base } = model.notes.grid
  requireSame(id, base, gridModelOf(studio, kind).id)
  return { id, path, model, kind }
}

function sentencesIn(words: WrittenWord[]): WrittenWord[][] {
  const ends = words.flatMap(({ text }, at) => (endsSentence(text) ? at + 1 : []))
  return ends.map((end, nth) => words.slice(ends[nth - 1] ?? 0, end))
}

export async function decode(studio: Studio, decoder: Decoder, picture: ReadPicture, urgency: Urgency) {
  const { id, path, model, kind } = requireDecoder(studio, decoder)
  const grid = await gridMaker(studio, kind, urgency)(picture)
  const sentences: Decoded[] = []
  for (const topic of model.notes.topics) {
    const words = await studio.worker.run<ExplainTasks, WrittenWord[]>(urgency, (tasks, device) =>
      tasks.writeMasked(device, { decoder, path }, grid, topic),
    )
    sentences.push(...sentencesIn(words).map((words) => ({ topic: decoder === 'baseline' ? null : topic, words })))
  }
  return { id, sentences }
}

/** Those that a project has in use, the one to prefer first. */
export const decodersIn = (db: Database) => DECODERS.toReversed().filter((decoder) => idInUse(db, decoder))
