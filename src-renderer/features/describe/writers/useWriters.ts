import { onMounted, shallowReactive, shallowRef } from 'vue'
import { type CheckedExplanation, type DecoderKind, DECODERS, modelsNeededToExplain } from '#shared/api/explain.ts'
import { trainedRoleOf } from '#shared/api/train.ts'
import { messageOf } from '#shared/problem.ts'
import { ask } from '../../../engine.ts'
import { useJobStore } from '../../../stores/jobs.ts'
import { usePromptStore } from '../../../stores/prompts.ts'

/** Runs each trained decoder on a work, and collects the results as they arrive. */
export function useWriters(work: string, onCancel: () => void) {
  const decoders = shallowRef<DecoderKind[]>()
  const outputs = shallowReactive(new Map<DecoderKind, CheckedExplanation>())
  const problems = shallowReactive(new Map<DecoderKind, string>())

  onMounted(async () => {
    const trained = await ask('trained.list')
    decoders.value = DECODERS.filter((decoder) =>
      trained.some((model) => model.inUse && trainedRoleOf(model) === decoder),
    )
    if (!decoders.value.length) return
    const isReady =
      (await usePromptStore().ensureModels([...modelsNeededToExplain(trained), 'entailment'])) &&
      (await useJobStore().waitFor(ask('retrievers.buildIndex', { retriever: 'drqa' })))
    if (!isReady) return onCancel()
    for (const writer of decoders.value) {
      await ask('explain.write', { work, writer }).then(
        (output) => outputs.set(writer, output),
        (error: unknown) => problems.set(writer, messageOf(error)),
      )
    }
  })
  return { decoders, outputs, problems }
}
