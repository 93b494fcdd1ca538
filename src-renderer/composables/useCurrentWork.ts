import { computed, watchEffect } from 'vue'
import { ask } from '../engine.ts'
import { useApp } from '../stores/app.ts'
import { useAnswer } from './useAnswer.ts'

/** The work in view, and the way from it to its neighbours in a queue, or else in the collection's list. */
export function useCurrentWork(queued: () => string[] | undefined = () => undefined) {
  const app = useApp()
  const { answer: all } = useAnswer(() => ask('works.find', {}))
  // A work reached from Look up or "Similar works" may lie outside the filtered list.
  const selection = computed(() =>
    app.listed.includes(app.work ?? app.listed[0] ?? '') ? app.listed : (all.value ?? []),
  )
  const list = computed(() => queued() ?? selection.value)
  const position = computed(() => list.value.indexOf(app.work ?? ''))
  watchEffect(() => (app.work ??= list.value[0]))

  const { answer: record } = useAnswer(async () =>
    app.work ? (await ask('works.read', { ids: [app.work] }))[0] : undefined,
  )
  const work = computed(() => (record.value?.id === app.work ? record.value : undefined))

  /** Says whether there was a work to go to. */
  function step(by: 1 | -1): boolean {
    const next = list.value[position.value + by]
    if (next) app.work = next
    return next !== undefined
  }

  return { work, selection, position, total: computed(() => list.value.length), step }
}
