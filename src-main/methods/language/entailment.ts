// Natural language inference: whether one text, the premise, bears out another. The model is a DeBERTa.
import { defaultModelSetup } from '#platform/ml/runtime/model-setup.ts'
import type { Urgency } from '#platform/ml/runtime/worker.ts'
import { sql } from '#platform/project/database.ts'
import { digestOf } from '#platform/project/digest.ts'
import type { EngineContext } from '#data/context.ts'
import type { Inference, LanguageTasks } from './model-tasks.ts'

export type Infer = (premise: string, hypothesis: string) => Promise<Inference>

/** Throws if the model is not installed. Its answers are kept in the project's cache. */
export function openEntailmentModel({ published, worker, project }: EngineContext, urgency: Urgency): Infer {
  const { id, folder } = published.require('entailment')
  return async (premise, hypothesis) => {
    const digest = digestOf([id, premise, hypothesis])
    const cached = sql<string>(project.cache, 'SELECT probabilities FROM entailments WHERE digest = ?')
      .pluck()
      .get(digest)
    if (cached) return JSON.parse(cached) as Inference
    const inference = await worker.run<LanguageTasks, Inference>(urgency, (tasks, device) =>
      tasks.infer(defaultModelSetup(device, folder), premise, hypothesis),
    )
    sql(project.cache, 'REPLACE INTO entailments VALUES (?, ?)').run(digest, JSON.stringify(inference))
    return inference
  }
}
