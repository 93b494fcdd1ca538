import { useDebounceFn, useEventListener } from '@vueuse/core'
import { storeToRefs } from 'pinia'
import { computed, onScopeDispose, shallowRef, watch } from 'vue'
import type { Described, Edit } from '#shared/api/describe.ts'
import { useTurns } from '../../composables/useTurns.ts'
import { useUndo } from '../../composables/useUndo.ts'
import { ask } from '../../engine.ts'
import { useApp } from '../../stores/app.ts'

export type Part = keyof Edit['texts']

const PAUSE_MS = 1200

/** The description of the work in view. Typing is saved after a pause, and at once on leaving. */
export function useDescription() {
  const app = useApp()
  const inTurn = useTurns()
  const loaded = shallowRef<Described>()
  const described = computed(() => (loaded.value?.work === app.work ? loaded.value : undefined))
  const { folder } = app.project!
  const { unsaved } = storeToRefs(app)
  const keyOf = (work: string | undefined) => `${folder}\n${work}`
  const typed = computed(() => unsaved.value.get(keyOf(app.work)) ?? {})

  /** Sends at once, without waiting its turn: the window may be closing. */
  async function save(work: string): Promise<void> {
    const texts = unsaved.value.get(keyOf(work))
    if (!texts || app.project?.folder !== folder) return
    const saving = app.saving(ask('describe.edit', { work, texts, by: app.settings?.person ?? '' }))
    await inTurn(async () => {
      const revision = await saving
      if (loaded.value?.work === work) loaded.value = { ...loaded.value, ...revision }
      if (unsaved.value.get(keyOf(work)) === texts) unsaved.value.delete(keyOf(work))
    })
  }
  /** Text whose save failed on another work is tried again with the rest. */
  function saveAll(): void {
    for (const key of unsaved.value.keys()) if (key.startsWith(keyOf(''))) void save(key.slice(keyOf('').length))
  }
  const saveAfterPause = useDebounceFn(saveAll, PAUSE_MS)

  function type(part: Part, text: string): void {
    unsaved.value.set(keyOf(app.work), { ...typed.value, [part]: text })
    void saveAfterPause()
  }

  const load = () =>
    inTurn(async () => {
      if (app.work && app.project?.folder === folder) loaded.value = await ask('describe.read', { work: app.work })
    })

  const redraft = (work = app.work!) =>
    inTurn(async () => void (loaded.value = await app.saving(ask('describe.redraft', { work }))))

  useUndo('text', {
    inTurn,
    show({ place }) {
      app.work = place.work
      void load()
    },
  })
  watch([() => app.work, () => app.version], load, { immediate: true })
  watch(() => app.work, saveAll)
  useEventListener('beforeunload', saveAll)
  onScopeDispose(saveAll)

  return { described, typed, type, save: saveAll, redraft: () => redraft() }
}
