import { ref, shallowRef, watchEffect } from 'vue'
import { useApp } from '../stores/app.ts'

/**
 * Keeps the answer to a question that depends on reactive state, and asks again when that or the stored data changes.
 * A late answer to an earlier question is dropped.
 */
export function useAnswer<Answer>(question: () => Promise<Answer> | undefined) {
  const app = useApp()
  const answer = shallowRef<Answer>()
  const isPending = ref(false)

  watchEffect(async (onCleanup) => {
    let isCurrent = true
    onCleanup(() => (isCurrent = false))
    void app.version
    isPending.value = true
    try {
      const received = await question()
      if (isCurrent) answer.value = received
    } catch (error) {
      if (isCurrent) throw error
    } finally {
      if (isCurrent) isPending.value = false
    }
  })
  return { answer, isPending }
}
