import { useWindowFocus } from '@vueuse/core'
import { computed, watch } from 'vue'

/** Seconds. Someone who is away for longer has left their desk. */
const LONGEST_VISIT = 300

/** Counts the time for which each pair is in view while the window has the focus. */
export function useClock(inView: () => string | undefined) {
  const isFocused = useWindowFocus()
  const running = computed(() => (isFocused.value ? inView() : undefined))
  const spent = new Map<string, number>()
  let since = performance.now()

  function lap(key: string | undefined): void {
    const now = performance.now()
    if (key) spent.set(key, (spent.get(key) ?? 0) + Math.min(LONGEST_VISIT, (now - since) / 1000))
    since = now
  }
  watch(running, (_, left) => lap(left), { flush: 'sync' })

  /** The seconds on a pair since they were last taken. */
  return function take(key: string): number {
    lap(running.value)
    const seconds = spent.get(key) ?? 0
    spent.delete(key)
    return Math.round(seconds * 1000) / 1000
  }
}
