import { useDebounceFn, useEventListener } from '@vueuse/core'
import { storeToRefs } from 'pinia'
import { computed, onScopeDispose, watch } from 'vue'
import type { TypedTranslation } from '#shared/api/translate.ts'
import type { TextPart } from '#shared/description.ts'
import type { useSerialQueue } from '../../composables/useSerialQueue.ts'
import { onEvent } from '../../engine.ts'
import { useAppStore } from '../../stores/app.ts'

const AUTOSAVE_DELAY_MS = 1200

interface AutosaveOptions<Saved> {
  /** Keeps this editor's unsaved texts apart from another's. */
  scope: string
  /** Names what is being edited, such as a work. `send` gets it back. */
  currentItem(): string | undefined
  enqueue: ReturnType<typeof useSerialQueue>
  send(item: string, texts: TypedTranslation): Promise<Saved>
  onSaved(saved: Saved): void
}

/** Holds typed text, and saves it after a pause, and at once on leaving. What could not be saved is kept, and tried again. */
export function useAutosave<Saved>({ scope, currentItem, enqueue, send, onSaved }: AutosaveOptions<Saved>) {
  const app = useAppStore()
  const { folder } = app.requireProject()
  const { unsavedTexts } = storeToRefs(app)
  const prefix = `${folder}\n${scope}\n`
  const typedTexts = computed(() => unsavedTexts.value.get(prefix + currentItem()) ?? {})

  /** Typing that is on its way. Were it sent again, the late answer could cover a change that was made after it. */
  const beingSaved = new WeakSet<object>()

  /** Sends the request at once, bypassing the queue, because the window may be closing. */
  async function save(key: string): Promise<void> {
    const texts = unsavedTexts.value.get(key)
    if (!texts || beingSaved.has(texts) || app.project?.folder !== folder) return
    beingSaved.add(texts)
    const saving = app.trackSave(send(key.slice(prefix.length), texts))
    await enqueue(async () => {
      onSaved(await saving.finally(() => beingSaved.delete(texts)))
      if (unsavedTexts.value.get(key) === texts) unsavedTexts.value.delete(key)
    })
  }

  function saveAll(): void {
    for (const key of unsavedTexts.value.keys()) if (key.startsWith(prefix)) void save(key)
  }
  const saveAfterPause = useDebounceFn(saveAll, AUTOSAVE_DELAY_MS)

  function setTypedText(part: TextPart, text: string): void {
    unsavedTexts.value.set(prefix + currentItem(), { ...typedTexts.value, [part]: text })
    void saveAfterPause()
  }

  watch(currentItem, saveAll)
  useEventListener('beforeunload', saveAll)
  onEvent((event) => {
    if (event.type === 'engine-crashed') saveAll()
  })
  onScopeDispose(saveAll)
  return { typedTexts, setTypedText, saveAll }
}
