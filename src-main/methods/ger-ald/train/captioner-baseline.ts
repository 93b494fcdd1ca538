// The paper's captioner baseline: a general model's free text, matched to the nearest title. It is not trained.
import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { itemAt } from '#shared/lists.ts'
import { argmax, dot } from '#shared/vectors.ts'
import { mapWithProgress } from '#platform/jobs/progress.ts'
import { writeFileAtomically } from '#platform/project/atomic-write.ts'
import { digestOf } from '#platform/project/digest.ts'
import { pictureFile } from '#data/catalogue/pictures/picture-cache.ts'
import { openCaptioner } from '#methods/captions/captioner.ts'
import { openEncoder } from '#methods/embeddings/encoder.ts'
import type { TrainingRun } from '#methods/training/trainer.ts'
import { makeEntity, promptsOf, type RecogniserEntity } from '../entities.ts'
import { type DatasetWork, embedInOrder } from './dataset.ts'

const PAINTER_QUESTION = { text: 'Who painted this picture?', opening: 'It was painted by', maxTokens: 16 }

/** An answer takes seconds, so each one is saved at once and an interrupted run can resume. */
async function askPainterNames(run: TrainingRun, works: DatasetWork[]): Promise<string[]> {
  const { project, checkpoints, report } = run
  const { id, answer: askCaptioner } = openCaptioner(run)
  const path = join(checkpoints, `${digestOf([id, PAINTER_QUESTION])}.json`)
  const cached = JSON.parse(await readFile(path, 'utf8').catch(() => '{}')) as Record<string, string>
  return mapWithProgress(works, 'Asking who painted it', report, async ({ picture }) => {
    let name = cached[picture.hash]
    if (name === undefined) {
      name = itemAt(await askCaptioner(await pictureFile(project, picture, 'full'), [PAINTER_QUESTION]), 0).text
      cached[picture.hash] = name
      await writeFileAtomically(path, JSON.stringify(cached))
    }
    return name.replace(/\.$/, '')
  })
}

/** For each work, the painter whose name is nearest to the captioner's answer. */
export async function namePaintersByCaptioner(
  run: TrainingRun,
  works: DatasetWork[],
  entities: RecogniserEntity[],
): Promise<string[]> {
  const painters = entities.filter(({ question }) => question === 'author')
  const answers = (await askPainterNames(run, works)).map((name) => makeEntity(name, 'author', name))
  const vectors = await embedInOrder(run, openEncoder(run).names.embed, promptsOf([...painters, ...answers]))
  const painterVectors = vectors.slice(0, painters.length)
  return vectors.slice(painters.length).map((answerVector) => {
    const cosines = painterVectors.map((painterVector) => dot(answerVector, painterVector))
    return itemAt(painters, argmax(cosines).index).title
  })
}
