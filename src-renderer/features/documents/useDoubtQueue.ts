import { computed, ref, shallowRef, watch } from 'vue'
import type { DoubtfulLink, LinkDecisionRequest } from '#shared/api/documents.ts'
import { useSerialQueue } from '../../composables/useSerialQueue.ts'
import { useUndo } from '../../composables/useUndo.ts'
import { ask } from '../../engine.ts'
import { useAppStore } from '../../stores/app.ts'
import { useDocumentStore } from './store.ts'

const keyOf = ({ work, passages }: DoubtfulLink) => `${work}\n${passages[0]?.id}`

/** The links that wait for a person, and the place among them. `onRestored` is called when an undo brings one back. */
export function useDoubtQueue(onRestored: () => void) {
  const app = useAppStore()
  const documents = useDocumentStore()
  const enqueue = useSerialQueue()
  const { folder } = app.requireProject()
  /** The engine sends only the first of the `total`. More follow as these are decided. */
  const links = shallowRef<DoubtfulLink[]>([])
  const total = ref<number>()
  const position = ref(0)
  const link = computed(() => links.value[position.value])

  /** Stays on the same link. If that one has been decided, the next takes its place. */
  async function load(): Promise<void> {
    if (app.project?.folder !== folder) return
    const doubts = await ask('documents.doubts')
    const currentKey = link.value && keyOf(link.value)
    const index = doubts.links.findIndex((other) => keyOf(other) === currentKey)
    position.value = index < 0 ? Math.max(0, Math.min(position.value, doubts.links.length - 1)) : index
    links.value = doubts.links
    total.value = doubts.total
  }

  function step(offset: 1 | -1): void {
    if (links.value[position.value + offset]) position.value += offset
  }

  let isDeciding = false

  /** A second key press is ignored until the next link is shown, so that nothing is decided unseen. */
  async function decide(about: LinkDecisionRequest['about']): Promise<void> {
    if (!link.value || !app.isWritable || isDeciding) return
    const decision = { work: link.value.work, passages: link.value.passages.map(({ id }) => id), about }
    isDeciding = true
    await enqueue(async () => {
      if (await documents.decideLink(decision)) await load()
    }).finally(() => (isDeciding = false))
  }

  const undo = useUndo('link', {
    enqueue,
    async revealChange() {
      const known = new Set(links.value.map(keyOf))
      await load()
      const restored = links.value.findIndex((other) => !known.has(keyOf(other)))
      if (restored < 0) return
      position.value = restored
      onRestored()
    },
  })

  watch(
    () => app.dataVersion,
    () => enqueue(load),
    { immediate: true },
  )
  return { link, position, loadedCount: computed(() => links.value.length), total, step, decide, undo }
}
